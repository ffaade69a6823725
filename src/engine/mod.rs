//! The engines that step cells. All give the same cells; they differ in what they are fast at.

pub(crate) mod arena;
mod auto;
pub(crate) mod cores;
mod hash;
mod kernel;
mod larger;
mod load;
mod lookup;
mod period;
pub(crate) mod plain;
mod repeat;
mod ship;
pub(crate) mod simulation;
pub(crate) mod sliced;
mod threads;
mod tile;

use std::time::Instant;

use num_bigint::BigUint;
use thiserror::Error;

use crate::pattern::Layers;
use crate::rule::{Family, Rule, Topology};
pub(crate) use kernel::{VectorLevel, prefer_huge_pages};
pub(crate) use period::Invariance;
pub use simulation::{Limits, RunError, RunErrorKind, Simulation};
use threads::Threads;

/// Which engine runs a pattern. The choice never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineKind {
    /// Measures the tile and the HashLife engine as it goes, and uses the faster.
    #[default]
    Auto,
    /// A plain set of live cells: slow, and easy to trust.
    Sparse,
    /// Tiles on all cores: for chaos, for boards, and for Larger than Life.
    Tile,
    /// HashLife: for regular patterns and huge counts, on the infinite plane only, and in any
    /// family but Larger than Life.
    Hash,
}

impl EngineKind {
    /// Says why not, if this engine does not take the rule or the surface.
    pub(crate) fn check(self, rule: &Rule, topology: Topology) -> Result<(), EngineError> {
        if self == Self::Hash { hash::check(rule, topology) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum EngineError {
    #[error("the hash engine runs the infinite plane only")]
    NeedsPlane,
    #[error("the hash engine does not run Larger than Life")]
    NeedsNearestNeighbours,
    #[error("the memory limit is reached")]
    OutOfMemory,
    #[error("the rule's table takes {} MiB, more than the memory limit leaves for it", .0.div_ceil(1 << 20))]
    TableTooLarge(usize),
    #[error("the cells lie too far apart for the tile engine")]
    TooFarApart,
    #[error("the game and the sparse engine take {0}")]
    SparseLimit(&'static str),
    #[error("the work was cancelled")]
    Cancelled,
}

/// What an engine is to run, and what it may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub rule: Rule,
    pub topology: Topology,
    pub resources: Resources,
}

impl Settings {
    fn with_threads(self, count: usize) -> Self {
        Self { resources: Resources { threads: Some(count), ..self.resources }, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    /// `None` for all cores.
    pub threads: Option<usize>,
    pub max_memory: usize,
    pub vectors: VectorLevel,
    pub clock: fn() -> Instant,
}

impl Resources {
    /// What is left while the caller holds on to these cells.
    pub(crate) fn beside(self, cells: &Layers) -> Self {
        Self { max_memory: self.max_memory.saturating_sub(cells.bytes()), ..self }
    }

    /// What is left beside the table of a rule file.
    pub(crate) fn beside_table(self, rule: &Rule) -> Result<Self, EngineError> {
        let bytes = rule.table_bytes();
        let max_memory =
            self.max_memory.checked_sub(bytes).ok_or(EngineError::TableTooLarge(bytes))?;
        Ok(Self { max_memory, ..self })
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            threads: None,
            max_memory: cores::addressable(2 << 30),
            vectors: VectorLevel::best(),
            clock: Instant::now,
        }
    }
}

/// Asked every so often during long work; `true` makes the work return.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

#[cfg(test)]
pub(crate) const NEVER: Stop = &|| false;

pub(crate) trait Engine: Send {
    /// Works toward `target`, and may return before it or with no generation finished.
    /// The next call takes the work up again. After an error the cells are still those of
    /// [`Engine::generation`].
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError>;

    fn generation(&self) -> &BigUint;

    /// Counts work in hand as part of the way; for progress reports only.
    fn generation_estimate(&self) -> BigUint {
        self.generation().clone()
    }

    fn snapshot(&self) -> Layers;

    /// The cells that [`Layers::live`] gives.
    fn population(&mut self) -> BigUint;

    /// About how many squares of 64x64 cells hold life: a measure of what moving the pattern costs.
    fn squares(&self) -> f64 {
        self.snapshot().occupied().occupied_squares().into()
    }

    /// For an engine that may have to share the cores with another.
    fn threads(&mut self) -> Option<&mut Threads> {
        None
    }
}

pub(crate) fn start(
    kind: EngineKind,
    cells: &Layers,
    generation: BigUint,
    settings: Settings,
) -> Result<Box<dyn Engine>, EngineError> {
    let Settings { rule, topology, resources } = settings;
    kind.check(&rule, topology)?;
    // The engine finds it compiled. With more room, more tables become trees.
    let _logic = match rule.family() {
        Family::File(file) => Some(file.logic_within(resources.max_memory / 4)),
        _ => None,
    };
    let most_sparse_cells = resources.max_memory / plain::BYTES_PER_CELL;
    if kind == EngineKind::Sparse && cells.occupied().population() > most_sparse_cells.into() {
        return Err(EngineError::OutOfMemory);
    }
    let skipping = |engine| Box::new(repeat::Skipping::new(engine, settings));
    Ok(match (kind, rule.family()) {
        (EngineKind::Auto, _) => Box::new(auto::Auto::new(cells, generation, settings)?),
        (EngineKind::Sparse, _) => Box::new(plain::Plain::new(cells, generation, settings)?),
        (EngineKind::Tile, Family::Larger(larger)) => {
            skipping(Box::new(larger::RunningSums::new(cells, generation, larger, settings)?))
        }
        (EngineKind::Tile, _) if !topology.is_plane() => {
            skipping(Box::new(tile::Tiles::new(cells, generation, settings)?))
        }
        (EngineKind::Tile, _) => Box::new(tile::Tiles::new(cells, generation, settings)?),
        (EngineKind::Hash, _) => hash::start(cells, generation, settings)?,
    })
}

/// About the most that a snapshot of so many cells takes, with the union of its planes. Every
/// engine keeps that much of its memory limit free.
fn snapshot_bytes(cells: usize, planes: usize) -> usize {
    cells / 4 * if planes > 1 { planes + 1 } else { 1 }
}

/// The bits that a state takes.
fn state_planes(rule: &Rule) -> usize {
    (rule.states() - 1).ilog2() as usize + 1
}

#[cfg(test)]
mod conformance;
