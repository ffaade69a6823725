//! The surface that cells live on: the plane, or a board whose edges are hard or joined.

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

    /// A position as whole lengths beyond the axis, and an offset from its start.
    fn laps(self, position: i64) -> (i64, i64) {
        let (offset, length) = (position - self.start, i64::from(self.length));
        if self.is_endless() || (0..length).contains(&offset) {
            (0, offset)
        } else {
            (offset.div_euclid(length), offset.rem_euclid(length))
        }
    }

    /// Where an offset along this axis arrives after crossing `seam` so many times.
    fn across(self, offset: i64, seam: Seam, times: i64) -> i64 {
        let moved = match seam.is_twisted {
            true if times % 2 == 0 => offset,
            // This is what Golly does, though its help draws the shift the other way.
            true => -1 - seam.shift - offset,
            false => offset + times * seam.shift,
        };
        self.laps(self.start + moved).1
    }

    fn extent(self, start: &BigInt, length: &BigInt) -> (BigInt, BigInt) {
        if self.is_endless() {
            (start.clone(), length.clone())
        } else {
            (self.start.into(), self.length.into())
        }
    }
}

/// How two opposite edges meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seam {
    /// One edge is reversed, so whatever crosses arrives mirrored.
    pub is_twisted: bool,
    /// The cells by which one edge is moved along the other.
    pub shift: i64,
}

impl Seam {
    pub(crate) const PLAIN: Self = Self { is_twisted: false, shift: 0 };

    /// As in Golly, a twisted edge of even length has a shift of 1 or none, and an odd one none.
    fn reduced(self, length: u32) -> Self {
        let shift = self.shift.checked_rem(length.into()).unwrap_or(0);
        let is_off_by_one = shift != 0 && length.is_multiple_of(2);
        Self { shift: if self.is_twisted { is_off_by_one.into() } else { shift }, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edges {
    /// Nothing lives beyond them.
    #[default]
    Hard,
    /// A torus or a Klein bottle: the top edge meets the bottom one, and the left the right.
    Joined { top: Seam, left: Seam },
    /// Both pairs are twisted.
    Cross,
    /// The top edge meets the left one, and the right the bottom. The sides are equal.
    Sphere,
}

impl Edges {
    pub(crate) const TORUS: Self = Self::Joined { top: Seam::PLAIN, left: Seam::PLAIN };
    pub(crate) const KLEIN: Self =
        Self::Joined { top: Seam { is_twisted: true, shift: 0 }, left: Seam::PLAIN };

    /// Whether each axis can be looked at alone: nothing is twisted or shifted.
    pub(crate) fn is_plain(self) -> bool {
        self == Self::Hard || self == Self::TORUS
    }
}

impl From<bool> for Edges {
    /// A torus if the edges wrap, else hard edges.
    fn from(wraps: bool) -> Self {
        if wraps { Self::TORUS } else { Self::Hard }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Topology {
    pub columns: Axis,
    pub rows: Axis,
    pub edges: Edges,
}

impl Topology {
    pub(crate) const PLANE: Self = Self {
        columns: Axis { start: 0, length: 0 },
        rows: Axis { start: 0, length: 0 },
        edges: Edges::Hard,
    };

    /// A board from (1, 1) to (width, height).
    pub(crate) fn board(width: u32, height: u32, edges: impl Into<Edges>) -> Self {
        Self {
            columns: Axis { start: 1, length: width },
            rows: Axis { start: 1, length: height },
            ..Self::centred(width, height, edges)
        }
    }

    /// A board around the origin, where Golly puts one. A side of 0 is endless.
    pub(crate) fn centred(width: u32, height: u32, edges: impl Into<Edges>) -> Self {
        let edges = match edges.into() {
            _ if (width, height) == (0, 0) => Edges::Hard,
            Edges::Joined { top, left } => {
                Edges::Joined { top: top.reduced(width), left: left.reduced(height) }
            }
            edges => edges,
        };
        Self { columns: Axis::centred(width), rows: Axis::centred(height), edges }
    }

    pub(crate) fn is_plane(self) -> bool {
        self.columns.is_endless() && self.rows.is_endless()
    }

    pub(crate) fn is_finite(self) -> bool {
        !self.columns.is_endless() && !self.rows.is_endless()
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(self.columns.start, self.rows.start)
    }

    /// The cell of the board that is seen at a place, or `None` beyond a hard edge. Round a
    /// cross-surface and a sphere, that holds up to a board's length away.
    pub(crate) fn locate(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let Self { columns, rows, edges } = self;
        let ((across, column), (down, row)) = (columns.laps(x), rows.laps(y));
        let (right, bottom) = (i64::from(columns.length) - 1, i64::from(rows.length) - 1);
        let (column, row) = match edges {
            _ if (across, down) == (0, 0) => (column, row),
            Edges::Hard => return None,
            Edges::Joined { top, left } => {
                (columns.across(column, top, down), rows.across(row, left, across))
            }
            // Beyond a corner lies that corner itself, turned round.
            Edges::Cross | Edges::Sphere if across != 0 && down != 0 => {
                (right - column, bottom - row)
            }
            Edges::Cross if down != 0 => (right - column, row),
            Edges::Cross => (column, bottom - row),
            Edges::Sphere if down != 0 => (bottom - row, column),
            Edges::Sphere => (row, right - column),
        };
        Some((columns.start + column, rows.start + row))
    }

    /// The board, with each endless axis cut to that of `fallback`.
    pub(crate) fn extent(self, fallback: &Bounds) -> Bounds {
        let (x, width) = self.columns.extent(&fallback.x, &fallback.width);
        let (y, height) = self.rows.extent(&fallback.y, &fallback.height);
        Bounds { x, y, width, height }
    }

    /// The part of a rectangle that lies on the board.
    pub(crate) fn clip(self, bounds: &Bounds) -> Bounds {
        self.extent(bounds).intersection(bounds)
    }

    pub(crate) fn holds(self, bounds: &Bounds) -> bool {
        self.extent(bounds).contains(bounds)
    }

    /// What follows a rule's name to give this board: `:T30,20`, or nothing for the plane.
    pub(crate) fn suffix(self) -> String {
        let (width, height) = (self.columns.length, self.rows.length);
        let side = |length: u32, Seam { is_twisted, shift }: Seam| {
            let shift = if shift == 0 { String::new() } else { format!("{shift:+}") };
            format!("{length}{}{shift}", if is_twisted { "*" } else { "" })
        };
        match self.edges {
            _ if self.is_plane() => String::new(),
            Edges::Hard => format!(":P{width},{height}"),
            Edges::Joined { top, left } => {
                let kind = if top.is_twisted || left.is_twisted { 'K' } else { 'T' };
                format!(":{kind}{},{}", side(width, top), side(height, left))
            }
            Edges::Cross => format!(":C{width},{height}"),
            Edges::Sphere => format!(":S{width}"),
        }
    }
}
