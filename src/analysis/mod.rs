//! Says what a pattern is and what becomes of it.
//!
//! `search` runs the pattern on a fast engine and watches only its population. A population is a
//! hint and never an answer: one that comes back prompts a comparison of the cells (`recurrence`),
//! and one that has found a periodicity prompts an attempt to prove that the pattern has settled
//! (`settle`), or to see it grow (`growth`, `mechanism`).
//!
//! Comparing cells works in every rule. Telling objects apart (`separate`, `meeting`, `census`)
//! needs a `tables`: two states, and the eight nearest neighbours.

mod answer;
mod board;
mod census;
mod claims;
mod curve;
mod details;
mod display;
mod encounters;
mod escape;
mod growth;
mod marks;
mod mechanism;
mod meeting;
mod object;
mod periodic;
mod periodicity;
mod pieces;
mod recurrence;
mod run;
mod separate;
mod settle;
mod subject;
mod sweep;
mod symmetry;

use crate::document::Document;
use crate::engine::Resources;
use crate::geometry::Point;
use crate::simulation::{Limits, RunError};
pub use answer::{
    CensusEntry, Details, Exponent, Identity, Mechanism, MechanismKind, Oscillation, Periodic,
};
pub(crate) use answer::{LocatedObject, Report};
pub(crate) use escape::without_escaping_ships;
pub(crate) use pieces::{aperiodic_pieces, census_of_periodic};
use subject::{Halt, Subject};
pub(crate) use subject::{Question, Watch};

pub(crate) const DEFAULT_MAX_GENERATIONS: u64 = 100_000;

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
    let resources = Resources { threads: Some(1), ..Resources::default() };
    identify_with(document, max_generations, resources, &|_| false)
}

/// As [`identify`], within `limits`. A search that is cancelled gives what is known by then.
pub fn identify_within(
    document: &Document,
    max_generations: u64,
    limits: &Limits,
) -> Result<Identity, RunError> {
    identify_with(document, max_generations, limits.resources, &|_| limits.is_cancelled())
}

/// A search that `watch` ends gives what is known by then.
pub(crate) fn identify_with(
    document: &Document,
    max_generations: u64,
    resources: Resources,
    watch: Watch,
) -> Result<Identity, RunError> {
    Ok(examine(document, Question::within(max_generations), resources, watch)?.identity)
}

/// [`identify_with`], and whatever more the `question` asks for.
pub(crate) fn examine(
    document: &Document,
    question: Question,
    resources: Resources,
    watch: Watch,
) -> Result<Report, RunError> {
    let subject = |document: &Document| Subject::new(document, question, resources, watch);
    if document.rule.has_marks() {
        marks::examine(document, subject)
    } else {
        run::run(&mut subject(document))
    }
}

/// The period and the move of a pattern that comes back within `max_generations`, state for state.
pub(crate) fn cycle_of(
    document: &Document,
    max_generations: u64,
    resources: Resources,
) -> Result<Option<(u64, Point)>, RunError> {
    let mut subject =
        Subject::new(document, Question::within(max_generations), resources, &|_| false);
    Ok(Halt::unless_stopped(recurrence::from_the_start(&mut subject))?.flatten())
}

/// The period and the move of the mechanism of a gun, a rake, a puffer or a wickstretcher.
pub(crate) fn mechanism_of(
    document: &Document,
    max_generations: u64,
    resources: Resources,
) -> Result<Option<(u64, Point)>, RunError> {
    Ok(match identify_with(document, max_generations, resources, &|_| false)? {
        Identity::Grows { mechanism: Some(Mechanism { period, dx, dy, .. }), .. } => {
            Some((period, Point::new(dx, dy)))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests;
