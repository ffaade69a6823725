//! Runs a pattern, watches its population, and follows up each hint.

use std::cell::OnceCell;
use std::ops::ControlFlow::Break;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::answer::{Identity, Report};
use super::census::Classifier;
use super::curve::Curve;
use super::long_steps::{self, Lookahead};
use super::periodicity::{BYTES_PER_SAMPLE, Periodicity, Populations, STRIDE, Trend};
use super::recurrence::{CHECKPOINTS, Checkpoint, Recurrence};
use super::separate::LIKELY_PERIODS;
use super::settle::{self, MIN_MACHINE_PERIOD};
use super::subject::{Halt, Subject};
use super::{board, growth, periodic};
use crate::engine::{RunError, Simulation};

/// A pattern that passes this population and four times its first is given up on.
pub(super) const MAX_POPULATION: u32 = 2_000_000;

/// The cells that one checkpoint may compare in vain. This applies where objects can be told apart,
/// since a census is then the likelier answer.
const MAX_COMPARED: u64 = 20_000_000;
const MIN_COMPARISONS: u64 = 16;

/// The generation of the first checkpoint that is set without a hint, with a census and without.
const FIRST_BLIND_CHECKPOINT: (u64, u64) = (4096, 256);

/// What each of the checkpoints is for.
#[derive(Clone, Copy)]
enum Slot {
    Start,
    /// The latest generation at which the population was periodic.
    Hinted,
    /// Set again each time that the run has doubled, as in Brent's cycle detection. It finds a
    /// period that is too long to show in the population.
    Blind,
}

pub(super) fn run(subject: &mut Subject) -> Result<Report, RunError> {
    let population = subject.start().pattern().population();
    let mut search = Run {
        max_population: (&population * 4u8).max(MAX_POPULATION.into()),
        now: 0,
        population,
        curve: Curve::default(),
        checkpoints: Default::default(),
        next_blind_checkpoint: if subject.has_census() {
            FIRST_BLIND_CHECKPOINT.0
        } else {
            FIRST_BLIND_CHECKPOINT.1
        },
        last_tried: None,
        has_leapt: false,
        subject,
    };
    let outcome = match search.subject.question.period {
        Some(period) => search.jump(period),
        None => search.run(),
    };
    Ok(Halt::unless_stopped(outcome)?.flatten().unwrap_or_else(|| search.undetermined()))
}

/// Generations are counted from the document's own.
struct Run<'a, 'b> {
    subject: &'a mut Subject<'b>,
    max_population: BigUint,
    now: u64,
    population: BigUint,
    curve: Curve,
    checkpoints: [Option<Checkpoint>; CHECKPOINTS],
    next_blind_checkpoint: u64,
    /// The periodicity that was last followed up, and the longest period that was looked for beside its own.
    last_tried: Option<(Periodicity, u64)>,
    has_leapt: bool,
}

impl Run<'_, '_> {
    fn run(&mut self) -> Result<Option<Report>, Halt> {
        let last = self.subject.question.max_generations;
        let mut simulation = self.subject.watched_simulation();
        let mut populations = Populations::within(self.subject.room_for(BYTES_PER_SAMPLE));
        self.set_checkpoint(Slot::Start, STRIDE)?;
        let mut lookahead = Lookahead::new(self.subject)?;
        loop {
            if self.population == BigUint::ZERO {
                return self.death().map(Some);
            }
            if let Some(recurrence) = self.recurrence(&simulation)? {
                return self.explain(&recurrence).map(Some);
            }
            match lookahead.as_mut().map(|lookahead| lookahead.take_turn(self.subject)) {
                Some(Break(Some(recurrence))) => return self.explain(&recurrence).map(Some),
                Some(Break(None)) => lookahead = None,
                _ => {}
            }
            if self.population > self.max_population {
                return Ok(None);
            }
            if self.now == last {
                // With objects of many periods, that of the population is too long to be seen.
                self.subject.record(self.now, simulation.cells());
                let tries_long = self.subject.question.tries_long_periods;
                return self.prove_settled(1, if tries_long { last } else { LIKELY_PERIODS[1] });
            }
            if populations.push(&self.population) {
                self.subject.record(self.now, simulation.cells());
                self.curve.add(self.now, &self.population);
                if let Some(periodicity) = populations.periodicity()
                    && let Some(report) = self.follow_up(periodicity)?
                {
                    return Ok(Some(report));
                }
                if self.curve.is_running_away() && !self.has_leapt && self.leap()? {
                    return Ok(None);
                }
                if self.now >= self.next_blind_checkpoint {
                    self.next_blind_checkpoint = 2 * self.now;
                    self.set_checkpoint(Slot::Blind, STRIDE)?;
                }
            }
            let next = last.min(self.now + STRIDE);
            self.subject.advance(&mut simulation, next)?;
            (self.now, self.population) = (next, simulation.population());
        }
    }

    fn jump(&mut self, period: u64) -> Result<Option<Report>, Halt> {
        let mut simulation = self.subject.simulation_at(period)?;
        (self.now, self.population) = (period, simulation.population());
        if self.population == BigUint::ZERO {
            return self.death().map(Some);
        }
        let recurrence = long_steps::recurrence(self.subject, &mut simulation, period)?;
        drop(simulation);
        recurrence.map(|recurrence| self.explain(&recurrence)).transpose()
    }

