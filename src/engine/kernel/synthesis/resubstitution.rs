//! Ways to meet a goal with one gate at most. Digests rule out nearly all, and the rest are tried.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cases::Goal;
use super::network::{Cost, GATE, Network, Signal};
use crate::pattern::random::Random;

#[derive(Clone, Copy)]
pub(super) enum Resubstitution {
    Is(Signal),
    And(Signal, Signal),
    Or(Signal, Signal),
    Xor(Signal, Signal),
}

/// A signal that seems to be on in all the cases on one side of the goal.
struct Cover {
    signal: Signal,
    price: Cost,
    /// The digest of the cases on the other side in which it is on as well.
    surplus: u64,
}

impl Resubstitution {
    /// The cheapest from the wires that have a price, and among those any.
    pub(super) fn find(
        goal: Goal,
        network: &Network,
        prices: &[Option<Cost>],
        random: &mut Random,
    ) -> Option<Self> {
        if goal.on.is_empty() || goal.off.is_empty() {
            return Some(Self::Is(if goal.on.is_empty() { Signal::NEVER } else { !Signal::NEVER }));
        }
        let (mut best, mut best_rank) = (None, (Cost::MAX, 0));
        let mut try_out = |price: Cost, resubstitution: Self| {
            let rank = (price, random.next());
            if rank < best_rank && resubstitution.meets(goal, network) {
                (best, best_rank) = (Some(resubstitution), rank);
            }
        };
        let (mut on_covers, mut off_covers) = (Vec::with_capacity(32), Vec::with_capacity(32));
        // For the digest of a wire within the goal, the cheapest such wire so far.
        let mut by_digest = FxHashMap::with_capacity_and_hasher(prices.len(), FxBuildHasher);
        let (all_on, all_off) = (goal.on.digest(), goal.off.digest());
        for (wire, (node, &price)) in network.nodes.iter().zip(prices).enumerate() {
            let Some(price) = price.filter(|_| wire != Signal::NEVER.wire) else { continue };
            let (on, off) = ((node.cases & goal.on).digest(), (node.cases & goal.off).digest());
            for (is_negated, on, off) in [(false, on, off), (true, on ^ all_on, off ^ all_off)] {
                let signal = Signal { wire, is_negated };
                match (on == all_on, off == all_off) {
                    (true, _) if off == 0 => try_out(price, Self::Is(signal)),
                    (true, false) => on_covers.push(Cover { signal, price, surplus: off }),
                    (false, true) => off_covers.push(Cover { signal, price, surplus: on }),
                    _ => {}
                }
                if let Some(&(other_price, other)) = by_digest.get(&(on ^ off ^ all_on)) {
                    try_out(GATE + price + other_price, Self::Xor(signal, Signal::of(other)));
                }
            }
            let known = by_digest.entry(on ^ off).or_insert((price, wire));
            if price <= known.0 {
                *known = (price, wire);
            }
        }
        for (a, b) in pairs_apart(&on_covers, goal.off.lone_bits()) {
            try_out(GATE + a.price + b.price, Self::And(a.signal, b.signal));
        }
        for (a, b) in pairs_apart(&off_covers, goal.on.lone_bits()) {
            try_out(GATE + a.price + b.price, Self::Or(!a.signal, !b.signal));
        }
        best
    }

    fn meets(self, goal: Goal, network: &Network) -> bool {
        goal.is_met_by(match self {
            Self::Is(signal) => network.cases(signal),
            Self::And(a, b) => network.cases(a) & network.cases(b),
            Self::Or(a, b) => network.cases(a) | network.cases(b),
            Self::Xor(a, b) => network.cases(a) ^ network.cases(b),
        })
    }

    pub(super) fn add_to(self, network: &mut Network) -> Signal {
        match self {
            Self::Is(signal) => signal,
            Self::And(a, b) => network.and(a, b),
            Self::Or(a, b) => network.or(a, b),
            Self::Xor(a, b) => network.xor(a, b),
        }
    }
}

/// The pairs that have no surplus in common, as far as these bits of their digests show.
fn pairs_apart(covers: &[Cover], bits: u64) -> impl Iterator<Item = (&Cover, &Cover)> {
    let pairs = covers
        .iter()
        .enumerate()
        .flat_map(|(index, a)| covers[..index].iter().map(move |b| (a, b)));
    pairs.filter(move |(a, b)| a.surplus & b.surplus & bits == 0)
}
