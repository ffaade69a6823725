//! A set of rows in a few words.
//!
//! Word `i` says which values the window of six columns from `4 * i` may have, and a row is in
//! the set if all its windows are. Neighbouring windows share two columns, so whatever a rule
//! demands of three columns at a time is held exactly. A union may gain rows, which only makes a
//! look-ahead a little more hopeful.

use std::array;
use std::ops::{BitAnd, BitOr};

/// A row of cells, with column 0 in the lowest bit.
pub type Row = u32;

/// The columns of a window.
pub const WINDOW: usize = 6;
/// The columns from one window to the next.
pub const STRIDE: usize = 4;

/// What a row has in a window.
pub fn window(row: Row, index: usize) -> usize {
    (row >> (STRIDE * index)) as usize % (1 << WINDOW)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RowSet<const N: usize>(pub [u64; N]);

impl<const N: usize> RowSet<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    /// The rows, in ascending order.
    #[inline]
    pub fn rows(self) -> Rows<N> {
        // Each window keeps only the values that the one before it can meet.
        let mut words = self.0;
        for index in 1..N {
            let is_met = |shared: usize| u64::from((words[index - 1] >> (16 * shared)) as u16 != 0);
            let met = is_met(0) | is_met(1) << 1 | is_met(2) << 2 | is_met(3) << 3;
            words[index] &= met * 0x1111_1111_1111_1111;
        }
        let mut untried = [0; N];
        untried[N - 1] = words[N - 1];
        Rows { words, untried, row: 0 }
    }
}

impl<const N: usize> BitAnd for RowSet<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOr for RowSet<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

/// Counts through a set, the first window fastest.
pub struct Rows<const N: usize> {
    words: [u64; N],
    untried: [u64; N],
    row: Row,
}

impl<const N: usize> Rows<N> {
    pub fn is_empty(&self) -> bool {
        self.untried == [0; N]
    }
}

impl<const N: usize> Iterator for Rows<N> {
    type Item = Row;

    #[inline]
    fn next(&mut self) -> Option<Row> {
        let last = self.untried.iter().position(|&word| word != 0)?;
        for index in (0..N).rev() {
            if index <= last {
                let value = self.untried[index].trailing_zeros();
                self.untried[index] &= self.untried[index] - 1;
                let start = STRIDE * index;
                self.row = self.row & Row::MAX << (start + WINDOW) | value << start;
                if index > 0 {
                    self.untried[index - 1] = self.words[index - 1] & 0xffff << (16 * (value % 4));
                }
            }
        }
        Some(self.row)
    }
}
