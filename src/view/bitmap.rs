//! Cells as dots.

use std::ops::Range;

use crate::rule::State;

/// A shade for each dot: 0 where there is no cell, up to [`Bitmap::FULL`] for the densest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bitmap {
    width: usize,
    shades: Vec<u8>,
    /// Empty in a rule with two states.
    states: Vec<State>,
}

impl Bitmap {
    pub(crate) const FULL: u8 = u8::MAX;

    pub(crate) fn from_dots(width: usize, shades: Vec<u8>, states: Vec<State>) -> Self {
        Self { width, shades, states }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.shades.len() / self.width.max(1))
    }

    /// A dot's place in a list of them all, row by row.
    pub(super) fn index(&self, x: usize, y: usize) -> Option<usize> {
        let index = y.checked_mul(self.width)?.checked_add(x)?;
        (x < self.width && index < self.shades.len()).then_some(index)
    }

    /// The shade at a dot; 0 beyond the edges.
    pub(crate) fn shade(&self, x: usize, y: usize) -> u8 {
        self.index(x, y).map_or(0, |index| self.shades[index])
    }

    pub(super) fn has_states(&self) -> bool {
        !self.states.is_empty()
    }

    /// The state of one of the cells at a dot; 0 where there is none.
    pub(crate) fn state(&self, x: usize, y: usize) -> State {
        let state = |index| self.states.get(index).copied();
        self.index(x, y).and_then(state).unwrap_or_else(|| State::from(self.shade(x, y) > 0))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.shades.chunks(self.width.max(1))
    }

    /// Each row that has cells, with the columns from its first to its last.
    pub(crate) fn lit_spans(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let is_lit = |&shade: &u8| shade > 0;
        self.rows().enumerate().filter_map(move |(y, row)| {
            Some((y, row.iter().position(is_lit)?..row.iter().rposition(is_lit)? + 1))
        })
    }

    /// The columns and the rows in which there are cells.
    pub(crate) fn lit_area(&self) -> Option<(Range<usize>, Range<usize>)> {
        self.lit_spans().map(|(y, columns)| (columns, y..y + 1)).reduce(|(a, above), (b, below)| {
            (a.start.min(b.start)..a.end.max(b.end), above.start..below.end)
        })
    }
}
