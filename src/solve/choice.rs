//! Gives each case of a problem to the method that suits it.

use std::sync::mpsc::SyncSender;

use super::answer::{Solution, Unfinished};
use super::collector::{Collector, Halt, Reports};
use super::error::SolveError;
use super::kind::{Case, InBox, InStrip, Plan};
use super::method::{Outcome, Resources};
use super::problem::{Listing, Method, Problem};
use super::{backtrack, rows, sat};

/// What a grid takes for each cell while it is built, and what windows add.
pub(super) const BYTES_PER_CELL: usize = 400;

pub(super) fn check(problem: &Problem, plan: &Plan) -> Result<(), SolveError> {
    let check = |case: &Case| match (case, problem.method) {
        (Case::Box(_), Method::Rows) => Err("the search by rows needs a ship and a breadth"),
        (Case::Strip(_), Method::Sat | Method::Backtrack) => Err("this method needs a box"),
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
    let search = Search { problem, resources, collector, out };
    let outcomes = plan.cases.iter().map(|case| match case {
        Case::Box(case) => search.in_box(&**case, plan.size),
        Case::Strip(case) => search.in_strip(&**case),
    });
    let has_strips = matches!(plan.cases[0], Case::Strip(_));
    collector.halt(match { outcomes }.find(|&outcome| outcome != Outcome::Exhausted) {
        None if has_strips && collector.findings().has_reports => {
            Halt::Unfinished(Unfinished::Endless)
        }
        None => Halt::Satisfied,
        Some(Outcome::OutOfMemory) => Halt::Unfinished(Unfinished::OutOfMemory),
        Some(_) => Halt::Unfinished(Unfinished::Cancelled),
    });
}

struct Search<'a> {
    problem: &'a Problem,
    resources: Resources,
    collector: &'a Collector<'a>,
    out: &'a SyncSender<Solution>,
}

impl Search<'_> {
    fn in_box(&self, case: &dyn InBox, size: usize) -> Outcome {
        let Some(memory) = self.resources.memory.checked_sub(size * BYTES_PER_CELL) else {
            return Outcome::OutOfMemory;
        };
        let resources = Resources { memory, ..self.resources };
        let Some(grid) = case.grid() else { return Outcome::Exhausted };
        let monitor = Reports { collector: self.collector, case: (case, &grid), out: self.out };
        let suits_backtracking = grid.shift.is_some()
            && (grid.generations.len() > 1 || self.problem.listing != Listing::One);
        match self.problem.method {
            Method::Backtrack => backtrack::search(&grid, &resources, &monitor),
            Method::Auto if suits_backtracking => backtrack::search(&grid, &resources, &monitor),
            _ => sat::search(&grid, &resources, &monitor),
        }
    }

    fn in_strip(&self, case: &dyn InStrip) -> Outcome {
        let monitor = Reports { collector: self.collector, case, out: self.out };
        rows::search(case.strip(), &self.resources, &monitor)
    }
}
