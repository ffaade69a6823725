//! Finds the solutions of one formula, by cube and conquer: the ways to set a few cells are shared
//! out among shards and threads, and each thread keeps its solver from one cube to the next.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::encoding::Encoding;
use super::formula::{Formula, Literal, TRUE};
use super::population::Population;
use super::solver::{Reply, Solver};
use crate::engine::cores;
use crate::rule::State;
use crate::solve::grid::{Cell, Transition};
use crate::solve::method::{Monitor, Outcome, Resources};

/// Cubes are of uneven cost, so each shard or thread gets two to the power of this, or more.
const SPARE_SPLITS: u32 = 2;

/// The conflicts of a first turn at a cube, before the parts of the population have theirs.
const FIRST_TURN: i64 = 2000;

/// A whole grid, or a window on one.
pub(super) struct Instance<'a> {
    pub encoding: &'a Encoding,
    /// For each variable, the state to try first.
    pub hints: &'a [State],
    pub transitions: &'a [Transition],
    pub differences: &'a [Vec<[Cell; 2]>],
    /// The cells that make the population, and tell solutions apart.
    pub first: &'a [Cell],
    /// How many of those make a row.
    pub width: usize,
}

impl Instance<'_> {
    pub(super) fn formula(&self, memory: usize, is_stopped: impl Fn() -> bool) -> Option<Formula> {
        self.encoding.formula(
            self.hints.len(),
            self.transitions,
            self.differences,
            memory,
            is_stopped,
        )
    }

    pub(super) fn population(&self) -> Population {
        let is_live = self.first.iter().map(|&cell| -self.encoding.cells.is(cell, 0));
        Population::of(&Vec::from_iter(is_live), self.width)
    }

    pub(super) fn search(&self, resources: &Resources, monitor: &dyn Monitor<[State]>) -> Outcome {
        let Some(formula) = self.formula(resources.memory, || monitor.is_stopped()) else {
            return if monitor.is_stopped() { Outcome::Stopped } else { Outcome::OutOfMemory };
        };
        // Learnt clauses need several times the room of the formula.
        let threads = (resources.memory / (4 * formula.bytes() + 1)).clamp(1, resources.threads);
        let cubes = Cubes::new(self, &Resources { threads, ..*resources });
        let share = Resources { memory: resources.memory / threads, ..*resources };
        if threads == 1 {
            return self.conquer(&formula, &cubes, &share, monitor);
        }
        let worst = Mutex::new(Outcome::Exhausted);
        let work = || match self.conquer(&formula, &cubes, &share, monitor) {
            Outcome::Exhausted => {}
            outcome => *worst.lock().unwrap() = outcome,
        };
        thread::scope(|scope| cores::spawn_all(scope, vec![&work; threads]));
        worst.into_inner().unwrap()
    }

    fn conquer(
        &self,
        formula: &Formula,
        cubes: &Cubes,
        resources: &Resources,
        monitor: &dyn Monitor<[State]>,
    ) -> Outcome {
        let hint = |(cell, &state)| self.encoding.cells.is(cell, state);
        let hints = Vec::from_iter(self.variables().zip(self.hints).map(hint));
        let mut solver = Solver::new(monitor, resources.memory, resources.seed, &hints);
        solver.add(formula);
        let (population, news) = (self.population(), formula.sequel());
        let mut worker = Worker { instance: self, monitor, solver, population, news };
        let mut turn = FIRST_TURN;
        let conquered = std::iter::from_fn(|| cubes.next()).try_for_each(|cube| {
            while !worker.exhausts(&cube, turn)? {
                worker.bound_parts(turn.saturating_mul(4))?;
                turn = turn.saturating_mul(2);
            }
            ControlFlow::Continue(())
        });
        conquered.break_value().unwrap_or(Outcome::Exhausted)
    }

    fn variables(&self) -> impl Iterator<Item = Cell> {
        (0..self.hints.len() as u32).map(Cell::Variable)
    }
}

struct Worker<'a> {
    instance: &'a Instance<'a>,
    monitor: &'a dyn Monitor<[State]>,
    solver: Solver<'a>,
    population: Population,
    /// The clauses that the solver has yet to get.
    news: Formula,
}

