//! Whether periodic objects meet, in a stretch of time that may be endless.
//!
//! Each object stays within a box that moves at a steady speed, so two boxes are close during one
//! interval at most, which arithmetic finds. Only then are cells compared. Objects of the same
//! speed are close for ever or never, and repeat together.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_integer::Integer;

use super::claims::{Claims, by_owner, is_harmless};
use super::object::{Object, Place};
use crate::engine::Stop;
use crate::rule::Table;

/// Stands for "for ever". An encounter that lasts until then counts as a meeting.
pub(super) const END_OF_TIME: i64 = 1 << 60;

/// An encounter that lasts longer than this counts as a meeting too.
const MAX_ENCOUNTER: i64 = 1_000_000;

/// Cells further apart than this have no neighbour in common.
const REACH: i128 = 2;

type Interval = RangeInclusive<i64>;

/// A generation in `time` at which objects touch or affect each other, or that cannot be cleared.
pub(super) fn find(objects: &[Object], rule: &Table, time: Interval, stop: Stop) -> Option<i64> {
    let (start, end) = (*time.start(), *time.end());
    let mut claims = Claims::default();
    for (object, encounters) in objects.iter().zip(encounters(objects, &time, stop)) {
        let mut joint_period = None;
        let mut stretches = Vec::new();
        for (other, during) in &encounters {
            if object.keeps_pace_with(other) {
                joint_period = Some(
                    joint_period
                        .unwrap_or(object.shape.period())
                        .lcm(&other.shape.period())
                        .min(MAX_ENCOUNTER + 2),
                );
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
        for generation in
            stretches.into_iter().flatten().collect::<BTreeSet<i64>>().into_iter().rev()
        {
            claims.clear();
            let near = encounters
                .iter()
                .filter(|(_, during)| during.contains(&generation))
                .map(|(other, _)| *other);
            for (owner, party) in [object].into_iter().chain(near).enumerate() {
                party.cells_at(generation).for_each(|place| claims.add(place, owner));
            }
            // Only the cells that this object claims are sure to have all their claimants here.
            let mut disputes = claims.disputed.values().filter(|dispute| dispute[0].0 == 0);
            if stop()
                || disputes.any(|dispute| !is_harmless(&by_owner(dispute, |owner| owner), rule))
            {
                return Some(generation);
            }
        }
    }
    stop().then_some(end)
}

/// For each object, the others that come close to it, and when.
fn encounters<'a>(
    objects: &'a [Object],
    time: &Interval,
    stop: Stop,
) -> Vec<Vec<(&'a Object, Interval)>> {
    let mut boxes: Vec<(usize, [Extent; 2])> = objects
        .iter()
        .map(|object| [Extent::of(object, |place| place.0), Extent::of(object, |place| place.1)])
        .enumerate()
        .collect();
    let stays = |extents: &[Extent; 2]| extents.iter().all(|extent| extent.speed == 0);
    // Ships first. The rest go from left to right, so that most pairs of them need no look.
    boxes.sort_by_key(|(_, extents)| (stays(extents), extents[0].low.div_euclid(extents[0].scale)));
    let mut found = vec![Vec::new(); objects.len()];
    for (rank, (one, ours)) in boxes.iter().enumerate().take_while(|_| !stop()) {
        for (other, theirs) in &boxes[rank + 1..] {
            let Some(in_columns) = ours[0].close_to(&theirs[0], time) else {
                if stays(ours) { break } else { continue }
            };
            if let Some(during) = ours[1].close_to(&theirs[1], &in_columns) {
                found[*one].push((&objects[*other], during.clone()));
                found[*other].push((&objects[*one], during));
            }
        }
    }
    found
}

/// Along one axis, an object lies from `low` to `high` plus `speed` times the generation,
/// all divided by `scale`.
struct Extent {
    low: i128,
    high: i128,
    speed: i128,
    scale: i128,
}

impl Extent {
    fn of(object: &Object, along: fn(Place) -> i64) -> Self {
        let (speed, scale) =
            (i128::from(along(object.shape.step)), i128::from(object.shape.period()));
        let at_generation_zero = |(phase, place)| {
            i128::from(along(object.corner) + along(place)) * scale
                - speed * i128::from(object.epoch + phase)
        };
        let (low, high) = object
            .shape
            .trace()
            .map(at_generation_zero)
            .fold((i128::MAX, i128::MIN), |(low, high), at| (low.min(at), high.max(at)));
        Self { low, high, speed, scale }
    }

    /// The part of `time` in which neither lies more than [`REACH`] beyond the other.
    fn close_to(&self, other: &Self, time: &Interval) -> Option<Interval> {
        let (mut first, mut last) = (i128::from(*time.start()), i128::from(*time.end()));
        for (a, b) in [(self, other), (other, self)] {
            // They are close while gap + drift * generation <= 0.
            let gap = a.low * b.scale - b.high * a.scale - REACH * a.scale * b.scale;
            match a.speed * b.scale - b.speed * a.scale {
                0 if gap > 0 => return None,
                0 => {}
                drift @ 1.. => last = last.min(Integer::div_floor(&-gap, &drift)),
                drift => {
                    first = first.max(Integer::div_ceil(&gap, &-drift).min(END_OF_TIME.into()))
                }
            }
        }
        (first <= last).then_some(first as i64..=last as i64)
    }
}
