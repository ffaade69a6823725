//! Gives each case of a problem to the method that suits it.

use std::sync::mpsc::SyncSender;

use super::answer::{Solution, Unfinished};
use super::collector::{Collector, Halt, Reports};
use super::error::SolveError;
use super::grid::Grid;
use super::kind::{Case, InBox, InStrip, Plan};
use super::method::{Outcome, Resources};
use super::problem::{Listing, Method, Problem};
use super::{backtrack, rows, sat};

/// What a grid takes for each cell while it is built, and what windows add.
pub(super) const BYTES_PER_CELL: usize = 400;

/// Backtracking lists the parents of a region of up to so many cells faster than clause learning.
const MAX_LISTED_VARIABLES: usize = 100;

/// The steps that small boxes get together, for each cell of the problem.
const TRIAL_STEPS_PER_CELL: u64 = 50;

pub(super) fn check(problem: &Problem, plan: &Plan) -> Result<(), SolveError> {
    let check = |case: &Case| match (case, problem.method) {
        (Case::Box(_), Method::Rows) => Err("the search by rows needs a ship and a breadth"),
        (Case::Strip(_), Method::Sat | Method::Backtrack) => {
            Err("this method needs a box; a breadth is searched by rows")
        }
        (Case::Strip(case), _) if case.strip().period > rows::MAX_PERIOD => {
            Err("a ship with a period over 100 needs a box")
        }
        _ => Ok(()),
    };
    plan.cases.iter().try_for_each(check).map_err(SolveError::Contradiction)
}

/// Ends with the collector halted.
pub(super) fn search(
    problem: &Problem,
    plan: &Plan,
    resources: Resources,
    collector: &Collector,
    out: &SyncSender<Solution>,
) {
    let search = Search { problem, size: plan.size, resources, collector, out };
    let mut outcomes = plan.cases.iter().map(|case| match case {
        Case::Box(case) => {
            search.in_small_boxes(&**case);
            search.in_box(&**case, u64::MAX)
        }
        Case::Strip(case) => search.in_strip(&**case),
    });
    let has_strips = matches!(plan.cases[0], Case::Strip(_));
    collector.halt(match outcomes.find(|&outcome| outcome != Outcome::Exhausted) {
        None if has_strips && collector.findings().has_reports => {
            Halt::Unfinished(Unfinished::Endless)
        }
        None => Halt::Satisfied,
        Some(Outcome::OutOfMemory) => Halt::Unfinished(Unfinished::OutOfMemory),
        Some(Outcome::TooBroad) => Halt::Unfinished(Unfinished::TooBroad),
        Some(_) => Halt::Unfinished(Unfinished::Cancelled),
    });
}

struct Search<'a> {
    problem: &'a Problem,
    size: usize,
    resources: Resources,
    collector: &'a Collector<'a>,
    out: &'a SyncSender<Solution>,
}

impl Search<'_> {
    /// A large box can hide a small ship for ever, so it gets a short look first.
    fn in_small_boxes(&self, case: &dyn InBox) {
        if self.problem.listing == Listing::One && self.problem.method == Method::Auto {
            let max_steps = self.collector.status().steps + TRIAL_STEPS_PER_CELL * self.size as u64;
            let mut boxes = (4..=24).step_by(2).map_while(|side| case.shrunk_to(side));
            boxes.all(|small| self.in_box(&*small, max_steps) == Outcome::Exhausted);
        }
    }

    fn in_box(&self, case: &dyn InBox, max_steps: u64) -> Outcome {
        let is_stopped = || self.collector.halted().is_some();
        if is_stopped() {
            return Outcome::Stopped;
        }
        let Some(memory) = self.resources.memory.checked_sub(self.size * BYTES_PER_CELL) else {
            return Outcome::OutOfMemory;
        };
        let resources = Resources { memory, ..self.resources };
        let Some(grid) = case.grid(&is_stopped) else {
            return if is_stopped() { Outcome::Stopped } else { Outcome::Exhausted };
        };
        let Self { collector, out, .. } = *self;
        let monitor = Reports { collector, case: (case, &grid), out, max_steps };
        if self.backtracks(&grid) {
            backtrack::search(&grid, &resources, &monitor)
        } else {
            sat::search(&grid, &resources, &monitor)
        }
    }

    fn backtracks(&self, grid: &Grid) -> bool {
        let Problem { method, listing, population, .. } = self.problem;
        let is_plain_list = *listing != Listing::One && *population.start() == 0;
        match method {
            Method::Auto if grid.shift.is_some() => {
                is_plain_list || grid.generations.len() > 1 || grid.is_moving()
            }
            Method::Auto => is_plain_list && grid.variables <= MAX_LISTED_VARIABLES,
            _ => *method == Method::Backtrack,
        }
    }

    fn in_strip(&self, case: &dyn InStrip) -> Outcome {
        let monitor =
            Reports { collector: self.collector, case, out: self.out, max_steps: u64::MAX };
        rows::search(case.strip(), &self.resources, &monitor)
    }
}
