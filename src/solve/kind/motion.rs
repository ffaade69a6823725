//! A period with its move, and the check that cells have them.

use super::plan::{self, Candidate, Flaw, ensure};
use crate::engine::plain::States;
use crate::geometry::{Cell as Position, Orientation};
use crate::rule::{Rule, Topology};

#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub period: usize,
    pub shift: Position,
}

impl Motion {
    /// The motions that give this one when they are repeated, and that the rule can have.
    pub(super) fn divisors(self, rule: Rule) -> impl Iterator<Item = Self> {
        let Self { period, shift: (x, y) } = self;
        let divides = move |&times: &i32| [period as i32, x, y].iter().all(|it| it % times == 0);
        let parts = (2..=period as i32).filter(divides).map(move |times| Self {
            period: period / times as usize,
            shift: (x / times, y / times),
        });
        parts.filter(move |part| !rule.alternates() || part.period.is_multiple_of(2))
    }

    /// The mirror that keeps its course, if it goes along an axis or a diagonal.
    pub(super) fn mirror(self) -> Option<Orientation> {
        Orientation::all().skip(1).find(|it| it.apply(self.shift) == self.shift)
    }

    pub(super) fn moved(self, (x, y): Position) -> Position {
        (x + self.shift.0, y + self.shift.1)
    }

    pub(super) fn check(self, first: States, rule: Rule) -> Result<Candidate, Flaw> {
        ensure(!first.is_empty())?;
        let mut phases = vec![first];
        for time in 0..self.period {
            phases.push(plan::step(&phases[time], rule, Topology::PLANE, time)?);
        }
        let holds = |it: Self| phases[it.period] == plan::mapped(&phases[0], |at| it.moved(at));
        ensure(holds(self))?;
        if self.divisors(rule).any(holds) {
            return Err(Flaw::RepeatsSooner);
        }
        phases.pop();
        Ok(Candidate { phases, shift: Some(self.shift) })
    }
}
