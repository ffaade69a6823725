//! Chooses between tiles and HashLife by measuring, and can change its mind.
//!
//! One engine leads. Now and then the other gets a copy of the pattern and an allowance of time,
//! and takes over if it gets through generations faster. Allowances grow, because HashLife starts
//! slowly, but all lost trials together stay a small share of the time that the run looks set to take.
//! HashLife's next trial goes on from its last, with all that it has learnt, unless it is far behind.

mod runner;
mod stuck;

use num_bigint::BigUint;

use super::lookup::fits_kernel;
use super::tile::bytes_per_square;
use super::{Engine, EngineError, EngineKind, Settings, Stop};
use crate::pattern::Layers;
use runner::{MIN_WINDOW, Runner};
use stuck::Stuck;

/// The share of a run that lost trials may take, when tiles lead and when HashLife does.
const HASH_TRIAL_SHARE: f64 = 0.15;
const TILE_TRIAL_SHARE: f64 = 0.03;

/// In seconds: a run this short is over before a trial could pay.
const SHORT_RUN: f64 = 0.03;

/// In generations: a stage that HashLife could take in a few steps.
const LONG_STAGE: u32 = 64;

/// However long the run looks, trials of HashLife take at most this many times the tiles' time.
const MAX_TRIAL_RATIO: f64 = 6.0;

/// About the seconds that it takes to move 64x64 cells to an engine and step them a few times.
const SECONDS_PER_SQUARE: f64 = 6e-6;

pub(super) struct Auto {
    leader: Runner,
    trial: Option<Trial>,
    /// HashLife, where its last trial left it.
    parked: Option<Runner>,
    settings: Settings,
    /// Since the leader took over: its own seconds, those lost in trials, and its own when the next may start.
    led: f64,
    lost: f64,
    next_trial: f64,
    /// The other engine cannot run this pattern.
    is_final: bool,
    /// The first target. A caller that goes past it runs in stages, and its end is not in sight.
    first_target: Option<BigUint>,
}

struct Trial {
    runner: Runner,
    allowance: f64,
    used: f64,
}

impl Auto {
    pub(super) fn new(
        cells: &Layers,
        generation: BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let start = |kind| Runner::new(kind, cells, &generation, settings);
        let has_choice = EngineKind::Hash.check(&settings.rule, settings.topology).is_ok();
        // Tiles start at once, unless they would have to spell out a highly repetitive tree. A rule
        // that does not fit the kernel is so dear for each cell that remembering pays from the start.
        let is_repetitive = || {
            cells.occupied().occupied_squares() as f64 * bytes_per_square(&settings.rule) as f64
                > 4e6 + 50.0 * cells.bytes() as f64
        };
        let leader = match has_choice {
            false => start(EngineKind::Tile),
            true if !fits_kernel(&settings.rule) || is_repetitive() => {
                start(EngineKind::Hash).or_else(|_| start(EngineKind::Tile))
            }
            true => start(EngineKind::Tile).or_else(|_| start(EngineKind::Hash)),
        }?;
        Ok(Self {
            leader,
            trial: None,
            parked: None,
            settings,
            led: 0.0,
            lost: 0.0,
            next_trial: 0.0,
            is_final: !has_choice,
            first_target: None,
        })
    }

    fn hand_over(&mut self, runner: Runner) {
        (self.leader, self.led, self.lost, self.next_trial) = (runner, 0.0, 0.0, 0.0);
        self.parked = None;
    }

    fn lead(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let seconds = if self.is_final { 1.0 } else { (self.led / 4.0).max(MIN_WINDOW) };
        match self.leader.run(target, seconds, &self.settings, stop) {
            Ok(taken) => self.led += taken,
            Err(error) if self.is_final => return Err(error),
            Err(error) => self.fall_back(error)?,
        }
        if self.parked.is_some() && !self.has_room_for_both(self.leader.engine.squares()) {
            self.parked = None;
        }
        Ok(())
    }

    /// The leader has failed, and makes room for the other engine.
    fn fall_back(&mut self, error: EngineError) -> Result<(), EngineError> {
        (self.is_final, self.parked) = (true, None);
        let (cells, generation) = (self.snapshot(), self.generation().clone());
        self.leader.engine = Box::new(Stuck {
            cells: cells.clone(),
            rule: self.settings.rule,
            generation: generation.clone(),
            error: error.clone(),
        });
        let rival = Runner::new(self.leader.rival(), &cells, &generation, self.settings);
        self.hand_over(rival.map_err(|_| error)?);
        Ok(())
    }

