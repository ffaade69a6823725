//! Leaves of 32x32 cells with two states, and the base case that steps four of them.

use std::sync::atomic::AtomicU64;

use super::key::Key;
use super::leaf::{Leaf, SQUARES_AT_ONCE};
use crate::engine::kernel::{Abreast, Block, Group, GroupRows, Job, Kernel, Vector};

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
    fn push_middles(
        squares: &[[Self; 4]],
        kernel: &Kernel,
        generations: u32,
        is_odd: bool,
        middles: &mut Vec<Self>,
    ) {
        kernel.vectors.run(BaseCases { squares, kernel, generations, is_odd, middles });
    }
}

/// With fewer squares than this, stepping them abreast wastes more lanes than it saves rows.
const MIN_ABREAST: usize = 3;

struct BaseCases<'a> {
    squares: &'a [[BitLeaf; 4]],
    kernel: &'a Kernel,
    generations: u32,
    is_odd: bool,
    middles: &'a mut Vec<BitLeaf>,
}

impl Job for BaseCases<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        // Where a vector is one register, a whole block stays in registers, which is quicker still.
        let goes_abreast = V::REGISTERS > 1 && self.kernel.is_life() && self.generations > 1;
        if goes_abreast && self.squares.len() >= MIN_ABREAST {
            return self.step_abreast::<V::Group>(self.squares);
        }
        for square in self.squares {
            self.step_alone::<V>(square);
        }
    }
}

impl BaseCases<'_> {
    #[inline(always)]
    fn step_alone<V: Vector>(&mut self, square: &[BitLeaf; 4]) {
        let mut block = Block::default();
        for (first, lanes) in block.0.iter_mut().enumerate() {
            for (half, lanes) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
                *lanes = rows_across(square, half, first);
            }
        }
        let (mut rows, mut middle) = (block.load::<V>(), BitLeaf::default());
        self.kernel.step_rows(&mut rows, self.generations, self.is_odd);
        for (middle, vector) in middle.0.iter_mut().zip(rows) {
            let lanes = vector.shift_down(16).lanes();
            *middle = [lanes[2] as u32, lanes[3] as u32, lanes[4] as u32, lanes[5] as u32];
        }
        self.middles.push(middle);
    }

    #[inline(always)]
    fn step_abreast<G: Group>(&mut self, squares: &[[BitLeaf; 4]]) {
        let (mut blocks, mut groups) = (Abreast::new(), [G::splat(0); SQUARES_AT_ONCE]);
        for half in 0..2 {
            for first in 0..8 {
                for (lane, group) in groups.iter_mut().enumerate() {
                    let square = &squares[lane.min(squares.len() - 1)];
                    *group = G::load(&rows_across(square, half, first));
                }
                for (index, line) in G::transposed(groups).into_iter().enumerate() {
                    *blocks.line(32 * half + first + 8 * index) = line.rows();
                }
            }
        }
        blocks.step_middle::<G>(self.generations);
        let mut middles = [BitLeaf::default(); SQUARES_AT_ONCE];
        for first in 0..8 {
            for (index, line) in groups.iter_mut().enumerate() {
                *line = G::load(blocks.line(16 + first + 8 * index)).shift_down(16);
            }
            for (middle, group) in middles.iter_mut().zip(G::transposed(groups)) {
                middle.0[first] = group.rows().map(|row| row as u32);
            }
        }
        self.middles.extend_from_slice(&middles[..squares.len()]);
    }
}

/// Every eighth row from `first` on, in the upper or the lower `half` of four leaves.
#[inline(always)]
fn rows_across(square: &[BitLeaf; 4], half: usize, first: usize) -> GroupRows {
    let (west, east) = (square[2 * half].0[first], square[2 * half + 1].0[first]);
    std::array::from_fn(|row| u64::from(west[row]) | u64::from(east[row]) << 32)
}
