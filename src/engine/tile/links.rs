//! A tile and the links to its neighbours.

use rustc_hash::FxHashMap;

use super::layout::{FIRST_GROUP, Groups, Span, TilePosition, last_groups};
use super::seam::Stitch;

pub(super) type TileId = u32;

/// Stands for every tile that does not exist. It stays empty and never wakes.
pub(super) const NOWHERE: TileId = 0;

/// A bit for each direction of `OFFSETS`.
pub(super) type Directions = u16;

/// The groups that have changed in the columns that the western neighbour sees, in any, and in
/// those that the eastern one sees.
pub(super) type Changes = [Groups; 3];

/// A tile in a pass, which uses up `dirty` and fills in `changes`.
#[derive(Clone, Copy, Default)]
pub(super) struct Awake {
    pub id: TileId,
    pub dirty: Groups,
    pub changes: Changes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    /// The tile in each direction of `OFFSETS`, itself in the middle.
    pub links: [TileId; 9],
    pub columns: Span,
    pub rows: Span,
    /// The directions in which a tile could be, and is not yet.
    pub unlinked: Directions,
    /// Those in which a seam lies.
    pub seams: Directions,
    pub has_hard_edge: bool,
}

impl Tile {
    /// For each direction, the groups of the tile there that these changes can reach in a pass.
    #[inline(always)]
    pub(super) fn reach(&self, changes: Changes) -> [Groups; 9] {
        let Span { before, own, .. } = self.rows;
        let (north, last) = (last_groups(before), last_groups(own));
        let mut reach = [0; 9];
        for (side, groups) in changes.into_iter().enumerate() {
            reach[side] = if groups & FIRST_GROUP != 0 { north } else { 0 };
            reach[3 + side] = groups | groups << 1 | groups >> 1;
            reach[6 + side] = if groups & last != 0 { FIRST_GROUP } else { 0 };
        }
        reach
    }
}

/// What is looked up by hash, which the tiles away from seams need only when they come and go.
#[derive(Default)]
pub(super) struct Index {
    pub ids: FxHashMap<TilePosition, TileId>,
    pub stitches: FxHashMap<TileId, Vec<Stitch>>,
}
