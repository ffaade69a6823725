//! Running a document: the generation count, the engine, and the reasons to stop.

mod advanced;
mod error;
mod limits;
pub(crate) mod replay;
pub(crate) mod snapshots;

use num_bigint::BigUint;

use crate::engine::{self, Engine, EngineError, EngineKind, Resources, Settings, Stop};
use crate::pattern::{Document, Layers, stack};
pub use error::{RunError, RunErrorKind};
pub use limits::Limits;

/// A pattern on its way through the generations.
pub struct Simulation {
    /// Its cells go to the engine.
    start: Document,
    kind: EngineKind,
    limits: Limits,
    /// Made at the first step, so that merely converting a huge pattern costs nothing.
    engine: Option<Box<dyn Engine>>,
}

impl Simulation {
    /// Starts at the document's own generation, with all cores and up to 2 GiB of memory.
    pub fn new(document: Document, engine: EngineKind) -> Self {
        Self::with_resources(document, engine, Resources::default())
    }

    /// Like [`Simulation::new`], within other limits.
    pub fn with_limits(document: Document, engine: EngineKind, limits: &Limits) -> Self {
        Self { start: document, kind: engine, limits: limits.clone(), engine: None }
    }

    pub(crate) fn with_resources(start: Document, kind: EngineKind, resources: Resources) -> Self {
        Self::with_limits(start, kind, &Limits::of(resources))
    }

    /// Goes exactly so many generations on. After an error, [`Simulation::document`] has the generation reached.
    pub fn advance(&mut self, generations: impl Into<BigUint>) -> Result<(), RunError> {
        let (target, limits) = (self.generation() + generations.into(), self.limits.clone());
        if !limits.is_cancelled() && self.advance_to(&target, &|| limits.is_cancelled())? {
            return Ok(());
        }
        Err(RunError { generation: self.generation().clone(), cause: EngineError::Cancelled })
    }

    /// Says whether `target` was reached before `stop` ended the work.
    pub(crate) fn advance_to(&mut self, target: &BigUint, stop: Stop) -> Result<bool, RunError> {
        // HashLife's tree gains a level for each bit of the count. One stack serves all its steps.
        let level = (target.max(self.generation()) - self.generation()).bits() as u32;
        stack::for_level(level, || self.step_until(target, stop))
    }

    fn step_until(&mut self, target: &BigUint, stop: Stop) -> Result<bool, RunError> {
        while self.generation() < target {
            self.start_engine()?
                .advance(target, stop)
                .map_err(|cause| RunError { generation: self.generation().clone(), cause })?;
            if self.generation() < target && stop() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Hands the pattern to the engine, unless it has it already.
    pub(crate) fn start_engine(&mut self) -> Result<&mut Box<dyn Engine>, RunError> {
        let Document { cells, rule, topology, generation, .. } = &mut self.start;
        match &mut self.engine {
            Some(engine) => Ok(engine),
            vacant => {
                let start = |resources| {
                    let settings = Settings { rule: *rule, topology: *topology, resources };
                    engine::start(self.kind, cells, generation.clone(), settings)
                };
                let engine = (self.limits.resources.beside_table(rule).and_then(start))
                    .map_err(|cause| RunError { generation: generation.clone(), cause })?;
                // Their memory is the room for a snapshot.
                *cells = Layers::default();
                Ok(vacant.insert(engine))
            }
        }
    }

    /// The generation reached.
    pub fn generation(&self) -> &BigUint {
        self.engine.as_ref().map_or(&self.start.generation, |engine| engine.generation())
    }

    /// Counts the work in hand too; for progress reports only.
    pub(crate) fn generation_estimate(&self) -> BigUint {
        self.engine
            .as_ref()
            .map_or_else(|| self.start.generation.clone(), |engine| engine.generation_estimate())
    }

    pub(crate) fn cells(&self) -> Layers {
        self.engine.as_ref().map_or_else(|| self.start.cells.clone(), |engine| engine.snapshot())
    }

    /// The number of live cells, at far less cost than [`Simulation::document`].
    pub fn population(&mut self) -> BigUint {
        self.engine
            .as_mut()
            .map_or_else(|| self.start.pattern().population(), |engine| engine.population())
    }

    pub(crate) fn into_document(self) -> Document {
        self.document()
    }

    /// The pattern as it is now, with its rule, board and notes.
    pub fn document(&self) -> Document {
        Document {
            cells: self.cells(),
            generation: self.generation().clone(),
            ..self.start.clone()
        }
    }
}
