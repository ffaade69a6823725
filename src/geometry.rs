//! Places on the plane. x is the column and y the row, growing downward.

use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;

/// A cell near enough to the origin for machine integers.
pub(crate) type Cell = (i32, i32);

/// A cell's position, of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Point {
    pub x: BigInt,
    pub y: BigInt,
}

impl Point {
    pub(crate) fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point { x: &self.x + &other.x, y: &self.y + &other.y }
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point { x: &self.x - &other.x, y: &self.y - &other.y }
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigInt,
    /// The number of rows.
    pub height: BigInt,
}

impl Bounds {
    pub(crate) fn new(corner: Point, width: impl Into<BigInt>, height: impl Into<BigInt>) -> Self {
        Self { x: corner.x, y: corner.y, width: width.into(), height: height.into() }
    }

    pub(crate) fn of_cell(cell: Point) -> Self {
        Self::new(cell, 1, 1)
    }

    pub(crate) fn corner(&self) -> Point {
        Point { x: self.x.clone(), y: self.y.clone() }
    }

    /// The point just past the bottom right cell.
    pub(crate) fn end(&self) -> Point {
        Point { x: &self.x + &self.width, y: &self.y + &self.height }
    }

    pub(crate) fn longer_side(&self) -> &BigInt {
        (&self.width).max(&self.height)
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let corner = Point::new((&self.x).min(&other.x).clone(), (&self.y).min(&other.y).clone());
        let (ours, theirs) = (self.end(), other.end());
        let size = &Point::new(ours.x.max(theirs.x), ours.y.max(theirs.y)) - &corner;
        Self::new(corner, size.x, size.y)
    }

    /// The cells in both rectangles; of no width or no height if there are none.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let corner = Point::new((&self.x).max(&other.x).clone(), (&self.y).max(&other.y).clone());
        let (ours, theirs) = (self.end(), other.end());
        let size = &Point::new(ours.x.min(theirs.x), ours.y.min(theirs.y)) - &corner;
        Self::new(corner, size.x.max(BigInt::ZERO), size.y.max(BigInt::ZERO))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.width <= BigInt::ZERO || self.height <= BigInt::ZERO
    }

    /// The rectangle with each cell where [`Orientation::apply`] takes it.
    pub(crate) fn oriented_about_origin(&self, orientation: Orientation) -> Self {
        let corners = [self.corner(), &self.end() - &Point::new(1, 1)];
        let [first, last] = corners.map(|Point { x, y }| {
            let (x, y) = orientation.apply((x, y));
            Self::of_cell(Point { x, y })
        });
        first.union(&last)
    }

    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.union(other) == *self
    }

    /// The move that centres this rectangle in `frame`; an odd spare cell goes right or below.
    pub(crate) fn offset_to_centre_in(&self, frame: &Self) -> Point {
        let margin =
            Point::new((&frame.width - &self.width) >> 1, (&frame.height - &self.height) >> 1);
        &(&frame.corner() + &margin) - &self.corner()
    }
}

/// One of the eight turns and mirror images of the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation {
    transpose: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Orientation {
    pub(crate) const IDENTITY: Self = Self { transpose: false, flip_x: false, flip_y: false };
    pub(crate) const HALF_TURN: Self = Self { transpose: false, flip_x: true, flip_y: true };
    pub(crate) const TURN_ANTICLOCKWISE: Self =
        Self { transpose: true, flip_x: false, flip_y: true };
    /// Swaps top and bottom, where `MIRROR` swaps left and right.
    pub(crate) const FLIP: Self = Self { transpose: false, flip_x: false, flip_y: true };
    pub(crate) const TURN_CLOCKWISE: Self = Self { transpose: true, flip_x: true, flip_y: false };
    pub(crate) const MIRROR: Self = Self { transpose: false, flip_x: true, flip_y: false };

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { transpose: n & 4 != 0, flip_x: n & 1 != 0, flip_y: n & 2 != 0 })
    }

    /// Whether rows become columns.
    pub(crate) fn swaps_axes(self) -> bool {
        self.transpose
    }

    /// This orientation, followed by `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        let (x, y) = next.apply(self.apply((1, 1)));
        Self { transpose: self.transpose != next.transpose, flip_x: x < 0, flip_y: y < 0 }
    }

    /// The orientation that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        if self.transpose {
            Self { flip_x: self.flip_y, flip_y: self.flip_x, ..self }
        } else {
            self
        }
    }

    /// Where a cell goes, when the cell (0, 0) stays.
    pub(crate) fn apply<T: Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        let (x, y) = if self.transpose { (y, x) } else { (x, y) };
        (if self.flip_x { -x } else { x }, if self.flip_y { -y } else { y })
    }
}

/// The positions of the set bits of `bits`, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_spare_cell_goes_right_and_below() {
        let view = Bounds::new(Point::new(1, 1), 6, 4);
        assert_eq!(
            Bounds::new(Point::new(0, 0), 3, 3).offset_to_centre_in(&view),
            Point::new(2, 1)
        );
    }

    #[test]
    fn orientations_compose_and_undo() {
        for first in Orientation::all() {
            assert_eq!(first.inverse().apply(first.apply((1, 2))), (1, 2));
            for next in Orientation::all() {
                assert_eq!(first.then(next).apply((1, 2)), next.apply(first.apply((1, 2))));
            }
        }
    }

    #[test]
    fn turning_clockwise_takes_east_to_south() {
        assert_eq!(Orientation::TURN_CLOCKWISE.apply((1, 0)), (0, 1));
    }
}
