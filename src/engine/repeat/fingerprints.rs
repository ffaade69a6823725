//! Looks for cells that have been seen before, in a small share of the time.
//!
//! A look takes a snapshot and hashes it, which costs as much as hundreds of generations. Looks lie
//! at random distances and all their hashes are kept, so any two can match: by the birthday
//! paradox, a period of n takes about √n looks to find.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::STRIDE;

use super::trial::Trial;
use crate::engine::{
    Engine, EngineError, Invariance, Settings, Stop, snapshot_bytes, state_planes,
};
use crate::pattern::random::Random;

/// Looking may take this share of the time that the whole run looks set to take ...
const SHARE_OF_RUN: f64 = 0.002;

/// ... but no less and no more than these shares of the time so far.
const LEAST_SHARE: f64 = 0.015;
const MOST_SHARE: f64 = 0.25;

/// About the seconds that a look takes, for 64x64 cells and each bit of their states.
const SECONDS_PER_SQUARE: f64 = 8e-6;

/// In seconds: the longest time before it considers a look again.
const LONGEST_WAIT: f64 = 1.0;

/// A comparison takes the memory of five snapshots, and the engine that of up to twelve.
const SNAPSHOTS_IN_MEMORY: usize = 16;

/// One fingerprint is kept for so many bytes of the memory limit, which is a thirtieth of it.
const BYTES_PER_FINGERPRINT: usize = 2048;

pub(super) struct Fingerprints {
    settings: Settings,
    first_generation: BigUint,
    /// Each fingerprint with the age of the run when it was last seen.
    seen: FxHashMap<u64, u64>,
    next_look: Option<BigUint>,
    random: Random,
    /// In seconds.
    stepping: f64,
    looking: f64,
}

impl Fingerprints {
    pub(super) fn new(first_generation: BigUint, settings: Settings) -> Self {
        Self {
            settings,
            first_generation,
            seen: FxHashMap::default(),
            next_look: None,
            random: Random::new(0),
            stepping: 0.0,
            looking: 0.0,
        }
    }

    /// Runs toward `target`, but no further than the next look. Gives what that look suggests.
    pub(super) fn advance(
        &mut self,
        engine: &mut dyn Engine,
        target: &BigUint,
        stop: Stop,
    ) -> Result<Option<Trial>, EngineError> {
        // Only an engine that skips by itself gets further than this.
        let Some(age) = self.age(engine).filter(|&age| age < u64::MAX / (2 * STRIDE)) else {
            return engine.advance(target, stop).map(|()| None);
        };
        let (clock, wait) = (self.settings.resources.clock, self.wait(engine, age, target));
        if wait == 0.0 && self.next_look.is_none() {
            let strides = 1 + self.random.next() % (16 + (age / STRIDE).isqrt());
            self.next_look = Some(engine.generation() + strides * STRIDE);
        }
        let start = clock();
        match &self.next_look {
            Some(next_look) => engine.advance(target.min(next_look), stop)?,
            None => {
                let deadline = start + Duration::from_secs_f64(wait);
                engine.advance(target, &|| clock() >= deadline || stop())?;
            }
        }
        let end = clock();
        self.stepping += (end - start).as_secs_f64();
        if self.next_look.take_if(|next_look| next_look == engine.generation()).is_none() {
            return Ok(None);
        }
        let trial = self.look(engine);
        self.looking += (clock() - end).as_secs_f64();
        Ok(trial)
    }

    fn age(&self, engine: &dyn Engine) -> Option<u64> {
        (engine.generation() - &self.first_generation).to_u64()
    }

    /// The seconds of stepping that it takes to earn the next look.
    fn wait(&self, engine: &dyn Engine, age: u64, target: &BigUint) -> f64 {
        let (squares, planes) = (engine.squares() + 1.0, state_planes(&self.settings.rule));
        let bytes = squares * (SNAPSHOTS_IN_MEMORY * snapshot_bytes(64 * 64, planes)) as f64;
        if bytes > self.settings.resources.max_memory as f64 {
            return LONGEST_WAIT;
        }
        let length = (target - &self.first_generation).to_f64().unwrap_or(f64::MAX);
        let share = (SHARE_OF_RUN * length / age.max(1) as f64).clamp(LEAST_SHARE, MOST_SHARE);
        let looking = self.looking + squares * planes as f64 * SECONDS_PER_SQUARE;
        (looking / share - self.stepping).clamp(0.0, LONGEST_WAIT)
    }

    fn look(&mut self, engine: &dyn Engine) -> Option<Trial> {
        // Looks grow further apart, so in the end even a small table spans the period.
        if self.seen.len() > self.settings.resources.max_memory / BYTES_PER_FINGERPRINT {
            self.seen.clear();
        }
        let invariance = Invariance::with_wrapping(&self.settings.rule, self.settings.topology);
        let (cells, age) = (engine.snapshot(), self.age(engine)?);
        let before = self.seen.insert(invariance.fingerprint(&cells), age)?;
        Some(Trial::new(cells, engine.generation().clone(), age - before, invariance))
    }
}
