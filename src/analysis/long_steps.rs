//! Periods too long to watch for: one that the caller names, and round ones of large patterns.
//!
//! HashLife covers millions of generations of a machine in seconds, but only in long steps. A
//! period shows in those if it divides a generation that is stepped on, and machines that are built
//! for HashLife have such periods.

use std::cell::OnceCell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::recurrence::{Checkpoint, Recurrence};
use super::subject::{Halt, Subject};
use crate::engine::Simulation;

/// A pattern with fewer cells is watched quickly enough.
const MIN_POPULATION: u32 = 10_000;

/// One whose population has grown or shrunk by more than this factor is taken not to come back.
const MAX_POPULATION_RATIO: u8 = 2;

/// The watched run goes on for at least so long between turns, so a quick answer needs none.
const MIN_TURN: Duration = Duration::from_millis(100);

/// The generation after a long step. These are all the powers of two, times 1, 3, 5 and 7.
pub(super) fn after(generation: u64) -> u64 {
    generation + (1 << (generation / 4).max(1).ilog2())
}

/// Whether the start is back in generation `now`, which `simulation` has reached.
pub(super) fn recurrence(
    subject: &mut Subject,
    simulation: &mut Simulation,
    now: u64,
) -> Result<Option<Recurrence>, Halt> {
    let (population, cells) = (simulation.population(), OnceCell::new());
    let present = |subject: &Subject| cells.get_or_init(|| subject.compared(simulation.cells()));
    Checkpoint::new(subject, 0, 1)?.recurrence(subject, now, &population, present)
}

/// A second run, in long steps, which gets as much time as the one that is watched.
pub(super) struct Lookahead {
    simulation: Simulation,
    first_population: BigUint,
    target: u64,
    end_of_last_turn: Instant,
}

impl Lookahead {
    /// Gives `None` for a small pattern.
    pub(super) fn new(subject: &mut Subject) -> Result<Option<Self>, Halt> {
        let first_population = subject.start().pattern().population();
        if first_population < MIN_POPULATION.into() {
            return Ok(None);
        }
        let (simulation, end_of_last_turn) = (subject.simulation_at(0)?, subject.time());
        Ok(Some(Self { simulation, first_population, target: 1, end_of_last_turn }))
    }

    /// Takes a turn if one is due. It breaks with what it has found, once it has no more to do.
    pub(super) fn take_turn(&mut self, subject: &mut Subject) -> ControlFlow<Option<Recurrence>> {
        let waited = subject.time() - self.end_of_last_turn;
        if waited < MIN_TURN {
            return Continue(());
        }
        // If this run fails, the one that is watched may still succeed.
        let flow = self.run_until(subject, subject.time() + waited).unwrap_or(Break(None));
        self.end_of_last_turn = subject.time();
        flow
    }

    fn run_until(
        &mut self,
        subject: &mut Subject,
        deadline: Instant,
    ) -> Result<ControlFlow<Option<Recurrence>>, Halt> {
        while self.target <= subject.question.max_generations {
            let stop = || subject.time() >= deadline || subject.is_stopped();
            if stop() || !self.simulation.advance_to(&subject.absolute(self.target), &stop)? {
                return Ok(Continue(()));
            }
            let (first, latest) = (&self.first_population, &self.simulation.population());
            if first.max(latest) > &(first.min(latest) * MAX_POPULATION_RATIO) {
                break;
            }
            if let Some(found) = recurrence(subject, &mut self.simulation, self.target)? {
                return Ok(Break(Some(found)));
            }
            // The parts of a period are tested next, and these generations are among them.
            subject.record(self.target, self.simulation.cells());
            self.target = after(self.target);
        }
        Ok(Break(None))
    }
}
