//! The arena's cells, laid out so that a window of 32x32 of them is a few loads away.
//!
//! The grid is cut into upright strips of 24 columns, and their rows into groups of four. A row of
//! a strip is the middle of a 32-bit word. A strip keeps the first rows of all its groups together,
//! then the second rows, and so on, so any eight groups in a row are four runs of eight words.

use crate::engine::kernel::boxed;
use crate::engine::ship::Cluster;
use crate::geometry::{Area, Cell};

/// The cells that a window borrows at each side, and so the generations in a pass.
pub(super) const HALO: i32 = 4;
pub(super) const STRIP_WIDTH: i32 = 32 - 2 * HALO;
pub(super) const STRIPS: usize = 64;
pub(super) const GROUPS: usize = 384;

/// The bytes from one row of a group to its next. The spare words keep the rows in different sets of the cache.
pub(super) const ROW_STRIDE: usize = 4 * (GROUPS + 16);
pub(super) const STRIP_STRIDE: usize = 4 * ROW_STRIDE;

/// Beyond every offset in the grid. Taking one modulo this changes nothing, but spares a bounds check.
pub(super) const MAX_OFFSET: usize = (STRIPS * STRIP_STRIDE).next_power_of_two();

pub(super) const WHOLE: Area =
    Area { left: 0, top: 0, right: STRIP_WIDTH * STRIPS as i32, bottom: 4 * GROUPS as i32 };

/// Areas that are read or erased have sides of up to 64 cells.
pub(super) struct Grid {
    pub bytes: Box<[u8; MAX_OFFSET + 3 * STRIP_STRIDE]>,
}

/// Each strip under an area: where it starts in the bytes, the area's columns in its words, and
/// the rotation to the right after which those bits are counted from the area's left.
fn strips_under(area: Area) -> impl Iterator<Item = (usize, u32, u32)> {
    let (left, right) = (area.left.max(0), area.right.min(WHOLE.right));
    (left / STRIP_WIDTH..(right + STRIP_WIDTH - 1) / STRIP_WIDTH).map(move |strip| {
        let start = strip * STRIP_WIDTH;
        let below = |x: i32| (1u32 << ((x - start).clamp(0, STRIP_WIDTH) + HALO)) - 1;
        (
            strip as usize * STRIP_STRIDE,
            below(right) & !below(left),
            (area.left - start + HALO) as u32,
        )
    })
}

fn offset_of_row(y: i32) -> usize {
    y as usize % 4 * ROW_STRIDE + y as usize / 4 * 4
}

impl Grid {
    pub(super) fn new() -> Self {
        Self { bytes: boxed() }
    }

    pub(super) fn clear(&mut self) {
        self.bytes[..STRIPS * STRIP_STRIDE].fill(0);
    }

    fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.bytes[at % MAX_OFFSET..].as_chunks().0[0])
    }

    fn update(&mut self, at: usize, change: impl FnOnce(u32) -> u32) {
        let word = change(self.word(at));
        self.bytes[at % MAX_OFFSET..].as_chunks_mut().0[0] = word.to_le_bytes();
    }

    /// Eight groups of a strip, as they lie in it.
    #[inline]
    pub(super) fn groups_from(&self, (x, y): Cell) -> [[u128; 2]; 4] {
        let start = (x / STRIP_WIDTH) as usize * STRIP_STRIDE + offset_of_row(y);
        let halves = |row: usize| self.bytes[start + row * ROW_STRIDE..].as_chunks().0;
        std::array::from_fn(|row| [0, 1].map(|half| u128::from_le_bytes(halves(row)[half])))
    }

    /// The smallest area around the live cells within `area`, which may stick out of the grid.
    pub(super) fn bounds_within(&self, area: Area) -> Option<Area> {
        let (area, mut columns, mut rows) = (area.clipped_to(WHOLE), 0, 0);
        for (strip, mask, turn) in strips_under(area) {
            let (mut in_strip, mut filled) = (0, 0);
            for y in (area.top..area.bottom).rev() {
                let word = self.word(strip + offset_of_row(y)) & mask;
                in_strip |= word;
                filled = 2 * filled + u64::from(word != 0);
            }
            columns |= u64::from(in_strip).rotate_right(turn);
            rows |= filled;
        }
        Area::around(area.corner(), columns, rows)
    }

    /// Nearly always the whole groups around `area` are empty too, which is quicker to see.
    pub(super) fn is_empty_within(&self, area: Area) -> bool {
        let Area { top, bottom, .. } = area.clamped_to(WHOLE);
        let mut cells = 0;
        for (strip, mask, _) in strips_under(area) {
            for at in (strip + offset_of_row(top / 4 * 4)..strip + bottom as usize).step_by(8) {
                let pairs = [0, 1, 2, 3]
                    .map(|row| self.bytes[at % MAX_OFFSET + row * ROW_STRIDE..].as_chunks().0[0]);
                let pair = pairs.into_iter().fold(0, |all, pair| all | u64::from_le_bytes(pair));
                cells |= (pair | pair >> 32) as u32 & mask;
            }
        }
        cells == 0 || self.bounds_within(area).is_none()
    }

    /// A live cell in the top row that has one, of an area that is one strip wide.
    pub(super) fn first_cell(&self, area: Area) -> Option<Cell> {
        let strip = (area.left / STRIP_WIDTH) as usize * STRIP_STRIDE;
        let mut words = (area.top..area.bottom).map(|y| (self.word(strip + offset_of_row(y)), y));
        let (word, y) = words.find(|&(word, _)| word != 0)?;
        Some((area.left + word.trailing_zeros() as i32 - HALO, y))
    }

    /// Widens `area` until it has an empty `margin` all round, unless a side then passes `max_side`.
    pub(super) fn isolate(&self, mut area: Area, margin: i32, max_side: i32) -> Option<Area> {
        while area.longer_side() <= max_side {
            let wider = self.bounds_within(area.grown(margin))?;
            if std::mem::replace(&mut area, wider) == wider {
                return Some(area);
            }
        }
        None
    }

    /// The cells within `area`, if there are any.
    pub(super) fn copy(&self, area: Area) -> Option<Cluster> {
        let mut rows = [0; 64];
        for (strip, mask, turn) in strips_under(area) {
            for (y, row) in (area.top..area.bottom).zip(&mut rows) {
                *row |= u64::from(self.word(strip + offset_of_row(y)) & mask).rotate_right(turn);
            }
        }
        Some(Cluster::trimmed(&rows[..(area.bottom - area.top) as usize])?.0)
    }

    /// Moves the cells within `area` to `rows`.
    pub(super) fn take(&mut self, area: Area, rows: &mut [u64; 64]) {
        for (strip, mask, turn) in strips_under(area) {
            for (y, row) in area.rows().zip(&mut *rows) {
                self.update(strip + offset_of_row(y), |word| {
                    *row |= u64::from(word & mask).rotate_right(turn);
                    word & !mask
                });
            }
        }
    }

    /// Erases an area that is one strip wide, and gives `take` each row that had cells.
    pub(super) fn take_rows(&mut self, area: Area, mut take: impl FnMut(Cell, u64)) {
        let strip = (area.left / STRIP_WIDTH) as usize * STRIP_STRIDE;
        for y in area.rows() {
            let word = self.word(strip + offset_of_row(y));
            if word != 0 {
                take((area.left, y), (word >> HALO).into());
                self.update(strip + offset_of_row(y), |_| 0);
            }
        }
    }

    pub(super) fn set(&mut self, (x, y): Cell) {
        let strip = (x / STRIP_WIDTH) as usize * STRIP_STRIDE;
        self.update(strip + offset_of_row(y), |word| word | 1 << (x % STRIP_WIDTH + HALO));
    }

    pub(super) fn draw(&mut self, (left, top): Cell, rows: &[u64]) {
        for (strip, mask, turn) in strips_under(Area::new((left, top), 64, 0)) {
            for (y, row) in (top..).zip(rows) {
                self.update(strip + offset_of_row(y), |word| {
                    word | row.rotate_left(turn) as u32 & mask
                });
            }
        }
    }
}
