//! History and Super: marks change nothing, so the answer is that of the live cells in the
//! underlying rule. Only a wall can make a difference.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::answer::{Identity, Report};
use super::run;
use super::subject::{Halt, Subject};
use crate::engine::RunError;
use crate::pattern::Document;
use crate::rule::WALL;

/// The live cells in the underlying rule. A document without marks stays as it is.
pub(super) fn removed(document: &Document) -> Document {
    let Document { cells, rule, .. } = document;
    let cells = if rule.has_marks() { cells.live(rule).clone().into() } else { cells.clone() };
    Document { cells, rule: rule.without_marks(), ..document.clone() }
}

pub(super) fn has_walls(document: &Document) -> bool {
    document.rule.has_marks() && document.cells.by_state().iter().any(|(state, _)| *state == WALL)
}

pub(super) fn examine<'a>(
    document: &Document,
    subject: impl Fn(&Document) -> Subject<'a>,
) -> Result<Report, RunError> {
    let live = removed(document);
    let report = run::run(&mut subject(&live))?;
    if !has_walls(document) {
        return Ok(report);
    }
    let mut walled = subject(document);
    walled.ignores_marks = true;
    match Halt::unless_stopped(holds(&report.identity, &mut walled, &mut subject(&live)))? {
        Some(true) => Ok(report),
        _ => run::run(&mut walled),
    }
}

/// Whether the walls make no difference to the live cells. Two generations are compared: the one
/// from which the answer holds, and one by which the slowest ship is past the last wall.
fn holds(identity: &Identity, walled: &mut Subject, free: &mut Subject) -> Result<bool, Halt> {
    let age = |generation: &BigUint| (generation - walled.absolute(0)).to_u64().unwrap_or(u64::MAX);
    let (first, period, moves) = match identity {
        Identity::Periodic(periodic) => (0, periodic.period, periodic.speed().is_some()),
        Identity::Dies { settles_at } => (age(settles_at).saturating_sub(1), 1, false),
        Identity::Cycles { settles_at, period, .. } => {
            (age(settles_at), *period, identity.speed().is_some())
        }
        Identity::Settles { settles_at, census, .. } => (
            age(settles_at),
            census.iter().map(|entry| entry.period).max().unwrap_or(1),
            census.iter().any(|entry| entry.speed.is_some()),
        ),
        Identity::Grows { observed_until, .. } => (age(observed_until), 0, false),
        Identity::Undetermined { .. } => return Ok(false),
    };
    let size = walled.start().cells.bounds().and_then(|bounds| bounds.longer_side().to_u64());
    let cells_to_go = if moves { size.unwrap_or(u64::MAX).saturating_add(first) } else { 0 };
    let last = period.saturating_mul(cells_to_go.saturating_add(1)).saturating_add(first);
    if last > walled.question.max_generations {
        return Ok(false);
    }
    for generation in [first, last] {
        let [with, without] = [walled.pattern_at(generation)?, free.pattern_at(generation)?];
        if with.translated(walled.origin()) != without.translated(free.origin()) {
            return Ok(false);
        }
    }
    Ok(true)
}
