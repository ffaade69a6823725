//! Meets a goal with new gates, by splitting it until one gate over existing wires is enough.

use super::cases::{Goal, entropy};
use super::network::{Cost, GATE, Network, Signal};
use super::resubstitution::Resubstitution;
use crate::engine::kernel::circuit::Wire;
use crate::pattern::random::Random;

pub(super) struct Builder<'a> {
    pub network: &'a mut Network,
    /// What it would add to the cost to use each wire, or `None` if it is not to be used.
    pub prices: Vec<Option<Cost>>,
    pub budget: Cost,
    /// The wires to split by, unless another does far better.
    pub guides: &'a [Wire],
    pub random: &'a mut Random,
    /// Counts the wires that were looked at.
    pub work: &'a mut usize,
}

impl Builder<'_> {
    /// Gives up unless `reserve` is left of the budget. The network then has gates that nothing uses.
    pub(super) fn build(&mut self, goal: Goal, reserve: Cost) -> Option<Signal> {
        *self.work += self.prices.len();
        let signal = match Resubstitution::find(goal, self.network, &self.prices, self.random) {
            Some(resubstitution) => resubstitution.add_to(self.network),
            None if self.budget < reserve + 2 * GATE => return None,
            None => {
                let by = self.best_split(goal)?;
                self.split(goal, by, reserve + GATE)?
            }
        };
        self.buy(signal, reserve)
    }

    /// Meets the goal where `by` is off, and then corrects that where it is on.
    fn split(&mut self, goal: Goal, by: Signal, reserve: Cost) -> Option<Signal> {
        /// How much simpler a goal must get to be worth one more gate.
        const BITS_PER_GATE: f32 = 6.0;

        self.buy(by, reserve)?;
        let inside = self.network.cases(by);
        let first = self.build(goal.within(!inside), reserve)?;
        let (goal, given) = (goal.within(inside), self.network.cases(first));
        let mistakes = goal.flipped_in(given);
        Some(if (given & goal.off).is_empty() {
            let missing = self.build_under(by, goal.within(!given), reserve)?;
            self.network.or(first, missing)
        } else if (!given & goal.on).is_empty() {
            let surplus = self.build_under(by, mistakes.within(given), reserve)?;
            self.network.and(first, !surplus)
        } else if entropy(mistakes.counts()) < entropy(goal.counts()) + BITS_PER_GATE {
            let mistakes = self.build_under(by, mistakes, reserve)?;
            self.network.xor(first, mistakes)
        } else {
            let second = self.build_under(by, goal, reserve)?;
            let first = self.network.and(first, !by);
            self.network.or(first, second)
        })
    }

    /// A signal that meets the goal where `mask` is on, and is off elsewhere.
    fn build_under(&mut self, mask: Signal, goal: Goal, reserve: Cost) -> Option<Signal> {
        let signal = self.build(goal, reserve)?;
        Some(self.network.and(mask, signal))
    }

    /// Pays for whatever the signal needs, which is free from then on.
    fn buy(&mut self, signal: Signal, reserve: Cost) -> Option<Signal> {
        self.prices.resize(self.network.nodes.len(), Some(GATE));
        if signal.wire != Signal::NEVER.wire && self.prices[signal.wire] != Some(0) {
            self.pay_for(signal.wire);
            self.reprice();
        }
        (self.budget >= reserve).then_some(signal)
    }

    fn pay_for(&mut self, wire: Wire) {
        if self.prices[wire].replace(0) != Some(0) {
            self.budget -= self.network.nodes[wire].cost;
            self.network.nodes[wire].gate.inputs.into_iter().for_each(|input| self.pay_for(input));
        }
    }

    /// Prices each wire that is not free from its inputs, and bars those that need a barred one.
    pub(super) fn reprice(&mut self) {
        for (wire, node) in self.network.nodes.iter().enumerate() {
            let [own, a, b] =
                [wire, node.gate.inputs[0], node.gate.inputs[1]].map(|wire| self.prices[wire]);
            self.prices[wire] = match (own, a, b) {
                (Some(0), Some(_), Some(_)) => Some(0),
                // An input that two gates share counts twice, which could grow without bound.
                (Some(_), Some(a), Some(b)) => Some((node.cost + a + b).min(1000 * GATE)),
                _ => None,
            };
        }
    }

    /// The signal that takes most entropy out of the goal for its price, give or take some chance.
    /// It is off in the simpler part.
    fn best_split(&mut self, goal: Goal) -> Option<Signal> {
        let [on, off] = goal.counts();
        let (whole, mut best, mut best_gain) = (entropy([on, off]), None, 0.0);
        *self.work += 2 * self.prices.len();
        for (wire, &price) in self.prices.iter().enumerate() {
            let Some(price) = price else { continue };
            let inside = goal.within(self.network.nodes[wire].cases).counts();
            let outside = [on - inside[0], off - inside[1]];
            if inside == [0; 2] || outside == [0; 2] {
                continue;
            }
            let (inside, outside) = (entropy(inside), entropy(outside));
            // A split that gains nothing, as in a parity, is still better than none.
            let bits = whole - inside - outside + 0.01;
            let gates = if inside.min(outside) == 0.0 { 1.0 } else { 1.4 };
            // A wire that is bought serves later splits too, so only some of its price counts.
            let price = 0.4 * price as f32 / GATE as f32;
            let luck = 1.0 + (self.random.next() % 256) as f32 / 1024.0;
            let favour = if self.guides.contains(&wire) { 8.0 } else { 1.0 };
            let gain = luck * favour * bits / (gates + price);
            if gain > best_gain {
                (best, best_gain) = (Some(Signal { wire, is_negated: inside < outside }), gain);
            }
        }
        best
    }
}
