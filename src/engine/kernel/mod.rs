//! The bit-sliced kernel that tiles, HashLife and the arena share. It steps a *block* of 64x64 cells
//! with bitwise operations, and is written once over the traits in `vector`.
//!
//! A row is a `u64`, and row y lives in lane y / 8 of vector y % 8. The rows above and below a
//! vector's are then simply the previous and the next vector, and only the two ends need their
//! lanes rotated. Nothing beyond the block is known, so each generation spoils one more cell at
//! every edge; callers keep the middle.
//!
//! Life has adders of its own (`logic`). For any other rule, `synthesis` finds a `circuit`, which
//! becomes `native` code or else goes to the `interpreter`; `compiled` picks the quickest way.
//! `stack`, `narrow` and `abreast` hold rows in other shapes than a block.
//! `sliced` puts the same adders and circuits to many boards at once.

mod abreast;
mod circuit;
mod compiled;
mod interpreter;
mod logic;
mod machine;
mod narrow;
#[cfg(target_arch = "x86_64")]
mod native;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod sliced;
mod stack;
mod synthesis;
#[cfg(test)]
mod tests;
mod vector;

pub(super) use abreast::Abreast;
pub(crate) use machine::{VectorLevel, prefer_huge_pages};
pub(super) use machine::{prefetch, prefetch_whole};
pub(super) use narrow::{NarrowStack, boxed, read, write};
pub(super) use sliced::{OVERRUN, SlicedRule, SlicedStep};
pub(super) use stack::{STACK_GROUPS, Stack};
pub(super) use vector::{GROUP_ROWS, Group, GroupRows, Register, Vector, nonzero_bytes};

use crate::rule::Table;
use compiled::{Compiled, repeat};
use logic::Life;
use vector::Line;

pub(super) const SIDE: usize = 64;

/// A block in vector registers.
pub(super) type Rows<V> = [V; 8];

/// A block in memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block(pub [[u64; 8]; 8]);

impl Block {
    pub(super) fn row(&self, y: usize) -> u64 {
        self.0[y % 8][y / 8 % 8]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8][y / 8 % 8]
    }

    #[inline(always)]
    pub(super) fn vector<V: Vector>(&self, index: usize) -> V {
        V::load(&self.0[index])
    }

    #[inline(always)]
    pub(super) fn load<V: Vector>(&self) -> Rows<V> {
        let mut rows = [V::splat(0); 8];
        for (row, lanes) in rows.iter_mut().zip(&self.0) {
            *row = V::load(lanes);
        }
        rows
    }

    #[inline(always)]
    pub(super) fn store<V: Vector>(&mut self, rows: &Rows<V>) {
        for (lanes, row) in self.0.iter_mut().zip(rows) {
            *lanes = row.lanes();
        }
    }
}

/// Work that is compiled once for each vector level.
///
/// Everything under `run` must be `#[inline(always)]` and free of closures that touch vectors:
/// only code inlined into the dispatching function gets its instruction set.
pub(super) trait Job {
    fn run<V: Vector>(self);
}

/// A two-state rule, ready to step blocks.
pub(super) struct Kernel {
    pub vectors: VectorLevel,
    even: Compiled,
    /// For odd generations, if they differ.
    odd: Option<Compiled>,
}

impl Kernel {
    /// From the tables for even and for odd generations.
    pub(super) fn new([even, odd]: [Table; 2], vectors: VectorLevel) -> Self {
        Self {
            vectors,
            even: Compiled::of(&even, vectors),
            odd: (odd != even).then(|| Compiled::of(&odd, vectors)),
        }
    }

    pub(super) fn is_life(&self) -> bool {
        matches!((&self.even, &self.odd), (Compiled::Life, None))
    }

    /// Steps a block that a job has in registers. Only the adders are inlined: they are cheap
    /// enough for the way through memory to count, and each copy of a logic lengthens the build.
    #[inline(always)]
    pub(super) fn step_rows<V: Vector>(&self, rows: &mut Rows<V>, generations: u32, is_odd: bool) {
        match (&self.even, &self.odd) {
            (Compiled::Life, None) => repeat(&mut Life, rows, generations),
            (Compiled::Totalistic(rule), None) => repeat(&mut &*rule, rows, generations),
            _ => {
                let mut block = Block::default();
                block.store(rows);
                self.step(&mut block, generations, is_odd);
                *rows = block.load();
            }
        }
    }

    /// Steps the first so many groups of a stack, if the rule is run by adders, and says whether it is.
    #[inline(always)]
    pub(super) fn stream<V: Vector>(
        &self,
        stack: &mut Stack,
        extent: (usize, u32),
        on_board: Option<&mut Stack>,
        spare: &mut Stack,
    ) -> bool {
        match (&self.even, &self.odd) {
            (Compiled::Life, None) => stack.stream::<V>(&Life, extent, on_board, spare),
            (Compiled::Totalistic(rule), None) => stack.stream::<V>(&rule, extent, on_board, spare),
            _ => return false,
        }
        true
    }

    /// Steps the first so many groups of a narrow stack by up to four generations, from an even one.
    #[inline(always)]
    pub(super) fn step_narrow<V: Vector>(
        &self,
        stack: &mut NarrowStack,
        groups: u16,
        generations: u32,
    ) {
        if self.is_life() && generations == GROUP_ROWS as u32 {
            stack.stream::<V::Line>(&Life, groups);
        } else {
            stack.map_blocks::<V>(groups, |block| self.step(block, generations, false));
        }
    }

    /// Steps a block from an even or an odd generation.
    #[inline(never)]
    pub(super) fn step(&self, block: &mut Block, generations: u32, is_odd: bool) {
        let Some(odd) = &self.odd else { return self.even.step(self.vectors, block, generations) };
        for generation in u32::from(is_odd)..u32::from(is_odd) + generations {
            [&self.even, odd][generation as usize % 2].step(self.vectors, block, 1);
        }
    }
}
