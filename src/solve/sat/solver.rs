//! One instance of the solver, which is the `batsat` crate: MiniSat 2.2 in Rust.

use std::ops::RangeInclusive;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::formula::{Formula, Literal, bytes_of_clause};
use crate::rule::State;
use crate::solve::method::{Monitor, Outcome};

/// A call that sets so many variables without a conflict counts as one.
const VARIABLES_PER_CONFLICT: u32 = 1000;

pub(super) enum Reply {
    Satisfied,
    /// Its effort is spent, or the monitor wants other populations now.
    Paused,
    Ended(Outcome),
}

pub(super) struct Solver<'a>(batsat::Solver<Watch<'a>>);

/// Stops the solver for the monitor, and keeps count of its memory.
struct Watch<'a> {
    monitor: &'a dyn Monitor<[State]>,
    population: RangeInclusive<usize>,
    free_bytes: i64,
    effort: i64,
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.free_bytes -= bytes_of_clause(clause.len()) as i64;
        self.effort -= 1;
        self.monitor.worked(1);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.free_bytes += bytes_of_clause(clause.len()) as i64;
    }

    fn stop(&self) -> bool {
        let Self { monitor, population, free_bytes, effort } = self;
        *free_bytes.min(effort) < 0 || monitor.is_stopped() || monitor.population() != *population
    }
}

impl<'a> Solver<'a> {
    /// It tries the `hints` first.
    pub(super) fn new(
        monitor: &'a dyn Monitor<[State]>,
        memory: usize,
        seed: u64,
        hints: &[Literal],
    ) -> Self {
        let options = SolverOpts {
            random_seed: (seed % 2_000_000_000 + 1) as f64,
            rnd_init_act: seed != 0,
            ..SolverOpts::default()
        };
        let free_bytes = memory.try_into().unwrap_or(i64::MAX);
        let watch = Watch { monitor, population: monitor.population(), free_bytes, effort: 0 };
        let mut solver = Self(batsat::Solver::new(options, watch));
        // It has no call that sets a phase, but saves those of a solution.
        solver.grow_to(hints.iter().map(|hint| hint.unsigned_abs()).max().unwrap_or(0) as usize);
        solver.0.solve_limited(&Vec::from_iter(hints.iter().map(lit)));
        solver
    }

    fn grow_to(&mut self, variables: usize) {
        while (self.0.num_vars() as usize) < variables {
            self.0.new_var_default();
        }
    }

    /// Adds nothing that would not fit, and will then reply that it is out of memory.
    pub(super) fn add(&mut self, formula: &Formula) {
        self.0.cb_mut().free_bytes -= formula.bytes() as i64;
        if self.0.cb().free_bytes < 0 {
            return;
        }
        self.grow_to(formula.variables());
        let mut buffer = Vec::new();
        for clause in formula.clauses() {
            buffer.clear();
            buffer.extend(clause.iter().map(lit));
            self.0.add_clause_reuse(&mut buffer);
        }
    }

    /// `population` is the range that it was last given. It takes its conflicts from `effort`.
    pub(super) fn solve(
        &mut self,
        assumed: &[Literal],
        population: RangeInclusive<usize>,
        effort: &mut i64,
    ) -> Reply {
        if self.0.cb().free_bytes < 0 {
            return Reply::Ended(Outcome::OutOfMemory);
        }
        (self.0.cb_mut().population, self.0.cb_mut().effort) = (population, *effort);
        let verdict = self.0.solve_limited(&Vec::from_iter(assumed.iter().map(lit)));
        *effort = self.0.cb().effort - i64::from(self.0.num_vars() / VARIABLES_PER_CONFLICT);
        match verdict {
            _ if verdict == lbool::TRUE => Reply::Satisfied,
            _ if verdict == lbool::FALSE => Reply::Ended(Outcome::Exhausted),
            _ if self.0.cb().monitor.is_stopped() => Reply::Ended(Outcome::Stopped),
            _ if self.0.cb().free_bytes < 0 => Reply::Ended(Outcome::OutOfMemory),
            _ => Reply::Paused,
        }
    }

    /// In the last solution.
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.0.value_lit(lit(&literal)) == lbool::TRUE
    }
}

fn lit(literal: &Literal) -> Lit {
    Lit::new(Var::unsafe_from_idx(literal.unsigned_abs() - 1), *literal > 0)
}
