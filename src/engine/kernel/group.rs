//! The way from sixteen groups of rows, one under another, into a block and back.

use super::{Block, Group, GroupRows, Vector};

pub(crate) const BLOCK_GROUPS: usize = 16;

/// Where four rows that follow each other in a lane are, for each half of the lanes: the first of
/// the four vectors, the half, and the first of the four groups, of which every other one is meant.
const QUARTERS: [(usize, usize, usize); 4] = [(0, 0, 0), (4, 0, 1), (0, 1, 8), (4, 1, 9)];

impl Block {
    #[inline(always)]
    pub(in crate::engine) fn read_groups<V: Vector>(&mut self, groups: &[GroupRows; BLOCK_GROUPS]) {
        for (vector, half, first) in QUARTERS {
            let rows = V::Group::transposed([
                V::Group::load(&groups[first]),
                V::Group::load(&groups[first + 2]),
                V::Group::load(&groups[first + 4]),
                V::Group::load(&groups[first + 6]),
            ]);
            for (lanes, row) in self.0[vector..].iter_mut().zip(rows) {
                lanes.as_chunks_mut().0[half] = row.rows();
            }
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn write_groups<V: Vector>(
        &self,
        groups: &mut [GroupRows; BLOCK_GROUPS],
    ) {
        for (vector, half, first) in QUARTERS {
            let found = V::Group::transposed([
                V::Group::load(&self.0[vector].as_chunks().0[half]),
                V::Group::load(&self.0[vector + 1].as_chunks().0[half]),
                V::Group::load(&self.0[vector + 2].as_chunks().0[half]),
                V::Group::load(&self.0[vector + 3].as_chunks().0[half]),
            ]);
            for (index, group) in found.into_iter().enumerate() {
                groups[first + 2 * index] = group.rows();
            }
        }
    }
}
