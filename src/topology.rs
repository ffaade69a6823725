//! The surface that cells live on: the plane, or a board with hard or wrapping edges.

use num_bigint::BigInt;

use crate::geometry::{Bounds, Point};

/// The longest side of a board, as in Golly.
pub(crate) const MAX_SIDE: u32 = 2_000_000_000;

/// The columns or the rows of a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Axis {
    pub start: i64,
    /// Zero for an endless axis.
    pub length: u32,
}

impl Axis {
    fn centred(length: u32) -> Self {
        Self { start: -i64::from(length / 2), length }
    }

    pub(crate) fn is_endless(self) -> bool {
        self.length == 0
    }

    /// Where `position` lies on this axis, or `None` beyond a hard edge.
    fn locate(self, position: i64, wraps: bool) -> Option<i64> {
        let (offset, length) = (position - self.start, i64::from(self.length));
        if self.is_endless() || (0..length).contains(&offset) {
            Some(position)
        } else {
            wraps.then(|| self.start + offset.rem_euclid(length))
        }
    }

    fn extent(self, start: &BigInt, length: &BigInt) -> (BigInt, BigInt) {
        if self.is_endless() {
            (start.clone(), length.clone())
        } else {
            (self.start.into(), self.length.into())
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Topology {
    pub columns: Axis,
    pub rows: Axis,
    /// Opposite edges meet; otherwise nothing lives beyond them.
    pub wraps: bool,
}

impl Topology {
    pub(crate) const PLANE: Self = Self {
        columns: Axis { start: 0, length: 0 },
        rows: Axis { start: 0, length: 0 },
        wraps: false,
    };

    /// A board from (1, 1) to (width, height).
    pub(crate) fn board(width: u32, height: u32, wraps: bool) -> Self {
        Self {
            columns: Axis { start: 1, length: width },
            rows: Axis { start: 1, length: height },
            wraps,
        }
    }

    /// A board around the origin, where Golly puts one. A side of 0 is endless.
    pub(crate) fn centred(width: u32, height: u32, wraps: bool) -> Self {
        Self {
            columns: Axis::centred(width),
            rows: Axis::centred(height),
            wraps: wraps && (width, height) != (0, 0),
        }
    }

    pub(crate) fn is_plane(self) -> bool {
        self.columns.is_endless() && self.rows.is_endless()
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(self.columns.start, self.rows.start)
    }

    /// Where a cell lies on this surface, or `None` beyond a hard edge.
    pub(crate) fn locate(self, x: i64, y: i64) -> Option<(i64, i64)> {
        Some((self.columns.locate(x, self.wraps)?, self.rows.locate(y, self.wraps)?))
    }

    /// The board, with each endless axis cut to that of `fallback`.
    pub(crate) fn extent(self, fallback: &Bounds) -> Bounds {
        let (x, width) = self.columns.extent(&fallback.x, &fallback.width);
        let (y, height) = self.rows.extent(&fallback.y, &fallback.height);
        Bounds { x, y, width, height }
    }

    pub(crate) fn holds(self, bounds: &Bounds) -> bool {
        self.extent(bounds).contains(bounds)
    }

    /// What follows a rule's name to give this board: `:T30,20`, or nothing for the plane.
    pub(crate) fn suffix(self) -> String {
        if self.is_plane() {
            return String::new();
        }
        format!(
            ":{}{},{}",
            if self.wraps { 'T' } else { 'P' },
            self.columns.length,
            self.rows.length
        )
    }
}
