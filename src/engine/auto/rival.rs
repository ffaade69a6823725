//! The engine that does not lead, and its race with the one that does.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use num_bigint::BigUint;

use super::curve::Forecast;
use super::ledger::Prospect;
use super::runner::{MIN_WINDOW, Runner, Standing};
use crate::cores::ParentCore;
use crate::engine::{EngineError, EngineKind, Settings, Stop};
use crate::pattern::Layers;

/// Leaving HashLife throws away all that it has learnt, so tiles must be so many times as fast.
const TILE_MARGIN: f64 = 1.3;

/// A leader that has sped up so many times has a calmer pattern than the one the rival started on.
const CALMED: f64 = 4.0;

/// A rival with less than this share of the leader's time has been left behind.
const MIN_SHARE: f64 = 0.03;

/// Below the first power of the generations, HashLife's time shows that it learns; above the second, that it does not.
const LEARNING: f64 = 0.85;
const NOT_LEARNING: f64 = 1.05;

/// HashLife often needs this many times less than its curve says, as the pattern comes round.
const FORECAST_ERROR: f64 = 3.0;

/// Some cells, and their generation.
pub(super) type Start = (Layers, BigUint);

pub(super) struct Rival {
    kind: EngineKind,
    /// The engine starts in its first turn, which may be on another thread.
    start: Start,
    pub runner: Option<Runner>,
    seconds: f64,
    /// The leader's pace at which the pattern has calmed down.
    calm_pace: f64,
    /// The leader's, when the rival was made.
    first_seconds: f64,
}

impl Rival {
    pub(super) fn new(leader: &Runner, leaders_seconds: f64, start: Start) -> Self {
        Self {
            kind: leader.rival(),
            start,
            runner: None,
            seconds: 0.0,
            calm_pace: leader.pace.map_or(f64::MAX, |pace| CALMED * pace),
            first_seconds: leaders_seconds,
        }
    }

    pub(super) fn generation(&self) -> &BigUint {
        self.runner.as_ref().map_or(&self.start.1, |runner| runner.engine.generation())
    }

    fn pace(&self) -> Option<f64> {
        self.runner.as_ref()?.pace
    }

    /// The leader would need `seconds` at its present pace, and looks set to need `slowdown` times that.
    pub(super) fn prospect(
        &self,
        leader: &Runner,
        target: &BigUint,
        seconds: f64,
        slowdown: f64,
    ) -> Prospect {
        // Tiles learn nothing, and in a soup that calms down they speed up as much as HashLife.
        let can_learn = self.kind == EngineKind::Hash && !leader.is_burning_down;
        let runner = self.runner.as_ref().filter(|_| can_learn);
        match runner.and_then(|runner| runner.forecast(target)) {
            // In growing chaos it may look faster, only because it is behind.
            Some(Forecast { power, to_go })
                if power > NOT_LEARNING && to_go > slowdown * seconds =>
            {
                Prospect::Poor
            }
            _ if self.is_faster_than(&leader.standing()) => Prospect::Faster,
            Some(Forecast { power, to_go })
                if power < LEARNING && to_go < FORECAST_ERROR * seconds =>
            {
                Prospect::Learning
            }
            _ => Prospect::Unknown,
        }
    }

    fn is_faster_than(&self, leader: &Standing) -> bool {
        let margin = if self.kind == EngineKind::Tile { TILE_MARGIN } else { 1.0 };
        self.pace() > leader.pace.map(|pace| margin * pace)
    }

    pub(super) fn beats(&self, leader: &Standing) -> bool {
        self.is_faster_than(leader) && *self.generation() >= leader.generation
    }

    /// Whether it would do better to start again where the leader is, and forget what it has learnt.
    pub(super) fn is_outdated(&self, leader: &Standing, leaders_seconds: f64) -> bool {
        let has_calmed = leader.pace > Some(self.calm_pace);
        let is_left_behind = self.seconds < MIN_SHARE * (leaders_seconds - self.first_seconds);
        (has_calmed || is_left_behind)
            && *self.generation() < leader.generation
            && !self.is_faster_than(leader)
    }

    /// Runs for about so many seconds, or until it is at `target` or beats the leader.
    pub(super) fn run(
        &mut self,
        leader: &Mutex<Standing>,
        target: &BigUint,
        seconds: f64,
        settings: &Settings,
        stop: Stop,
    ) -> Result<(), EngineError> {
        let end = self.seconds + seconds;
        while self.generation() < target {
            let left = (end - self.seconds).max(0.0);
            self.seconds += self.started(settings)?.run(target, left, settings, stop)?;
            // Tiles are dropped after their turn, so it lasts until they have shown their pace.
            let is_unseen = self.kind == EngineKind::Tile && self.pace().is_none();
            if self.seconds >= end && !is_unseen || stop() || self.beats(&lock(leader)) {
                break;
            }
        }
        Ok(())
    }

    fn started(&mut self, settings: &Settings) -> Result<&mut Runner, EngineError> {
        Ok(match &mut self.runner {
            Some(runner) => runner,
            vacant => {
                let (cells, generation) = std::mem::take(&mut self.start);
                vacant.insert(Runner::new(self.kind, &cells, &generation, *settings)?)
            }
        })
    }

    /// Runs on one core while the leader has the others, until either is done, the pattern has
    /// calmed down, or it has grown to need the core. Gives the leader's outcome and its own,
    /// or `None` if no thread can start.
    pub(super) fn race(
        &mut self,
        leader: &mut Runner,
        target: &BigUint,
        (seconds, cores): (f64, usize),
        settings: &Settings,
        stop: Stop,
    ) -> Option<[Result<(), EngineError>; 2]> {
        let (standing, is_over) = (Mutex::new(leader.standing()), AtomicBool::new(false));
        let stop = &|| is_over.load(Relaxed) || stop();
        let calm_pace = Some(self.calm_pace).filter(|&pace| leader.pace < Some(pace));
        let was_light = !leader.wanted_threads;
        let mut lead = || {
            let (_finish, mut taken) = (Finish(&is_over), 0.0);
            while leader.engine.generation() < target {
                let window = MIN_WINDOW.max(taken / 8.0);
                taken += leader.run(target, window, &settings.with_threads(cores - 1), stop)?;
                *lock(&standing) = leader.standing();
                let has_calmed = calm_pace.is_some() && leader.pace > calm_pace;
                if stop() || has_calmed || was_light && leader.wanted_threads {
                    break;
                }
            }
            Ok(())
        };
        let parent_core = ParentCore::here();
        let chase = || {
            let _finish = Finish(&is_over);
            parent_core.leave();
            self.run(&standing, target, seconds, &settings.with_threads(1), stop)
        };
        thread::scope(|scope| {
            let rival = thread::Builder::new().spawn_scoped(scope, chase).ok()?;
            thread::yield_now();
            Some([lead(), rival.join().unwrap_or_else(|panic| resume_unwind(panic))])
        })
    }
}

fn lock(standing: &Mutex<Standing>) -> MutexGuard<'_, Standing> {
    standing.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends a race when either side leaves it, even by a panic.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
