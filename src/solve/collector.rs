//! Takes what the methods find: checks it, drops repeats, and keeps the best.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, MutexGuard, OnceLock};

use rustc_hash::FxHashSet;

use super::answer::{Solution, Unfinished};
use super::grid::Grid;
use super::kind::{Candidate, Flaw, InBox, InStrip, Plan};
use super::method::Monitor;
use super::object::{self, Fingerprint, Sameness};
use super::problem::{Best, Listing, Problem};
use super::strip::Ship;
use crate::engine::plain::States;
use crate::rule::State;

/// What a fingerprint takes in a table that is about to double.
const BYTES_PER_SOLUTION: usize = 64;

/// Why the methods are told to stop. The first reason counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    Satisfied,
    Unfinished(Unfinished),
    FailedCheck,
}

/// How far a search has come.
#[derive(Clone, Copy)]
pub(crate) struct Status {
    pub steps: u64,
    pub count: u64,
    pub best_population: Option<usize>,
    /// The rows of the longest front of a ship.
    pub longest: usize,
}

#[derive(Default)]
pub(super) struct Findings {
    pub count: u64,
    /// The solution to give at the end, where they are not all given as they come.
    pub best: Option<Candidate>,
    pub partial: Option<States>,
    /// Whether a method has reported anything, wanted or not.
    pub has_reports: bool,
    longest: usize,
    seen: FxHashSet<Fingerprint>,
}

pub(super) struct Collector<'a> {
    problem: &'a Problem,
    plan: &'a Plan<'a>,
    sameness: Sameness,
    memory: usize,
    least: AtomicUsize,
    most: AtomicUsize,
    steps: AtomicU64,
    halt: OnceLock<Halt>,
    findings: Mutex<Findings>,
}

impl<'a> Collector<'a> {
    /// `memory` is for telling solutions apart.
    pub(super) fn new(problem: &'a Problem, plan: &'a Plan, memory: usize) -> Self {
        let (least, most) = problem.population.clone().into_inner();
        let (steps, halt, findings) = Default::default();
        let sameness = Sameness::in_rule(problem.rule);
        Self {
            problem,
            plan,
            sameness,
            memory,
            least: least.into(),
            most: most.into(),
            steps,
            halt,
            findings,
        }
    }

    pub(super) fn halt(&self, reason: Halt) {
        self.halt.get_or_init(|| reason);
    }

    pub(super) fn halted(&self) -> Option<Halt> {
        self.halt.get().copied()
    }

    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().expect("no thread panics with the findings")
    }

    pub(super) fn status(&self) -> Status {
        let Findings { count, ref best, longest, .. } = *self.findings();
        let best_population = best.as_ref().map(|best| best.phases[0].len());
        Status { steps: self.steps.load(Relaxed), count, best_population, longest }
    }

    pub(super) fn solution(&self, candidate: &Candidate) -> Solution {
        let document = self.plan.document(&candidate.phases[0]);
        let apgcode = object::identified(candidate, &document).and_then(|it| it.apgcode);
        Solution { document, apgcode }
    }

    fn population(&self) -> RangeInclusive<usize> {
        self.least.load(Relaxed)..=self.most.load(Relaxed)
    }

    fn take(&self, checked: Result<Candidate, Flaw>, out: &SyncSender<Solution>) {
        self.findings().has_reports = true;
        match checked {
            Ok(candidate) if !self.population().contains(&candidate.phases[0].len()) => {}
            Ok(candidate) if self.problem.listing == Listing::One => self.keep(candidate),
            Ok(candidate) => self.list(&candidate, out),
            Err(Flaw::RepeatsSooner) => {}
            Err(Flaw::Wrong) => self.halt(Halt::FailedCheck),
        }
    }

    fn is_wanted(&self, candidate: &Candidate) -> bool {
        !self.problem.is_single
            || object::is_single(candidate, &self.plan.document(&candidate.phases[0]))
    }

    fn keep(&self, candidate: Candidate) {
        if !self.is_wanted(&candidate) {
            return;
        }
        let (population, mut findings) = (candidate.phases[0].len(), self.findings());
        let (least, most) = self.population().into_inner();
        // Another thread may have done better meanwhile.
        if !(least..=most).contains(&population) || self.halted() == Some(Halt::Satisfied) {
            return;
        }
        (findings.count, findings.best) = (1, Some(candidate));
        match self.problem.best {
            Some(Best::Fewest) if population > least => self.most.store(population - 1, Relaxed),
            Some(Best::Most) if population < most => self.least.store(population + 1, Relaxed),
            _ => self.halt(Halt::Satisfied),
        }
    }

    fn list(&self, candidate: &Candidate, out: &SyncSender<Solution>) {
        let fingerprint = self.sameness.fingerprint(candidate);
        let mut findings = self.findings();
        if findings.seen.len() >= self.memory / BYTES_PER_SOLUTION {
            return self.halt(Halt::Unfinished(Unfinished::OutOfMemory));
        }
        let is_new = findings.seen.insert(fingerprint);
        drop(findings);
        if is_new && self.is_wanted(candidate) {
            self.findings().count += 1;
            if self.problem.listing == Listing::All {
                let _only_fails_in_a_panic = out.send(self.solution(candidate));
            }
        }
    }
}

/// The collector as the monitor of one case.
pub(super) struct Reports<'a, Case> {
    pub collector: &'a Collector<'a>,
    pub case: Case,
    pub out: &'a SyncSender<Solution>,
    /// The method stops once the whole search has taken so many steps.
    pub max_steps: u64,
}

/// Reads a method's solutions.
pub(super) trait Reader: Sync {
    type Solution: ?Sized;

    fn check(&self, solution: &Self::Solution) -> Result<Candidate, Flaw>;

    fn front(&self, solution: &Self::Solution) -> Option<States>;
}

impl Reader for (&dyn InBox, &Grid) {
    type Solution = [State];

    fn check(&self, values: &[State]) -> Result<Candidate, Flaw> {
        self.0.check(self.1, values)
    }

    fn front(&self, _: &[State]) -> Option<States> {
        None
    }
}

impl Reader for &dyn InStrip {
    type Solution = Ship;

    fn check(&self, ship: &Ship) -> Result<Candidate, Flaw> {
        InStrip::check(*self, ship)
    }

    fn front(&self, ship: &Ship) -> Option<States> {
        Some(self.cells(ship))
    }
}

impl<Case: Reader> Monitor<Case::Solution> for Reports<'_, Case> {
    fn found(&self, solution: &Case::Solution) -> ControlFlow<()> {
        self.collector.take(self.case.check(solution), self.out);
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn population(&self) -> RangeInclusive<usize> {
        self.collector.population()
    }

    fn is_stopped(&self) -> bool {
        self.collector.halted().is_some() || self.collector.steps.load(Relaxed) > self.max_steps
    }

    fn worked(&self, steps: u64) {
        self.collector.steps.fetch_add(steps, Relaxed);
    }

    fn partial(&self, length: usize, front: &Case::Solution) {
        let mut findings = self.collector.findings();
        if length > findings.longest {
            (findings.longest, findings.partial) = (length, self.case.front(front));
        }
    }
}
