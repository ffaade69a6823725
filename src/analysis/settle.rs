//! Proves that a pattern has settled, finds when it did, and counts what is left.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::meeting::{self, END_OF_TIME};
use super::object::{Object, Place, Shape, normalised};
use super::subject::{Halt, Subject};
use super::{CensusEntry, Identity, recurrence, separate};
use crate::engine::Stop;
use crate::geometry::{Point, set_bits};
use crate::library;
use crate::pattern::{Pattern, PatternBuilder};
use crate::rule::Rule;

/// In cells times generations: what a proof spends on the chance of longer periods, and at most.
const SPARE_WORK: u64 = 500_000;
const MAX_WORK: u64 = 50_000_000;

/// Gives `None` unless the pattern has settled by `now`. It looks for objects with periods up to
/// `likely_period`, and up to `possible_period` as far as that is cheap.
pub(super) fn prove(
    subject: &mut Subject,
    now: u64,
    likely_period: u64,
    possible_period: u64,
) -> Result<Option<Identity>, Halt> {
    let Some(objects) = objects_at(subject, now, likely_period, possible_period)? else {
        return Ok(None);
    };
    let rule = subject.start().rule;
    let Some(table) = rule.table() else { return Ok(None) };
    // Run backward, the objects are the pattern from some generation on. If they meet after
    // that, the likeness was a passing one.
    let mut settles_at = 0;
    loop {
        settles_at = subject.first(settles_at, now, |generation, pattern| {
            *pattern == assemble(&objects, generation)
        })?;
        match meeting::find(&objects, &table, settles_at as i64..=now as i64, &|| {
            subject.is_stopped()
        }) {
            Some(meeting) if meeting as u64 >= now => return Ok(None),
            Some(meeting) => settles_at = meeting as u64 + 1,
            None => break,
        }
    }
    if settles_at == 0
        && let Some((period, (dx, dy))) = joint_cycle(&objects)
    {
        return Ok(Some(recurrence::periodic(subject, period, dx, dy)));
    }
    let population = assemble(&objects, settles_at).population();
    Ok(Some(Identity::Settles {
        settles_at: subject.absolute(settles_at),
        population,
        census: census(&objects, &rule),
    }))
}

/// The objects of the pattern, if it consists of periodic ones that never meet from `now` on.
pub(super) fn objects_at(
    subject: &mut Subject,
    now: u64,
    likely_period: u64,
    possible_period: u64,
) -> Result<Option<Vec<Object>>, Halt> {
    let (rule, pattern) = (subject.start().rule, subject.pattern_at(now)?);
    let population = pattern.population().to_u64().unwrap_or(u64::MAX).max(1);
    let max_period = likely_period.max(possible_period.min(SPARE_WORK / population));
    if !subject.start().topology.is_plane() || max_period > MAX_WORK / population {
        return Ok(None);
    }
    let Some(table) = rule.table() else { return Ok(None) };
    let stop = &|| subject.is_stopped();
    Ok(places(&pattern)
        .and_then(|cells| separate::parts_later(&cells, &table, max_period, stop))
        .and_then(|parts| {
            periodic_objects(parts, (now + 2 * max_period) as i64, &rule, max_period, stop)
        })
        .filter(|objects| assemble(objects, now) == pattern)
        .filter(|objects| meeting::find(objects, &table, now as i64..=END_OF_TIME, stop).is_none()))
}

fn places(pattern: &Pattern) -> Option<Vec<Place>> {
    let mut places = Vec::new();
    pattern
        .visit_leaves(&Point::default(), |left, top, leaf| {
            places.extend(
                set_bits(leaf).map(|bit| (left + i64::from(bit % 8), top + i64::from(bit / 8))),
            );
            ControlFlow::<()>::Continue(())
        })?
        .continue_value()?;
    Some(places)
}

fn periodic_objects(
    mut parts: Vec<Vec<Place>>,
    epoch: i64,
    rule: &Rule,
    max_period: u64,
    stop: Stop,
) -> Option<Vec<Object>> {
    // A small part fails sooner.
    parts.sort_unstable_by_key(Vec::len);
    let mut known: FxHashMap<_, Rc<Shape>> = FxHashMap::default();
    let mut object = |part: &Vec<Place>| {
        let (corner, cells) = normalised(part)?;
        let shape = match known.get(&cells) {
            Some(shape) => Rc::clone(shape),
            None => Rc::new(Shape::find(&cells, rule, max_period, stop)?),
        };
        known.insert(cells, Rc::clone(&shape));
        Some(Object { shape, corner, epoch })
    };
    parts.iter().map(&mut object).collect()
}

fn assemble(objects: &[Object], generation: u64) -> Pattern {
    let mut builder = PatternBuilder::default();
    objects
        .iter()
        .flat_map(|object| object.cells_at(generation as i64))
        .for_each(|(x, y)| builder.add_bits(x, y, 1));
    builder.finish()
}

/// The period and the move of objects that all keep pace, and so are one oscillator or ship.
fn joint_cycle(objects: &[Object]) -> Option<(u64, Place)> {
    let first = objects
        .first()
        .filter(|first| objects.iter().all(|object| object.keeps_pace_with(first)))?;
    let period = objects
        .iter()
        .map(|object| object.shape.period())
        .try_fold(1i64, |joint, period| joint.checked_mul(period / joint.gcd(&period)))?;
    let laps = period / first.shape.period();
    Some((period as u64, (laps * first.shape.step.0, laps * first.shape.step.1)))
}

fn census(objects: &[Object], rule: &Rule) -> Vec<CensusEntry> {
    let mut apgcodes: FxHashMap<*const Shape, String> = FxHashMap::default();
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    for Object { shape, .. } in objects {
        let apgcode = apgcodes.entry(Rc::as_ptr(shape)).or_insert_with(|| shape.apgcode());
        *counts.entry(apgcode.clone()).or_default() += 1;
    }
    let mut census: Vec<CensusEntry> = counts
        .into_iter()
        .map(|(apgcode, count)| CensusEntry {
            name: library::name_of(&apgcode, rule),
            apgcode,
            count,
        })
        .collect();
    census.sort_by_key(|entry| Reverse(entry.count));
    census
}
