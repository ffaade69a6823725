//! One plane of a tile's cells.

use super::layout::{GROUPS, Groups};
use crate::engine::kernel::GroupRows;

/// A word a row. There is room for the halo all round, and it stays empty.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Cells(pub [GroupRows; GROUPS]);

impl Cells {
    #[inline(always)]
    pub(super) fn rows(&self) -> &[u64] {
        self.0.as_flattened()
    }

    pub(super) fn rows_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups_with(u64::MAX) == 0
    }

    /// The groups in which a cell lives in one of these columns.
    pub(super) fn groups_with(&self, columns: u64) -> Groups {
        let is_filled = |&[a, b, c, d]: &GroupRows| (a | b | c | d) & columns != 0;
        self.0.iter().rev().fold(0, |groups, rows| groups << 1 | Groups::from(is_filled(rows)))
    }
}
