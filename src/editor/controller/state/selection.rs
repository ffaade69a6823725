//! The selected rectangle.

use num_bigint::BigInt;

use crate::geometry::{Bounds, Point};
use crate::rule::Topology;

#[derive(Default)]
pub(crate) struct Selection {
    area: Option<Bounds>,
    stretch: Option<Stretch>,
}

/// A selection whose second corner is still moving.
pub(crate) struct Stretch {
    anchor: Bounds,
    /// What was selected before.
    pub previous: Option<Bounds>,
}

/// The cells that one dot of the screen stands for.
fn dot_at(cell: &Point, shrink: u32) -> Bounds {
    Bounds::new(cell.clone(), BigInt::ONE << shrink, BigInt::ONE << shrink)
}

impl Selection {
    pub(crate) fn area(&self) -> Option<&Bounds> {
        self.area.as_ref()
    }

    pub(crate) fn holds(&self, cell: &Point) -> bool {
        self.area().is_some_and(|area| area.contains(&Bounds::of_cell(cell.clone())))
    }

    pub(crate) fn is_stretching(&self) -> bool {
        self.stretch.is_some()
    }

    pub(crate) fn set(&mut self, area: Option<Bounds>) {
        *self = Self { area, stretch: None };
    }

    pub(crate) fn start(&mut self, corner: &Point, shrink: u32, board: Topology) {
        self.stretch = Some(Stretch { anchor: dot_at(corner, shrink), previous: self.area.take() });
        self.stretch_to(corner, shrink, board);
    }

    /// Moves the second corner, if it is still moving. Only what lies on the board is selected.
    pub(crate) fn stretch_to(&mut self, corner: &Point, shrink: u32, board: Topology) {
        if let Some(Stretch { anchor, .. }) = &self.stretch {
            let on_board = board.clip(&anchor.union(&dot_at(corner, shrink)));
            self.area = Some(on_board).filter(|area| !area.is_empty());
        }
    }

    pub(crate) fn finish(&mut self) -> Option<Stretch> {
        self.stretch.take()
    }
}
