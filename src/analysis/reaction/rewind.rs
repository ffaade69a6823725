//! Taking each object of a pattern back in time.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::error::ObjectError;
use super::start::Start;
use super::study::Study;
use crate::analysis::census::Classifier;
use crate::analysis::encounters::Hierarchy;
use crate::analysis::object::{Object, pattern_of};
use crate::analysis::{
    DEFAULT_MAX_GENERATIONS, Identity, Periodic, Question, identify_within, marks,
};
use crate::engine::Limits;
use crate::geometry::Point;
use crate::pattern::{Document, Layers};

pub(crate) const MAX_REWIND: u64 = 10u64.pow(18);

impl Document {
    /// This document with each of its periodic objects so many generations back, up to 10^18.
    /// Advancing the result by as many gives these cells again. The marks of a History or Super
    /// rule are dropped, and the generation stops at 0, or at 1 where the rule minds its parity.
    ///
    /// ```
    /// use life::{Document, Limits};
    ///
    /// let (collision, limits) = (Document::read(b"bo$2bo$3o2b2o$5b2o!")?, Limits::default());
    /// let earlier = collision.rewound(100, &limits)?;
    /// assert_eq!(earlier.advanced(100u8, &limits)?.pattern(), collision.pattern());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rewound(&self, generations: u64, limits: &Limits) -> Result<Self, ObjectError> {
        if generations == 0 || self.cells.is_empty() {
            return Ok(self.dated_back(self.cells.clone(), generations));
        } else if generations > MAX_REWIND {
            return Err(ObjectError::TooLong);
        }
        let watch = |_| limits.is_cancelled();
        let cells = match Study::new(self, Question::default().watched_by(&watch), limits) {
            Ok(study) => each_object(&study, &[], generations).or_else(|error| {
                // A glider in a loop meets its reflector, but to `identify` they are one oscillator.
                let ending = study.ending()?;
                study.check_cancelled()?;
                match (ending.identity, ending.objects) {
                    (Identity::Periodic(cycle), _) => as_a_whole(self, &cycle, generations, limits),
                    (_, Some(known)) => each_object(&study, &known, generations),
                    (_, None) => Err(error),
                }
            }),
            Err(ObjectError::Walls) => Err(ObjectError::Walls),
            Err(error) => match identify_within(self, DEFAULT_MAX_GENERATIONS, limits)? {
                Identity::Periodic(cycle) => as_a_whole(self, &cycle, generations, limits),
                _ => Err(error),
            },
        }?;
        Ok(self.dated_back(cells, generations))
    }

    fn dated_back(&self, cells: Layers, generations: u64) -> Self {
        let generation = BigInt::from(self.generation.clone()) - generations;
        let least = BigUint::from(self.rule.alternates() && generation.is_odd());
        Self { generation: generation.try_into().unwrap_or(least), ..self.edited(cells) }
    }
}

/// Rewinds the objects of generation 0, among which may be some of the `known`.
fn each_object(study: &Study, known: &[Object], generations: u64) -> Result<Layers, ObjectError> {
    let (subject, origin) = (&study.subject, study.subject.origin());
    let Start { objects, active } = Start::of(subject, &Start::cells(subject)?, known);
    if let Some(&(x, y)) = active.first() {
        return Err(ObjectError::NotPeriodic(origin + &Point::new(x, y)));
    }
    if let Some(generation) = study.last_meeting(&objects, generations as i64) {
        let meeting = those_that_meet(study, &objects, generation);
        let objects = Classifier::new(&study.subject).list(&meeting, 0).unwrap_or_default();
        return Err(ObjectError::Meeting { objects, generations: generation.unsigned_abs() });
    }
    let cells = objects.iter().flat_map(|object| object.cells_at(-(generations as i64)));
    Ok(pattern_of(cells).translated(origin).into())
}

/// Some objects that meet in that generation, and none that could be left out.
fn those_that_meet(study: &Study, objects: &[Object], generation: i64) -> Vec<Object> {
    let (hierarchy, time) = (Hierarchy::of(objects), generation..=generation);
    let with_neighbours = |object| {
        let close = hierarchy.close_to(object, &time).into_iter();
        Vec::from_iter(close.map(|(index, _)| objects[index].clone()))
    };
    let meet = |group: &Vec<Object>| study.meet(group, time.clone());
    let mut group = objects.iter().map(with_neighbours).find(meet).unwrap_or_default();
    for index in (0..group.len()).rev() {
        let object = group.remove(index);
        if !meet(&group) {
            group.push(object);
        }
    }
    group
}

/// A pattern that is periodic goes back by going forward, in any rule and on any board.
fn as_a_whole(
    document: &Document,
    cycle: &Periodic,
    generations: u64,
    limits: &Limits,
) -> Result<Layers, ObjectError> {
    let periods = generations.div_ceil(cycle.period);
    let later = marks::removed(document).advanced(periods * cycle.period - generations, limits)?;
    let [dx, dy] = [cycle.dx, cycle.dy].map(|cells| -BigInt::from(cells) * periods);
    Ok(later.cells.translated(&Point::new(dx, dy)))
}
