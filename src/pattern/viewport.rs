//! The part of the plane that is shown.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::geometry::{Area, Bounds, Point};
use crate::rule::{Axis, Topology};

/// A column and a row of a viewport, or beyond it.
pub(crate) type Dot = (i64, i64);

/// A distance in dots of 2^`shrink` cells, in cells.
pub(crate) fn cells_in((x, y): Dot, shrink: u32) -> Point {
    Point::new(BigInt::from(x) << shrink, BigInt::from(y) << shrink)
}

/// A grid of dots laid over the plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The top left cell of the top left dot.
    pub corner: Point,
    pub width: usize,
    pub height: usize,
    /// A dot stands for a square of 2^`shrink` cells a side.
    pub shrink: u32,
}

/// Further off than any screen or image reaches.
const FAR: i64 = 1 << 32;

impl Viewport {
    fn dots(&self, cells: BigInt) -> i64 {
        (cells >> self.shrink).clamp((-FAR).into(), FAR.into()).to_i64().unwrap_or(FAR)
    }

    pub(crate) fn dot_of(&self, cell: &Point) -> Dot {
        (self.dots(&cell.x - &self.corner.x), self.dots(&cell.y - &self.corner.y))
    }

    /// The dots that hold any of these cells.
    pub(crate) fn area_of(&self, cells: &Bounds) -> Area<i64> {
        let (first, last) =
            (self.dot_of(&cells.corner()), self.dot_of(&(&cells.end() - &Point::new(1, 1))));
        Area::spanning(first.0..last.0 + 1, first.1..last.1 + 1)
    }

    /// The cells that these dots stand for.
    pub(crate) fn bounds_of(&self, dots: Area<i64>) -> Bounds {
        let size = cells_in((dots.right - dots.left, dots.bottom - dots.top), self.shrink);
        Bounds::new(&self.corner + &cells_in(dots.corner(), self.shrink), size.x, size.y)
    }

    pub(crate) fn board(&self, topology: Topology) -> Area<i64> {
        let dots_on = |axis: Axis, corner: &BigInt| {
            let last = axis.start + i64::from(axis.length) - 1;
            if axis.is_endless() {
                -FAR..FAR
            } else {
                self.dots(axis.start - corner)..self.dots(last - corner) + 1
            }
        };
        let Point { x, y } = &self.corner;
        Area::spanning(dots_on(topology.columns, x), dots_on(topology.rows, y))
    }

    /// The first column and the first row whose cells' coordinate divides by ten.
    pub(crate) fn tens(&self) -> (usize, usize) {
        let first = |corner: &BigInt| (-corner).mod_floor(&10.into()).to_usize().unwrap_or(0);
        (first(&self.corner.x), first(&self.corner.y))
    }
}
