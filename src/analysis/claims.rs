//! The test of whether parts of a pattern evolve the same alone as together.
//!
//! Each live cell is labelled with its owner, the part that it belongs to. An owner has a claim on
//! every cell next to one of its own. Only at a cell with several claimants can the parts alone
//! differ from the whole.

use super::sweep::Stencil;
use crate::rule::{CENTRE, Neighbourhood, Table};

pub(super) type Owner = usize;

/// An owner's share of a cell's neighbourhood.
pub(super) type Claim = (Owner, Neighbourhood);

/// The lowest owner in the stencil, and whether there is another.
#[inline]
pub(super) fn claimant(stencil: &Stencil<Owner>) -> (Owner, bool) {
    if let Some(owner) = stencil.common {
        return (owner, false);
    }
    let widen = |(low, high): (Owner, Owner), (owner, _): Claim| (low.min(owner), high.max(owner));
    let (lowest, highest) = stencil.cells().fold((Owner::MAX, 0), widen);
    (lowest, lowest != highest)
}

/// One claim for each owner.
pub(super) fn by_owner(claims: impl Iterator<Item = Claim>) -> Vec<Claim> {
    let mut claims = Vec::from_iter(claims);
    claims.sort_unstable();
    claims.dedup_by(|next, kept| {
        kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
        next.0 == kept.0
    });
    claims
}

/// Whether the claimants of a neighbourhood touch, or give birth together.
pub(super) fn is_joint(whole: Neighbourhood, table: &Table) -> bool {
    whole & CENTRE != 0 || table.lives(whole)
}

/// Whether the cell is dead and stays so, both with all its claimants and with each alone. The
/// claims must be merged [`by_owner`].
pub(super) fn is_harmless(claims: &[Claim], table: &Table) -> bool {
    let whole = claims.iter().fold(0, |whole, claim| whole | claim.1);
    claims.len() < 2 || !is_joint(whole, table) && claims.iter().all(|claim| !table.lives(claim.1))
}
