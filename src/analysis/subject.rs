//! Any generation of the pattern under study, replayed from the nearest one that was kept.

use std::sync::OnceLock;
use std::time::Instant;

use num_bigint::BigUint;
use num_integer::Integer;

use super::question::Question;
use super::sweep::Tables;
use super::symmetry::Isometry;
use crate::engine::simulation::snapshots::Snapshots;
use crate::engine::{EngineKind, Resources, RunError, Simulation};
use crate::geometry::{Bounds, Point};
use crate::pattern::{Document, Layers, Pattern};

/// The memory is shared out in this many equal parts: the run that is watched, a second run,
/// lists of cells, and the generations that are kept.
const MEMORY_SHARES: usize = 4;

/// Why work ended without its result.
pub(super) enum Halt {
    Stopped,
    Failed(RunError),
}

impl Halt {
    /// Turns a stop into `None`, for work whose result the answer can do without.
    pub(super) fn unless_stopped<T>(outcome: Result<T, Self>) -> Result<Option<T>, RunError> {
        match outcome {
            Err(Self::Failed(error)) => Err(error),
            outcome => Ok(outcome.ok()),
        }
    }
}

impl From<RunError> for Halt {
    fn from(error: RunError) -> Self {
        Self::Failed(error)
    }
}

/// Generations are counted from the document's own, and on the plane, positions from its top left.
pub(super) struct Subject<'a> {
    pub question: Question<'a>,
    /// Whether generations count as the same when only their marks differ.
    pub ignores_marks: bool,
    start: Document,
    origin: Point,
    tables: Option<Tables>,
    symmetries: OnceLock<Vec<Isometry>>,
    snapshots: Snapshots,
    /// With one share of the memory.
    resources: Resources,
    furthest: u64,
}

impl<'a> Subject<'a> {
    pub(super) fn new(document: &Document, question: Question<'a>, resources: Resources) -> Self {
        // No answer depends on the position, and near the origin it fits machine integers.
        let bounds = document.cells.bounds().filter(|_| document.topology.is_plane());
        let mut origin = bounds.map(|bounds| bounds.corner()).unwrap_or_default();
        if document.rule.is_triangular() && (&origin.x + &origin.y).is_odd() {
            origin.x -= 1;
        }
        let cells = document.cells.translated(&(&Point::default() - &origin));
        let max_memory = resources.max_memory / MEMORY_SHARES;
        Self {
            question,
            ignores_marks: false,
            start: Document { cells, notes: Default::default(), ..document.clone() },
            origin,
            tables: Tables::of(document),
            symmetries: OnceLock::new(),
            // The other half of their share is for the checkpoints.
            snapshots: Snapshots::new(max_memory / 2),
            resources: Resources { max_memory, ..resources },
            furthest: 0,
        }
    }

    pub(super) fn start(&self) -> &Document {
        &self.start
    }

    /// Where the position (0, 0) lies in the document.
    pub(super) fn origin(&self) -> &Point {
        &self.origin
    }

    pub(super) fn in_document(&self, bounds: Bounds) -> Bounds {
        Bounds::new(&self.origin + &bounds.corner(), bounds.width, bounds.height)
    }

    pub(super) fn absolute(&self, generation: u64) -> BigUint {
        &self.start.generation + generation
    }

    pub(super) fn tables(&self) -> Option<Tables> {
        self.tables
    }

    /// Whether its objects can be told apart and followed for ever.
    pub(super) fn has_census(&self) -> bool {
        self.tables.is_some() && self.start.topology.is_plane()
    }

    /// Every period is a multiple of this: under B0, odd and even generations follow different rules.
    pub(super) fn rule_period(&self) -> u64 {
        1 + u64::from(self.start.rule.alternates())
    }

    /// Whether the cells of this generation would run the same as a generation 0.
    pub(super) fn runs_as_generation_zero(&self, generation: i64) -> bool {
        self.rule_period() == 1 || self.start.generation.is_odd() == generation.is_odd()
    }

    /// The turns and mirror images that make no difference to the rule.
    pub(super) fn symmetries(&self) -> &[Isometry] {
        self.symmetries.get_or_init(|| Isometry::all_of(&self.start.rule))
    }

