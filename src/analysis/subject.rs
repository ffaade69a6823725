//! Any generation of the pattern under study, replayed from the nearest one that was kept.

use num_bigint::BigUint;

use super::Watch;
use crate::document::Document;
use crate::engine::{EngineKind, Resources};
use crate::geometry::Point;
use crate::pattern::{Layers, Pattern};
use crate::simulation::snapshots::Snapshots;
use crate::simulation::{RunError, Simulation};

pub(super) enum Halt {
    Stopped,
    Failed(RunError),
}

/// Generations are counted from the document's own.
pub(super) struct Subject<'a> {
    start: Document,
    snapshots: Snapshots,
    resources: Resources,
    watch: Watch<'a>,
    furthest: u64,
}

impl<'a> Subject<'a> {
    pub(super) fn new(document: &Document, resources: Resources, watch: Watch<'a>) -> Self {
        let mut start = Document { notes: Default::default(), ..document.clone() };
        // No answer depends on the place, and near the origin machine integers do.
        if start.topology.is_plane() {
            start.cells = start.cells.moved_to(&Point::default());
        }
        Self {
            start,
            snapshots: Snapshots::new(resources.max_memory / 4),
            resources,
            watch,
            furthest: 0,
        }
    }

    pub(super) fn start(&self) -> &Document {
        &self.start
    }

    pub(super) fn absolute(&self, generation: u64) -> BigUint {
        &self.start.generation + generation
    }

    pub(super) fn is_stopped(&self) -> bool {
        (self.watch)(self.furthest)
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
        let has_arrived = simulation
            .advance_to(&self.absolute(generation), &|| self.is_stopped())
            .map_err(Halt::Failed)?;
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

    pub(super) fn pattern_at(&mut self, generation: u64) -> Result<Pattern, Halt> {
        let document = self.simulation_at(generation)?.document();
        self.record(generation, document.cells.clone());
        Ok(document.pattern().clone())
    }

    /// Bisects for a generation from `low` on that passes `test` while the one before does not.
    /// `high` must pass.
    pub(super) fn first(
        &mut self,
        low: u64,
        high: u64,
        test: impl Fn(u64, &Pattern) -> bool,
    ) -> Result<u64, Halt> {
        self.try_first(low, high, |subject, generation| {
            Ok(test(generation, &subject.pattern_at(generation)?))
        })
    }

    pub(super) fn try_first(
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
}
