//! Which objects come close to each other, and when: the broad phase of collision detection.
//!
//! Each object stays within an octagon that moves at a steady speed, so two are close during one
//! interval at most, which the separating axis test finds. The objects of each velocity are kept
//! in a bounding volume hierarchy of such octagons, so a query skips whole branches.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_integer::Integer;

use super::object::Object;
use super::octagon::{AXES, Octagon, along};
use crate::geometry::Area;

/// Stands for "for ever".
pub(super) const END_OF_TIME: i64 = 1 << 60;

/// Cells further apart than this have no neighbour in common.
pub(super) const REACH: i64 = 2;

pub(super) type Interval = RangeInclusive<i64>;

pub(super) struct Hierarchy {
    roots: Vec<Node>,
}

impl Hierarchy {
    pub(super) fn of(objects: &[Object]) -> Self {
        let mut by_velocity: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, object) in objects.iter().enumerate() {
            by_velocity.entry(object.orbit.velocity()).or_default().push((index, object.octagon()));
        }
        Self {
            roots: by_velocity.into_values().map(|mut members| Node::of(&mut members)).collect(),
        }
    }

    /// The index of each object that comes close to `object` in `time`, its own too, and when.
    pub(super) fn close_to(&self, object: &Object, time: &Interval) -> Vec<(usize, Interval)> {
        let (octagon, mut found) = (object.octagon(), Vec::new());
        let mut waiting = Vec::from_iter(&self.roots);
        while let Some(node) = waiting.pop() {
            match (octagon.close_to(&node.octagon, time), &node.members) {
                (None, _) => {}
                (Some(during), Members::One(index)) => found.push((*index, during)),
                (Some(_), Members::Halves(halves)) => waiting.extend(&**halves),
            }
        }
        found
    }
}

/// When an object is close to an area, in all of time.
pub(super) fn close_to_area(object: &Object, area: Area<i64>) -> Option<Interval> {
    let Area { left, top, right, bottom } = area;
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
    let area = Octagon::holding(|| corners.into_iter().map(|corner| (0, corner)), ((0, 0), 1));
    object.octagon().close_to(&area, &(-END_OF_TIME..=END_OF_TIME))
}

struct Node {
    octagon: Octagon,
    members: Members,
}

enum Members {
    One(usize),
    Halves(Box<[Node; 2]>),
}

impl Node {
    fn of(members: &mut [(usize, Octagon)]) -> Self {
        let octagon = members.iter().fold(members[0].1, |all, member| all.around(&member.1));
        if let [(index, _)] = members {
            return Self { octagon, members: Members::One(*index) };
        }
        let [across, down, ..] = octagon.extents.map(|(low, high)| high - low);
        let (axis, middle) = (usize::from(down > across), members.len() / 2);
        members.select_nth_unstable_by_key(middle, |member| member.1.extents[axis]);
        let (first, second) = members.split_at_mut(middle);
        Self { octagon, members: Members::Halves(Box::new([first, second].map(Self::of))) }
    }
}

impl Octagon {
    /// The part of `time` in which neither lies more than [`REACH`] beyond the other.
    fn close_to(&self, other: &Self, time: &Interval) -> Option<Interval> {
        let (mut first, mut last) = (i128::from(*time.start()), i128::from(*time.end()));
        for (index, axis) in AXES.into_iter().enumerate() {
            let reach = i128::from(REACH * (axis.0.abs() + axis.1.abs()));
            for (a, b) in [(self, other), (other, self)] {
                let (a_scale, b_scale) = (i128::from(a.scale), i128::from(b.scale));
                // They are close while gap + drift * generation <= 0.
                let gap = a.extents[index].0 * b_scale
                    - b.extents[index].1 * a_scale
                    - reach * a_scale * b_scale;
                match along(axis, a.shift) * b_scale - along(axis, b.shift) * a_scale {
                    0 if gap > 0 => return None,
                    0 => {}
                    drift @ 1.. => last = last.min(Integer::div_floor(&-gap, &drift)),
                    drift => {
                        first = first.max(Integer::div_ceil(&gap, &-drift).min(END_OF_TIME.into()))
                    }
                }
            }
        }
        (first <= last).then_some(first as i64..=last as i64)
    }
}
