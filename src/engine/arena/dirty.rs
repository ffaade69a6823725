//! A dirty bit for each group of rows in each strip, and the windows that cover the dirty ones.

use super::grid::{GROUPS, STRIP_WIDTH, STRIPS, WHOLE};
use crate::geometry::{Area, set_bits};

/// The groups of rows that a window steps; it reads one more at each end.
pub(super) const WINDOW_GROUPS: usize = 6;
const BANDS: usize = GROUPS / 64;

/// Where a group is far enough from the edge for any window on it, and for its neighbours' bits.
pub(super) const INSIDE: Area = Area {
    left: STRIP_WIDTH,
    top: 4,
    right: WHOLE.right - STRIP_WIDTH,
    bottom: WHOLE.bottom - 4 * (WINDOW_GROUPS as i32 + 1),
};

/// 24x24 cells, by their strip and their first group of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub strip: u16,
    pub group: u16,
}

impl Window {
    pub(super) fn area(self) -> Area {
        let corner = (i32::from(self.strip) * STRIP_WIDTH, i32::from(self.group) * 4);
        Area::new(corner, STRIP_WIDTH, 4 * WINDOW_GROUPS)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct DirtyMask {
    /// A word holds a band of 64 groups in one strip.
    words: [[u64; STRIPS]; BANDS],
    /// For each band, the strips whose word is not zero.
    strips: [u64; BANDS],
}

impl DirtyMask {
    pub(super) const NONE: Self = Self { words: [[0; STRIPS]; BANDS], strips: [0; BANDS] };

    /// DirtyMask groups from `first` on, in a strip and in those beside it: west, middle and east.
    #[inline(always)]
    pub(super) fn mark(&mut self, strip: usize, first: usize, groups: [u8; 3]) {
        let (band, shift) = (first / 64, first % 64);
        self.mark_in_band(band, strip, groups.map(|groups| u64::from(groups) << shift));
        if shift > 56 {
            self.mark_in_band(
                band + 1,
                strip,
                groups.map(|groups| u64::from(groups) >> (64 - shift)),
            );
        }
    }

    #[inline(always)]
    fn mark_in_band(&mut self, band: usize, strip: usize, groups: [u64; 3]) {
        let mut marked = 0;
        for (side, groups) in groups.into_iter().enumerate() {
            self.words[band][(strip + side - 1) % STRIPS] |= groups;
            marked |= u64::from(groups != 0) << side;
        }
        self.strips[band] |= marked << (strip - 1);
    }

    /// The area must lie [`INSIDE`].
    pub(super) fn mark_area(&mut self, area: Area) {
        for strip in area.left / STRIP_WIDTH..=(area.right - 1) / STRIP_WIDTH {
            for group in area.top / 4..=(area.bottom - 1) / 4 {
                self.mark(strip as usize, group as usize, [0, 1, 0]);
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.strips.iter().fold(0, |all, strips| all | strips) == 0
    }

    /// Whether the window's first group is marked, or its third: there a ship would lie.
    pub(super) fn holds(&self, Window { strip, group }: Window) -> bool {
        let is_marked =
            |group: usize| self.words[group / 64][usize::from(strip)] >> (group % 64) & 1 == 1;
        is_marked(group.into()) && is_marked(usize::from(group) + 2)
    }

    /// The smallest area around the dirty groups.
    pub(super) fn bounds(&self) -> Area {
        let strips = self.strips.iter().fold(0, |all, strips| all | strips);
        let (mut first, mut last) = (GROUPS as u32, 0);
        for (start, (words, &strips)) in (0..).step_by(64).zip(self.words.iter().zip(&self.strips))
        {
            let groups = set_bits(strips).fold(0, |all, strip| all | words[strip as usize]);
            if groups != 0 {
                (first, last) =
                    (first.min(start + groups.trailing_zeros()), start + groups.ilog2());
            }
        }
        let [left, right] = [strips.trailing_zeros(), 64 - strips.leading_zeros()]
            .map(|strip| strip as i32 * STRIP_WIDTH);
        Area { left, top: 4 * first as i32, right, bottom: 4 * (last as i32 + 1) }
    }

    /// Clears the mask, and gives `visit` windows that cover it, each with the word that it lies in.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut visit: impl FnMut(Window, u64)) {
        for (band, (words, strips)) in self.words.iter_mut().zip(&mut self.strips).enumerate() {
            let mut strips = std::mem::take(strips);
            // One loop without a branch inside, as the number of windows in a strip is a coin toss.
            while strips != 0 {
                let strip = strips.trailing_zeros() as usize % STRIPS;
                let (word, first) = (words[strip], words[strip].trailing_zeros() as usize % 64);
                words[strip] &= !(((1 << WINDOW_GROUPS) - 1) << first);
                strips &= strips - u64::from(words[strip] == 0);
                visit(Window { strip: strip as u16, group: (64 * band + first) as u16 }, word);
            }
        }
    }

    /// Adds the word that [`DirtyMask::drain`] gave with a window.
    #[inline(always)]
    pub(super) fn add(&mut self, window: Window, word: u64) {
        let (band, strip) = (usize::from(window.group) / 64, usize::from(window.strip) % STRIPS);
        self.words[band][strip] |= word;
        self.strips[band] |= 1 << strip;
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        other.clone().drain(|window, word| self.add(window, word));
    }

    pub(super) fn windows(&self) -> Vec<Window> {
        let mut windows = Vec::with_capacity(64);
        self.clone().drain(|window, _| windows.push(window));
        windows
    }
}
