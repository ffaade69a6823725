//! Advancing a pattern: once, or step after step in one engine.

use std::sync::{Mutex, PoisonError};
use std::{mem, process};

use life::{BigUint, Document, EngineKind, Simulation};
use pyo3::prelude::*;

use crate::arguments::{Int, within};
use crate::errors::{Error, Result};
use crate::pattern::Pattern;
use crate::work::Work;

/// The crate takes a long jump on a thread of its own, for the stack that its tree needs.
fn is_long(generations: &BigUint) -> bool {
    generations.bits() > 64
}

#[pymethods]
impl Pattern {
    /// The pattern so many generations on. `p[n]` is the same.
    #[pyo3(signature = (generations, *, threads = None, max_memory = None))]
    pub fn advance(
        &self,
        py: Python,
        generations: Int,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Self> {
        let generations = generations.at_least(0, "generations")?;
        Work::new(threads, max_memory)?.run_aside_if(is_long(&generations), py, |limits| {
            Ok(Self(self.0.advanced(generations, limits)?))
        })
    }

    /// The pattern with each of its still lifes, oscillators and ships so many generations back.
    ///
    /// Advancing the result by as many gives the pattern again. It fails if objects meet on the way.
    #[pyo3(signature = (generations, *, threads = None, max_memory = None))]
    fn rewind(
        &self,
        py: Python,
        generations: i128,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Self> {
        let generations = within("generations", generations, 0..=10u64.pow(18))?;
        Work::new(threads, max_memory)?
            .run(py, |limits| Ok(Self(self.0.rewound(generations, limits)?)))
    }

    /// An endless iterator over this pattern and every so many generations after it.
    ///
    /// It keeps one engine, and so is faster than advancing again and again.
    #[pyo3(
        signature = (every = Int(1.into()), *, threads = None, max_memory = None),
        text_signature = "($self, every=1, *, threads=None, max_memory=None)"
    )]
    fn run(&self, every: Int, threads: Option<i128>, max_memory: Option<i128>) -> Result<Run> {
        Ok(Run {
            every: every.at_least(1, "every")?,
            work: Work::new(threads, max_memory)?,
            next: self.0.generation().clone(),
            last: self.0.clone(),
            engine: Mutex::default(),
        })
    }
}

/// The iterator that `Pattern.run` gives.
#[pyclass(module = "life")]
pub struct Run {
    every: BigUint,
    work: Work,
    /// The generation to give next. After an interrupt, the engine is on its way there.
    next: BigUint,
    last: Document,
    /// With the process that has its threads. The lock only makes it `Sync`.
    engine: Mutex<Option<(Simulation, u32)>>,
}

#[pymethods]
impl Run {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(this: Bound<Self>, py: Python) -> Result<Pattern> {
        let in_use = |_| Error::Other("this run is in use by another thread".to_owned());
        let mut this = this.try_borrow_mut().map_err(in_use)?;
        // A loop that is written in C, such as `list`, never looks for signals.
        py.check_signals()?;
        let Self { every, work, next, last, engine } = &mut *this;
        let engine = engine.get_mut().unwrap_or_else(PoisonError::into_inner);
        let here = process::id();
        // After a fork, the engine would wait for threads that are not there.
        mem::forget(engine.take_if(|(_, process)| *process != here));
        *last = work.run_aside_if(is_long(every), py, |limits| {
            let start = || (Simulation::with_limits(last.clone(), EngineKind::Auto, limits), here);
            let (simulation, _) = engine.get_or_insert_with(start);
            simulation.advance(&*next - simulation.generation())?;
            Ok(simulation.document())
        })?;
        *next += &*every;
        Ok(Pattern(last.clone()))
    }
}