    /// HashLife may take all the memory, so beside it the tiles must be few.
    fn has_room_for_both(&self, squares: f64) -> bool {
        let Settings { rule, resources, .. } = &self.settings;
        squares * (bytes_per_square(rule) as f64) < resources.max_memory as f64 / 4.0
    }

    /// The seconds that a trial may take now, if one is due.
    fn allowance(&mut self, target: &BigUint) -> Option<f64> {
        let is_due = self.led >= self.next_trial && !self.is_final;
        let is_staged = target > self.first_target.get_or_insert_with(|| target.clone());
        let to_go = self.leader.seconds_to(target).filter(|&to_go| is_due && to_go > MIN_WINDOW)?;
        let to_go = to_go * self.leader.slowdown_to(target);
        // A run in long stages is taken to go on for as long again.
        let is_long = is_staged && *target >= self.generation() + LONG_STAGE;
        let to_go = if is_long { to_go.max(self.led) } else { to_go };
        let allowance = if self.leader.kind == EngineKind::Tile {
            // Half of the share is always saved, as a pattern may calm down later.
            let planned = (HASH_TRIAL_SHARE * (self.led + to_go - SHORT_RUN) - self.lost) / 2.0;
            // One that calms down makes the run shorter than it looked, and the share is then overspent.
            let least = HASH_TRIAL_SHARE * self.led.min(to_go / 3.0);
            planned.min(MAX_TRIAL_RATIO * self.led - self.lost).max(least)
        } else {
            // HashLife speeds up, so its pace says little about how long the run will be.
            TILE_TRIAL_SHARE * self.led - self.lost
        };
        Some(allowance.min(to_go / 2.0)).filter(|&allowance| allowance >= 3.0 * MIN_WINDOW)
    }

    fn start_trial(&mut self, allowance: f64) {
        let clock = self.settings.resources.clock;
        let start = clock();
        self.next_trial = 2.5 * self.led;
        let is_close = |runner: &Runner| {
            runner
                .seconds_to(self.leader.engine.generation())
                .is_some_and(|lag| lag < 2.0 * allowance)
        };
        if let Some(runner) = self.parked.take().filter(is_close) {
            self.trial = Some(Trial { runner, allowance, used: 0.0 });
            return;
        }
        let squares = self.leader.engine.squares();
        let is_affordable =
            squares * SECONDS_PER_SQUARE < allowance && self.has_room_for_both(squares);
        let rival = is_affordable.then(|| {
            Runner::new(self.leader.rival(), &self.snapshot(), self.generation(), self.settings)
        });
        let used = (clock() - start).as_secs_f64();
        match rival {
            Some(Ok(runner)) => self.trial = Some(Trial { runner, allowance, used }),
            _ => self.lost += used,
        }
    }

    fn continue_trial(&mut self, mut trial: Trial, target: &BigUint, stop: Stop) {
        let is_tile = trial.runner.kind == EngineKind::Tile;
        let seconds = if is_tile {
            MIN_WINDOW.max(trial.used)
        } else {
            (trial.allowance - trial.used).max(MIN_WINDOW)
        };
        let Ok(taken) = trial.runner.run(target, seconds, &self.settings, stop) else {
            self.lost += trial.allowance;
            return;
        };
        trial.used += taken;
        // Leaving HashLife throws away all that it has learnt, so tiles must win clearly.
        let pace_to_beat = self.leader.pace.map(|pace| if is_tile { 1.3 * pace } else { pace });
        let (is_faster, reached) =
            (trial.runner.pace > pace_to_beat, trial.runner.engine.generation());
        if reached == target || (is_faster && reached >= self.generation()) {
            self.hand_over(trial.runner);
        } else if trial.used >= trial.allowance * if is_faster { 2.0 } else { 1.0 }
            || is_tile && !self.has_room_for_both(trial.runner.engine.squares())
        {
            self.lost += trial.used;
            self.parked = (!is_tile).then_some(trial.runner);
        } else {
            self.trial = Some(trial);
        }
    }

    #[cfg(test)]
    pub(super) fn leader(&self) -> EngineKind {
        self.leader.kind
    }
}

impl Engine for Auto {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        match self.trial.take().filter(|trial| trial.runner.engine.generation() < target) {
            Some(trial) => self.continue_trial(trial, target, stop),
            None => match self.allowance(target) {
                Some(allowance) => self.start_trial(allowance),
                None => self.lead(target, stop)?,
            },
        }
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        self.leader.engine.generation()
    }

    fn generation_estimate(&self) -> BigUint {
        self.leader.engine.generation_estimate()
    }

    fn snapshot(&self) -> Layers {
        self.leader.engine.snapshot()
    }

    fn population(&mut self) -> BigUint {
        self.leader.engine.population()
    }
}
