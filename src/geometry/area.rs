//! Rectangles in machine integers: of cells for the engines, of dots and pixels for pictures.

use std::ops::Range;

use num_traits::{AsPrimitive, PrimInt};

/// From `left` and `top` up to, and without, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area<T = i32> {
    pub left: T,
    pub top: T,
    pub right: T,
    pub bottom: T,
}

impl<T: PrimInt + AsPrimitive<usize>> Area<T> {
    pub(crate) fn new(
        (left, top): (T, T),
        width: impl AsPrimitive<T>,
        height: impl AsPrimitive<T>,
    ) -> Self {
        Self { left, top, right: left + width.as_(), bottom: top + height.as_() }
    }

    pub(crate) fn cast<U: Copy + 'static>(self) -> Area<U>
    where
        T: AsPrimitive<U>,
    {
        Area {
            left: self.left.as_(),
            top: self.top.as_(),
            right: self.right.as_(),
            bottom: self.bottom.as_(),
        }
    }

    pub(crate) fn spanning(columns: Range<T>, rows: Range<T>) -> Self {
        Self { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    pub(crate) fn columns(self) -> Range<T> {
        self.left..self.right
    }

    pub(crate) fn rows(self) -> Range<T> {
        self.top..self.bottom
    }

    pub(crate) fn contains(self, (x, y): (T, T)) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub(crate) fn corner(self) -> (T, T) {
        (self.left, self.top)
    }

    pub(crate) fn width(self) -> usize {
        (self.right - self.left).as_()
    }

    pub(crate) fn height(self) -> usize {
        (self.bottom - self.top).as_()
    }

    pub(crate) fn longer_side(self) -> T {
        (self.right - self.left).max(self.bottom - self.top)
    }

    pub(crate) fn grown(self, margin: impl AsPrimitive<T>) -> Self {
        let (Self { left, top, right, bottom }, margin) = (self, margin.as_());
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    pub(crate) fn moved(self, (dx, dy): (T, T)) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn clipped_to(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Like [`Area::clipped_to`], but where the two lie apart it has no negative side.
    pub(crate) fn clamped_to(self, other: Self) -> Self {
        let [left, right] = [self.left, self.right].map(|x| x.max(other.left).min(other.right));
        let [top, bottom] = [self.top, self.bottom].map(|y| y.max(other.top).min(other.bottom));
        Self { left, top, right, bottom }
    }

    /// The empty columns or rows that lie between, if this is east, south, west or north of `other`.
    pub(crate) fn gaps(self, other: Self) -> [T; 4] {
        [
            self.left - other.right,
            self.top - other.bottom,
            other.left - self.right,
            other.top - self.bottom,
        ]
    }
}

impl Area<i64> {
    /// Row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = (i64, i64)> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }
}

impl Area {
    /// Around the columns and the rows that are set, counted from `corner`.
    pub(crate) fn around((x, y): (i32, i32), columns: u64, rows: u64) -> Option<Self> {
        Some(Self {
            right: x + columns.checked_ilog2()? as i32 + 1,
            bottom: y + rows.ilog2() as i32 + 1,
            left: x + columns.trailing_zeros() as i32,
            top: y + rows.trailing_zeros() as i32,
        })
    }
}
