//! The objects on a board that has come to repeat.
//!
//! The cells are unfolded onto the plane and taken apart there. The objects count only if, put
//! back on the board, they are its cells all through the cycle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::object::{Object, pattern_of, positions};
use super::separate::{LIKELY_PERIODS, Parts, Span};
use super::subject::{Halt, Subject};
use super::sweep::Position;
use crate::rule::Topology;

/// An object stays whole across a seam if it has no wider gap than this.
const MAX_GAP: i64 = 6;

/// In cells times generations. A longer cycle is compared at evenly spread generations.
const MAX_COMPARED: u64 = 10_000_000;

/// Gives none unless they keep apart. The board is back `period` after generation `first`.
pub(super) fn objects(subject: &mut Subject, first: u64, period: u64) -> Result<Vec<Object>, Halt> {
    if subject.tables().is_none() {
        return Ok(Vec::new());
    }
    let pattern = subject.pattern_at(first)?;
    for likely in LIKELY_PERIODS {
        let span = Span::Open { max_period: likely.min(period) };
        let Some(cells) = positions(&pattern, span.capacity(subject)) else { break };
        let unfolded = unfolded(&cells, subject.start().topology);
        let Some(parts) = Parts::of_cells(&unfolded, first, span, subject) else { break };
        match parts.all_objects(subject) {
            Some(objects) if keep_apart(subject, &objects, first, period, cells.len())? => {
                return Ok(objects);
            }
            _ if likely >= period => break,
            _ => {}
        }
    }
    Ok(Vec::new())
}

fn keep_apart(
    subject: &mut Subject,
    objects: &[Object],
    first: u64,
    period: u64,
    population: usize,
) -> Result<bool, Halt> {
    let (topology, mut simulation) = (subject.start().topology, subject.simulation_at(first)?);
    let stride = (period.saturating_mul(population as u64) / MAX_COMPARED) as usize | 1;
    for generation in (first..first + period).step_by(stride).chain([first + period]) {
        subject.advance(&mut simulation, generation)?;
        let cells = objects.iter().flat_map(|object| object.cells_at(generation as i64));
        let on_board: Option<Vec<Position>> = cells.map(|(x, y)| topology.locate(x, y)).collect();
        let is_whole = |cells: Vec<Position>| {
            simulation.population() == cells.len().into()
                && *simulation.cells().occupied() == pattern_of(cells)
        };
        if !on_board.is_some_and(is_whole) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cells in order, with those that lie across a seam from their neighbours brought beside them.
///
/// The nearest neighbours are brought first, so a group that goes all the way round is cut at its widest gap.
fn unfolded(cells: &[Position], topology: Topology) -> Vec<Position> {
    let is_by_a_seam = |&(x, y): &Position| {
        [(MAX_GAP, 0), (-MAX_GAP, 0), (0, MAX_GAP), (0, -MAX_GAP)].into_iter().any(|(dx, dy)| {
            topology.locate(x + dx, y + dy).is_some_and(|position| position != (x + dx, y + dy))
        })
    };
    let (mut left, mut unfolded) = (FxHashSet::from_iter(cells.iter().copied()), Vec::new());
    for seed in cells.iter().copied().filter(is_by_a_seam) {
        let mut nearest = BinaryHeap::from([(Reverse(0), seed, seed)]);
        while let Some((_, (x, y), cell)) = nearest.pop() {
            if !left.remove(&cell) {
                continue;
            }
            unfolded.push((x, y));
            for (dx, dy) in
                (-MAX_GAP..=MAX_GAP).flat_map(|dx| (-MAX_GAP..=MAX_GAP).map(move |dy| (dx, dy)))
            {
                if let Some(cell) =
                    topology.locate(x + dx, y + dy).filter(|cell| left.contains(cell))
                {
                    nearest.push((Reverse(dx.abs().max(dy.abs())), (x + dx, y + dy), cell));
                }
            }
        }
    }
    unfolded.extend(left);
    unfolded.sort_unstable();
    unfolded.dedup();
    unfolded
}
