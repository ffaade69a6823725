//! Splits a pattern into parts that evolve the same alone as together, as apgsearch counts objects.
//!
//! It is label propagation with a union-find. Each cell starts with an owner of its own, and passes
//! it on to the cells that it helps to make. Owners are merged when their cells touch, give birth
//! together, or prevent each other's births.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::claims::{Claim, Owner, by_owner, claimant, is_harmless, is_joint};
use super::object::{Object, Orbit, normalised, positions};
use super::subject::Subject;
use super::sweep::{Position, Stencil, Tables, visit_stencils};

use crate::pattern::Pattern;
use crate::rule::Table;

/// The longest periods to look for, in turn, where nothing hints at them.
pub(super) const LIKELY_PERIODS: [u64; 3] = [8, 32, 128];

/// In cells times the longest period: the most that a separation takes on.
const MAX_WORK: u64 = 50_000_000;

/// What a separation needs for each cell, with its share of the objects.
const BYTES_PER_CELL: usize = 300;

/// The generations over which the parts are watched.
#[derive(Clone, Copy)]
pub(super) enum Span {
    /// Twice the longest period to look for. In the first half, sparks whose parents are unknown
    /// die out. The second half shows which parts depend on each other.
    Open { max_period: u64 },
    /// One period of a pattern that is back by then, moved by `shift`. Its end is joined to its
    /// start, so a glider in flight belongs to the gun that made it and the eater that awaits it.
    Cycle { period: u64, shift: Position },
}

impl Span {
    fn max_period(self) -> u64 {
        let (Self::Open { max_period: period } | Self::Cycle { period, .. }) = self;
        period
    }

    /// The generations that pass before disputes count, and in all.
    fn lead_and_length(self) -> (u64, u64) {
        match self {
            Self::Open { max_period } => (max_period, 2 * max_period),
            Self::Cycle { period, .. } => (0, period),
        }
    }

    /// The most cells that can be separated.
    pub(super) fn capacity(self, subject: &Subject) -> usize {
        subject.room_for(BYTES_PER_CELL).min((MAX_WORK / self.max_period()) as usize)
    }
}

/// A pattern of so many cells that grows past this is taken not to be periodic.
pub(super) fn max_swell(cells: usize) -> usize {
    10 * cells + 1000
}

/// The parts of a pattern as they are at the end of a span.
pub(super) struct Parts {
    pub generation: i64,
    /// The smallest first.
    pub cells: Vec<Vec<Position>>,
    max_period: u64,
}

impl Parts {
    /// Gives `None` if the rule has no tables, or the pattern is too large or swells.
    pub(super) fn of(
        pattern: &Pattern,
        generation: u64,
        span: Span,
        subject: &Subject,
    ) -> Option<Self> {
        Self::of_cells(&positions(pattern, span.capacity(subject))?, generation, span, subject)
    }

    /// The cells must be sorted.
    pub(super) fn of_cells(
        cells: &[Position],
        first: u64,
        span: Span,
        subject: &Subject,
    ) -> Option<Self> {
        let tables = subject.tables()?;
        let (lead, length) = span.lead_and_length();
        let mut owners = UnionFind::of(cells.len());
        let mut live: Vec<(Position, Owner)> = cells.iter().copied().zip(0..).collect();
        let mut disputes = FxHashSet::default();
        for age in 0..=length {
            if live.len() > max_swell(cells.len()) || subject.is_stopped() {
                return None;
            }
            let generation = (first + age) as i64;
            let next = owners.propagate(&mut live, tables.at(generation), |stencil| {
                if age >= lead {
                    let parity = generation % tables.rule_period as i64;
                    disputes.insert(Dispute { claims: by_owner(stencil.cells()), parity });
                }
            });
            if age < length {
                live = next;
            }
        }
        if let Span::Cycle { shift: (dx, dy), .. } = span {
            for &((x, y), owner) in &live {
                cells
                    .binary_search(&(x - dx, y - dy))
                    .into_iter()
                    .for_each(|old| owners.merge(owner, old));
            }
        }
        owners.resolve(disputes.into_iter().collect(), &tables);
        live.iter_mut().for_each(|cell| cell.1 = owners.find(cell.1));
        live.sort_by_key(|cell| cell.1);
        let positions = |part: &[(Position, Owner)]| Vec::from_iter(part.iter().map(|cell| cell.0));
        let mut parts = Vec::from_iter(live.chunk_by(|a, b| a.1 == b.1).map(positions));
        parts.sort_by_key(Vec::len);
        Some(Self {
            generation: (first + length) as i64,
            cells: parts,
            max_period: span.max_period(),
        })
    }

