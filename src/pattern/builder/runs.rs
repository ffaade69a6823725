//! Puts long runs of cells into a tree, where a run costs by its two ends and not by its length.

use crate::pattern::tree::{LEAF_LEVEL, NodeId, TreeBuilder};

/// The cells of row `y` from `left` up to `end`, counted from the top left of a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Run {
    pub y: u64,
    pub left: u64,
    pub end: u64,
}

/// `node` with the cells of `runs`, which all lie in it.
pub(super) fn insert(tree: &mut TreeBuilder, runs: &[Run], node: NodeId, level: u32) -> NodeId {
    if runs.is_empty() {
        return node;
    }
    if level == LEAF_LEVEL {
        let cells = |run: &Run| ((1 << run.end) - (1 << run.left)) << (8 * run.y);
        return tree.leaf(runs.iter().fold(tree.cells(node), |all, run| all | cells(run)));
    }
    let half = 1 << (level - 1);
    let within = |x: u64, y: u64| {
        let column = |at: u64| at.clamp(x, x + half) - x;
        let rows = runs.iter().filter(|run| run.y & half == y);
        let cut =
            rows.map(|run| Run { y: run.y - y, left: column(run.left), end: column(run.end) });
        Vec::from_iter(cut.filter(|run| run.left < run.end))
    };
    let mut quadrants = tree.quadrants(node);
    for (pair, y) in quadrants.chunks_mut(2).zip([0, half]) {
        let (west, east) = (within(0, y), within(half, y));
        let are_alike = pair[0] == pair[1] && west == east;
        pair[0] = insert(tree, &west, pair[0], level - 1);
        pair[1] = if are_alike { pair[0] } else { insert(tree, &east, pair[1], level - 1) };
    }
    tree.branch(level, quadrants)
}
