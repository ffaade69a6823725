//! A pattern without the ships that are leaving it, to frame a picture by.
//!
//! The ships are those that `separate` finds. That they leave is a guess, which `meeting` cannot
//! prove while the rest is still active.

use super::marks;
use super::object::{Object, bounds, pattern_of};
use super::question::Question;
use super::separate::{LIKELY_PERIODS, Parts, Span};
use super::subject::Subject;
use super::sweep::Position;
use crate::engine::Limits;
use crate::geometry::Area;
use crate::pattern::{Document, Layers, Pattern};

/// More cells than this would take over a second.
const MAX_CELLS: usize = 1_000_000;

/// The live cells less the ships that are beyond all the rest and fly away from it. It gives them all
/// where it cannot tell: on a board, with more states, where there is nothing but ships, or once
/// it is cancelled.
pub(crate) fn without_escaping_ships(document: &Document, limits: &Limits) -> Layers {
    let (live, watch) = (marks::removed(document), |_| limits.is_cancelled());
    match escaping_ships(&Subject::new(
        &live,
        Question::within(0).watched_by(&watch),
        limits.resources,
    )) {
        Some(ships) => live.pattern().without(&ships).into(),
        None => document.cells.clone(),
    }
}

fn escaping_ships(subject: &Subject) -> Option<Pattern> {
    let pattern = subject.start().pattern();
    if !subject.has_census() || pattern.population() > MAX_CELLS.into() {
        return None;
    }
    let parts = Parts::of(pattern, 0, Span::Open { max_period: LIKELY_PERIODS[0] }, subject)?;
    let (mut ships, mut rest) = (Vec::new(), Vec::<Position>::new());
    for (object, cells) in parts.objects(subject).zip(&parts.cells) {
        match object.filter(Object::is_ship) {
            Some(ship) => ships.push(ship),
            None => rest.extend(cells),
        }
    }
    let Area { left, top, right, bottom } = bounds(rest)?;
    let is_leaving = |ship: &&Object| {
        let (dx, dy) = ship.orbit.shift;
        ship.cells_at(parts.generation).any(|(x, y)| {
            dx < 0 && x < left || dx > 0 && x >= right || dy < 0 && y < top || dy > 0 && y >= bottom
        })
    };
    let leaving = ships.iter().filter(is_leaving).flat_map(|ship| ship.cells_at(0));
    Some(pattern_of(leaving).translated(subject.origin()))
}
