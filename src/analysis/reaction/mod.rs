//! What ships do to what they meet, and the way back from before they do.
//!
//! `start` takes the first generation apart into objects, and `identify` the last. What lies
//! between is stepped through once (`course`), and run again for each spacing of a second set of
//! inputs (`spacing`). Outside of that stretch all is arithmetic on objects, which `rewind` is too.

mod answer;
mod course;
mod display;
mod error;
mod rewind;
mod spacing;
mod start;
mod study;

use std::collections::BTreeSet;
use std::slice;

use rustc_hash::FxHashSet;

use crate::analysis::census::Classifier;
use crate::analysis::encounters::END_OF_TIME;
use crate::analysis::object::{Object, assemble};
use crate::analysis::sweep::Position;
use crate::analysis::{MAX_GENERATIONS, Question};
use crate::engine::{Limits, RunError};
use crate::geometry::Point;
use crate::pattern::Document;
use answer::Remarks;
pub use answer::{Reaction, ReactionKind, Ship};
use course::Course;
pub use error::ObjectError;
pub(crate) use rewind::MAX_REWIND;
use spacing::Spacings;
use start::Start;
use study::{Ending, Study};

/// Says what the ships of a pattern do to the rest of it, which may take `max_generations` to settle.
///
/// ```
/// use life::{Document, Limits, ReactionKind, react};
///
/// let glider_and_eater = Document::read(b"2bo$obo$b2o$4b2o$4bobo$6bo$6b2o!")?;
/// let reaction = react(&glider_and_eater, 100_000, &Limits::default())?;
/// assert_eq!(reaction.kind, Some(ReactionKind::Eater));
/// assert_eq!((reaction.recovers_at, reaction.repeat_time), (Some(3u8.into()), Some(14)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn react(
    document: &Document,
    max_generations: u64,
    limits: &Limits,
) -> Result<Reaction, ObjectError> {
    react_watched(document, max_generations, limits, &|_, _| {})
}

/// As [`react`]. It tells `progress` how many spacings have been tried, and of how many.
pub(crate) fn react_watched(
    document: &Document,
    max_generations: u64,
    limits: &Limits,
    progress: &dyn Fn(usize, usize),
) -> Result<Reaction, ObjectError> {
    let max_generations = max_generations.min(MAX_GENERATIONS);
    let watch = |_| limits.is_cancelled();
    let study = Study::new(document, Question::within(max_generations).watched_by(&watch), limits)?;
    // A pattern that is too large is refused before it is run.
    let cells = Start::cells(&study.subject)?;
    let Ending { identity, generation: end, objects: settled } = study.ending()?;
    let Start { objects, active } =
        Start::of(&study.subject, &cells, settled.as_deref().unwrap_or(&[]));
    let (ships, rest): (Vec<_>, Vec<_>) = objects.into_iter().partition(Object::is_ship);
    let (inputs, passing) = inputs_and_passing(&study, ships, end)?;

    let has_settled = settled.is_some();
    let (mut outputs, product): (Vec<_>, Vec<_>) =
        settled.into_iter().flatten().partition(Object::is_ship);
    // A ship that only passes by is no output.
    let passed = assemble(&passing, end);
    outputs.retain(|ship| !assemble(slice::from_ref(ship), end).without(&passed).is_empty());

    let has_reacted = has_settled && !inputs.is_empty();
    let is_restored = active.is_empty() && assemble(&rest, 0) == assemble(&product, 0);
    // The past is known only of periodic objects that have always kept apart.
    let is_past_known =
        !inputs.is_empty() && active.is_empty() && !study.meet(&rest, -END_OF_TIME..=0);
    let conflict = is_past_known.then(|| conflict(&study, &inputs, &rest, &passing)).flatten();
    let rewindable = is_past_known.then_some(conflict.is_none());

    let mut kind = has_reacted.then_some(ReactionKind::Synthesis);
    let (mut recovers_at, mut spacings, mut is_disturbed) = (None, Spacings::default(), true);
    if has_reacted && is_restored {
        let course = Course::of(&study, &inputs, &rest, &outputs, end as i64)?;
        is_disturbed = course.recovers_at > 0;
        // A spark may act on a ship without touching it, but a bystander makes no difference.
        if is_disturbed || study.run(&assemble(&inputs, 0), 0, end)? != assemble(&outputs, end) {
            kind = Some(if outputs.is_empty() {
                ReactionKind::Eater
            } else {
                ReactionKind::Reflector
            });
            recovers_at = Some(study.subject.absolute(course.recovers_at));
        }
        if rewindable == Some(true) {
            spacings = Spacings::of(&study, &course, max_generations, progress)?;
        }
    }

    let staying = FxHashSet::from_iter(rest.iter().map(|object| sorted_cells(object, end)));
    let (kept, made): (Vec<_>, Vec<_>) =
        product.iter().cloned().partition(|object| staying.contains(&sorted_cells(object, end)));
    let mut classifier = Classifier::new(&study.subject);
    let reaction = Reaction {
        kind,
        inputs: Ship::list(&mut classifier, &inputs, 0),
        outputs: Ship::list(&mut classifier, &outputs, end),
        product: classifier.census(&product),
        settles_at: has_settled.then(|| study.subject.absolute(end)),
        recovers_at,
        repeat_time: spacings.repeat_time,
        also_at: spacings.also_at,
        rewindable,
        conflict,
        remarks: Remarks {
            identity,
            inputs: classifier.census(&inputs),
            outputs: classifier.census(&outputs),
            made: classifier.census(&made),
            kept: classifier.census(&kept),
            is_disturbed,
            changing: active.first().map(|&(x, y)| study.subject.origin() + &Point::new(x, y)),
            needed_limit: spacings.out_of_reach,
        },
    };
    study.check_cancelled()?;
    Ok(reaction)
}

fn sorted_cells(object: &Object, generation: u64) -> BTreeSet<Position> {
    object.cells_at(generation as i64).collect()
}

/// A ship only passes by if it is on its way at generation `end`, and all else is then as it would
/// be without it.
fn inputs_and_passing(
    study: &Study,
    ships: Vec<Object>,
    end: u64,
) -> Result<(Vec<Object>, Vec<Object>), RunError> {
    let (mut inputs, mut passing) = (Vec::new(), Vec::new());
    let mut first = study.subject.start().pattern().clone();
    let mut last = study.run(&first, 0, end)?;
    for ship in ships {
        let [before, after] = [0, end].map(|at| assemble(slice::from_ref(&ship), at));
        if after.without(&last).is_empty() {
            let others = (first.without(&before), last.without(&after));
            if study.run(&others.0, 0, end)? == others.1 {
                (first, last) = others;
                passing.push(ship);
                continue;
            }
        }
        inputs.push(ship);
    }
    Ok((inputs, passing))
}

/// How many generations back the inputs first meet something. A passing ship that leads back into
/// the rest is an earlier output, whose past is not its own.
fn conflict(study: &Study, inputs: &[Object], rest: &[Object], passing: &[Object]) -> Option<u64> {
    let mut others = rest.to_vec();
    for ship in passing {
        others.push(ship.clone());
        if study.meet(&others, -END_OF_TIME..=-1) {
            others.pop();
        }
    }
    study.last_meeting(&[inputs, &others].concat(), END_OF_TIME).map(i64::unsigned_abs)
}

#[cfg(test)]
mod tests;