    fn death(&mut self) -> Result<Report, Halt> {
        let is_dead =
            |subject: &mut Subject, generation| Ok(subject.pattern_at(generation)?.is_empty());
        let end = self.subject.first(0, self.now, is_dead)?;
        Ok(Identity::Dies { settles_at: self.subject.absolute(end) }.into())
    }

    fn undetermined(mut self) -> Report {
        self.curve.add(self.now, &self.population);
        let (observed_until, exponent) = (self.subject.absolute(self.now), self.curve.exponent());
        Identity::Undetermined { observed_until, population: self.population, exponent }.into()
    }

    fn set_checkpoint(&mut self, slot: Slot, stride: u64) -> Result<(), Halt> {
        let slot = &mut self.checkpoints[slot as usize];
        *slot = None;
        let checkpoint = slot.insert(Checkpoint::new(self.subject, self.now, stride)?);
        if self.subject.has_census() {
            let population = self.population.to_u64().unwrap_or(u64::MAX).max(1);
            checkpoint.comparisons_left = MIN_COMPARISONS.max(MAX_COMPARED / population);
        }
        Ok(())
    }

    fn recurrence(&mut self, simulation: &Simulation) -> Result<Option<Recurrence>, Halt> {
        let cells = OnceCell::new();
        let present =
            |subject: &Subject| cells.get_or_init(|| subject.compared(simulation.cells()));
        (self.checkpoints.iter_mut().flatten())
            .find_map(|checkpoint| {
                checkpoint.recurrence(self.subject, self.now, &self.population, present).transpose()
            })
            .transpose()
    }

    fn explain(&mut self, recurrence: &Recurrence) -> Result<Report, Halt> {
        let (subject, &Recurrence { period, shift, .. }) = (&mut *self.subject, recurrence);
        let start = recurrence.start(subject)?;
        if start == 0 {
            return periodic::report(subject, period, shift, None);
        }
        let population = subject.pattern_at(start)?.population();
        let mut objects = Vec::new();
        if !subject.has_census() {
            objects =
                Halt::unless_stopped(board::objects(subject, start, period))?.unwrap_or_default();
        } else if let Some(objects) = settle::objects_of_cycle(subject, start, period, shift)?
            && let Some(report) = settle::report(subject, &objects, start)?
        {
            return Ok(report);
        }
        let (settles_at, (dx, dy)) = (subject.absolute(start), shift);
        let mut classifier = Classifier::new(subject);
        let census = classifier.census(&objects);
        Ok(Report {
            identity: Identity::Cycles { settles_at, period, population, dx, dy, census },
            objects: classifier.list(&objects, start),
        })
    }

    fn prove_settled(&mut self, likely: u64, possible: u64) -> Result<Option<Report>, Halt> {
        match settle::objects_at(self.subject, self.now, likely, possible)? {
            Some(objects) => settle::report(self.subject, &objects, self.now),
            None => Ok(None),
        }
    }

    /// Acts on a periodicity when it is new, and again each time that it has lasted twice as long.
    fn follow_up(&mut self, periodicity: Periodicity) -> Result<Option<Report>, Halt> {
        // Most are passing lulls, so longer periods are looked for only in one that lasts.
        let possible_period =
            match self.last_tried.filter(|(last, _)| last.since == periodicity.since) {
                Some((last, _)) if periodicity.length < 2 * last.length => return Ok(None),
                Some((_, tried)) => (4 * tried).min(periodicity.length / 2),
                None => LIKELY_PERIODS[0],
            };
        self.last_tried = Some((periodicity, possible_period));
        match periodicity.trend {
            Trend::Level => {
                let report = self.prove_settled(periodicity.period, possible_period)?;
                if report.is_none()
                    && (!self.subject.has_census() || periodicity.period >= MIN_MACHINE_PERIOD)
                {
                    self.set_checkpoint(Slot::Hinted, periodicity.period)?;
                }
                Ok(report)
            }
            Trend::Rising if periodicity.since <= self.subject.question.max_generations / 2 => {
                Ok(growth::observe(self.subject, periodicity)?.map(Report::from))
            }
            Trend::Rising | Trend::Other => Ok(None),
        }
    }

    /// Runs ahead in long steps, which suit HashLife. If the growth is still speeding up at the
    /// end, watching each generation would find nothing, and the run ends there.
    fn leap(&mut self) -> Result<bool, Halt> {
        self.has_leapt = true;
        let watched = (self.now, self.population.clone(), self.curve.clone());
        let last = self.subject.question.max_generations;
        let mut simulation = self.subject.simulation_at(self.now)?;
        while self.now < last && self.population <= self.max_population {
            let next = last.min(long_steps::after(self.now));
            self.subject.advance(&mut simulation, next)?;
            (self.now, self.population) = (next, simulation.population());
            self.curve.add(self.now, &self.population);
        }
        let is_over = self.population > self.max_population || self.curve.is_speeding_up();
        if !is_over {
            (self.now, self.population, self.curve) = watched;
        }
        Ok(is_over)
    }
}
