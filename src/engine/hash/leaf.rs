//! Leaves of 32x32 cells, and the base case that steps four of them.

use super::table::{Value, mix};
use crate::engine::kernel::{Block, Job, Logic, Vector};

pub(super) const LEVEL: u32 = 5;

/// Row y is at `[y % 8][y / 8]`, so that two leaves, one above the other, fill the kernel's lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Leaf([[u32; 4]; 8]);

impl Leaf {
    fn rows(&self) -> &[u32] {
        self.0.as_flattened()
    }

    /// The 8x8 cells in a column and a row of such squares, as in a pattern's leaf.
    pub(super) fn square(&self, column: usize, row: usize) -> u64 {
        u64::from_le_bytes(self.0.map(|rows| rows[row].to_le_bytes()[column]))
    }

    pub(super) fn set_square(&mut self, column: usize, row: usize, cells: u64) {
        for (rows, byte) in self.0.iter_mut().zip(cells.to_le_bytes()) {
            rows[row] |= u32::from(byte) << (8 * column);
        }
    }
}

impl Value for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let sum = self.0.iter().fold(0u64, |hash, &[a, b, c, d]| {
            hash.rotate_left(23).wrapping_add(mix(pair(a, b), pair(c, d)))
        });
        mix(sum, 0)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.rows().iter().zip(other.rows()).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }
}

/// Finds the middle of four leaves, up to 16 generations on.
pub(super) struct BaseCase<'a> {
    pub quarters: [&'a Leaf; 4],
    pub generations: u32,
    pub result: &'a mut Leaf,
}

impl Job for BaseCase<'_> {
    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &mut L) {
        let [nw, ne, sw, se] = self.quarters;
        let mut block = Block::default();
        for (vector, lanes) in block.0.iter_mut().enumerate() {
            for lane in 0..4 {
                lanes[lane] = u64::from(nw.0[vector][lane]) | u64::from(ne.0[vector][lane]) << 32;
                lanes[lane + 4] =
                    u64::from(sw.0[vector][lane]) | u64::from(se.0[vector][lane]) << 32;
            }
        }
        let mut rows = block.load::<V>();
        for _ in 0..self.generations {
            logic.step(&mut rows);
        }
        for (middle, vector) in self.result.0.iter_mut().zip(rows) {
            let lanes = vector.shift_down(16).lanes();
            *middle = [lanes[2] as u32, lanes[3] as u32, lanes[4] as u32, lanes[5] as u32];
        }
    }
}
