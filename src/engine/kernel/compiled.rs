//! The quickest way that a machine has to apply one table.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::interpreter::Interpreter;
use super::logic::{Life, Logic, Totalistic};
#[cfg(target_arch = "x86_64")]
use super::native::Native;
use super::synthesis::synthesise;
use super::{Block, Job, Rows, Vector, VectorLevel};
use crate::rule::Table;

/// A cache of compiled tables. Some jobs make engines by the thousand, but for few rules.
pub(super) struct Recent<K, V>(Mutex<VecDeque<(K, V)>>);

impl<K: PartialEq, V: Clone> Recent<K, V> {
    const SIZE: usize = 32;

    pub(super) const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    pub(super) fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        // The lock stays taken, so that threads which start together do the work once.
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = known.iter().find(|entry| entry.0 == key) {
            return value.clone();
        }
        let value = make();
        known.push_front((key, value.clone()));
        known.truncate(Self::SIZE);
        value
    }
}

#[derive(Clone)]
pub(super) enum Compiled {
    Life,
    Totalistic(Totalistic),
    #[cfg(target_arch = "x86_64")]
    Native(Arc<Native>),
    Interpreted(Arc<Interpreter>),
}

impl Compiled {
    pub(super) fn of(table: &Table, vectors: VectorLevel) -> Self {
        static KNOWN: Recent<(Table, VectorLevel), Compiled> = Recent::new();

        if *table == Table::LIFE {
            return Self::Life;
        }
        KNOWN.get_or_make((*table, vectors), || Self::new(table, vectors))
    }

    /// Adders that serve every totalistic rule beat the interpreter, but not code for the one rule.
    fn new(table: &Table, _vectors: VectorLevel) -> Self {
        #[cfg(target_arch = "x86_64")]
        if _vectors.has_avx2()
            && let Some(native) = Native::new(&synthesise(table))
        {
            return Self::Native(Arc::new(native));
        }
        if table.is_totalistic() {
            Self::Totalistic(Totalistic::new(table))
        } else {
            Self::Interpreted(Arc::new(Interpreter::new(&synthesise(table))))
        }
    }

    #[inline(always)]
    pub(super) fn step(&self, vectors: VectorLevel, block: &mut Block, generations: u32) {
        match self {
            Self::Life => vectors.run(Steps { logic: &mut Life, block, generations }),
            Self::Totalistic(rule) => vectors.run(Steps { logic: &mut &*rule, block, generations }),
            #[cfg(target_arch = "x86_64")]
            Self::Native(native) => native.step(block, generations),
            Self::Interpreted(interpreter) => {
                interpreter.with_logic(|logic| vectors.run(Steps { logic, block, generations }));
            }
        }
    }
}

#[inline(always)]
pub(super) fn repeat<V: Vector>(logic: &mut impl Logic, rows: &mut Rows<V>, generations: u32) {
    for _ in 0..generations {
        logic.step(rows);
    }
}

struct Steps<'a, L> {
    logic: &'a mut L,
    block: &'a mut Block,
    generations: u32,
}

impl<L: Logic> Job for Steps<'_, L> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut rows = self.block.load::<V>();
        repeat(self.logic, &mut rows, self.generations);
        self.block.store(&rows);
    }
}
