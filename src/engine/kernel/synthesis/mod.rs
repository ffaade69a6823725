//! Logic synthesis: finds a small circuit for a rule, in a millisecond or two.
//!
//! Each wire carries its truth table (`cases`). From each of a few `starts`, the `builder` splits the
//! rule by Shannon expansion until each part is one gate over existing wires (`resubstitution`).
//!
//! A local search follows. It removes a random gate, with some that only it needs, and builds it anew
//! for just the cases in which it affects the output; the rest are observability don't-cares. Whatever
//! costs no more is kept. After each round the costliest network drops out.

mod builder;
mod cases;
mod network;
mod resubstitution;
mod starts;

use super::circuit::{CELLS, Circuit, Wire};
use crate::pattern::random::Random;
use crate::rule::Table;
use builder::Builder;
use cases::{Cases, Goal};
use network::{Cost, Network, Node};
use starts::{Start, starts};

/// For each round, how many networks are left, and the wires that each may look at.
const ROUNDS: [(usize, usize); 3] = [(3, 2_000), (2, 4_000), (1, 16_000)];

struct Search {
    random: Random,
    work: usize,
}

/// Always the same circuit for the same table, in which empty space must stay empty.
pub(super) fn synthesise(table: &Table) -> Circuit {
    assert!(!table.lives(0), "empty space stays empty");
    let goal = Goal::exactly(Cases::of(|cells| table.lives(cells)));
    let mut search = Search { random: Random::new(0), work: 0 };
    let mut networks = Vec::from(starts().map(|start| search.first_draft(start, goal)));
    for (count, work) in ROUNDS {
        networks.truncate(count);
        networks.iter_mut().for_each(|network| search.improve(network, work));
        networks.sort_by_cached_key(Network::cost);
    }
    let Network { nodes, output, .. } = networks[0].compacted(CELLS);
    let flipped = |cells| cells >> 6 | cells & 0o070 | (cells & 0o007) << 6;
    Circuit {
        gates: nodes[CELLS..].iter().map(|node| node.gate).collect(),
        output,
        is_flippable: (0..512).all(|cells| table.lives(cells) == table.lives(flipped(cells))),
    }
}

impl Search {
    fn first_draft(&mut self, Start { mut network, guides }: Start, goal: Goal) -> Network {
        let prices = network.nodes.iter().map(|node| Some(node.cost)).collect();
        let mut builder = self.builder(&mut network, prices, Cost::MAX);
        builder.guides = &guides;
        network.output = builder.build(goal, 0).expect("the cells can split any goal").wire;
        network.compacted(network.fixed)
    }

    fn improve(&mut self, network: &mut Network, work: usize) {
        let end = self.work + work;
        while self.work < end && network.nodes.len() > network.fixed {
            let gate = self.random.next() as usize % (network.nodes.len() - network.fixed);
            self.rebuild(network, network.fixed + gate);
        }
    }

    fn rebuild(&mut self, network: &mut Network, wire: Wire) {
        let (length, needed) = (network.nodes.len(), network.needed(Some(wire)));
        let price = |(node, &is_needed): (&Node, _)| Some(if is_needed { 0 } else { node.cost });
        let mut prices = Vec::from_iter(network.nodes.iter().zip(&needed).map(price));
        let budget = network.cost() - network.cost_of(&needed) + network.nodes[wire].cost;
        prices[wire] = None;
        for removed in (network.fixed..=wire).rev() {
            for input in network.nodes[removed].gate.inputs {
                let is_loose =
                    prices[removed].is_none() && input >= network.fixed && !needed[input];
                if is_loose && self.random.next().is_multiple_of(3) {
                    prices[input] = None;
                }
            }
        }
        self.work += length;
        // With empty space among its cases, the goal cannot be met by a negation.
        let cases = network.cases_decided_by(wire) | Cases::EMPTY_SPACE;
        let goal = Goal::exactly(network.nodes[wire].cases).within(cases);
        match self.builder(network, prices, budget).build(goal, 0) {
            Some(signal) => network.replace(wire, signal.wire),
            None => network.nodes.truncate(length),
        }
    }

    fn builder<'a>(
        &'a mut self,
        network: &'a mut Network,
        prices: Vec<Option<Cost>>,
        budget: Cost,
    ) -> Builder<'a> {
        let Self { random, work } = self;
        let mut builder = Builder { network, prices, budget, guides: &[], random, work };
        builder.reprice();
        builder
    }
}
