//! Proves that a pattern has settled, finds when it did, and counts what is left.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::answer::{Identity, Report};
use super::census::Classifier;
use super::encounters::END_OF_TIME;
use super::object::{Object, Orbit, assemble};
use super::separate::{Parts, Span};
use super::subject::{Halt, Subject};
use super::sweep::Position;
use super::{chaos, meeting, periodic};

/// In cells times generations: what a proof spends on the chance of longer periods.
const SPARE_WORK: u64 = 500_000;

/// An oscillator of a shorter period has no time to send ships from part to part.
pub(super) const MIN_MACHINE_PERIOD: u64 = 12;

/// The objects of the pattern, if it consists of periodic ones that never meet from `now` on. It
/// looks for periods up to `likely_period`, and up to `possible_period` as far as that is cheap.
pub(super) fn objects_at(
    subject: &mut Subject,
    now: u64,
    likely_period: u64,
    possible_period: u64,
) -> Result<Option<Vec<Object>>, Halt> {
    if !subject.has_census() {
        return Ok(None);
    }
    let pattern = subject.pattern_at(now)?;
    let population = pattern.population().to_u64().unwrap_or(u64::MAX).max(1);
    let max_period = likely_period.max(possible_period.min(SPARE_WORK / population));
    let may_be_machine = likely_period >= MIN_MACHINE_PERIOD;
    let is_back = may_be_machine && subject.pattern_at(now + likely_period)? == pattern;
    if !is_back
        && !chaos::is_found(subject, now, max_period)?
        && let Some(objects) = objects_in(subject, now, Span::Open { max_period })?
    {
        return Ok(Some(objects));
    }
    if may_be_machine { objects_of_cycle(subject, now, likely_period, (0, 0)) } else { Ok(None) }
}

/// As [`objects_at`], where all but escaping ships is back after `period`, moved by `shift`.
pub(super) fn objects_of_cycle(
    subject: &mut Subject,
    now: u64,
    period: u64,
    shift: Position,
) -> Result<Option<Vec<Object>>, Halt> {
    if subject.pattern_at(now)?.population() * period > Orbit::room(subject).into() {
        return Ok(None);
    }
    objects_in(subject, now, Span::Cycle { period, shift })
}

fn objects_in(subject: &mut Subject, now: u64, span: Span) -> Result<Option<Vec<Object>>, Halt> {
    let Some(tables) = subject.tables() else { return Ok(None) };
    let pattern = subject.pattern_at(now)?;
    let stop = &|| subject.is_stopped();
    Ok(Parts::of(&pattern, now, span, subject)
        .and_then(|parts| parts.all_objects(subject))
        .filter(|objects| assemble(objects, now) == pattern)
        .filter(|objects| {
            meeting::find(objects, &tables, now as i64..=END_OF_TIME, stop).is_none()
        }))
}

/// The answer for a pattern that is these `objects` from `now` on.
pub(super) fn report(
    subject: &mut Subject,
    objects: &[Object],
    now: u64,
) -> Result<Option<Report>, Halt> {
    let Some(settles_at) = first_generation(subject, objects, now)? else { return Ok(None) };
    let cycle = joint_cycle(objects);
    if let (0, Some((period, shift))) = (settles_at, cycle) {
        return periodic::report(subject, period, shift, Some(objects)).map(Some);
    }
    let mut classifier = Classifier::new(subject);
    let identity = Identity::Settles {
        settles_at: subject.absolute(settles_at),
        population: assemble(objects, settles_at).population(),
        census: classifier.census(objects),
        period: cycle.map(|(period, _)| period),
    };
    Ok(Some(Report { identity, objects: classifier.list(objects, settles_at) }))
}

/// Run backward, the objects are the pattern from some generation on. If they meet after that,
/// the likeness was a passing one.
fn first_generation(
    subject: &mut Subject,
    objects: &[Object],
    now: u64,
) -> Result<Option<u64>, Halt> {
    let Some(tables) = subject.tables() else { return Ok(None) };
    let mut first = 0;
    loop {
        first = subject.first(first, now, |subject, generation| {
            Ok(subject.pattern_at(generation)? == assemble(objects, generation))
        })?;
        match meeting::find(objects, &tables, first as i64..=now as i64, &|| subject.is_stopped()) {
            Some(meeting) if meeting as u64 >= now => return Ok(None),
            Some(meeting) => first = meeting as u64 + 1,
            None => return Ok(Some(first)),
        }
    }
}

/// The period and the move of objects that all keep pace, and so are one oscillator or ship.
fn joint_cycle(objects: &[Object]) -> Option<(u64, Position)> {
    let first = objects
        .first()
        .filter(|first| objects.iter().all(|object| object.keeps_pace_with(first)))?;
    let period = objects
        .iter()
        .map(|object| object.orbit.period())
        .try_fold(1i64, |joint, period| joint.checked_mul(period / joint.gcd(&period)))?;
    let periods = period / first.orbit.period();
    Some((period as u64, (periods * first.orbit.shift.0, periods * first.orbit.shift.1)))
}
