//! Times an engine as it runs, and foresees how long the rest will take.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::curve::{Curve, Forecast};
use crate::engine::threads::Threads;
use crate::engine::{self, Engine, EngineError, EngineKind, Settings, Stop};
use crate::pattern::Layers;

/// As a soup ages, the cost of a generation falls about as its age to this power.
const CALMING: f64 = 0.5;

/// A soup loses more than this share of its cells each time its age doubles, until it is ash.
const BURNING: f64 = 0.07;

/// In seconds: the shortest time that is worth measuring, and so the shortest trial.
pub(super) const MIN_WINDOW: f64 = 0.0003;

/// An engine with a speedometer.
pub(super) struct Runner {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    /// Generations a second: the better of the last two windows, as all noise makes an engine look slower.
    pub pace: Option<f64>,
    /// In its last run it had work for more than one thread.
    pub wanted_threads: bool,
    last_window_pace: Option<f64>,
    window_start: BigUint,
    window_seconds: f64,
    /// Where it started and, for tiles, with how much.
    first_generation: BigUint,
    first_size: Option<Size>,
    /// The generations done and the cells when the first was last seen to have doubled.
    milestone: (f64, f64),
    /// By then, many cells had died since the milestone before.
    pub is_burning_down: bool,
    curve: Curve,
}

/// How far an engine has come, and how fast it goes.
pub(super) struct Standing {
    pub generation: BigUint,
    pub pace: Option<f64>,
}

#[derive(Clone, Copy)]
struct Size {
    tiles: f64,
    cells: f64,
}

impl Size {
    fn of(engine: &mut dyn Engine) -> Self {
        Self { tiles: engine.squares(), cells: as_float(&engine.population()) }
    }
}

impl Runner {
    pub(super) fn new(
        kind: EngineKind,
        cells: &Layers,
        generation: &BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let mut engine = engine::start(kind, cells, generation.clone(), settings)?;
        let first_size = (kind == EngineKind::Tile).then(|| Size::of(&mut *engine));
        Ok(Self {
            kind,
            first_generation: generation.clone(),
            first_size,
            milestone: (0.0, first_size.map_or(0.0, |size| size.cells)),
            is_burning_down: false,
            curve: Curve::default(),
            engine,
            pace: None,
            wanted_threads: false,
            last_window_pace: None,
            window_start: generation.clone(),
            window_seconds: 0.0,
        })
    }

    pub(super) fn standing(&self) -> Standing {
        Standing { generation: self.engine.generation().clone(), pace: self.pace }
    }

    pub(super) fn first_squares(&self) -> f64 {
        self.first_size.map_or(0.0, |size| size.tiles)
    }

    pub(super) fn seconds_to(&self, generation: &BigUint) -> Option<f64> {
        Some(as_float(&(generation - self.engine.generation().min(generation))) / self.pace?)
    }

    pub(super) fn forecast(&self, target: &BigUint) -> Option<Forecast> {
        self.curve.forecast(as_float(&(target - &self.first_generation)))
    }

    /// How much slower than now tiles look set to be on the way to `target`. A pattern that is mostly
    /// new is taken to go on growing in step with the generations, and one that has mostly died to calm down.
    pub(super) fn slowdown_to(&mut self, target: &BigUint) -> f64 {
        let Some(first) = self.first_size else { return 1.0 };
        let (size, now) = (Size::of(&mut *self.engine), self.engine.generation());
        let (done, to_go) = (as_float(&(now - &self.first_generation)), as_float(&(target - now)));
        if done > 2.0 * self.milestone.0 {
            self.is_burning_down = size.cells < (1.0 - BURNING) * self.milestone.1;
            self.milestone = (done, size.cells);
        }
        let new_share = (1.0 - first.tiles / size.tiles).max(0.0);
        let dead_share = (1.0 - size.cells / first.cells).max(0.0);
        (1.0 + to_go / 2.0 / done.max(1.0)).powf(new_share * new_share - CALMING * dead_share)
    }

    pub(super) fn rival(&self) -> EngineKind {
        if self.kind == EngineKind::Tile { EngineKind::Hash } else { EngineKind::Tile }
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
        self.curve.note(as_float(&(generation - &self.first_generation)), taken);
        if *generation > before && self.window_seconds >= MIN_WINDOW / 2.0 {
            let pace = as_float(&(generation - &self.window_start)) / self.window_seconds;
            self.pace = self.last_window_pace.replace(pace).map(|last| last.max(pace));
            (self.window_start, self.window_seconds) = (generation.clone(), 0.0);
        }
        Ok(taken)
    }
}

fn as_float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e300)
}
