//! Parts of an answer, for a soup search, which has done the running itself.

use super::answer::CensusEntry;
use super::census::Classifier;
use super::object::pattern_of;
use super::question::Question;
use super::separate::{LIKELY_PERIODS, Parts, Span};
use super::subject::Subject;
use super::sweep::Position;
use crate::engine::Resources;
use crate::pattern::{Document, Pattern};

/// Parts that are not periodic belong to one mechanism if they are this near, and so does what
/// they may still run into.
const MECHANISM_REACH: i64 = 64;

/// The census of a pattern that is known to come back after `period`, if it falls into objects.
pub(crate) fn census_of_periodic(
    document: &Document,
    period: u64,
    resources: Resources,
) -> Option<Vec<CensusEntry>> {
    let subject = Subject::new(document, Question::within(0), resources);
    let span = Span::Open { max_period: period };
    let objects = Parts::of(subject.start().pattern(), 0, span, &subject)?.all_objects(&subject)?;
    Some(Classifier::new(&subject).census(&objects))
}

/// Each region where a pattern is not periodic, cut out with the objects near it. The pieces are
/// those of an even number of generations later. It is a guess, for the caller to check.
pub(crate) fn aperiodic_pieces(document: &Document, resources: Resources) -> Option<Vec<Pattern>> {
    let subject = Subject::new(document, Question::within(0), resources);
    let span = Span::Open { max_period: LIKELY_PERIODS[1] };
    let parts = Parts::of(subject.start().pattern(), 0, span, &subject)?;
    let are_near = |a: &Vec<Position>, b: &Vec<Position>| {
        a.iter().any(|a| (a.0 - b[0].0).abs().max((a.1 - b[0].1).abs()) <= MECHANISM_REACH)
    };
    let (mut aperiodic, mut periodic) = (Vec::new(), Vec::new());
    for (object, cells) in parts.objects(&subject).zip(&parts.cells) {
        if object.is_some() { &mut periodic } else { &mut aperiodic }.push(cells);
    }
    let mut pieces = Vec::new();
    while let Some(first) = aperiodic.pop() {
        let mut piece = first.clone();
        while let Some(index) = aperiodic.iter().position(|other| are_near(&piece, other)) {
            piece.extend(aperiodic.swap_remove(index));
        }
        let near = periodic.iter().filter(|object| are_near(&piece, object));
        pieces.push(pattern_of(near.flat_map(|&object| object).chain(&piece).copied()));
    }
    Some(pieces)
}
