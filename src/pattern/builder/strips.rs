//! Puts strips of cells into a tree.

use super::blocks::quadranted;
use crate::pattern::tree::{LEAF_LEVEL, NodeId, TreeBuilder, quadrant_place};

/// Eight rows of 64 cells.
pub(super) type Strip = [u64; 8];

/// The level of a node that is one strip wide.
pub(super) const SQUARE_LEVEL: u32 = 6;

/// A strip and the offset of its top left cell from a block's.
pub(super) struct Placed {
    pub x: u64,
    pub y: u64,
    pub index: u32,
}

/// `node` with the cells of the `placed` strips, which all lie in it.
pub(super) fn insert(
    tree: &mut TreeBuilder,
    strips: &[Strip],
    placed: &mut [Placed],
    node: NodeId,
    level: u32,
) -> NodeId {
    if placed.is_empty() {
        return node;
    }
    if level == SQUARE_LEVEL {
        let mut leaves = [[0; 8]; 8];
        for strip in placed {
            leaves[strip.y as usize / 8 % 8] = transpose_bytes(strips[strip.index as usize]);
        }
        return add_leaves(tree, &leaves, (0, 0), node, level);
    }
    let half = 1 << (level - 1);
    let parts = quadranted(placed, |strip| strip.x & half == 0, |strip| strip.y & half == 0);
    let mut quadrants = tree.quadrants(node);
    for (quadrant, part) in quadrants.iter_mut().zip(parts) {
        *quadrant = insert(tree, strips, part, *quadrant, level - 1);
    }
    tree.branch(level, quadrants)
}

/// Turns eight rows of 64 cells into the eight leaves that lie side by side in them.
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (distance, mask) in
        [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)]
    {
        for upper in (0..8).filter(|index| index & distance == 0) {
            let swapped = (words[upper] >> (8 * distance) ^ words[upper + distance]) & mask;
            words[upper] ^= swapped << (8 * distance);
            words[upper + distance] ^= swapped;
        }
    }
    words
}

/// `node` with the cells of the leaves that start in column x and row y.
fn add_leaves(
    tree: &mut TreeBuilder,
    leaves: &[[u64; 8]; 8],
    (x, y): (usize, usize),
    node: NodeId,
    level: u32,
) -> NodeId {
    let (half, before) = (1 << (level - 1 - LEAF_LEVEL), tree.quadrants(node));
    let mut quadrants = before;
    for (quadrant, id) in quadrants.iter_mut().enumerate() {
        let (column, row) = quadrant_place(quadrant);
        let (x, y) = (x + column * half, y + row * half);
        if half > 1 {
            *id = add_leaves(tree, leaves, (x, y), *id, level - 1);
        } else if leaves[y][x] != 0 {
            *id = tree.leaf(tree.cells(*id) | leaves[y][x]);
        }
    }
    if quadrants == before { node } else { tree.branch(level, quadrants) }
}
