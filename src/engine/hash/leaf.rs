//! What HashLife needs of its smallest squares.

use super::key::Key;

/// As many as the kernel steps abreast.
pub(super) const SQUARES_AT_ONCE: usize = 4;

pub(in crate::engine) trait Leaf: Key {
    /// A leaf is 2^this cells a side.
    const LEVEL: u32;

    /// A rule in the form that steps such leaves.
    type Rule: Send + Sync;

    /// One bit of the states of 8x8 cells, as in a pattern's leaf, by the column and row of that square.
    fn square(&self, plane: usize, column: usize, row: usize) -> u64;

    fn add_square(&mut self, plane: usize, column: usize, row: usize, cells: u64);

    /// Pushes the middles of at most [`SQUARES_AT_ONCE`] squares of four leaves, up to half a leaf's
    /// side of generations on.
    fn push_middles(
        squares: &[[Self; 4]],
        rule: &Self::Rule,
        generations: u32,
        is_odd: bool,
        middles: &mut Vec<Self>,
    );
}
