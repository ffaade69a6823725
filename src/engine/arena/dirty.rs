//! A dirty bit for each group of rows in each strip, and the windows that cover the dirty ones.

use super::AtEdge;
use super::grid::{GROUPS, STRIP_WIDTH, STRIPS, WHOLE};
use crate::geometry::{Area, set_bits};

/// The most groups of rows that a window steps; it reads one more at each end.
pub(super) const WINDOW_GROUPS: usize = 6;
const BANDS: usize = GROUPS / 64;
/// The most windows that a mask can need.
pub(super) const MAX_COVER: usize = STRIPS * BANDS * 64usize.div_ceil(WINDOW_GROUPS);

/// Where a group is far enough from the edge for any window on it, and for its neighbours' bits.
pub(super) const INSIDE: Area = Area {
    left: STRIP_WIDTH,
    top: 4,
    right: WHOLE.right - STRIP_WIDTH,
    bottom: WHOLE.bottom - 4 * (WINDOW_GROUPS as i32 + 1),
};

/// Up to 24x24 cells: so many groups of rows in a strip, from the first on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub strip: u16,
    pub group: u16,
    pub groups: u16,
}

impl Window {
    pub(super) fn area(self) -> Area {
        let corner = (i32::from(self.strip) * STRIP_WIDTH, i32::from(self.group) * 4);
        Area::new(corner, STRIP_WIDTH, 4 * self.groups)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct DirtyMask {
    /// A word holds a band of 64 groups in one strip.
    words: [[u64; BANDS]; STRIPS],
    /// For each band, the strips whose word is not zero.
    strips: [u64; BANDS],
}

impl DirtyMask {
    pub(super) const NONE: Self = Self { words: [[0; BANDS]; STRIPS], strips: [0; BANDS] };

    /// Marks up to eight groups from `first` on, in a strip and in those beside it. `groups` has
    /// 16 bits each for the west, the middle and the east.
    #[inline(always)]
    pub(super) fn mark(&mut self, strip: usize, first: usize, groups: u64) {
        let (band, shift) = (first / 64, first % 64);
        let sides = [0, 16, 32].map(|side| groups >> side & 0xffff);
        self.mark_in_band(band, strip, sides.map(|groups| groups << shift));
        if shift > 56 {
            self.mark_in_band(band + 1, strip, sides.map(|groups| groups >> (64 - shift)));
        }
    }

    #[inline(always)]
    fn mark_in_band(&mut self, band: usize, strip: usize, groups: [u64; 3]) {
        let mut marked = 0;
        for (side, words) in self.words[strip - 1..][..3].iter_mut().enumerate() {
            words[band] |= groups[side];
            marked |= u64::from(groups[side] != 0) << side;
        }
        self.strips[band] |= marked << (strip - 1);
    }

    /// The area must lie [`INSIDE`].
    pub(super) fn mark_area(&mut self, area: Area) {
        for strip in area.left / STRIP_WIDTH..=(area.right - 1) / STRIP_WIDTH {
            for group in area.top / 4..=(area.bottom - 1) / 4 {
                self.mark(strip as usize, group as usize, 1 << 16);
            }
        }
    }

    /// A bit for each strip with a dirty group.
    fn dirty_strips(&self) -> u64 {
        self.strips.iter().fold(0, |all, strips| all | strips)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.dirty_strips() == 0
    }

    /// A batch can gather the windows only if every dirty group lies [`INSIDE`].
    pub(super) fn check_inside(&self) -> Result<(), AtEdge> {
        let strips = self.dirty_strips();
        let is_near_edge =
            strips & (1 | 1 << (STRIPS - 1)) | self.strips[0] | self.strips[BANDS - 1] != 0;
        if is_near_edge && self.bounds().clipped_to(INSIDE) != self.bounds() {
            return Err(AtEdge);
        }
        Ok(())
    }

    /// Whether the window's first and third groups are both marked. A ship in it would lie there.
    pub(super) fn holds(&self, Window { strip, group, .. }: Window) -> bool {
        let is_marked =
            |group: usize| self.words[usize::from(strip)][group / 64] >> (group % 64) & 1 == 1;
        is_marked(group.into()) && is_marked(usize::from(group) + 2)
    }

    /// The smallest area around the dirty groups.
    pub(super) fn bounds(&self) -> Area {
        let strips = self.dirty_strips();
        let (mut first, mut last) = (GROUPS as u32, 0);
        for (band, &strips) in self.strips.iter().enumerate() {
            let start = 64 * band as u32;
            let groups =
                set_bits(strips).fold(0, |all, strip| all | self.words[strip as usize][band]);
            if groups != 0 {
                (first, last) =
                    (first.min(start + groups.trailing_zeros()), start + groups.ilog2());
            }
        }
        let [left, right] = [strips.trailing_zeros(), 64 - strips.leading_zeros()]
            .map(|strip| strip as i32 * STRIP_WIDTH);
        Area { left, top: 4 * first as i32, right, bottom: 4 * (last as i32 + 1) }
    }

    /// Clears the mask, and gives `visit` windows that cover it, by strips and from the top down.
    /// What it held is added to `copy`.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut copy: Option<&mut Self>, mut visit: impl FnMut(Window)) {
        for (band, strips) in self.strips.iter_mut().enumerate() {
            let mut strips = std::mem::take(strips);
            copy.iter_mut().for_each(|copy| copy.strips[band] |= strips);
            // One loop without a branch inside, as the number of windows in a strip is a coin toss.
            while strips != 0 {
                let strip = strips.trailing_zeros() as usize % STRIPS;
                let word = self.words[strip][band];
                let first = word.trailing_zeros() as usize % 64;
                copy.iter_mut().for_each(|copy| copy.words[strip][band] |= word);
                self.words[strip][band] &= !(((1 << WINDOW_GROUPS) - 1) << first);
                strips &= strips - u64::from(self.words[strip][band] == 0);
                let groups = (((word >> first) % (1 << WINDOW_GROUPS)) | 1).ilog2() as u16 + 1;
                visit(Window { strip: strip as u16, group: (64 * band + first) as u16, groups });
            }
        }
    }

    pub(super) fn windows(&self) -> Vec<Window> {
        let mut windows = Vec::with_capacity(64);
        self.clone().drain(None, |window| windows.push(window));
        windows
    }
}
