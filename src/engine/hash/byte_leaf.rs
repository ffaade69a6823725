//! Leaves of 8x8 cells with any states, and the base case that steps four of them.

use std::sync::atomic::AtomicU64;

use super::key::Key;
use super::leaf::Leaf;
use crate::engine::kernel::nonzero_bytes;
use crate::engine::lookup::{Lookup, Patch, bits_of, spread};
use crate::pattern::tree::quadrant_place;

/// A word a row, and a byte a cell from the low end.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(in crate::engine) struct ByteLeaf([u64; 8]);

impl Key for ByteLeaf {
    const WORDS: usize = 8;
    type Entry = [AtomicU64; 8];

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn set_word(&mut self, index: usize, word: u64) {
        self.0[index] = word;
    }
}

impl Leaf for ByteLeaf {
    const LEVEL: u32 = 3;
    type Rule = Lookup;

    fn square(&self, plane: usize, _: usize, _: usize) -> u64 {
        u64::from_le_bytes(self.0.map(|row| bits_of(row, plane)))
    }

    fn add_square(&mut self, plane: usize, _: usize, _: usize, cells: u64) {
        for (row, bits) in self.0.iter_mut().zip(cells.to_le_bytes()) {
            *row |= spread(bits) << plane;
        }
    }

    fn push_middles(
        squares: &[[Self; 4]],
        rule: &Lookup,
        generations: u32,
        _: bool,
        middles: &mut Vec<Self>,
    ) {
        middles.extend(squares.iter().map(|square| Self::middle(square, rule, generations)));
    }
}

impl ByteLeaf {
    fn middle(quadrants: &[Self; 4], rule: &Lookup, generations: u32) -> Self {
        let mut patch = Patch::<16>::default();
        for (quadrant, leaf) in quadrants.iter().enumerate() {
            let (column, row) = quadrant_place(quadrant);
            for (y, &cells) in (8 * row..).zip(&leaf.0) {
                patch.set_eight(8 * column, y, cells);
                // A leaf has no past, so its cells count as having come out of empty space.
                patch.changed[y] |= u64::from(nonzero_bytes(cells)) << (8 * column);
            }
        }
        for left_to_go in (0..generations as usize).rev() {
            patch.step(rule, 4 - left_to_go, None);
        }
        Self(std::array::from_fn(|y| patch.eight(4, 4 + y)))
    }
}
