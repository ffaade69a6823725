//! What a solution is, apart from where it lies.

use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::kind::Candidate;
use crate::analysis::{Identity, Periodic, identify};
use crate::engine::plain::States;
use crate::geometry::{Area, Cell, Orientation};
use crate::pattern::Document;
use crate::rule::{Rule, State};

/// Half of a SHA-256, which is equal for solutions that count as one.
pub(super) type Fingerprint = [u8; 16];

/// Tells solutions apart in one rule.
pub(super) struct Sameness {
    orientations: Vec<Orientation>,
    /// Under B0, an odd phase is no start.
    phase_step: usize,
}

impl Sameness {
    pub(super) fn in_rule(rule: Rule) -> Self {
        let is_kept = |it: &Orientation| rule.is_symmetric_under(|cell| it.apply(cell));
        let phase_step = if rule.alternates() { 2 } else { 1 };
        Self { orientations: Orientation::all().filter(is_kept).collect(), phase_step }
    }

    pub(super) fn fingerprint(&self, candidate: &Candidate) -> Fingerprint {
        let phases = candidate.phases.iter().step_by(self.phase_step);
        let forms =
            phases.flat_map(|cells| self.orientations.iter().map(|&it| at_origin(cells, it)));
        let least = match candidate.shift {
            Some(_) => forms.min().unwrap_or_default(),
            None => sorted(&candidate.phases[0], |cell| cell),
        };
        let mut digest = Sha256::new();
        for ((x, y), state) in least {
            digest.update([x, y, state.into()].map(i32::to_le_bytes).as_flattened());
        }
        let digest = digest.finalize();
        std::array::from_fn(|byte| digest[byte])
    }
}

fn sorted(cells: &States, map: impl Fn(Cell) -> Cell) -> Vec<(Cell, State)> {
    let mut list = Vec::from_iter(cells.iter().map(|(&cell, &state)| (map(cell), state)));
    list.sort_unstable();
    list
}

/// With its first cell at (0, 0).
fn at_origin(cells: &States, orientation: Orientation) -> Vec<(Cell, State)> {
    let mut list = sorted(cells, |cell| orientation.apply(cell));
    let (left, top) = list.first().map_or((0, 0), |first| first.0);
    list.iter_mut().for_each(|((x, y), _)| (*x, *y) = (*x - left, *y - top));
    list
}

/// What `identify` says of a periodic solution.
pub(super) fn identified(candidate: &Candidate, document: &Document) -> Option<Periodic> {
    candidate.shift?;
    match identify(document, 100 * candidate.phases.len() as u64).ok()? {
        Identity::Periodic(periodic) => Some(periodic),
        _ => None,
    }
}

/// Whether it is one object. With two states that is as `identify` counts them.
pub(super) fn is_single(candidate: &Candidate, document: &Document) -> bool {
    is_connected(candidate)
        && (document.rule.states() > 2
            || identified(candidate, document).is_some_and(|it| it.census.is_empty()))
}

/// A flood fill through space and time, between cells that have a neighbour in common.
fn is_connected(Candidate { phases, shift }: &Candidate) -> bool {
    let (dx, dy) = shift.unwrap_or_default();
    let cells =
        phases.iter().enumerate().flat_map(|(time, it)| it.keys().map(move |&at| (time, at)));
    let mut left = FxHashSet::from_iter(cells);
    let mut reached = Vec::from_iter(left.iter().next().copied());
    while let Some((time, (x, y))) = reached.pop() {
        let last = phases.len() - 1;
        let before = if time == 0 { (last, (x + dx, y + dy)) } else { (time - 1, (x, y)) };
        let after = if time == last { (0, (x - dx, y - dy)) } else { (time + 1, (x, y)) };
        for ((time, middle), reach) in [(before, 1), ((time, (x, y)), 2), (after, 1)] {
            let near = Area::<i32>::new(middle, 1, 1).grown(reach).cast::<i64>().points();
            reached.extend(near.filter_map(|(x, y)| left.take(&(time, (x as i32, y as i32)))));
        }
    }
    left.is_empty()
}
