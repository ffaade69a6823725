//! The bit-parallel kernel that both fast engines share: it steps 64x64 cells at once.
//!
//! A row is a `u64`, and row y lives in lane y / 8 of vector y % 8. The rows above and below a
//! vector's are then simply the previous and the next vector, and only the two ends need their
//! lanes turned. Nothing beyond the block is known, so each generation spoils one more cell at
//! every edge; callers keep the middle.

mod diagram;
mod logic;
mod machine;
mod vector;

pub(super) use logic::Logic;
pub(crate) use machine::VectorLevel;
pub(super) use machine::{prefer_huge_pages, prefetch, prefetch_whole, release_spare_capacity};
pub(super) use vector::{Register, Vector};

use crate::rule::{Rule, Table};
use diagram::Diagram;
use logic::{Life, Totalistic};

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

/// Work that is compiled once for each vector level and kind of rule.
///
/// Everything under `run` must be `#[inline(always)]` and free of closures that touch vectors:
/// only code inlined into the dispatching function gets its instruction set.
pub(super) trait Job {
    fn run<V: Vector, L: Logic>(self, logic: &mut L);
}

pub(super) struct Kernel {
    vectors: VectorLevel,
    rule: Compiled,
}

enum Compiled {
    Life,
    Totalistic(Totalistic),
    Isotropic(Box<Diagram>),
}

impl Kernel {
    pub(super) fn new(rule: &Rule, vectors: VectorLevel) -> Self {
        let rule = &rule.table().unwrap_or(Table::LIFE);
        let rule = if *rule == Table::LIFE {
            Compiled::Life
        } else if rule.is_totalistic() {
            Compiled::Totalistic(Totalistic::new(rule))
        } else {
            Compiled::Isotropic(Box::new(Diagram::new(rule)))
        };
        Self { vectors, rule }
    }

    #[inline]
    pub(super) fn run(&self, job: impl Job) {
        match &self.rule {
            Compiled::Life => self.vectors.run(job, &mut Life),
            Compiled::Totalistic(rule) => self.vectors.run(job, &mut &*rule),
            Compiled::Isotropic(diagram) => {
                diagram.with_evaluator(|evaluator| self.vectors.run(job, evaluator))
            }
        }
    }
}
