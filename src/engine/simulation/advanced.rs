//! One jump as one call. A script makes millions of small ones, so those start no engine.

use std::cell::Cell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Limits, RunError, Simulation};
use crate::engine::{EngineKind, arena};
use crate::pattern::Document;

/// A *step* is a jump of so few generations, to a pattern of so few bytes.
const STEP_GENERATIONS: u32 = 16;
const STEP_BYTES: usize = 256 << 10;

/// The most that a thread's engine for steps may take.
const KEPT_BYTES: usize = 64 << 20;

struct Step {
    end: Document,
    /// From the second step in a row on.
    engine: Option<Simulation>,
}

thread_local! {
    static LAST_STEP: Cell<Option<Box<Step>>> = const { Cell::new(None) };
}

impl Document {
    /// The pattern so many generations on. This costs far less than a new [`Simulation`] for a small
    /// two-state pattern on the plane, and for a few generations on from the last result.
    ///
    /// ```
    /// use life::{Document, Limits};
    ///
    /// let ash = Document::read(b"b2o$2o$bo!")?.advanced(1103u32, &Limits::default())?;
    /// assert_eq!(ash.pattern().population(), 116u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advanced(
        &self,
        generations: impl Into<BigUint>,
        limits: &Limits,
    ) -> Result<Self, RunError> {
        let generations = generations.into();
        if generations > STEP_GENERATIONS.into() {
            return self.jumped(generations, limits);
        }
        let last = LAST_STEP
            .take()
            .filter(|last| last.end.generation == self.generation && last.end == *self);
        let engine = last.and_then(|last| self.stepped(last.engine, &generations, limits));
        let next = match &engine {
            Some(engine) => engine.document(),
            None => self.jumped(generations, limits)?,
        };
        if next.cells.bytes() <= STEP_BYTES {
            LAST_STEP.set(Some(Box::new(Step { end: next.clone(), engine })));
        }
        Ok(next)
    }

    /// The engine that is kept has no threads, and so is as good after a fork.
    fn stepped(
        &self,
        kept: Option<Simulation>,
        generations: &BigUint,
        limits: &Limits,
    ) -> Option<Simulation> {
        let mut limits = limits.clone().threads(1);
        limits.resources.max_memory = limits.resources.max_memory.min(KEPT_BYTES);
        let mut engine = kept
            .unwrap_or_else(|| Simulation::with_limits(self.clone(), EngineKind::Auto, &limits));
        engine.limits = limits;
        engine.advance(generations.clone()).ok().map(|()| engine)
    }

    /// The arena goes as far as it can, and an engine the rest of the way.
    fn jumped(&self, mut rest: BigUint, limits: &Limits) -> Result<Self, RunError> {
        let mut document = self.clone();
        if let Some(generations) = rest.to_u64().filter(|_| self.topology.is_plane())
            && let Some((cells, done)) =
                arena::advance(self.pattern(), self.rule, generations, limits.resources.vectors)
        {
            document.cells = cells.into();
            document.generation += done;
            rest -= done;
        }
        if rest == BigUint::ZERO {
            return Ok(document);
        }
        let mut simulation = Simulation::with_limits(document, EngineKind::Auto, limits);
        simulation.advance(rest)?;
        Ok(simulation.into_document())
    }
}
