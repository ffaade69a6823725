//! The rule on whole rows, forwards and backwards.

use std::array;
use std::ops::Range;

use super::set::{Row, RowSet, STRIDE, WINDOW, window};
use crate::solve::strip::{Mirror, Strip};

/// The columns that decide a window: its own, and one on each side.
const AROUND: usize = WINDOW + 2;

/// The rule on rows of `width` columns, which fill `N` windows. Of a ship with a mirror a row
/// holds the right half.
pub struct RowRule<const N: usize> {
    lives: [bool; 512],
    pub width: usize,
    /// The bits that columns -1 and -2 reflect, or 0 where they stay empty.
    reflected: [Row; 2],
    /// For each window, by those of the row above, the middle row and the result.
    belows: [Box<[u64; 1 << (3 * WINDOW)]>; N],
    /// For each window, by the columns around it in the row above and the middle row.
    results: [Box<[u64; 1 << (2 * AROUND)]>; N],
}

impl<const N: usize> RowRule<N> {
    pub const BYTES: usize = N * size_of::<u64>() * ((1 << (3 * WINDOW)) + (1 << (2 * AROUND)));

    pub fn new(strip: &Strip, width: usize) -> Self {
        let reflected = match strip.mirror {
            Mirror::None | Mirror::Glide => [0, 0],
            Mirror::Gutter => [0, 0b1],
            Mirror::Plain if strip.breadth.is_multiple_of(2) => [0b1, 0b10],
            Mirror::Plain => [0b10, 0b100],
        };
        let belows = array::from_fn(|_| zeros());
        let results = array::from_fn(|_| zeros());
        let lives = array::from_fn(|block| strip.table.lives(block as u16));
        let mut rule = Self { lives, width, reflected, belows, results };
        for index in 0..N {
            rule.belows[index] = rule.tabulate_belows(index);
            rule.results[index] = rule.tabulate_results(index);
        }
        rule
    }

    /// What the middle of three rows becomes, unless a cell is born outside the strip.
    pub fn result(&self, rows: [Row; 3]) -> Option<Row> {
        self.result_in(0..self.width, rows)
    }

    /// The rows below `middle` that make it `result`.
    #[inline]
    pub fn belows(&self, above: Row, middle: Row, result: Row) -> RowSet<N> {
        RowSet(array::from_fn(|index| self.belows[index][Self::key(index, above, middle, result)]))
    }

    /// At least all that `middle` can become, whatever is below it.
    #[inline]
    pub fn results(&self, above: Row, middle: Row) -> RowSet<N> {
        RowSet(array::from_fn(|index| self.results[index][Self::wide_key(index, above, middle)]))
    }

    /// Reverses a row, if `is_flipped`.
    #[inline]
    pub fn flip(&self, row: Row, is_flipped: bool) -> Row {
        if is_flipped { row.reverse_bits() >> (Row::BITS as usize - self.width) } else { row }
    }

    /// The columns whose results a window decides.
    fn decided(index: usize) -> Range<usize> {
        let start = STRIDE * index;
        start + usize::from(index > 0)..start + WINDOW - usize::from(index < N - 1)
    }

    fn key(index: usize, above: Row, middle: Row, result: Row) -> usize {
        let decided = Self::decided(index);
        let result = (result as usize % (1 << decided.end)) >> decided.start;
        (window(above, index) << WINDOW | window(middle, index)) << decided.len() | result
    }

    fn wide_key(index: usize, above: Row, middle: Row) -> usize {
        let around = Self::around(index);
        let part = |row: Row| (row as usize % (1 << around.end)) >> around.start;
        part(above) << around.len() | part(middle)
    }

    fn around(index: usize) -> Range<usize> {
        (STRIDE * index).saturating_sub(1)..STRIDE * index + WINDOW + 1
    }

    fn tabulate_belows(&self, index: usize) -> Box<[u64; 1 << (3 * WINDOW)]> {
        let mut table = zeros();
        let columns = STRIDE * index..STRIDE * index + WINDOW;
        self.for_each_result(columns, Self::decided(index), |[above, middle, below], result| {
            table[Self::key(index, above, middle, result)] |= 1 << window(below, index);
        });
        table
    }

    fn tabulate_results(&self, index: usize) -> Box<[u64; 1 << (2 * AROUND)]> {
        let mut table = zeros();
        let decided = STRIDE * index..STRIDE * index + WINDOW;
        self.for_each_result(Self::around(index), decided, |[above, middle, _], result| {
            table[Self::wide_key(index, above, middle)] |= 1 << window(result, index);
        });
        table
    }

    /// Goes through all ways to fill `columns` of three rows, with the result in `decided`.
    fn for_each_result(
        &self,
        columns: Range<usize>,
        decided: Range<usize>,
        mut take: impl FnMut([Row; 3], Row),
    ) {
        let rows = || (0..1 << columns.end.min(self.width)).step_by(1 << columns.start);
        for above in rows() {
            for middle in rows() {
                for below in rows() {
                    if let Some(result) = self.result_in(decided.clone(), [above, middle, below]) {
                        take([above, middle, below], result);
                    }
                }
            }
        }
    }

    /// The result in some columns, unless a cell is born beside them and outside the strip.
    #[inline]
    fn result_in(&self, columns: Range<usize>, rows: [Row; 3]) -> Option<Row> {
        let padded = |row: Row| {
            let [near, far] = self.reflected;
            (row << 2 | Row::from(row & near != 0) << 1 | Row::from(row & far != 0)) as usize
        };
        let (above, middle, below) = (padded(rows[0]), padded(rows[1]), padded(rows[2]));
        let lives_before =
            |x: usize| self.lives[above >> x & 7 | (middle >> x & 7) << 3 | (below >> x & 7) << 6];
        let spills_left = columns.start == 0 && self.reflected[0] == 0 && lives_before(0);
        let spills_right = columns.end >= self.width && lives_before(self.width + 1);
        let inside = columns.start..columns.end.min(self.width);
        let result = inside.fold(0, |result, x| result | Row::from(lives_before(x + 1)) << x);
        (!spills_left && !spills_right).then_some(result)
    }
}

fn zeros<const LENGTH: usize>() -> Box<[u64; LENGTH]> {
    vec![0; LENGTH].try_into().expect("the lengths agree")
}
