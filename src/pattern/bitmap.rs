//! Cells as dots.

use crate::geometry::Area;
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
    pub(crate) fn index(&self, x: usize, y: usize) -> Option<usize> {
        let index = y.checked_mul(self.width)?.checked_add(x)?;
        (x < self.width && index < self.shades.len()).then_some(index)
    }

    /// The shade at a dot; 0 beyond the edges.
    pub(crate) fn shade(&self, x: usize, y: usize) -> u8 {
        self.index(x, y).map_or(0, |index| self.shades[index])
    }

    pub(crate) fn has_states(&self) -> bool {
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

    /// In each row that has cells, the dots from its first to its last.
    pub(crate) fn lit_spans(&self) -> impl Iterator<Item = Area<i64>> {
        let is_lit = |&shade: &u8| shade > 0;
        (0..).zip(self.rows()).filter_map(move |(y, row)| {
            let (first, last) = (row.iter().position(is_lit)?, row.iter().rposition(is_lit)?);
            Some(Area::spanning(first as i64..last as i64 + 1, y..y + 1))
        })
    }

    /// The bounding box of the dots that have cells.
    pub(crate) fn lit_area(&self) -> Option<Area<i64>> {
        self.lit_spans().reduce(Area::union)
    }
}
