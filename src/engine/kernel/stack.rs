//! Rows in their natural order, many more than a block has, and their two ways through the kernel.
//!
//! Life deals them out to four lanes, as in a block that is very tall, and so pays for its ends
//! only once. Any other rule takes them a block at a time, with some overlap.

use super::logic::{Life, step_down};
use super::{Block, GROUP_ROWS, Group, GroupRows, Vector};

/// With the cells that go into it and come out, a stack has to fit the first cache.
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

    /// Steps the first so many groups in Life.
    #[inline(always)]
    pub(in crate::engine) fn step_life<G: Group>(
        &mut self,
        groups: usize,
        generations: u32,
        spare: &mut Self,
    ) {
        let length = groups.div_ceil(GROUP_ROWS).min(STACK_GROUPS / GROUP_ROWS);
        let (groups, dealt) =
            (&mut self.0[..GROUP_ROWS * length], &mut spare.0[..=GROUP_ROWS * length]);
        for (first, rows) in dealt.as_chunks_mut::<GROUP_ROWS>().0.iter_mut().enumerate() {
            for (lanes, row) in rows.iter_mut().zip(transposed::<G>(groups, first, length)) {
                *lanes = row.rows();
            }
        }
        for _ in 0..generations {
            let ([a, b, c, d], [e, f, g, h]) = (dealt[0], dealt[GROUP_ROWS * length - 1]);
            dealt[GROUP_ROWS * length] = G::load(&[b, c, d, a]).rows();
            step_down(&Life, G::load(&[h, e, f, g]), dealt);
        }
        for (first, rows) in dealt.as_chunks::<GROUP_ROWS>().0.iter().enumerate() {
            for (lane, group) in transposed::<G>(rows, 0, 1).into_iter().enumerate() {
                groups[first + lane * length] = group.rows();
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
