//! The answer for a pattern that comes back from the start.

use std::rc::Rc;

use super::answer::{Identity, Periodic, Report};
use super::board;
use super::census::Catalogue;
use super::details::Phases;
use super::law::Place;
use super::object::{Object, Shape, normalised, places};
use super::separate::{Parts, Window};
use super::subject::{Halt, Subject};

/// `objects` are those that it consists of, if they are known. A search that is stopped gives
/// the period and the move without the rest.
pub(super) fn report(
    subject: &mut Subject,
    period: u64,
    step: Place,
    objects: Option<&[Object]>,
) -> Result<Report, Halt> {
    let phases = Halt::unless_stopped(Phases::of(subject, period))?.flatten();
    let whole = phases.as_ref().and_then(|phases| whole(subject, phases, period, step));
    let is_free = whole.is_some() || subject.start().topology.is_plane() && !subject.ignores_marks;
    let details = phases.map(|phases| phases.details(subject, step, is_free).into());

    let found = match objects {
        Some(_) => Vec::new(),
        None => Halt::unless_stopped(several_objects(subject, period, step))?.unwrap_or_default(),
    };
    let objects = match (objects.unwrap_or(&found), &whole) {
        ([] | [_], Some(whole)) => std::slice::from_ref(whole),
        (objects, _) => objects,
    };
    let mut catalogue = Catalogue::new(subject);
    let apgcode = whole.as_ref().map(|whole| catalogue.apgcode(whole).to_string());
    let name = apgcode.as_deref().and_then(|apgcode| catalogue.name(apgcode));
    let is_several = objects.len() > 1 || whole.is_none();
    let census = if is_several { catalogue.census(objects) } else { Vec::new() };
    let periodic = Periodic { period, dx: step.0, dy: step.1, apgcode, name, census, details };
    Ok(Report { identity: Identity::Periodic(periodic), objects: catalogue.list(objects, 0) })
}

/// The pattern as one object of the plane, if it has two states and is small enough for an apgcode.
fn whole(subject: &Subject, phases: &Phases, period: u64, step: Place) -> Option<Object> {
    let (start, room) = (subject.start(), Shape::room(subject));
    let (corner, first) = normalised(&places(start.pattern(), room / period as usize)?)?;
    let shape =
        if start.topology.is_plane() && start.rule.states() == 2 && !start.rule.is_triangular() {
            Shape { phases: phases.cells().map(Vec::from_iter).collect(), step }
        } else {
            Shape::find(&first, &subject.law()?, 0, period, room, &|| subject.is_stopped())?
        };
    let is_the_same = (shape.period() as u64, shape.step) == (period, step);
    (is_the_same && shape.size() <= room).then(|| Object {
        shape: Rc::new(shape),
        corner,
        epoch: 0,
    })
}

/// Gives none where the pattern is all of a piece on the plane, or cannot be taken apart.
fn several_objects(subject: &mut Subject, period: u64, step: Place) -> Result<Vec<Object>, Halt> {
    if !subject.has_census() {
        return board::objects(subject, 0, period);
    }
    let window = Window::Cycle { period, step };
    let limit = window.capacity(subject).min(Shape::room(subject) / period as usize);
    Ok(places(subject.start().pattern(), limit)
        .and_then(|cells| Parts::of(&cells, 0, window, subject))
        .filter(|parts| parts.cells.len() > 1)
        .and_then(|parts| parts.objects(subject).collect())
        .unwrap_or_default())
}
