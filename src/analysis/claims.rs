//! The test of whether parts of a pattern evolve the same alone as together.
//!
//! Each live cell has an owner, who claims the cells around it. Only a cell with several
//! claimants can tell the parts from the whole.

use rustc_hash::FxHashMap;

use super::object::Place;
use crate::rule::{CENTRE, Neighbourhood, OFFSETS, Table};

pub(super) type Owner = usize;

/// An owner's share of a cell's neighbourhood.
pub(super) type Claim = (Owner, Neighbourhood);

#[derive(Default)]
pub(super) struct Claims {
    /// The first claimant of each cell, with the whole neighbourhood.
    first: FxHashMap<Place, Claim>,
    /// Every claim on each cell that has more than one claimant.
    pub disputed: FxHashMap<Place, Vec<Claim>>,
}

impl Claims {
    pub(super) fn clear(&mut self) {
        self.first.clear();
        self.disputed.clear();
    }

    pub(super) fn add(&mut self, (x, y): Place, owner: Owner) {
        for (bit, (dx, dy)) in OFFSETS.into_iter().enumerate() {
            let place = (x - i64::from(dx), y - i64::from(dy));
            let first = self.first.entry(place).or_insert((owner, 0));
            if first.0 != owner || first.1 & DISPUTED != 0 {
                self.disputed.entry(place).or_insert_with(|| vec![*first]).push((owner, 1 << bit));
                first.1 |= DISPUTED;
            }
            first.1 |= 1 << bit;
        }
    }

    /// The cells of the next generation, each with one of the owners around it.
    pub(super) fn next_generation(&self, rule: &Table) -> impl Iterator<Item = (Place, Owner)> {
        self.first
            .iter()
            .filter(|(_, claim)| rule.lives(claim.1 & !DISPUTED))
            .map(|(&place, claim)| (place, claim.0))
    }
}

/// A spare bit of a [`Neighbourhood`], which saves a second look-up for most cells.
const DISPUTED: Neighbourhood = 1 << 15;

/// One claim for each owner, after `rename`.
pub(super) fn by_owner(claims: &[Claim], mut rename: impl FnMut(Owner) -> Owner) -> Vec<Claim> {
    let mut claims: Vec<Claim> =
        claims.iter().map(|&(owner, share)| (rename(owner), share)).collect();
    claims.sort_unstable();
    claims.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, whole(same))).collect()
}

fn whole(claims: &[Claim]) -> Neighbourhood {
    claims.iter().fold(0, |whole, claim| whole | claim.1)
}

/// Whether the claimants touch, or give birth together.
pub(super) fn is_joint(claims: &[Claim], rule: &Table) -> bool {
    whole(claims) & CENTRE != 0 || rule.lives(whole(claims))
}

/// Whether the cell is dead and stays so, with the claimants together and with each alone.
/// There must be one claim for each.
pub(super) fn is_harmless(claims: &[Claim], rule: &Table) -> bool {
    claims.len() < 2 || !is_joint(claims, rule) && claims.iter().all(|claim| !rule.lives(claim.1))
}
