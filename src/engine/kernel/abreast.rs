//! Four blocks of Life side by side, one in each lane. A row then has a register to itself, so each
//! generation can leave out the rows that the middle of the blocks no longer depends on.

use super::logic::{Life, step_down};
use super::{Group, GroupRows, SIDE};

/// A line has the same row of each block. There is a spare one above the blocks, and one below.
#[repr(align(64))]
pub(in crate::engine) struct Abreast([GroupRows; SIDE + 2]);

impl Abreast {
    #[inline(always)]
    pub(in crate::engine) fn new() -> Self {
        Self([GroupRows::default(); _])
    }

    #[inline(always)]
    pub(in crate::engine) fn line(&mut self, y: usize) -> &mut GroupRows {
        &mut self.0[y + 1]
    }

    /// Takes the middle half of the rows up to 16 generations on.
    #[inline(always)]
    pub(in crate::engine) fn step_middle<G: Group>(&mut self, generations: u32) {
        for left_to_go in (0..generations as usize).rev() {
            // Lines are stepped four at a time.
            let skipped = SIDE / 4 - left_to_go.next_multiple_of(2);
            let above = G::load(&self.0[skipped]);
            step_down(&Life, above, self.0[skipped + 1..SIDE + 2 - skipped].as_flattened_mut());
        }
    }
}
