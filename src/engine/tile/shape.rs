//! How a surface is cut into tiles.

use crate::engine::kernel::SIDE;
use crate::geometry::Orientation;
use crate::rule::{OFFSETS, Rule};
use crate::topology::{Axis, Edges, Topology};

/// The cells that a tile borrows from each neighbour, and so the generations in a pass.
pub(super) const HALO: usize = 4;

/// The side of a whole tile. It is a multiple of a leaf's.
pub(super) const INNER: usize = SIDE - 2 * HALO;

const STRIDE: i64 = INNER as i64;

/// A tile's column and row.
pub(super) type Place = (i64, i64);

/// Cells are counted from a board's corner.
pub(super) struct Layout {
    topology: Topology,
    columns: Cut,
    rows: Cut,
    /// The most generations for which a halo stays true.
    pub longest_pass: u32,
}

impl Layout {
    pub(super) fn new(topology: Topology, rule: &Rule) -> Self {
        let Topology { columns, rows, edges } = topology;
        let is_twisted = match edges {
            Edges::Hard => false,
            Edges::Joined { top, left } => top.is_twisted || left.is_twisted,
            Edges::Cross | Edges::Sphere => true,
        };
        // Cells from across a twist arrive turned or mirrored, and a rule that can tell would run
        // them wrongly in the halo. A board narrower than the halo cannot fill it.
        let is_symmetric = |turn: Orientation| rule.is_symmetric_under(|cell| turn.apply(cell));
        let longest_pass = if is_twisted && !Orientation::all().all(is_symmetric) {
            1
        } else {
            let joined = [columns, rows].into_iter().filter(|_| edges != Edges::Hard);
            joined.filter(|axis| !axis.is_endless()).fold(HALO as u32, |n, axis| n.min(axis.length))
        };
        let [columns, rows] = [columns, rows].map(|axis| Cut::new(axis, edges == Edges::TORUS));
        Self { topology, columns, rows, longest_pass }
    }

    /// Whether the edges are joined by stitches, and not by links.
    pub(super) fn has_seams(&self) -> bool {
        !self.topology.edges.is_plain()
    }

    pub(super) fn start(&self, (column, row): Place) -> (i64, i64) {
        (self.columns.start(column), self.rows.start(row))
    }

    pub(super) fn tile_at(&self, x: i64, y: i64) -> Place {
        (self.columns.tile_at(x), self.rows.tile_at(y))
    }

    /// The tile in a direction of `OFFSETS`, unless a hard edge or a seam is in the way.
    pub(super) fn neighbour(&self, (column, row): Place, direction: usize) -> Option<Place> {
        let (dx, dy) = OFFSETS[direction];
        self.columns.neighbour(column, dx).zip(self.rows.neighbour(row, dy))
    }

    pub(super) fn spans(&self, (column, row): Place) -> (Span, Span) {
        (self.columns.span(column), self.rows.span(row))
    }

    /// The cell that is seen at a place, if that lies beyond the board.
    pub(super) fn across_seam(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (left, top) = (self.topology.columns.start, self.topology.rows.start);
        let (seen_x, seen_y) = self.topology.locate(left + x, top + y)?;
        Some((seen_x - left, seen_y - top)).filter(|&seen| seen != (x, y))
    }
}

#[derive(Clone, Copy)]
struct Cut {
    /// Both are zero on an endless axis.
    length: i64,
    tiles: i64,
    /// What the last tile takes from the one before, so as to fill a neighbour's halo alone.
    borrowed: i64,
    wraps: bool,
}

impl Cut {
    fn new(axis: Axis, wraps: bool) -> Self {
        let length = i64::from(axis.length);
        let is_last_thin = length > STRIDE && (1..HALO as i64).contains(&(length % STRIDE));
        Self {
            length,
            tiles: (length + STRIDE - 1) / STRIDE,
            borrowed: if is_last_thin { 8 } else { 0 },
            wraps,
        }
    }

    /// The offset of a tile's first cell.
    fn start(self, tile: i64) -> i64 {
        match tile {
            _ if self.tiles == 0 => tile * STRIDE,
            _ if tile == self.tiles => self.length,
            _ if tile == self.tiles - 1 => tile * STRIDE - self.borrowed,
            _ => tile * STRIDE,
        }
    }

    fn size(self, tile: i64) -> usize {
        (self.start(tile + 1) - self.start(tile)) as usize
    }

    fn tile_at(self, offset: i64) -> i64 {
        let tile = offset.div_euclid(STRIDE);
        tile + i64::from(offset >= self.start(tile + 1))
    }

    /// The tile one `step` on, or `None` beyond a hard edge.
    fn neighbour(self, tile: i64, step: i32) -> Option<i64> {
        let next = tile + i64::from(step);
        if self.tiles == 0 || (0..self.tiles).contains(&next) {
            Some(next)
        } else {
            self.wraps.then(|| next.rem_euclid(self.tiles))
        }
    }

    fn span(self, tile: i64) -> Span {
        let size_of = |step| self.neighbour(tile, step).map_or(0, |tile| self.size(tile)) as u8;
        Span { before: size_of(-1), own: size_of(0), after: size_of(1) }
    }
}

/// The sizes of a tile and its two neighbours along an axis; zero beyond a hard edge or a seam.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub before: u8,
    pub own: u8,
    pub after: u8,
}

impl Span {
    pub(super) fn is_whole(self) -> bool {
        usize::from(self.before) == INNER && usize::from(self.own) == INNER && self.after > 0
    }

    /// The tile's own columns or rows in a block, as bits.
    pub(super) fn inner(self) -> u64 {
        ((1 << self.own) - 1) << HALO
    }

    /// Those that the neighbour before has in its halo.
    pub(super) fn first(self) -> u64 {
        self.inner() & ((1 << (2 * HALO)) - 1)
    }

    /// Those that the neighbour after has in its halo.
    pub(super) fn last(self) -> u64 {
        self.inner() & u64::MAX << self.own
    }

    /// The columns or rows of a block that lie on the board.
    pub(super) fn on_board(self) -> u64 {
        let before = if self.before == 0 { 0 } else { (1 << HALO) - 1 };
        let after = if self.after == 0 { 0 } else { u64::MAX << (HALO + usize::from(self.own)) };
        before | self.inner() | after
    }
}
