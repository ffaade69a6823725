//! Whether the whole pattern comes back, compared cell for cell and state for state.

use std::cell::OnceCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::answer::speed;
use super::periodicity::STRIDE;
use super::question::Question;
use super::subject::{Halt, Subject};
use super::sweep::Position;
use crate::engine::{Invariance, Limits, RunError};
use crate::geometry::Point;
use crate::pattern::{Document, Layers};

/// The checkpoints that a run holds at once.
pub(super) const CHECKPOINTS: usize = 3;

/// Generations that later ones are compared with.
pub(super) struct Checkpoint {
    /// Each with its population and cells. A run looks only at every [`STRIDE`]th generation, so it
    /// takes so many in a row to find every period the first time round. Short of memory, or with
    /// another stride, there is one.
    generations: Vec<(u64, BigUint, Layers)>,
    /// The generations from one look to the next.
    stride: u64,
    /// The comparisons that may still fail before it is given up.
    pub comparisons_left: u64,
}

/// Generation `from` is there again `period` later, moved by `shift`, and no sooner.
pub(super) struct Recurrence {
    pub from: u64,
    pub period: u64,
    pub shift: Position,
}

impl Checkpoint {
    /// Looks for periods that are multiples of `stride`, or for any if that is [`STRIDE`].
    pub(super) fn new(subject: &mut Subject, first: u64, stride: u64) -> Result<Self, Halt> {
        let mut simulation = subject.simulation_at(first)?;
        let mut generations = Vec::new();
        for generation in first..first + STRIDE {
            subject.advance(&mut simulation, generation)?;
            let cells = subject.compared(simulation.cells());
            let room = subject.room_for(2 * CHECKPOINTS * cells.bytes()) as u64;
            generations.push((generation, simulation.population(), cells));
            if stride != STRIDE || room < STRIDE {
                generations.truncate(1);
                break;
            }
        }
        Ok(Self { generations, stride, comparisons_left: u64::MAX })
    }

    /// `present` gives the cells of generation `now`, which are asked for only if the population fits.
    pub(super) fn recurrence<'a>(
        &mut self,
        subject: &mut Subject,
        now: u64,
        population: &BigUint,
        present: impl Fn(&Subject) -> &'a Layers,
    ) -> Result<Option<Recurrence>, Halt> {
        if self.comparisons_left == 0 || !(now - self.generations[0].0).is_multiple_of(self.stride)
        {
            return Ok(None);
        }
        let invariance = invariance(subject);
        for (from, count, cells) in self.generations.iter().rev() {
            if *from >= now
                || count != population
                || !(now - from).is_multiple_of(subject.rule_period())
            {
                continue;
            }
            let offset = invariance.shift(cells, present(subject), now - from);
            let Some(shift) = offset.and_then(|offset| offset.x.to_i64().zip(offset.y.to_i64()))
            else {
                self.comparisons_left = self.comparisons_left.saturating_sub(1);
                continue;
            };
            // The cycle may have come round between two looks.
            let (period, shift) =
                subject.least_cycle(now - from, shift, |subject, period, shift| {
                    Ok(invariance.allows(period, &Point::new(shift.0, shift.1))
                        && is_back(subject, *from, period, shift)?)
                })?;
            return Ok(Some(Recurrence { from: *from, period, shift }));
        }
        Ok(None)
    }
}

/// Where marks are ignored, a wall among them may lie in the way of any shift.
fn invariance(subject: &Subject) -> Invariance {
    let Document { rule, topology, .. } = subject.start();
    if subject.ignores_marks { Invariance::in_place(rule) } else { Invariance::of(rule, *topology) }
}

fn is_back(
    subject: &mut Subject,
    from: u64,
    period: u64,
    (dx, dy): Position,
) -> Result<bool, Halt> {
    Ok(subject.cells_at(from)?.translated(&Point::new(dx, dy))
        == subject.cells_at(from + period)?)
}

impl Recurrence {
    /// The first generation that comes back.
    pub(super) fn start(&self, subject: &mut Subject) -> Result<u64, Halt> {
        subject.first(0, self.from, |subject, from| is_back(subject, from, self.period, self.shift))
    }
}

/// The period and the shift of a pattern that comes back within `max_generations`, marks included.
/// Once it is cancelled, it gives `None`.
pub(crate) fn cycle_of(
    document: &Document,
    max_generations: u64,
    limits: &Limits,
) -> Result<Option<(u64, Point)>, RunError> {
    let watch = |_| limits.is_cancelled();
    let question = Question::within(max_generations).watched_by(&watch);
    let mut subject = Subject::new(document, question, limits.resources);
    Ok(Halt::unless_stopped(from_the_start(&mut subject))?.flatten())
}

/// The speed of a ship that is back within `period`, without the cost of a whole answer.
pub(crate) fn speed_of(ship: &Document, period: u64, limits: &Limits) -> Option<String> {
    let (period, shift) = cycle_of(ship, period.next_multiple_of(STRIDE), limits).ok()??;
    speed((shift.x.to_i64()?, shift.y.to_i64()?), period)
}

fn from_the_start(subject: &mut Subject) -> Result<Option<(u64, Point)>, Halt> {
    let mut checkpoint = Checkpoint::new(subject, 0, STRIDE)?;
    let mut simulation = subject.watched_simulation();
    for now in (STRIDE..=subject.question.max_generations).step_by(STRIDE as usize) {
        subject.advance(&mut simulation, now)?;
        let (population, cells) = (simulation.population(), OnceCell::new());
        let present = |_: &Subject| cells.get_or_init(|| simulation.cells());
        if let Some(found) = checkpoint.recurrence(subject, now, &population, present)? {
            let offset = Point::new(found.shift.0, found.shift.1);
            return Ok((found.start(subject)? == 0).then_some((found.period, offset)));
        }
    }
    Ok(None)
}
