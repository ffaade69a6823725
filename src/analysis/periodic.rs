//! The answer for a pattern that comes back from the start.

use std::rc::Rc;

use super::answer::{Identity, Periodic, Report};
use super::board;
use super::census::Classifier;
use super::details::AllPhases;
use super::object::{Object, Orbit, normalised, positions};
use super::separate::{Parts, Span};
use super::subject::{Halt, Subject};
use super::sweep::Position;

/// `objects` are those that it consists of, if they are known. A search that is stopped gives
/// the period and the move without the rest.
pub(super) fn report(
    subject: &mut Subject,
    period: u64,
    shift: Position,
    objects: Option<&[Object]>,
) -> Result<Report, Halt> {
    let phases = Halt::unless_stopped(AllPhases::of(subject, period))?.flatten();
    let whole = phases.as_ref().and_then(|phases| whole(subject, phases, period, shift));
    let is_free = whole.is_some() || subject.start().topology.is_plane() && !subject.ignores_marks;
    let details = phases.map(|phases| phases.details(subject, shift, is_free).into());

    let found = match objects {
        Some(_) => Vec::new(),
        None => Halt::unless_stopped(several_objects(subject, period, shift))?.unwrap_or_default(),
    };
    let objects = match (objects.unwrap_or(&found), &whole) {
        ([] | [_], Some(whole)) => std::slice::from_ref(whole),
        (objects, _) => objects,
    };
    let mut classifier = Classifier::new(subject);
    let apgcode = whole.as_ref().map(|whole| classifier.apgcode(whole).to_string());
    let name = apgcode.as_deref().and_then(|apgcode| classifier.name(apgcode));
    let is_several = objects.len() > 1 || whole.is_none();
    let census = if is_several { classifier.census(objects) } else { Vec::new() };
    let periodic = Periodic { period, dx: shift.0, dy: shift.1, apgcode, name, census, details };
    Ok(Report { identity: Identity::Periodic(periodic), objects: classifier.list(objects, 0) })
}

/// The pattern as one object of the plane, if it has two states and is small enough for an apgcode.
fn whole(subject: &Subject, phases: &AllPhases, period: u64, shift: Position) -> Option<Object> {
    let (start, room) = (subject.start(), Orbit::room(subject));
    let (corner, first) = normalised(&positions(start.pattern(), room / period as usize)?)?;
    let orbit =
        if start.topology.is_plane() && start.rule.states() == 2 && !start.rule.is_triangular() {
            Orbit::new(phases.cells().map(Vec::from_iter).collect(), shift)
        } else {
            Orbit::find(&first, 0, period, room, subject)?
        };
    let is_the_same = (orbit.period() as u64, orbit.shift) == (period, shift);
    (is_the_same && orbit.size() <= room).then(|| Object {
        orbit: Rc::new(orbit),
        corner,
        epoch: 0,
    })
}

/// Gives none where the pattern is all of a piece on the plane, or cannot be taken apart.
fn several_objects(
    subject: &mut Subject,
    period: u64,
    shift: Position,
) -> Result<Vec<Object>, Halt> {
    if !subject.has_census() {
        return board::objects(subject, 0, period);
    }
    let pattern = subject.start().pattern();
    if pattern.population() * period > Orbit::room(subject).into() {
        return Ok(Vec::new());
    }
    let parts = Parts::of(pattern, 0, Span::Cycle { period, shift }, subject)
        .filter(|parts| parts.cells.len() > 1);
    Ok(parts.and_then(|parts| parts.all_objects(subject)).unwrap_or_default())
}
