//! Splits a pattern into the parts that get along without each other.
//!
//! Each cell starts with an owner of its own, and passes it on to the cells that it helps to make.
//! Owners are merged when their cells touch, give birth together, or prevent each other's births.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::claims::{Claim, Claims, Owner, by_owner, is_harmless, is_joint};
use super::object::Place;
use crate::engine::Stop;
use crate::rule::Table;

/// The parts of `cells` as they are `2 * max_period` generations later. The first half of that
/// time lets sparks die whose parents are unknown; the second shows who needs whom.
pub(super) fn parts_later(
    cells: &[Place],
    rule: &Table,
    max_period: u64,
    stop: Stop,
) -> Option<Vec<Vec<Place>>> {
    let mut owners = Owners { parents: (0..cells.len()).collect() };
    let mut live: Vec<(Place, Owner)> = cells.iter().copied().zip(0..).collect();
    let (mut claims, mut disputes) = (Claims::default(), BTreeSet::new());
    for generation in 0..=2 * max_period {
        // No periodic pattern swells like this.
        if live.len() > 10 * cells.len() + 1000 || stop() {
            return None;
        }
        claims.clear();
        live.iter().for_each(|&(place, owner)| claims.add(place, owners.find(owner)));
        for dispute in claims.disputed.values() {
            if is_joint(dispute, rule) {
                owners.merge(dispute);
            } else if generation >= max_period {
                disputes.insert(by_owner(dispute, |owner| owner));
            }
        }
        if generation < 2 * max_period {
            live = claims.next_generation(rule).collect();
        }
    }
    owners.resolve(disputes.into_iter().collect(), rule);
    let mut parts: FxHashMap<Owner, Vec<Place>> = FxHashMap::default();
    live.into_iter()
        .for_each(|(place, owner)| parts.entry(owners.find(owner)).or_default().push(place));
    Some(parts.into_values().collect())
}

/// Disjoint sets of owners.
struct Owners {
    parents: Vec<Owner>,
}

impl Owners {
    fn find(&mut self, mut owner: Owner) -> Owner {
        while self.parents[owner] != owner {
            self.parents[owner] = self.parents[self.parents[owner]];
            owner = self.parents[owner];
        }
        owner
    }

    fn merge(&mut self, claims: &[Claim]) {
        let root = self.find(claims[0].0);
        for &(owner, _) in claims {
            let other = self.find(owner);
            self.parents[other] = root;
        }
    }

    /// Merges until every dispute is harmless. Those between two go first, because that may clear
    /// a bystander in a dispute between more.
    fn resolve(&mut self, mut disputes: Vec<Vec<Claim>>, rule: &Table) {
        loop {
            disputes
                .iter_mut()
                .for_each(|dispute| *dispute = by_owner(dispute, |owner| self.find(owner)));
            disputes.retain(|dispute| dispute.len() > 1);
            let (pairs, crowds): (Vec<_>, Vec<_>) = disputes
                .iter()
                .filter(|dispute| !is_harmless(dispute, rule))
                .partition(|dispute| dispute.len() == 2);
            match crowds.first() {
                _ if !pairs.is_empty() => pairs.into_iter().for_each(|pair| self.merge(pair)),
                Some(crowd) => self.merge(&fewest_to_merge(crowd, rule)),
                None => return,
            }
        }
    }
}

/// Two claimants whose merger makes a dispute harmless, or else all of them.
fn fewest_to_merge(dispute: &[Claim], rule: &Table) -> Vec<Claim> {
    let mut pairs = dispute.iter().flat_map(|&a| dispute.iter().map(move |&b| vec![a, b]));
    let settles = |pair: &Vec<Claim>| {
        is_harmless(
            &by_owner(dispute, |owner| if owner == pair[1].0 { pair[0].0 } else { owner }),
            rule,
        )
    };
    pairs.find(settles).unwrap_or_else(|| dispute.to_vec())
}
