//! A shape to look for, laid out for quick tests against a tree.

use rustc_hash::FxHashMap;

use super::{Budget, table_bytes};
use crate::geometry::{Cell, set_bits};
use crate::rule::State;

/// Where the anchor lies in its block: under one row of margin, with room on both sides.
pub(super) const ANCHOR: Cell = (3, 1);

/// Cells in given states, and the dead cells that touch them.
pub(crate) struct Template {
    /// The first is the one that holds the anchor.
    pub(super) blocks: Vec<Block>,
    /// The first plane in which the anchor is set.
    pub(super) anchor_plane: usize,
    /// How many planes the states take.
    pub(super) planes: usize,
}

/// What a square of 8x8 cells must hold, in the layout of a leaf.
#[derive(Default)]
pub(super) struct Block {
    /// The top left, as seen from the anchor.
    pub corner: Cell,
    /// The cells that matter.
    pub watched: u64,
    pub planes: [u64; State::BITS as usize],
}

impl Template {
    /// The `anchor` is one of the cells. None may touch it from the row above or from the left.
    /// Gives `None` if `budget` is too small.
    pub(crate) fn new(cells: &[(Cell, State)], anchor: Cell, budget: &Budget) -> Option<Self> {
        let locate = |x: i32, y: i32| {
            let (x, y) = (x - anchor.0 + ANCHOR.0, y - anchor.1 + ANCHOR.1);
            (((x & !7) - ANCHOR.0, (y & !7) - ANCHOR.1), 1 << ((x & 7) + 8 * (y & 7)))
        };
        let mut blocks: FxHashMap<Cell, Block> = FxHashMap::default();
        let (mut anchor_plane, mut planes) = (0, 0);
        for &((x, y), state) in cells {
            for (dx, dy) in (0..9).map(|index| (index % 3 - 1, index / 3 - 1)) {
                let (corner, bit) = locate(x + dx, y + dy);
                let block = blocks.entry(corner).or_insert(Block { corner, ..Block::default() });
                block.watched |= bit;
                if (dx, dy) == (0, 0) {
                    set_bits(state.into()).for_each(|plane| block.planes[plane as usize] |= bit);
                }
            }
            if !budget.require(table_bytes::<(Cell, Block)>(blocks.len())) {
                return None;
            }
            planes = planes.max(state.ilog2() as usize + 1);
            if (x, y) == anchor {
                anchor_plane = state.trailing_zeros() as usize;
            }
        }
        let mut blocks = Vec::from_iter(blocks.into_values());
        blocks.sort_unstable_by_key(Block::distance);
        budget.spend(size_of_val(&blocks[..])).then_some(Self { blocks, anchor_plane, planes })
    }

    /// How far from the anchor a block can begin.
    pub(super) fn reach(&self) -> u32 {
        self.blocks.last().map_or(0, Block::distance)
    }
}

impl Block {
    fn distance(&self) -> u32 {
        self.corner.0.unsigned_abs().max(self.corner.1.unsigned_abs())
    }
}