impl Worker<'_> {
    /// Reports the solutions of a cube, and says whether `effort` was enough for all.
    fn exhausts(&mut self, cube: &[Literal], mut effort: i64) -> ControlFlow<Outcome, bool> {
        while effort > 0 {
            let wanted = self.monitor.population();
            let assumed = [cube, &self.population.narrow(&wanted, &mut self.news)].concat();
            if self.population.parts.claim().is_none() {
                effort = i64::MAX;
            }
            if self.solve(&assumed, wanted, &mut effort)? == Some(false) {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Proves how many cells each part needs.
    fn bound_parts(&mut self, mut effort: i64) -> ControlFlow<Outcome> {
        while let Some(claim) = self.population.parts.claim().filter(|_| effort > 0) {
            if let Some(is_refuted) =
                self.solve(&[-claim], self.monitor.population(), &mut effort)?
            {
                self.population.parts.settle_claim(!is_refuted);
                self.news.clause([if is_refuted { TRUE } else { claim }]);
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether there is a solution, unless the solver pauses. A wanted one is reported and ruled out.
    fn solve(
        &mut self,
        assumed: &[Literal],
        wanted: RangeInclusive<usize>,
        effort: &mut i64,
    ) -> ControlFlow<Outcome, Option<bool>> {
        self.solver.add(&self.news);
        self.news = self.news.sequel();
        match self.solver.solve(assumed, wanted.clone(), effort) {
            Reply::Satisfied => {}
            Reply::Paused => return ControlFlow::Continue(None),
            Reply::Ended(Outcome::Exhausted) => return ControlFlow::Continue(Some(false)),
            Reply::Ended(outcome) => return ControlFlow::Break(outcome),
        }
        let (cells, first) = (self.instance.encoding.cells, self.instance.first);
        let state = |cell| cells.states().find(|&state| self.solver.is_true(cells.is(cell, state)));
        let values = Vec::from_iter(self.instance.variables().filter_map(state));
        if wanted.contains(&first.iter().filter(|cell| cell.state(&values) != 0).count()) {
            self.monitor.found(&values).map_break(|()| Outcome::Stopped)?;
            self.news.clause(first.iter().map(|&cell| -cells.is(cell, cell.state(&values))));
        }
        ControlFlow::Continue(Some(true))
    }
}

/// The cubes of a shard. A cube's number has a bit for each split, and the low ones choose its shard.
struct Cubes {
    splits: Vec<Literal>,
    /// The settings of the low bits that belong to the shard.
    own: Vec<u64>,
    shard_bits: usize,
    taken: AtomicU64,
}

impl Cubes {
    fn new(instance: &Instance, &Resources { threads, shard, .. }: &Resources) -> Self {
        let bits = |ways: u64| match ways {
            1 => 0,
            _ => (ways.next_power_of_two().ilog2() + SPARE_SPLITS) as usize,
        };
        // Cells at the edge are nearly always dead, so the splits start from the middle.
        let (before, after) = instance.first.split_at(instance.first.len() / 2);
        let mut splits = Vec::new();
        for variable in after.iter().chain(before).filter_map(|cell| cell.variable()) {
            let is_dead = instance.encoding.cells.is(Cell::Variable(variable as u32), 0);
            if splits.len() < bits(shard.count) + bits(threads as u64) && !splits.contains(&is_dead)
            {
                splits.push(is_dead);
            }
        }
        let shard_bits = bits(shard.count).min(splits.len());
        let own = (shard.index..1 << shard_bits).step_by(shard.count as usize).collect();
        Self { splits, own, shard_bits, taken: AtomicU64::new(0) }
    }

    fn next(&self) -> Option<Vec<Literal>> {
        let (turn, own) = (self.taken.fetch_add(1, Relaxed), self.own.len() as u64);
        let number = turn.checked_div(own)? << self.shard_bits | self.own[(turn % own) as usize];
        let literal = |(bit, &split): (usize, &Literal)| match number >> bit & 1 {
            0 => split,
            _ => -split,
        };
        (number >> self.splits.len() == 0)
            .then(|| self.splits.iter().enumerate().map(literal).collect())
    }
}
