//! How a list is written, which tells it from a grid and shows what may be a mistake in it.

use num_bigint::BigInt;

use super::NO_CELLS;
use crate::format::lines::filled_lines;

#[derive(Clone, Copy, Default)]
pub(in crate::format) struct Listing {
    pub pairs: usize,
    /// The pairs that repeat an earlier one.
    pub repeats: usize,
    /// The pairs that nothing sets apart from the one before, as in `1 2 3 4`.
    pub unmarked: usize,
    /// The lines or brackets that hold numbers, and the most numbers in one.
    pub rows: usize,
    pub(super) width: usize,
    /// Whether any number has a sign or a second digit.
    pub(super) has_long_number: bool,
    /// The first pair, if it has a line to itself and all the others lie on a board of that size.
    pub(super) size: Option<(u32, u32)>,
}

impl Listing {
    /// Counts a pair. `is_alone` says that it has a line to itself.
    pub(super) fn add(&mut self, x: &BigInt, y: &BigInt, is_alone: bool) {
        let pair = u32::try_from(x).ok().zip(u32::try_from(y).ok());
        self.size = match self.pairs {
            0 => pair.filter(|_| is_alone),
            _ => self.size.filter(|size| pair.is_some_and(|(x, y)| x < size.0 && y < size.1)),
        };
        self.pairs += 1;
    }

    pub(in crate::format) fn repeats_often(self) -> bool {
        self.unmarked > 0 && self.pairs >= 4 && 4 * self.repeats >= self.pairs
    }

    /// What the reader of `text` may have expected to be read otherwise.
    pub(in crate::format) fn remark(self, text: &str) -> Option<String> {
        let Self { pairs, rows, width, .. } = self;
        let is_bare_rectangle =
            rows > 1 && width > 2 && rows * width == 2 * pairs && self.unmarked + rows == pairs;
        Some(if is_bare_rectangle && !self.has_long_number {
            format!("these {rows} rows of {width} digits are read as x y pairs, but may be a grid")
        } else if self.repeats_often() {
            "these numbers are read as x y pairs, though many of those repeat".to_owned()
        } else if let Some((x, y)) = self.size.filter(|_| pairs > 1) {
            format!(
                "the first pair, {x} {y}, lies beyond all the others; it is read as a cell, so remove it if it is the board's size"
            )
        } else if pairs > 0 || text.trim() == NO_CELLS {
            return None;
        } else if filled_lines(text).all(|line| line.starts_with('#')) {
            "every line is a comment, so there are no cells".to_owned()
        } else {
            "the list holds no cells".to_owned()
        })
    }
}
