//! A tile and the ways to its neighbours.

use rustc_hash::FxHashMap;

use super::seam::Stitch;
use super::shape::{Place, Span};

pub(super) type TileId = u32;

/// A bit for each direction of `OFFSETS` whose tile has to be stepped again.
pub(super) type Changes = u16;

pub(super) const ITSELF: Changes = 1 << 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    /// The tile in each direction of `OFFSETS`, itself in the middle.
    pub links: [TileId; 9],
    pub columns: Span,
    pub rows: Span,
    /// It is full size, as are those before it, and no hard edge is near.
    pub is_whole: bool,
    /// The directions in which a tile could be, and is not yet.
    pub unlinked: Changes,
    /// Those in which a seam lies.
    pub seams: Changes,
    pub has_hard_edge: bool,
}

/// What is looked up by hash, which the tiles away from seams need only when they come and go.
#[derive(Default)]
pub(super) struct Index {
    pub ids: FxHashMap<Place, TileId>,
    pub stitches: FxHashMap<TileId, Vec<Stitch>>,
}
