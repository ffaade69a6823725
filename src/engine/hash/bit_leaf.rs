//! Leaves of 32x32 cells with two states, and the base case that steps four of them.

use std::sync::atomic::AtomicU64;

use super::key::Key;
use super::leaf::Leaf;
use crate::engine::kernel::{Block, Job, Kernel, Vector};

/// Row y is at `[y % 8][y / 8]`, so that two leaves, one above the other, fill the kernel's lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(in crate::engine) struct BitLeaf([[u32; 4]; 8]);

impl Key for BitLeaf {
    const WORDS: usize = 16;
    type Entry = [AtomicU64; 16];

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        let rows = self.0.as_flattened();
        u64::from(rows[2 * index]) | u64::from(rows[2 * index + 1]) << 32
    }

    #[inline(always)]
    fn set_word(&mut self, index: usize, word: u64) {
        let rows = self.0.as_flattened_mut();
        (rows[2 * index], rows[2 * index + 1]) = (word as u32, (word >> 32) as u32);
    }
}

impl Leaf for BitLeaf {
    const LEVEL: u32 = 5;
    type Rule = Kernel;

    fn square(&self, _: usize, column: usize, row: usize) -> u64 {
        u64::from_le_bytes(self.0.map(|rows| rows[row].to_le_bytes()[column]))
    }

    fn add_square(&mut self, _: usize, column: usize, row: usize, cells: u64) {
        for (rows, byte) in self.0.iter_mut().zip(cells.to_le_bytes()) {
            rows[row] |= u32::from(byte) << (8 * column);
        }
    }

    #[inline(always)]
    fn middle(quadrants: [&Self; 4], kernel: &Kernel, generations: u32, is_odd: bool) -> Self {
        let mut result = Self::default();
        kernel.vectors.run(BaseCase {
            quadrants,
            kernel,
            generations,
            is_odd,
            result: &mut result,
        });
        result
    }
}

struct BaseCase<'a> {
    quadrants: [&'a BitLeaf; 4],
    kernel: &'a Kernel,
    generations: u32,
    is_odd: bool,
    result: &'a mut BitLeaf,
}

impl Job for BaseCase<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let [nw, ne, sw, se] = self.quadrants;
        let mut block = Block::default();
        for (vector, lanes) in block.0.iter_mut().enumerate() {
            for lane in 0..4 {
                lanes[lane] = u64::from(nw.0[vector][lane]) | u64::from(ne.0[vector][lane]) << 32;
                lanes[lane + 4] =
                    u64::from(sw.0[vector][lane]) | u64::from(se.0[vector][lane]) << 32;
            }
        }
        let mut rows = block.load::<V>();
        self.kernel.step_rows(&mut rows, self.generations, self.is_odd);
        for (middle, vector) in self.result.0.iter_mut().zip(rows) {
            let lanes = vector.shift_down(16).lanes();
            *middle = [lanes[2] as u32, lanes[3] as u32, lanes[4] as u32, lanes[5] as u32];
        }
    }
}
