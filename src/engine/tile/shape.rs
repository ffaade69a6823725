//! How an axis is cut into tiles.

use crate::engine::kernel::SIDE;
use crate::topology::Axis;

/// The cells that a tile borrows from each neighbour, and so the generations in a pass.
pub(super) const HALO: usize = 4;

/// The side of a whole tile. It is a multiple of a leaf's.
pub(super) const INNER: usize = SIDE - 2 * HALO;

const STRIDE: i64 = INNER as i64;

#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// Both are zero on an endless axis.
    length: i64,
    tiles: i64,
    /// What the last tile takes from the one before, so as to fill a neighbour's halo alone.
    borrowed: i64,
    wraps: bool,
}

impl Cut {
    pub(super) fn new(axis: Axis, wraps: bool) -> Self {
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
    pub(super) fn start(self, tile: i64) -> i64 {
        match tile {
            _ if self.tiles == 0 => tile * STRIDE,
            _ if tile == self.tiles => self.length,
            _ if tile == self.tiles - 1 => tile * STRIDE - self.borrowed,
            _ => tile * STRIDE,
        }
    }

    pub(super) fn size(self, tile: i64) -> usize {
        (self.start(tile + 1) - self.start(tile)) as usize
    }

    pub(super) fn tile_at(self, offset: i64) -> i64 {
        let tile = offset.div_euclid(STRIDE);
        tile + i64::from(offset >= self.start(tile + 1))
    }

    /// The tile one `step` on, or `None` beyond a hard edge.
    pub(super) fn neighbour(self, tile: i64, step: i32) -> Option<i64> {
        let next = tile + i64::from(step);
        if self.tiles == 0 || (0..self.tiles).contains(&next) {
            Some(next)
        } else {
            self.wraps.then(|| next.rem_euclid(self.tiles))
        }
    }

    pub(super) fn span(self, tile: i64) -> Span {
        let size_of = |step| self.neighbour(tile, step).map_or(0, |tile| self.size(tile)) as u8;
        Span { before: size_of(-1), own: size_of(0), after: size_of(1) }
    }

    /// A board narrower than the halo cannot fill it.
    pub(super) fn longest_pass(self) -> u64 {
        if self.wraps && self.length > 0 {
            self.length.min(HALO as i64) as u64
        } else {
            HALO as u64
        }
    }
}

/// The sizes of a tile and its two neighbours along an axis; zero beyond a hard edge.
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
