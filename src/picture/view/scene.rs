//! What a renderer is asked to draw.

use super::lattice::{Lattice, Projection};
use crate::geometry::Area;
use crate::pattern::{Bitmap, Dot};
use crate::rule::{State, Topology};

/// A bitmap with all that is drawn around and over it.
pub(crate) struct Scene {
    pub cells: Bitmap,
    pub lattice: Lattice,
    /// The pixels of the lattice that lie left of the picture, and above it.
    pub skip: (usize, usize),
    pub board: Area<i64>,
    pub selection: Option<Area<i64>>,
    /// Cells that are about to be drawn, or erased if the flag is set.
    pub floating: Option<(Bitmap, bool)>,
    pub cursor: Option<Dot>,
    /// The first column and row that have a bold grid line before them, as has every tenth after.
    pub tens: Option<(usize, usize)>,
    /// Where a dot's past or its period decides how it looks; empty in plain colours.
    pub tints: Vec<Option<Ink>>,
}

/// What a dot shows. A palette gives each ink its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Dead,
    /// Cells of a rule with two states, by their shade.
    Live(u8),
    /// Cells of a rule with more states, and their shade.
    State(State, u8),
    Floating,
    FloatingState(State),
    /// A live cell, from 0 for a newborn to 255 for the oldest.
    Aged(u8),
    /// A dead cell, in a faint shade of such a colour.
    Faint(u8),
    /// A dead cell, from 0 if it has just died to 255 when its trail is about to go.
    Trail(u8),
    /// Off the board.
    OffBoard,
}

impl Scene {
    pub(crate) fn new(cells: Bitmap, topology: Topology, projection: &Projection) -> Self {
        Self {
            cells,
            lattice: projection.lattice,
            skip: projection.skip,
            board: projection.viewport.board(topology),
            selection: None,
            floating: None,
            cursor: None,
            tens: None,
            tints: Vec::new(),
        }
    }

    pub(crate) fn ink(&self, x: usize, y: usize) -> Ink {
        let floating = self.floating.as_ref().filter(|(cells, _)| cells.shade(x, y) > 0);
        let tint = self.cells.index(x, y).and_then(|index| *self.tints.get(index)?);
        match (floating, tint, self.cells.shade(x, y)) {
            (Some((cells, false)), ..) if cells.has_states() => {
                Ink::FloatingState(cells.state(x, y))
            }
            (Some((_, false)), ..) => Ink::Floating,
            (None, Some(tint), _) => tint,
            (None, None, shade @ 1..) if self.cells.has_states() => {
                Ink::State(self.cells.state(x, y), shade)
            }
            (None, None, shade @ 1..) => Ink::Live(shade),
            _ if self.board.contains((x as i64, y as i64)) => Ink::Dead,
            _ => Ink::OffBoard,
        }
    }

    pub(crate) fn is_selected(&self, x: usize, y: usize) -> bool {
        self.selection.is_some_and(|area| area.contains((x as i64, y as i64)))
    }

    pub(crate) fn is_tenth_column(&self, x: usize) -> bool {
        self.tens.is_some_and(|(first, _)| x % 10 == first)
    }

    pub(crate) fn is_tenth_row(&self, y: usize) -> bool {
        self.tens.is_some_and(|(_, first)| y % 10 == first)
    }
}
