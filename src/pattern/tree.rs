//! The store of quadtree nodes behind a pattern.
//!
//! A node of level k is a square of 2^k cells a side. Leaves and branches are numbered apart,
//! so an id means something only beside its level. Children are stored before their parents.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use super::budget::Budget;

pub(crate) type NodeId = u32;

/// The node of any level in which nothing lives. Every other node holds a live cell.
pub(crate) const EMPTY: NodeId = 0;

/// A leaf is 8x8 cells in a `u64`: a byte a row from the top, the leftmost cell lowest.
pub(crate) const LEAF_LEVEL: u32 = 3;

/// North-west, north-east, south-west, south-east.
pub(crate) type Quadrants = [NodeId; 4];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Branch {
    pub level: u32,
    pub quadrants: Quadrants,
}

pub(crate) struct Tree {
    pub leaves: Vec<u64>,
    pub branches: Vec<Branch>,
    densities: OnceLock<Vec<f32>>,
}

impl Tree {
    /// The number of nodes stored. After an edit, a few may no longer lie under the root.
    pub(super) fn len(&self) -> usize {
        self.leaves.len() + self.branches.len()
    }

    /// The same nodes under the same ids, with the parts of each put in another order.
    pub(super) fn rearranged(
        &self,
        leaf: impl Fn(u64) -> u64,
        quadrants: impl Fn(Quadrants) -> Quadrants,
    ) -> Self {
        let branch = |branch: &Branch| Branch { quadrants: quadrants(branch.quadrants), ..*branch };
        Self {
            leaves: self.leaves.iter().map(|&cells| leaf(cells)).collect(),
            branches: self.branches.iter().map(branch).collect(),
            densities: OnceLock::new(),
        }
    }

    /// A value for every branch, worked out from its level and the values of its quadrants.
    pub(super) fn fold<T: Clone + Default>(
        &self,
        leaf: impl Fn(u64) -> T,
        join: impl Fn(u32, [&T; 4]) -> T,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(self.branches.len());
        values.push(T::default());
        for &Branch { level, quadrants } in &self.branches[1..] {
            values.push(if level == LEAF_LEVEL + 1 {
                join(level, quadrants.map(|id| leaf(self.leaves[id as usize])).each_ref())
            } else {
                join(level, quadrants.map(|id| &values[id as usize]))
            });
        }
        values
    }

    /// The share of each branch's cells that live; never rounded down to nothing.
    pub(super) fn densities(&self) -> &[f32] {
        self.densities.get_or_init(|| {
            let mean = |_, quadrants: [&f32; 4]| {
                (quadrants.into_iter().sum::<f32>() / 4.0).max(f32::MIN_POSITIVE)
            };
            self.fold(|leaf| leaf.count_ones() as f32 / 64.0, mean)
        })
    }
}

/// Adds nodes to a tree. A node equal to a recent one is shared, which keeps regular patterns
/// small at a fraction of the cost of a full table.
pub(crate) struct TreeBuilder {
    tree: Tree,
    recent_leaves: [NodeId; RECENT],
    recent_branches: [NodeId; RECENT],
    budget: Budget,
}

const RECENT: usize = 256;

/// Nodes are paid for so many at a time.
const BATCH: usize = 1024;

impl Default for TreeBuilder {
    fn default() -> Self {
        Self::with_nodes(vec![0], vec![Branch { level: 0, quadrants: [EMPTY; 4] }])
    }
}

impl TreeBuilder {
    /// Once `budget` is overdrawn, new nodes come out empty: ask it before using the tree.
    pub(crate) fn within(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Starts from a copy of `tree`, which costs far less than building its nodes again.
    pub(super) fn extending(tree: &Tree) -> Self {
        Self::with_nodes(copy_with_room(&tree.leaves), copy_with_room(&tree.branches))
    }

    fn with_nodes(leaves: Vec<u64>, branches: Vec<Branch>) -> Self {
        Self {
            tree: Tree { leaves, branches, densities: OnceLock::new() },
            recent_leaves: [EMPTY; RECENT],
            recent_branches: [EMPTY; RECENT],
            budget: Budget::default(),
        }
    }

    pub(crate) fn leaf(&mut self, cells: u64) -> NodeId {
        if cells == 0 {
            EMPTY
        } else {
            share(&mut self.tree.leaves, &mut self.recent_leaves, cells, &self.budget)
        }
    }

    pub(crate) fn branch(&mut self, level: u32, quadrants: Quadrants) -> NodeId {
        if quadrants == [EMPTY; 4] {
            return EMPTY;
        }
        let branch = Branch { level, quadrants };
        share(&mut self.tree.branches, &mut self.recent_branches, branch, &self.budget)
    }

    pub(super) fn cells(&self, leaf: NodeId) -> u64 {
        self.tree.leaves[leaf as usize]
    }

    pub(super) fn quadrants(&self, branch: NodeId) -> Quadrants {
        self.tree.branches[branch as usize].quadrants
    }

    /// The memory that the nodes fill.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.tree.leaves[..]) + size_of_val(&self.tree.branches[..])
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.tree.leaves.shrink_to_fit();
        self.tree.branches.shrink_to_fit();
    }

    pub(super) fn finish(self) -> Tree {
        self.tree
    }
}

/// Without some room, the first node added would double the memory.
fn copy_with_room<T: Copy>(nodes: &[T]) -> Vec<T> {
    let mut copy = Vec::with_capacity(nodes.len() + nodes.len() / 8);
    copy.extend_from_slice(nodes);
    copy
}

fn share<T: Copy + Eq + std::hash::Hash>(
    nodes: &mut Vec<T>,
    recent: &mut [NodeId; RECENT],
    node: T,
    budget: &Budget,
) -> NodeId {
    let slot = &mut recent[FxBuildHasher.hash_one(node) as usize % RECENT];
    if nodes[*slot as usize] != node {
        if nodes.len().is_multiple_of(BATCH) && !budget.spend(BATCH * size_of::<T>()) {
            return EMPTY;
        }
        *slot = nodes.len() as NodeId;
        nodes.push(node);
    }
    *slot
}

/// The column and row, each 0 or 1, of a quadrant.
pub(crate) const fn quadrant_place(quadrant: usize) -> (usize, usize) {
    (quadrant % 2, quadrant / 2)
}
