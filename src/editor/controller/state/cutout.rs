//! A rectangle of cells, taken out of a pattern or on its way into one.

use crate::geometry::{Bounds, Orientation, Point};
use crate::pattern::Layers;
use crate::rule::Topology;

#[derive(Clone)]
pub(crate) struct Cutout {
    pub cells: Layers,
    /// May be larger than the cells need.
    pub area: Bounds,
}

impl Cutout {
    pub(crate) fn of(cells: &Layers, area: &Bounds) -> Self {
        Self { cells: cells.cropped(area), area: area.clone() }
    }

    /// Whether all its cells lie on the board.
    pub(crate) fn fits(&self, board: Topology) -> bool {
        board.is_plane() || self.cells.bounds().is_none_or(|bounds| board.holds(&bounds))
    }

    pub(crate) fn translated(&self, offset: &Point) -> Self {
        Self { cells: self.cells.translated(offset), area: translated(&self.area, offset) }
    }

    /// Turned or mirrored about its middle. Halves round toward zero, so that four turns come back.
    pub(crate) fn oriented(&self, orientation: Orientation) -> Self {
        let turned = Self {
            cells: self.cells.map(|plane| plane.oriented_about_origin(orientation)),
            area: self.area.oriented_about_origin(orientation),
        };
        let margin = Point::new(
            (&self.area.width - &turned.area.width) / 2,
            (&self.area.height - &turned.area.height) / 2,
        );
        turned.translated(&(&(&self.area.corner() + &margin) - &turned.area.corner()))
    }
}

fn translated(area: &Bounds, offset: &Point) -> Bounds {
    Bounds::new(&area.corner() + offset, area.width.clone(), area.height.clone())
}

pub(crate) fn middle_of(area: &Bounds) -> Point {
    &area.corner() + &Point::new(&area.width >> 1u8, &area.height >> 1u8)
}
