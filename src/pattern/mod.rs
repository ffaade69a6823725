//! How cells travel between formats, engines and screens.
//!
//! A macrocell file can hold 10^12 cells in 50 kB, so a pattern is not a list. It is an
//! immutable quadtree with shared nodes, placed on the plane by a big-integer origin. Measuring,
//! moving and combining cost by the nodes, and painting by the screen.

mod arrays;
mod bitmap;
mod budget;
mod builder;
mod combine;
mod document;
mod layers;
mod matches;
mod measure;
mod orient;
mod paint;
pub(crate) mod random;
mod reframe;
mod scan;
pub(crate) mod stack;
mod states;
mod template;
pub(crate) mod tree;
mod viewport;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;

pub(crate) use bitmap::Bitmap;
pub(crate) use budget::{Budget, table_bytes};
pub(crate) use builder::PatternBuilder;
pub use document::Document;
pub(crate) use document::{BoardError, Notes};
pub(crate) use layers::{Layers, LayersBuilder};
pub(crate) use matches::Matches;
pub(crate) use template::Template;
use tree::{Branch, EMPTY, LEAF_LEVEL, NodeId, Quadrants, Tree, TreeBuilder};
pub(crate) use viewport::{Dot, Viewport, cells_in};

use crate::geometry::Point;

/// A finite set of live cells, each at its place on the plane. Cloning is cheap.
#[derive(Clone)]
pub struct Pattern {
    tree: Arc<Tree>,
    root: NodeId,
    level: u32,
    /// The top left cell of the root.
    origin: Point,
    /// For the work on this pattern, and on those that are made from it.
    budget: Budget,
}

impl Pattern {
    pub(crate) fn from_tree(tree: TreeBuilder, root: NodeId, level: u32, origin: Point) -> Self {
        Self { tree: Arc::new(tree.finish()), root, level, origin, budget: Budget::default() }
    }

    /// The same cells, on which each operation keeps to `budget`. Once that is overdrawn, results
    /// lack cells: ask it before using them.
    pub(crate) fn budgeted(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// The pattern in which just these `(x, y)` cells live.
    pub fn from_cells(cells: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let mut builder = PatternBuilder::default();
        for (x, y) in cells {
            builder.add_bits(x.into(), y.into(), 1);
        }
        builder.finish()
    }

    /// As [`Pattern::from_cells`], for cells at any distance.
    pub fn from_points(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut builder = PatternBuilder::default();
        cells.into_iter().for_each(|cell| builder.add_cell(&cell.x, &cell.y));
        builder.finish()
    }

    /// Whether nothing lives.
    pub fn is_empty(&self) -> bool {
        self.root == EMPTY
    }

    pub(crate) fn translated(&self, offset: &Point) -> Self {
        Self { origin: &self.origin + offset, ..self.clone() }
    }

    /// The same cells with the top left of their bounds at `corner`.
    pub(crate) fn moved_to(&self, corner: &Point) -> Self {
        self.bounds()
            .map_or_else(Self::default, |bounds| self.translated(&(corner - &bounds.corner())))
    }

    pub(crate) fn root(&self) -> NodeId {
        self.root
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    pub(crate) fn origin(&self) -> &Point {
        &self.origin
    }

    pub(crate) fn leaf(&self, id: NodeId) -> u64 {
        self.tree.leaves[id as usize]
    }

    /// The quadrants of a node. Above its own level the root lies in the north-west of empty space.
    pub(crate) fn quadrants(&self, id: NodeId, level: u32) -> Quadrants {
        if level > self.level {
            [id, EMPTY, EMPTY, EMPTY]
        } else {
            self.tree.branches[id as usize].quadrants
        }
    }

    /// Roughly the memory that this pattern keeps.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Tree>()
            + size_of::<u64>() * self.tree.leaves.capacity()
            + size_of::<Branch>() * self.tree.branches.capacity()
    }

    /// The node in the given column and row of the grid of `level` that starts at the origin.
    fn node_at(&self, column: &BigInt, row: &BigInt, level: u32) -> NodeId {
        let depth = self.level.saturating_sub(level);
        if [column, row].into_iter().any(|index| index >> depth != BigInt::ZERO) {
            return EMPTY;
        }
        (0..depth).rev().fold(self.root, |node, bit| {
            let quadrant =
                usize::from(column.bit(bit.into())) + 2 * usize::from(row.bit(bit.into()));
            self.quadrants(node, level + bit + 1)[quadrant]
        })
    }

    /// The 2x2 nodes of `level` whose first holds the cell at `offset` from the origin.
    fn nodes_from(&self, offset: &Point, level: u32) -> Quadrants {
        let (column, row) = (&offset.x >> level, &offset.y >> level);
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, y)| self.node_at(&(&column + x), &(&row + y), level))
    }
}

/// The lowest level at which a node is at least `side` cells wide.
pub(crate) fn level_to_hold(side: &BigInt) -> u32 {
    ((side - 1u8).bits() as u32).max(LEAF_LEVEL)
}

impl Default for Pattern {
    fn default() -> Self {
        Self::from_tree(TreeBuilder::default(), EMPTY, LEAF_LEVEL, Point::default())
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells(100) {
            Some(cells) => write!(f, "Pattern({cells:?})"),
            None => write!(f, "Pattern({} cells in {:?})", self.population(), self.bounds()),
        }
    }
}

#[cfg(test)]
mod tests;
