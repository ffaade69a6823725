//! Rows in their natural order, many more than a block has, and their two ways through the kernel.
//!
//! For adders they are transposed into the lanes, as in a block that is very tall, so the ends
//! cost only once. Any other logic takes them a block at a time, with some overlap.

use super::logic::{FromSums, step_down};
use super::{Block, GROUP_ROWS, Group, GroupRows, Line, Vector};

/// With the cells that go into it and come out, a stack has to fit the L1 cache.
pub(crate) const STACK_GROUPS: usize = 128;

const BLOCK_GROUPS: usize = 16;

/// As in a block, each generation spoils a row at the top and at the bottom. There is spare room
/// below, so that the last block may stick out.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Stack(pub [GroupRows; STACK_GROUPS + BLOCK_GROUPS]);

/// A quarter of a block is four vectors in one half of the lanes, and every other one of eight
/// groups. These are its first vector, its half, and its first group.
const QUARTERS: [(usize, usize, usize); 4] = [(0, 0, 0), (4, 0, 1), (0, 1, 8), (4, 1, 9)];

impl Stack {
    pub(crate) const fn filled_with(row: u64) -> Self {
        Self([[row; GROUP_ROWS]; _])
    }

    /// Where the blocks start whose inner groups cover all but the two ends of so many groups.
    pub(crate) fn block_starts(groups: usize) -> impl Iterator<Item = usize> {
        (0..groups - 2).step_by(BLOCK_GROUPS - 2)
    }

    /// Empties what the last block takes in beyond so many groups.
    pub(crate) fn end_at(&mut self, groups: usize) {
        self.0[groups..][..BLOCK_GROUPS].fill([0; GROUP_ROWS]);
    }

    #[inline(always)]
    pub(in crate::engine) fn read_block<V: Vector>(&self, start: usize, block: &mut Block) {
        let groups = &self.0[start..][..BLOCK_GROUPS];
        for (vector, half, first) in QUARTERS {
            let rows = transposed::<V::Group>(groups, first, 2);
            for (lanes, row) in block.0[vector..].iter_mut().zip(rows) {
                lanes.as_chunks_mut().0[half] = row.rows();
            }
        }
    }

    /// Leaves out the block's first group, which the block before has got right.
    #[inline(always)]
    pub(in crate::engine) fn write_block<V: Vector>(&mut self, start: usize, block: &Block) {
        let groups = &mut self.0[start..][..BLOCK_GROUPS];
        let halves = block.0.as_flattened().as_chunks().0;
        for (vector, half, first) in QUARTERS {
            let found = transposed::<V::Group>(halves, 2 * vector + half, 2);
            for (index, group) in found.into_iter().enumerate() {
                if first + index > 0 {
                    groups[first + 2 * index] = group.rows();
                }
            }
        }
    }

    /// Steps the first so many groups. Near a hard edge, `on_board` has the cells that may live; it is used up.
    #[inline(always)]
    pub(super) fn stream<V: Vector>(
        &mut self,
        rule: &impl FromSums,
        (groups, generations): (usize, u32),
        mut on_board: Option<&mut Self>,
        spare: &mut Self,
    ) {
        let lanes = V::Line::LANES;
        let length = groups.div_ceil(lanes).min(STACK_GROUPS / lanes);
        let end = GROUP_ROWS * length * lanes;
        if let Some(on_board) = &mut on_board {
            on_board.interleave::<V>(length, spare);
            on_board.rows_mut()[..end].copy_from_slice(&spare.rows_mut()[..end]);
        }
        self.interleave::<V>(length, spare);
        let lines = &mut spare.rows_mut()[..end + lanes];
        for _ in 0..generations {
            // Each lane goes on in the next, so the two end lines meet with a shift of one lane.
            V::Line::read(&lines[1..]).write(&mut lines[end..]);
            step_down(rule, V::Line::read(&lines[end - lanes - 1..]), lines);
            if let Some(on_board) = &mut on_board {
                for (row, mask) in lines.iter_mut().zip(&on_board.rows_mut()[..end]) {
                    *row &= mask;
                }
            }
        }
        self.deinterleave::<V>(length, spare);
    }

    #[inline(always)]
    fn rows_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }

    /// Gives each lane of `interleaved` so many groups in turn.
    #[inline(always)]
    fn interleave<V: Vector>(&self, length: usize, interleaved: &mut Self) {
        let width = V::Line::LANES / GROUP_ROWS;
        let groups = &self.0[..V::Line::LANES * length];
        for (first, lines) in
            interleaved.0[..groups.len()].chunks_exact_mut(V::Line::LANES).enumerate()
        {
            for part in 0..width {
                let rows =
                    transposed::<V::Group>(groups, first + GROUP_ROWS * part * length, length);
                for (line, row) in rows.into_iter().enumerate() {
                    lines[line * width + part] = row.rows();
                }
            }
        }
    }

    #[inline(always)]
    fn deinterleave<V: Vector>(&mut self, length: usize, interleaved: &Self) {
        let width = V::Line::LANES / GROUP_ROWS;
        let groups = &mut self.0[..V::Line::LANES * length];
        for (first, lines) in interleaved.0[..groups.len()].chunks_exact(V::Line::LANES).enumerate()
        {
            for part in 0..width {
                let found = transposed::<V::Group>(lines, part, width);
                for (lane, group) in (GROUP_ROWS * part..).zip(found) {
                    groups[first + lane * length] = group.rows();
                }
            }
        }
    }
}

/// Four groups that lie `stride` apart, transposed.
#[inline(always)]
fn transposed<G: Group>(groups: &[GroupRows], first: usize, stride: usize) -> [G; 4] {
    G::transposed([
        G::load(&groups[first]),
        G::load(&groups[first + stride]),
        G::load(&groups[first + 2 * stride]),
        G::load(&groups[first + 3 * stride]),
    ])
}
