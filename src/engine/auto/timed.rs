//! Times an engine as it runs, and forecasts how long the rest will take.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::curve::Curve;
use crate::engine::threads::Threads;
use crate::engine::{self, Engine, EngineError, EngineKind, Settings, Stop};
use crate::pattern::Layers;

/// A soup loses more than this share of its cells each time its age doubles, until it is ash.
const BURNING: f64 = 0.07;

/// In seconds: the shortest time that is worth measuring, and so the shortest turn.
pub(super) const MIN_WINDOW: f64 = 0.0003;

pub(super) struct Timed {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    /// Generations a second: the better of the last two windows, as noise only ever slows an engine.
    pub pace: Option<f64>,
    /// In its last run it had work for more than one thread.
    pub wanted_threads: bool,
    last_window_pace: f64,
    window_start: BigUint,
    window_seconds: f64,
    first_generation: BigUint,
    /// For tiles, the squares at the start.
    first_squares: Option<f64>,
    /// The age and the population when the age last doubled, and whether many cells had died.
    last_count: (f64, f64),
    is_burning_down: bool,
    curve: Curve,
}

impl Timed {
    pub(super) fn new(
        kind: EngineKind,
        cells: &Layers,
        generation: &BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let mut engine = engine::start(kind, cells, generation.clone(), settings)?;
        let is_tile = kind == EngineKind::Tile;
        Ok(Self {
            kind,
            first_generation: generation.clone(),
            first_squares: is_tile.then(|| engine.squares()),
            last_count: (0.0, if is_tile { as_float(&engine.population()) } else { 0.0 }),
            is_burning_down: false,
            curve: Curve::default(),
            engine,
            pace: None,
            wanted_threads: false,
            last_window_pace: 0.0,
            window_start: generation.clone(),
            window_seconds: 0.0,
        })
    }

    pub(super) fn other_kind(&self) -> EngineKind {
        if self.kind == EngineKind::Tile { EngineKind::Hash } else { EngineKind::Tile }
    }

    /// The generations from its start to this one.
    fn age_at(&self, generation: &BigUint) -> f64 {
        as_float(&(generation - &self.first_generation))
    }

    /// At its present pace.
    pub(super) fn seconds_to(&self, generation: &BigUint) -> Option<f64> {
        Some(as_float(&(generation - self.engine.generation().min(generation))) / self.pace?)
    }

    /// How much slower than now tiles look set to be on the way to `target`. A pattern that is
    /// mostly new is taken to go on growing in step with the generations.
    pub(super) fn slowdown_to(&self, target: &BigUint) -> f64 {
        let Some(first_squares) = self.first_squares else { return 1.0 };
        let now = self.engine.generation();
        let new_share = (1.0 - first_squares / self.engine.squares()).max(0.0);
        let to_halfway = as_float(&(target - now)) / 2.0;
        (1.0 + to_halfway / self.age_at(now).max(1.0)).powf(new_share * new_share)
    }

    /// Whether tiles have a soup that is on its way to ash.
    pub(super) fn is_burning_down(&mut self) -> bool {
        let (age, (last_age, last_cells)) =
            (self.age_at(self.engine.generation()), self.last_count);
        if self.kind == EngineKind::Tile && age > 2.0 * last_age {
            self.last_count = (age, as_float(&self.engine.population()));
            self.is_burning_down = self.last_count.1 < (1.0 - BURNING) * last_cells;
        }
        self.is_burning_down
    }

    /// Whether HashLife speeds up so much that it may be at `target` within so many seconds.
    pub(super) fn is_learning(&self, target: &BigUint, seconds: f64) -> bool {
        self.kind == EngineKind::Hash && self.curve.may_arrive(self.age_at(target), seconds)
    }

    /// Runs for up to `seconds` and gives the time taken. A window ends only where a generation is
    /// finished, as a step of HashLife shows nothing until its end.
    pub(super) fn run(
        &mut self,
        target: &BigUint,
        seconds: f64,
        settings: &Settings,
        stop: Stop,
    ) -> Result<f64, EngineError> {
        let clock = settings.resources.clock;
        let (start, before) = (clock(), self.engine.generation().clone());
        let deadline = start + Duration::from_secs_f64(seconds);
        if let Some(threads) = self.engine.threads() {
            threads.set_count(settings.resources.threads);
        }
        self.engine.advance(target, &|| clock() >= deadline || stop())?;
        self.wanted_threads = self.engine.threads().is_some_and(Threads::were_wanted);
        let taken = (clock() - start).as_secs_f64();
        self.window_seconds += taken;
        let generation = self.engine.generation();
        self.curve.note(self.age_at(generation), taken);
        if *generation > before && self.window_seconds >= MIN_WINDOW / 2.0 {
            let pace = as_float(&(generation - &self.window_start)) / self.window_seconds;
            self.pace = Some(pace.max(std::mem::replace(&mut self.last_window_pace, pace)));
            (self.window_start, self.window_seconds) = (generation.clone(), 0.0);
        }
        Ok(taken)
    }
}

fn as_float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e300)
}
