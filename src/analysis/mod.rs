//! Says what a pattern is and what becomes of it.
//!
//! `run` steps the pattern on a fast engine and watches only its population, which is a hint and
//! never an answer. A population that comes back prompts a comparison of the cells (`recurrence`).
//! One that has become periodic (`periodicity`) prompts an attempt to prove that the pattern has
//! settled (`settle`), or to measure its growth (`growth`, `mechanism`, `gun`). Periods too long to
//! watch for are looked for in `long_steps`.
//!
//! Comparing cells works in every rule. Telling objects apart (`separate`, `meeting`, `census`)
//! needs two states and the eight nearest neighbours.
//!
//! A new field of an answer is declared in `answer`, and written out in `json` and `display`.

mod answer;
mod board;
mod census;
mod chaos;
mod claims;
mod curve;
mod details;
mod display;
mod encounters;
mod escape;
mod growth;
mod gun;
pub(crate) mod json;
mod long_steps;
mod marks;
mod mechanism;
mod meeting;
mod object;
mod octagon;
mod periodic;
mod periodicity;
mod pieces;
mod question;
mod reaction;
mod recurrence;
mod run;
mod separate;
mod settle;
mod subject;
mod sweep;
mod symmetry;
pub(crate) mod workbench;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use crate::engine::{Limits, RunError, cores};
use crate::pattern::{Document, Pattern};
pub use answer::{
    CensusEntry, Details, Exponent, Identity, LocatedObject, Mechanism, MechanismKind, Oscillation,
    Periodic, Report,
};
use details::AllPhases;
pub(crate) use escape::without_escaping_ships;
pub(crate) use pieces::{aperiodic_pieces, census_of_periodic};
pub use question::Question;
pub(crate) use question::{DEFAULT_MAX_GENERATIONS, MAX_GENERATIONS, Watch};
pub(crate) use reaction::{MAX_REWIND, react_watched};
pub use reaction::{ObjectError, Reaction, ReactionKind, Ship, react};
pub(crate) use recurrence::{cycle_of, speed_of};
use subject::{Halt, Subject};

/// Finds out what a pattern is, running it for up to `max_generations`. It uses one thread.
///
/// ```
/// use life::{Document, Identity, identify};
///
/// let r_pentomino = Document::read(b"b2o$2o$bo!")?;
/// let Identity::Settles { settles_at, census, .. } = identify(&r_pentomino, 100_000)? else { panic!() };
/// assert_eq!(settles_at, 1103u32.into());
/// assert_eq!((census[0].name, census[0].count), (Some("block"), 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identify(document: &Document, max_generations: u64) -> Result<Identity, RunError> {
    identify_within(document, max_generations, &Limits::default().threads(1))
}

/// As [`identify`], within `limits`. Once it is cancelled, it gives what is known by then.
pub fn identify_within(
    document: &Document,
    max_generations: u64,
    limits: &Limits,
) -> Result<Identity, RunError> {
    Ok(examine(document, Question::within(max_generations), limits)?.identity)
}

/// As [`identify_within`], with all the options of `life identify`.
///
/// ```
/// use life::{Document, Limits, Question, examine};
///
/// let r_pentomino = Document::read(b"b2o$2o$bo!")?;
/// let report = examine(&r_pentomino, Question::default().objects(true), &Limits::default())?;
/// assert_eq!(serde_json::to_value(&report)?["settles_at"], 1103);
/// assert_eq!(report.objects.unwrap().len(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn examine(
    document: &Document,
    question: Question,
    limits: &Limits,
) -> Result<Report, RunError> {
    let watch = |generation| (question.watch)(generation) || limits.is_cancelled();
    let subject =
        |document: &Document| Subject::new(document, question.watched_by(&watch), limits.resources);
    let mut report = if document.rule.has_marks() {
        marks::examine(document, subject)?
    } else {
        run::run(&mut subject(document))?
    };
    if question.lists_objects {
        report.objects.get_or_insert_default();
    }
    Ok(report)
}

/// [`examine`] for each of some patterns, in order. They share the threads and the memory.
pub fn examine_all(
    documents: &[Document],
    question: Question,
    limits: &Limits,
) -> Vec<Result<Report, RunError>> {
    let workers = cores::count(limits.resources.threads).min(documents.len()).max(1);
    let share = limits.shared_by(workers);
    let mut answers = vec![None; documents.len()];
    let jobs = Mutex::new(documents.iter().zip(&mut answers));
    let next = || jobs.lock().ok()?.next();
    let work = || {
        while let Some((document, answer)) = next() {
            *answer = Some(examine(document, question, &share));
        }
    };
    thread::scope(|scope| cores::spawn_all(scope, vec![&work; workers]));
    answers.into_iter().flatten().collect()
}

/// The cells of an oscillator or a still life by their own periods; `None` for anything else.
pub(crate) fn cells_by_period(
    document: &Document,
    limits: &Limits,
) -> Result<Option<BTreeMap<u64, Pattern>>, RunError> {
    let Identity::Periodic(Periodic { period, dx: 0, dy: 0, .. }) =
        identify_within(document, DEFAULT_MAX_GENERATIONS, limits)?
    else {
        return Ok(None);
    };
    let watch = |_| limits.is_cancelled();
    let question = Question::default().details(true).watched_by(&watch);
    let mut subject = Subject::new(document, question, limits.resources);
    subject.ignores_marks = document.rule.has_marks();
    let phases = Halt::unless_stopped(AllPhases::of(&mut subject, period))?.flatten();
    let placed =
        |(period, cells)| (period, Pattern::from_cells(cells).translated(subject.origin()));
    Ok(phases.map(|phases| phases.cells_by_period().into_iter().map(placed).collect()))
}

#[cfg(test)]
mod tests;
