//! How a surface is cut into tiles.

use std::ops::Range;

use crate::engine::kernel::{GROUP_ROWS, SIDE};
use crate::geometry::Orientation;
use crate::rule::{Axis, Edges, OFFSETS, Rule, Topology};

/// The cells that a tile borrows from each neighbour, and so the generations in a pass.
pub(super) const HALO: usize = GROUP_ROWS;

/// A bit for each group of rows in a tile. The first and the last are for its halo.
pub(super) type Groups = u32;

pub(super) const GROUPS: usize = Groups::BITS as usize;

/// The first that is a tile's own.
pub(super) const FIRST_GROUP: Groups = 1 << 1;

/// The sides of a whole tile. They are multiples of a leaf's.
pub(super) const WIDTH: usize = SIDE - 2 * HALO;
pub(super) const HEIGHT: usize = GROUPS * GROUP_ROWS - 2 * HALO;

/// A tile's column and row.
pub(super) type TilePosition = (i64, i64);

/// Cells are counted from a board's corner.
pub(super) struct Layout {
    topology: Topology,
    columns: AxisLayout,
    rows: AxisLayout,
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
        let wraps = edges == Edges::TORUS;
        let (columns, rows) =
            (AxisLayout::new(columns, WIDTH, wraps), AxisLayout::new(rows, HEIGHT, wraps));
        Self { topology, columns, rows, longest_pass }
    }

    pub(super) fn is_plane(&self) -> bool {
        self.topology.is_plane()
    }

    /// Whether the edges are joined by stitches, and not by links.
    pub(super) fn has_seams(&self) -> bool {
        !self.topology.edges.is_plain()
    }

    pub(super) fn start(&self, (column, row): TilePosition) -> (i64, i64) {
        (self.columns.start(column), self.rows.start(row))
    }

    pub(super) fn tile_at(&self, x: i64, y: i64) -> TilePosition {
        (self.columns.tile_at(x), self.rows.tile_at(y))
    }

    /// The tile in a direction of `OFFSETS`, unless a hard edge or a seam is in the way.
    pub(super) fn neighbour(
        &self,
        (column, row): TilePosition,
        direction: usize,
    ) -> Option<TilePosition> {
        let (dx, dy) = OFFSETS[direction];
        self.columns.neighbour(column, dx).zip(self.rows.neighbour(row, dy))
    }

    pub(super) fn spans(&self, (column, row): TilePosition) -> (Span, Span) {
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
struct AxisLayout {
    stride: i64,
    /// Both are zero on an endless axis.
    length: i64,
    tiles: i64,
    /// What the last tile takes from the one before, so as to fill a neighbour's halo alone.
    borrowed: i64,
    wraps: bool,
}

impl AxisLayout {
    fn new(axis: Axis, stride: usize, wraps: bool) -> Self {
        let (length, stride) = (i64::from(axis.length), stride as i64);
        let is_last_thin = length > stride && (1..HALO as i64).contains(&(length % stride));
        Self {
            stride,
            length,
            tiles: (length + stride - 1) / stride,
            borrowed: if is_last_thin { 8 } else { 0 },
            wraps,
        }
    }

    /// The offset of a tile's first cell.
    fn start(self, tile: i64) -> i64 {
        match tile {
            _ if self.tiles == 0 => tile * self.stride,
            _ if tile == self.tiles => self.length,
            _ if tile == self.tiles - 1 => tile * self.stride - self.borrowed,
            _ => tile * self.stride,
        }
    }

    fn size(self, tile: i64) -> usize {
        (self.start(tile + 1) - self.start(tile)) as usize
    }

    fn tile_at(self, offset: i64) -> i64 {
        let tile = offset.div_euclid(self.stride);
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
    /// A tile's own columns as bits: those in its western neighbour's halo, all, and those in its eastern one's.
    #[inline(always)]
    pub(super) fn sides(self) -> [u64; 3] {
        let own = ((1 << self.own) - 1) << HALO;
        [own & ((1 << (2 * HALO)) - 1), own, own & u64::MAX << self.own]
    }

    /// The groups that hold a tile's own rows.
    #[inline(always)]
    pub(super) fn groups(self) -> Groups {
        (FIRST_GROUP << usize::from(self.own).div_ceil(GROUP_ROWS)) - FIRST_GROUP
    }

    /// The columns or rows of a tile and its halo that lie on the board.
    pub(super) fn on_board(self) -> Range<usize> {
        let start = if self.before == 0 { HALO } else { 0 };
        start..if self.after == 0 { HALO + usize::from(self.own) } else { usize::MAX }
    }
}

/// In a tile of so many rows, the groups with the rows in its southern neighbour's halo.
#[inline(always)]
pub(super) fn last_groups(rows: u8) -> Groups {
    let rows = usize::from(rows);
    1 << (rows / GROUP_ROWS) | 1 << rows.div_ceil(GROUP_ROWS)
}
