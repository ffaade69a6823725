//! Whether periodic objects meet, in a stretch of time that may be endless.
//!
//! Cells are compared only while objects are close. Those of the same speed are close for ever or
//! never, and repeat together.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::claims::{by_owner, claimant, is_harmless};
use super::encounters::{END_OF_TIME, Fleets, Interval, REACH};
use super::law::{Law, Place, visit_blocks};
use super::object::{Object, corners};
use crate::engine::Stop;

/// An encounter that lasts longer than this, or until the end of time, counts as a meeting.
const MAX_ENCOUNTER: i64 = 1_000_000;

/// A generation in `time` at which objects touch or affect each other, or that cannot be cleared.
pub(super) fn find(objects: &[Object], law: &Law, time: Interval, stop: Stop) -> Option<i64> {
    let (start, end, fleets) = (*time.start(), *time.end(), Fleets::of(objects));
    for (index, object) in objects.iter().enumerate() {
        let encounters: Vec<(&Object, Interval)> = (fleets.close_to(object, &time).into_iter())
            .filter_map(|(other, during)| (other != index).then(|| (&objects[other], during)))
            .collect();
        let mut joint_period = None;
        let mut stretches = Vec::new();
        for (other, during) in &encounters {
            if object.keeps_pace_with(other) {
                let so_far = joint_period.unwrap_or(object.shape.period());
                joint_period = Some(so_far.lcm(&other.shape.period()).min(MAX_ENCOUNTER + 2));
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
            if stop() || is_disturbed(object, near.map(|(other, _)| *other), law, generation) {
                return Some(generation);
            }
        }
    }
    stop().then_some(end)
}

fn is_disturbed<'a>(
    object: &Object,
    others: impl Iterator<Item = &'a Object>,
    law: &Law,
    generation: i64,
) -> bool {
    let Some((low, high)) = corners(object.cells_at(generation)) else { return false };
    let is_near = |&(x, y): &Place| {
        (low.0 - REACH..=high.0 + REACH).contains(&x)
            && (low.1 - REACH..=high.1 + REACH).contains(&y)
    };
    let mut cells = Vec::from_iter(object.cells_at(generation).map(|place| (place, 0)));
    for (other, owner) in others.zip(1..) {
        cells.extend(other.cells_at(generation).filter(is_near).map(|place| (place, owner)));
    }
    cells.sort();
    if cells.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return true;
    }
    let mut is_disturbed = false;
    visit_blocks(&cells, |block| {
        // Only the cells that this object claims are sure to have all their claimants here.
        is_disturbed |= claimant(block).1
            && block.cells().any(|claim| claim.0 == 0)
            && !is_harmless(&by_owner(block.cells()), law.at(generation));
    });
    is_disturbed
}