    /// Gives `None` unless every part is periodic alone.
    pub(super) fn all_objects(&self, subject: &Subject) -> Option<Vec<Object>> {
        self.objects(subject).collect()
    }

    /// For each part the object that it is, if it is periodic alone.
    pub(super) fn objects(&self, subject: &Subject) -> impl Iterator<Item = Option<Object>> {
        let mut known: FxHashMap<_, Option<Rc<Orbit>>> = FxHashMap::default();
        let mut room = Orbit::room(subject);
        self.cells.iter().map(move |part| {
            let ((corner, cells), epoch) = (normalised(part)?, self.generation);
            let orbit = known.entry(cells).or_insert_with_key(|cells| {
                let orbit = Orbit::find(cells, epoch, self.max_period, room, subject)?;
                room -= orbit.size();
                Some(Rc::new(orbit))
            });
            Some(Object { orbit: orbit.clone()?, corner, epoch })
        })
    }
}

/// A dead cell that several owners claim.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Dispute {
    claims: Vec<Claim>,
    /// Whether its generation is odd, under B0; else 0.
    parity: i64,
}

/// Disjoint sets of owners, with path halving.
pub(super) struct UnionFind {
    parents: Vec<Owner>,
}

impl UnionFind {
    pub(super) fn of(owners: usize) -> Self {
        Self { parents: (0..owners).collect() }
    }

    /// The next generation, with its owners. Owners that touch or give birth together are merged.
    /// `on_dispute` gets each cell that several owners claim, and that is dead and stays so.
    pub(super) fn propagate(
        &mut self,
        live: &mut [(Position, Owner)],
        table: &Table,
        mut on_dispute: impl FnMut(&Stencil<Owner>),
    ) -> Vec<(Position, Owner)> {
        let mut next = Vec::with_capacity(live.len());
        live.iter_mut().for_each(|cell| cell.1 = self.find(cell.1));
        visit_stencils(live, |stencil| {
            let (owner, is_disputed) = claimant(stencil);
            if table.lives(stencil.neighbourhood) {
                next.push((stencil.centre, owner));
            }
            if is_disputed && is_joint(stencil.neighbourhood, table) {
                stencil.cells().for_each(|(other, _)| self.merge(owner, other));
            } else if is_disputed {
                on_dispute(stencil);
            }
        });
        next
    }

    pub(super) fn find(&mut self, mut owner: Owner) -> Owner {
        while self.parents[owner] != owner {
            self.parents[owner] = self.parents[self.parents[owner]];
            owner = self.parents[owner];
        }
        owner
    }

    fn merge(&mut self, one: Owner, other: Owner) {
        let other = self.find(other);
        self.parents[other] = self.find(one);
    }

    /// Merges owners until every dispute is harmless. Disputes between two go first, because such
    /// a merger may settle a dispute between three without its third owner.
    fn resolve(&mut self, mut disputes: Vec<Dispute>, tables: &Tables) {
        disputes.sort_unstable();
        loop {
            for Dispute { claims, .. } in &mut disputes {
                *claims = by_owner(claims.iter().map(|&(owner, share)| (self.find(owner), share)));
            }
            disputes.retain(|dispute| dispute.claims.len() > 1);
            let (pairs, crowds): (Vec<_>, Vec<_>) = disputes
                .iter()
                .filter(|dispute| !is_harmless(&dispute.claims, tables.at(dispute.parity)))
                .partition(|dispute| dispute.claims.len() == 2);
            if !pairs.is_empty() {
                pairs.iter().for_each(|pair| self.merge(pair.claims[0].0, pair.claims[1].0));
                continue;
            }
            if crowds.is_empty() {
                return;
            }
            // Disputes with no owner in common cannot settle each other, and go in one round.
            let mut heard = FxHashSet::default();
            for Dispute { claims, parity } in crowds {
                if !claims.iter().any(|claim| heard.contains(&claim.0)) {
                    heard.extend(claims.iter().map(|claim| claim.0));
                    let merged = fewest_to_merge(claims, tables.at(*parity));
                    merged.iter().for_each(|claim| self.merge(merged[0].0, claim.0));
                }
            }
        }
    }
}

/// Two claimants whose merger makes a dispute harmless, or else all of them.
fn fewest_to_merge(claims: &[Claim], table: &Table) -> Vec<Claim> {
    let mut pairs = claims.iter().flat_map(|&a| claims.iter().map(move |&b| vec![a, b]));
    let settles = |pair: &Vec<Claim>| {
        let merged =
            |&(owner, share): &Claim| (if owner == pair[1].0 { pair[0].0 } else { owner }, share);
        is_harmless(&by_owner(claims.iter().map(merged)), table)
    };
    pairs.find(settles).unwrap_or_else(|| claims.to_vec())
}