    /// How many things of this size fit a share of the memory.
    pub(super) fn room_for(&self, bytes: usize) -> usize {
        self.resources.max_memory / bytes.max(1)
    }

    pub(super) fn time(&self) -> Instant {
        (self.resources.clock)()
    }

    pub(super) fn is_stopped(&self) -> bool {
        (self.question.watch)(self.furthest)
    }

    pub(super) fn record(&mut self, generation: u64, cells: Layers) {
        self.snapshots.record(&self.absolute(generation), cells);
    }

    /// A run from the start whose population is cheap to ask for: on tiles, if they can hold it.
    pub(super) fn watched_simulation(&self) -> Simulation {
        let start = |kind| Simulation::with_resources(self.start.clone(), kind, self.resources);
        let mut on_tiles = start(EngineKind::Tile);
        if on_tiles.start_engine().is_ok() { on_tiles } else { start(EngineKind::Auto) }
    }

    pub(super) fn advance(
        &mut self,
        simulation: &mut Simulation,
        generation: u64,
    ) -> Result<(), Halt> {
        self.furthest = self.furthest.max(generation);
        let has_arrived =
            simulation.advance_to(&self.absolute(generation), &|| self.is_stopped())?;
        if has_arrived && !self.is_stopped() { Ok(()) } else { Err(Halt::Stopped) }
    }

    pub(super) fn simulation_at(&mut self, generation: u64) -> Result<Simulation, Halt> {
        let mut document = self.start.clone();
        if let Some((kept, cells)) = self.snapshots.latest_up_to(&self.absolute(generation)) {
            (document.generation, document.cells) = (kept.clone(), cells.clone());
        }
        let mut simulation = Simulation::with_resources(document, EngineKind::Auto, self.resources);
        self.advance(&mut simulation, generation)?;
        Ok(simulation)
    }

    /// As much of `cells` as counts when generations are compared.
    pub(super) fn compared(&self, cells: Layers) -> Layers {
        if self.ignores_marks { cells.live(&self.start.rule).clone().into() } else { cells }
    }

    /// The [`compared`](Self::compared) cells of a generation.
    pub(super) fn cells_at(&mut self, generation: u64) -> Result<Layers, Halt> {
        let cells = self.simulation_at(generation)?.cells();
        self.record(generation, cells.clone());
        Ok(self.compared(cells))
    }

    /// The live cells of a generation.
    pub(super) fn pattern_at(&mut self, generation: u64) -> Result<Pattern, Halt> {
        Ok(self.cells_at(generation)?.live(&self.start.rule).clone())
    }

    /// Bisects for a generation from `low` on that passes `test` while the one before does not.
    /// `high` must pass.
    pub(super) fn first(
        &mut self,
        mut low: u64,
        mut high: u64,
        test: impl Fn(&mut Self, u64) -> Result<bool, Halt>,
    ) -> Result<u64, Halt> {
        while low < high {
            let middle = low.midpoint(high);
            if test(self, middle)? { high = middle } else { low = middle + 1 }
        }
        Ok(high)
    }

    /// The least period and move of something that is back after `period`, moved by `shift`.
    /// It divides out one prime factor after another, as long as `is_back` agrees.
    pub(super) fn least_cycle(
        &mut self,
        mut period: u64,
        mut shift: (i64, i64),
        mut is_back: impl FnMut(&mut Self, u64, (i64, i64)) -> Result<bool, Halt>,
    ) -> Result<(u64, (i64, i64)), Halt> {
        let mut factors = (period / self.rule_period()).gcd(&shift.0.gcd(&shift.1).unsigned_abs());
        let mut factor = 2;
        while factors > 1 {
            if !factors.is_multiple_of(factor) {
                factor = if factor * factor > factors { factors } else { factor + 1 };
                continue;
            }
            factors /= factor;
            let part = (period / factor, (shift.0 / factor as i64, shift.1 / factor as i64));
            if is_back(self, part.0, part.1)? {
                (period, shift) = part;
            }
        }
        Ok((period, shift))
    }
}
