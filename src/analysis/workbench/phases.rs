//! The generations of an object that count as that object.

use num_traits::ToPrimitive;

use super::memory::check_budget;
use crate::engine::{EngineKind, Invariance, Limits, RunError, Simulation};
use crate::geometry::Point;
use crate::pattern::{Budget, Document, Layers, Pattern};

/// The most cells in all the phases of an object together.
pub(super) const MAX_CELLS: usize = 2_000_000;

/// An object that passes this population and so many times its first is taken not to come back.
const MAX_SWELL: (usize, usize) = (2000, 16);

/// Which generations of an object [`find`](crate::find) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phases {
    /// Those of one period, if the object comes back within so many generations. A gun is back
    /// when it stands clear of its output. Any other object is looked for only as it is given.
    Cycle(u64),
    /// So many, counting the one given.
    First(u64),
}

impl Default for Phases {
    /// A period of up to 1,000.
    fn default() -> Self {
        Self::Cycle(1000)
    }
}

/// An object's generations, from the one given.
pub(super) struct Generations {
    pub cells: Vec<Layers>,
    pub end: End,
}

pub(super) enum End {
    /// With its move.
    CameBack(Point),
    Died,
    /// As many were run as were asked for.
    Counted,
    /// The next would have passed [`MAX_CELLS`], or [`MAX_SWELL`] in a search for the period.
    TooLarge,
}

impl Phases {
    /// Runs `object`, which must lie on the plane. The generations are paid for from `budget`.
    pub(super) fn run(
        self,
        object: &Document,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Generations, RunError> {
        let first = &object.cells.budgeted(budget);
        let surroundings = surroundings(first.occupied());
        let invariance = Invariance::of(&object.rule, object.topology);
        let mut simulation = Simulation::with_limits(object.clone(), EngineKind::Auto, limits);
        let (mut cells, mut room) = (Vec::new(), Some(MAX_CELLS));
        let ceiling = (object.pattern().population() * MAX_SWELL.1).max(MAX_SWELL.0.into());
        let end = loop {
            let (now, age) = (simulation.cells().budgeted(budget), cells.len() as u64);
            budget.spend(size_of::<Layers>() + size_of::<Pattern>() + now.bytes());
            if age > 0 && matches!(self, Self::Cycle(_)) {
                // A gun is back when it stands where it stood, clear of its output.
                let stands = |shift: &Point| {
                    invariance.allows(age, shift) && now.within(&surroundings) == *first
                };
                let in_place = || Some(Point::default()).filter(stands);
                if let Some(shift) = invariance.shift(first, &now, age).or_else(in_place) {
                    break End::CameBack(shift);
                }
            }
            let population = simulation.population().to_usize().unwrap_or(usize::MAX);
            room = room.and_then(|room| room.checked_sub(population));
            match self {
                Self::Cycle(count) | Self::First(count) if age == count.max(1) => {
                    break End::Counted;
                }
                _ if now.is_empty() => break End::Died,
                Self::Cycle(_) if ceiling < population.into() => break End::TooLarge,
                _ if room.is_none() => break End::TooLarge,
                _ => cells.push(now),
            }
            check_budget(budget, object)?;
            simulation.advance(1u8)?;
        };
        check_budget(budget, object)?;
        Ok(Generations { cells, end })
    }
}

/// The cells, and those that touch them.
pub(super) fn surroundings(cells: &Pattern) -> Pattern {
    [Point::new(1, 0), Point::new(0, 1)].iter().fold(cells.clone(), |cells, step| {
        cells.union(&cells.translated(step)).union(&cells.translated(&(&Point::default() - step)))
    })
}
