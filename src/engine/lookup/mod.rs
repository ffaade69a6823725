//! Any rule on the nearest neighbours, a cell at a time, for those that do not fit the kernel. Tiles
//! and HashLife's leaves both step a `Patch` of bytes, through the rule's quickest form (`forms`).
//!
//! A cell whose neighbourhood is as it was a generation ago stays as it is. So a bit for each cell says
//! whether it has just changed, and only the *dirty* cells, around those, are looked up.

mod forms;

use super::kernel::Block;
use crate::geometry::set_bits;
use crate::rule::{Family, Rule, State};
pub(super) use forms::Lookup;
use forms::{Form, NextState};

/// Whether a rule of range 1 can be run bit-parallel instead.
pub(super) fn fits_kernel(rule: &Rule) -> bool {
    rule.states() == 2 || !matches!(rule.family(), Family::File(_) | Family::Larger(_))
}

/// A square of up to 64 cells a side.
pub(super) struct Patch<const SIDE: usize> {
    /// This generation and the one before. They differ only where the next step writes anyway.
    cells: [[[State; SIDE]; SIDE]; 2],
    now: usize,
    /// The cells that differ from the generation before, a word a row.
    pub changed: [u64; SIDE],
}

impl<const SIDE: usize> Default for Patch<SIDE> {
    fn default() -> Self {
        Self { cells: [[[0; SIDE]; SIDE]; 2], now: 0, changed: [0; SIDE] }
    }
}

impl<const SIDE: usize> Patch<SIDE> {
    /// Eight cells of a row, the first in the low byte.
    #[inline]
    pub(super) fn eight(&self, x: usize, y: usize) -> u64 {
        self.cells[self.now][y][x..].first_chunk().copied().map_or(0, u64::from_le_bytes)
    }

    #[inline]
    pub(super) fn set_eight(&mut self, x: usize, y: usize, cells: u64) {
        for generation in &mut self.cells {
            generation[y][x..x + 8].copy_from_slice(&cells.to_le_bytes());
        }
    }

    /// One generation, for the cells that are at least `margin` from each side and, near a hard
    /// edge, `on_board`. The margin must grow from step to step.
    pub(super) fn step(&mut self, lookup: &Lookup, margin: usize, on_board: Option<&Block>) {
        let mut dirty = [0; SIDE];
        let inside = (u64::MAX >> (64 - SIDE + 2 * margin)) << margin;
        // With a fixed length and no branch, this loop is vectorised.
        for (dirty, rows) in dirty[1..].iter_mut().zip(self.changed.windows(3)) {
            let (level, beside) = (rows[1], rows[0] | rows[2]);
            let spreading = level | beside & lookup.corners;
            *dirty = (level | beside | spreading << 1 | spreading >> 1) & inside;
        }
        for y in 1..margin {
            (dirty[y], dirty[SIDE - 1 - y]) = (0, 0);
        }
        if let Some(on_board) = on_board {
            (margin..SIDE - margin).for_each(|y| dirty[y] &= on_board.row(y));
        }
        match &lookup.form {
            Form::Flat(table) => self.apply(table, &dirty),
            Form::Five(tree) => self.apply(tree, &dirty),
            Form::Nine(tree) => self.apply(tree, &dirty),
            Form::Marked(rule) => self.apply(rule, &dirty),
            Form::Generations(rule) => self.apply(rule, &dirty),
            Form::Other(rule) => self.apply(rule, &dirty),
        }
        self.now ^= 1;
    }

    fn apply(&mut self, rule: &impl NextState, dirty: &[u64; SIDE]) {
        let [even, odd] = &mut self.cells;
        let (now, next) = if self.now == 0 { (even, odd) } else { (odd, even) };
        for (y, &dirty) in dirty.iter().enumerate() {
            let mut changed = 0;
            for x in set_bits(dirty).map(|x| x as usize % SIDE) {
                let block = &now.as_flattened()[(y - 1) * SIDE + x - 1..][..2 * SIDE + 3];
                let state = rule.next::<SIDE>(block);
                changed |= u64::from(state != block[SIDE + 1]) << x;
                next[y][x] = state;
            }
            self.changed[y] = changed;
        }
    }
}

const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Each bit as the lowest of a byte.
#[inline]
pub(super) fn spread(bits: u8) -> u64 {
    (((u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// One bit from each of eight cells.
#[inline]
pub(super) fn bits_of(cells: u64, bit: usize) -> u8 {
    ((cells >> bit & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
