//! Turning and mirroring. Each node is turned where it is stored, so the tree keeps its shape.

use std::sync::Arc;

use num_bigint::BigInt;

use super::Pattern;
use super::tree::{Quadrants, quadrant_place};
use crate::geometry::{Bounds, Orientation};

impl Pattern {
    /// The pattern with each cell where [`Orientation::apply`] takes it.
    pub(crate) fn oriented_about_origin(&self, orientation: Orientation) -> Self {
        if orientation == Orientation::IDENTITY {
            return self.clone();
        }
        if !self.budget.require(self.bytes()) {
            return Self::default();
        }
        let side = BigInt::ONE << self.level;
        let root = Bounds::new(self.origin.clone(), side.clone(), side);
        let tree = self.tree.rearranged(
            |leaf| oriented_leaf(leaf, orientation),
            |quadrants| oriented_quadrants(quadrants, orientation),
        );
        Self {
            tree: Arc::new(tree),
            origin: root.oriented_about_origin(orientation).corner(),
            ..self.clone()
        }
    }
}

fn oriented_quadrants(quadrants: Quadrants, orientation: Orientation) -> Quadrants {
    let mut turned = quadrants;
    for (quadrant, id) in quadrants.into_iter().enumerate() {
        let (column, row) = quadrant_place(quadrant);
        let (x, y) = orientation.apply((2 * column as i32 - 1, 2 * row as i32 - 1));
        turned[usize::from(x > 0) + 2 * usize::from(y > 0)] = id;
    }
    turned
}

fn oriented_leaf(mut cells: u64, orientation: Orientation) -> u64 {
    if orientation.swaps_axes() {
        for (distance, mask) in
            [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
        {
            let swapped = (cells ^ cells >> distance) & mask;
            cells ^= swapped | swapped << distance;
        }
    }
    match orientation.apply((1, 1)) {
        (1, 1) => cells,
        (1, _) => cells.swap_bytes(),
        (_, 1) => cells.reverse_bits().swap_bytes(),
        _ => cells.reverse_bits(),
    }
}
