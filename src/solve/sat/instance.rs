//! Finds the solutions of one formula, by cube and conquer: the ways to set a few cells are shared
//! out among shards and threads, and each thread keeps its solver from one cube to the next.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::encoding::Encoding;
use super::formula::{Formula, Literal};
use super::population::Population;
use super::solver::{Reply, Solver};
use crate::engine::cores;
use crate::solve::grid::{Cell, Transition};
use crate::solve::method::{Monitor, Outcome, Resources};
use crate::solve::table::State;

/// Cubes are of uneven cost, so each shard or thread gets two to the power of this, or more.
const SPARE_SPLITS: u32 = 2;

/// A whole grid, or a window on one.
pub(super) struct Instance<'a> {
    pub encoding: &'a Encoding,
    /// For each variable, the state to try first.
    pub hints: &'a [State],
    pub transitions: &'a [Transition],
    pub differences: &'a [Vec<[Cell; 2]>],
    /// The cells that make the population, and tell solutions apart.
    pub first: &'a [Cell],
}

impl Instance<'_> {
    pub(super) fn formula(&self, goes_on: impl Fn(&Formula) -> bool) -> Option<Formula> {
        self.encoding.formula(self.hints.len(), self.transitions, self.differences, goes_on)
    }

    pub(super) fn population(&self) -> Population {
        Population::of(self.first.iter().map(|&cell| -self.encoding.cells.is(cell, 0)).collect())
    }

    pub(super) fn search(&self, resources: &Resources, monitor: &dyn Monitor<[State]>) -> Outcome {
        let goes_on =
            |formula: &Formula| formula.bytes() <= resources.memory && !monitor.is_stopped();
        let Some(formula) = self.formula(goes_on) else {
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
        let cells = self.encoding.cells;
        let variables = || (0..self.hints.len() as u32).map(Cell::Variable);
        let hints = Vec::from_iter(variables().zip(self.hints).map(|(cell, &s)| cells.is(cell, s)));
        let mut solver = Solver::new(monitor, resources.memory, resources.seed, &hints);
        solver.add(formula);
        let (mut population, mut news) = (self.population(), formula.sequel());
        while let Some(cube) = cubes.next() {
            loop {
                let wanted = monitor.population();
                population.narrow(&wanted, &mut news);
                solver.add(&news);
                news = news.sequel();
                match solver.solve(&cube, wanted) {
                    Reply::Satisfied => {}
                    Reply::Narrowed => continue,
                    Reply::Ended(Outcome::Exhausted) => break,
                    Reply::Ended(outcome) => return outcome,
                }
                let state = |cell| cells.states().find(|&s| solver.is_true(cells.is(cell, s)));
                let values = Vec::from_iter(variables().filter_map(state));
                if monitor.found(&values).is_break() {
                    return Outcome::Stopped;
                }
                news.clause(self.first.iter().map(|&cell| -cells.is(cell, cell.state(&values))));
            }
        }
        Outcome::Exhausted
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
