//! Places on the plane. x is the column and y the row, growing downward.

mod area;

use std::fmt;
use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;

pub(crate) use area::Area;

/// A cell near enough to the origin for machine integers.
pub(crate) type Cell = (i32, i32);

/// A cell's position, of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: BigInt,
    /// The row, which grows downward.
    pub y: BigInt,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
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
    /// The rectangle with its top left cell at `corner`.
    pub fn new(corner: Point, width: impl Into<BigInt>, height: impl Into<BigInt>) -> Self {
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

impl fmt::Display for Bounds {
    /// As `X,Y,W,H`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{},{},{}", self.x, self.y, self.width, self.height))
    }
}

/// One of the eight turns and mirror images of the square. It prints as the steps that make it:
/// `identity`, `turn-90`, `mirror-y`, `mirror-x-turn-270` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation {
    transpose: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Orientation {
    /// No change.
    pub const IDENTITY: Self = Self { transpose: false, flip_x: false, flip_y: false };
    /// A turn of 90 degrees, which takes east to south.
    pub const TURN_CLOCKWISE: Self = Self { transpose: true, flip_x: true, flip_y: false };
    /// A turn of 180 degrees.
    pub const HALF_TURN: Self = Self { transpose: false, flip_x: true, flip_y: true };
    /// A turn of 90 degrees, which takes east to north.
    pub const TURN_ANTICLOCKWISE: Self = Self { transpose: true, flip_x: false, flip_y: true };
    /// Swaps left and right.
    pub const MIRROR: Self = Self { transpose: false, flip_x: true, flip_y: false };
    /// Swaps top and bottom.
    pub const FLIP: Self = Self { transpose: false, flip_x: false, flip_y: true };

    const NAMED: [(Self, &str); 8] = [
        (Self::IDENTITY, "identity"),
        (Self::TURN_CLOCKWISE, "turn-90"),
        (Self::HALF_TURN, "turn-180"),
        (Self::TURN_ANTICLOCKWISE, "turn-270"),
        (Self::MIRROR, "mirror-x"),
        (Self::FLIP, "mirror-y"),
        (Self { transpose: true, flip_x: true, flip_y: true }, "mirror-x-turn-90"),
        (Self { transpose: true, flip_x: false, flip_y: false }, "mirror-x-turn-270"),
    ];

    /// All eight: no change, then the turns, then the mirror images.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::NAMED.into_iter().map(|(orientation, _)| orientation)
    }

    /// Whether rows become columns.
    pub(crate) fn swaps_axes(self) -> bool {
        self.transpose
    }

    /// This orientation, followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let (x, y) = next.apply(self.apply((1, 1)));
        Self { transpose: self.transpose != next.transpose, flip_x: x < 0, flip_y: y < 0 }
    }

    /// The orientation that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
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

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::NAMED.iter().filter(|named| named.0 == *self).try_for_each(|named| f.pad(named.1))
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
