//! Whether the whole pattern comes back, compared cell for cell.

use std::cell::LazyCell;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::object::Shape;
use super::rhythm::STRIDE;
use super::subject::{Halt, Subject};
use super::{Identity, Periodic};
use crate::geometry::Point;
use crate::library;
use crate::pattern::Pattern;
use crate::simulation::Simulation;
use crate::topology::Topology;

/// [`STRIDE`] generations in a row, so that a look at every so many finds a cycle of any period.
pub(super) struct Anchor {
    generations: Vec<(u64, BigUint, Pattern)>,
    topology: Topology,
}

/// Generation `from` is there again `period` later, and no sooner.
pub(super) struct Recurrence {
    from: u64,
    period: u64,
    offset: Point,
}

impl Anchor {
    pub(super) fn new(subject: &mut Subject, first: u64) -> Result<Self, Halt> {
        let mut simulation = subject.simulation_at(first)?;
        let mut generations = Vec::new();
        for generation in first..first + STRIDE {
            subject.advance(&mut simulation, generation)?;
            generations.push((
                generation,
                simulation.population(),
                simulation.document().pattern().clone(),
            ));
        }
        Ok(Self { generations, topology: subject.start().topology })
    }

    pub(super) fn recurrence(
        &self,
        now: u64,
        population: &BigUint,
        simulation: &Simulation,
    ) -> Option<Recurrence> {
        let present = LazyCell::new(|| simulation.document().pattern().clone());
        let Topology { columns, rows, .. } = self.topology;
        let is_free = |offset: &Point| {
            (columns.is_endless() || offset.x == BigInt::ZERO)
                && (rows.is_endless() || offset.y == BigInt::ZERO)
        };
        (self.generations.iter().rev())
            .filter(|(then, count, _)| *then < now && count == population)
            .find_map(|(then, _, pattern)| {
                Some(Recurrence {
                    from: *then,
                    period: now - then,
                    offset: pattern.offset_to(&present).filter(is_free)?,
                })
            })
    }
}

impl Recurrence {
    /// The first generation that comes back.
    fn start(&self, subject: &mut Subject) -> Result<u64, Halt> {
        subject.try_first(0, self.from, |subject, generation| {
            Ok(subject.pattern_at(generation)?.translated(&self.offset)
                == subject.pattern_at(generation + self.period)?)
        })
    }

    /// Gives `None` for a cycle that starts later, unless it is that of a board.
    pub(super) fn explain(&self, subject: &mut Subject) -> Result<Option<Identity>, Halt> {
        let start = self.start(subject)?;
        if start == 0 {
            let offset = self.offset.x.to_i64().zip(self.offset.y.to_i64());
            return Ok(offset.map(|(dx, dy)| periodic(subject, self.period, dx, dy)));
        }
        if subject.start().topology.is_plane() || self.offset != Point::default() {
            return Ok(None);
        }
        let population = subject.pattern_at(start)?.population();
        Ok(Some(Identity::Cycles {
            settles_at: subject.absolute(start),
            period: self.period,
            population,
        }))
    }
}

pub(super) fn from_the_start(
    subject: &mut Subject,
    max_generations: u64,
) -> Result<Option<(u64, Point)>, Halt> {
    let (anchor, mut simulation) = (Anchor::new(subject, 0)?, subject.watched_simulation());
    for now in (STRIDE..=max_generations).step_by(STRIDE as usize) {
        subject.advance(&mut simulation, now)?;
        if let Some(found) = anchor.recurrence(now, &simulation.population(), &simulation) {
            return Ok((found.start(subject)? == 0).then_some((found.period, found.offset)));
        }
    }
    Ok(None)
}

/// The answer for a pattern that is known to come back from the start.
pub(super) fn periodic(subject: &Subject, period: u64, dx: i64, dy: i64) -> Identity {
    let (pattern, rule) = (subject.start().pattern(), &subject.start().rule);
    let apgcode = Shape::of_pattern(pattern, rule, period, &|| subject.is_stopped())
        .filter(|shape| (shape.period() as u64, shape.step) == (period, (dx, dy)))
        .map(|shape| shape.apgcode());
    let name = apgcode.as_deref().and_then(|apgcode| library::name_of(apgcode, rule));
    Identity::Periodic(Periodic { period, dx, dy, apgcode, name })
}
