//! The part of the plane that is shown.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::geometry::{Bounds, Point};
use crate::topology::{Axis, Topology};

/// A column and a row of a viewport, or beyond it.
pub(crate) type Dot = (i64, i64);

/// The columns and the rows of a rectangle of dots.
pub(crate) type Area = (Range<i64>, Range<i64>);

pub(crate) fn holds((columns, rows): &Area, (x, y): Dot) -> bool {
    columns.contains(&x) && rows.contains(&y)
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
    pub(crate) fn area_of(&self, cells: &Bounds) -> Area {
        let (first, last) =
            (self.dot_of(&cells.corner()), self.dot_of(&(&cells.end() - &Point::new(1, 1))));
        (first.0..last.0 + 1, first.1..last.1 + 1)
    }

    pub(super) fn board(&self, topology: Topology) -> Area {
        let dots_on = |axis: Axis, corner: &BigInt| {
            let last = axis.start + i64::from(axis.length) - 1;
            if axis.is_endless() {
                -FAR..FAR
            } else {
                self.dots(axis.start - corner)..self.dots(last - corner) + 1
            }
        };
        (dots_on(topology.columns, &self.corner.x), dots_on(topology.rows, &self.corner.y))
    }

    /// The first column and the first row whose cells' coordinate divides by ten.
    pub(crate) fn tens(&self) -> (usize, usize) {
        let first = |corner: &BigInt| (-corner).mod_floor(&10.into()).to_usize().unwrap_or(0);
        (first(&self.corner.x), first(&self.corner.y))
    }
}
