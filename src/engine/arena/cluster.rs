//! Small rectangles of an arena, and the cells cut out of them.

use crate::geometry::{Cell, set_bits};

/// From `left` and `top` up to, and without, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub(super) fn new((left, top): Cell, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// Around the columns and the rows that are set, counted from `corner`.
    pub(super) fn around((x, y): Cell, columns: u64, rows: u64) -> Option<Self> {
        Some(Self {
            right: x + columns.checked_ilog2()? as i32 + 1,
            bottom: y + rows.ilog2() as i32 + 1,
            left: x + columns.trailing_zeros() as i32,
            top: y + rows.trailing_zeros() as i32,
        })
    }

    pub(super) fn corner(self) -> Cell {
        (self.left, self.top)
    }

    pub(super) fn longer_side(self) -> i32 {
        (self.right - self.left).max(self.bottom - self.top)
    }

    pub(super) fn grown(self, margin: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    pub(super) fn moved(self, (dx, dy): Cell) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn clipped_to(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The empty columns or rows that lie between, if this is east, south, west or north of `other`.
    pub(super) fn gaps(self, other: Self) -> [i32; 4] {
        [
            self.left - other.right,
            self.top - other.bottom,
            other.left - self.right,
            other.top - self.bottom,
        ]
    }
}

/// A few cells that keep apart from all others: a row a word, with the leftmost column lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cluster(pub(super) Vec<u64>);

impl Cluster {
    /// The cells of some rows, and the area that they take up in them.
    pub(super) fn trimmed(rows: &[u64]) -> Option<(Self, Area)> {
        let columns = rows.iter().fold(0, |all, row| all | row);
        let filled = rows.iter().rev().fold(0, |filled, &row| 2 * filled + u64::from(row != 0));
        let area = Area::around((0, 0), columns, filled)?;
        let rows = &rows[area.top as usize..area.bottom as usize];
        Some((Self(rows.iter().map(|row| row >> area.left).collect()), area))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.0).flat_map(|(y, &row)| set_bits(row).map(move |x| (x as i32, y)))
    }
}
