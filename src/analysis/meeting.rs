//! Whether periodic objects meet, in a stretch of time that may be endless: the narrow phase of
//! collision detection.
//!
//! Cells are compared only while `encounters` finds objects close. Two of the same velocity are
//! close for ever or never, so one joint period of theirs is enough.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::claims::{by_owner, claimant, is_harmless};
use super::encounters::{END_OF_TIME, Hierarchy, Interval, REACH};
use super::object::{Object, bounds};
use super::sweep::{Position, Tables, visit_stencils};
use crate::engine::Stop;
use crate::geometry::Area;

/// An encounter that lasts longer than this, or until the end of time, counts as a meeting.
const MAX_ENCOUNTER: i64 = 1_000_000;

/// A generation in `time` at which objects touch or affect each other, or at which that cannot be
/// ruled out.
pub(super) fn find(objects: &[Object], tables: &Tables, time: Interval, stop: Stop) -> Option<i64> {
    let (start, end, hierarchy) = (*time.start(), *time.end(), Hierarchy::of(objects));
    for (index, object) in objects.iter().enumerate() {
        let encounters: Vec<(&Object, Interval)> = (hierarchy.close_to(object, &time).into_iter())
            .filter_map(|(other, during)| (other != index).then(|| (&objects[other], during)))
            .collect();
        let mut joint_period = None;
        let mut stretches = Vec::new();
        for (other, during) in &encounters {
            if object.keeps_pace_with(other) {
                let so_far = joint_period.unwrap_or(object.orbit.period());
                joint_period = Some(so_far.lcm(&other.orbit.period()).min(MAX_ENCOUNTER + 2));
            } else {
                stretches.push(during.clone());
            }
        }
        stretches.extend(joint_period.map(|period| start..=end.min(start + period - 1)));
        if let Some(long) = stretches.iter().find(|during| {
            during.end() - during.start() >= MAX_ENCOUNTER || *during.end() == END_OF_TIME
        }) {
            return Some(*long.end());
        }
        for generation in BTreeSet::from_iter(stretches.into_iter().flatten()).into_iter().rev() {
            let near = encounters.iter().filter(|(_, during)| during.contains(&generation));
            if stop() || is_disturbed(object, near.map(|(other, _)| *other), tables, generation) {
                return Some(generation);
            }
        }
    }
    stop().then_some(end)
}

fn is_disturbed<'a>(
    object: &Object,
    others: impl Iterator<Item = &'a Object>,
    tables: &Tables,
    generation: i64,
) -> bool {
    let Some(near) = bounds(object.cells_at(generation)) else { return false };
    let Area { left, top, right, bottom } = near.grown(REACH);
    let is_near = |(x, y): &Position| (left..right).contains(x) && (top..bottom).contains(y);
    let mut cells = Vec::from_iter(object.cells_at(generation).map(|position| (position, 0)));
    for (other, owner) in others.zip(1..) {
        cells.extend(other.cells_at(generation).filter(is_near).map(|position| (position, owner)));
    }
    cells.sort();
    if cells.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return true;
    }
    let mut is_disturbed = false;
    visit_stencils(&cells, |stencil| {
        // Only the cells that this object claims are sure to have all their claimants here.
        is_disturbed |= claimant(stencil).1
            && stencil.cells().any(|claim| claim.0 == 0)
            && !is_harmless(&by_owner(stencil.cells()), tables.at(generation));
    });
    is_disturbed
}
