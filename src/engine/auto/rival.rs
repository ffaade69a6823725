//! The engine that does not lead, and its race with the one that does.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use num_bigint::BigUint;

use super::timed::Timed;
use crate::engine::cores::ParentCore;
use crate::engine::{EngineError, EngineKind, Settings, Stop};
use crate::pattern::Layers;

/// Leaving HashLife throws away all its memos, so tiles must be so many times as fast.
const TILE_MARGIN: f64 = 1.3;

/// A leader that has sped up so many times has a calmer pattern than the one the rival started on.
const CALMED: f64 = 4.0;

pub(super) struct Rival {
    kind: EngineKind,
    /// The cells and their generation. The engine starts in its first turn, which may be on
    /// another thread.
    start: (Layers, BigUint),
    pub timed: Option<Timed>,
    /// The leader's pace at which the pattern has calmed down.
    calm_pace: f64,
}

impl Rival {
    pub(super) fn new(leader: &Timed) -> Self {
        Self {
            kind: leader.other_kind(),
            start: (leader.engine.snapshot(), leader.engine.generation().clone()),
            timed: None,
            calm_pace: leader.pace.map_or(f64::MAX, |pace| CALMED * pace),
        }
    }

    pub(super) fn generation(&self) -> &BigUint {
        self.timed.as_ref().map_or(&self.start.1, |timed| timed.engine.generation())
    }

    fn pace(&self) -> Option<f64> {
        self.timed.as_ref()?.pace
    }

    fn is_faster_than(&self, leader: &Timed) -> bool {
        let margin = if self.kind == EngineKind::Tile { TILE_MARGIN } else { 1.0 };
        self.pace() > leader.pace.map(|pace| margin * pace)
    }

    /// Whether it has only to catch up, or may yet beat a leader that needs so many seconds.
    pub(super) fn is_promising(&self, leader: &Timed, target: &BigUint, seconds: f64) -> bool {
        self.is_faster_than(leader)
            || self.timed.as_ref().is_some_and(|timed| timed.is_learning(target, seconds))
    }

    pub(super) fn beats(&self, leader: &Timed) -> bool {
        self.is_faster_than(leader) && self.generation() >= leader.engine.generation()
    }

    /// Whether it would do better to start again where the leader is.
    pub(super) fn is_outdated(&self, leader: &Timed) -> bool {
        leader.pace > Some(self.calm_pace)
            && self.generation() < leader.engine.generation()
            && !self.is_faster_than(leader)
    }

    /// Runs for about so many seconds, or until it is at `target`.
    pub(super) fn run(
        &mut self,
        target: &BigUint,
        mut seconds: f64,
        settings: &Settings,
        stop: Stop,
    ) -> Result<(), EngineError> {
        let timed = match &mut self.timed {
            Some(timed) => timed,
            vacant => {
                let (cells, generation) = std::mem::take(&mut self.start);
                vacant.insert(Timed::new(self.kind, &cells, &generation, *settings)?)
            }
        };
        while timed.engine.generation() < target {
            seconds -= timed.run(target, seconds.max(0.0), settings, stop)?;
            // Tiles are dropped after their turn, so it lasts until they have shown their pace.
            let needs_pace = self.kind == EngineKind::Tile && timed.pace.is_none();
            if seconds <= 0.0 && !needs_pace || stop() {
                break;
            }
        }
        Ok(())
    }

    /// Runs on a thread of its own while the leader has the other cores, until either is done or the
    /// leader has work for more. Gives the leader's outcome and its own, or `None` if no thread starts.
    pub(super) fn race(
        &mut self,
        leader: &mut Timed,
        target: &BigUint,
        (seconds, cores): (f64, usize),
        settings: &Settings,
        stop: Stop,
    ) -> Option<[Result<(), EngineError>; 2]> {
        let is_over = AtomicBool::new(false);
        let stop = &|| is_over.load(Relaxed) || stop();
        let mut lead = || {
            let _end = EndOnDrop(&is_over);
            while leader.engine.generation() < target && !leader.wanted_threads && !stop() {
                leader.run(target, seconds, &settings.with_threads(cores - 1), stop)?;
            }
            Ok(())
        };
        let parent_core = ParentCore::here();
        let chase = || {
            let _end = EndOnDrop(&is_over);
            parent_core.leave();
            self.run(target, seconds, &settings.with_threads(1), stop)
        };
        thread::scope(|scope| {
            let rival = thread::Builder::new().spawn_scoped(scope, chase).ok()?;
            thread::yield_now();
            Some([lead(), rival.join().unwrap_or_else(|panic| resume_unwind(panic))])
        })
    }
}

/// Ends a race when either side leaves it, even by a panic.
struct EndOnDrop<'a>(&'a AtomicBool);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
