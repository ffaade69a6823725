//! A circuit under construction, in which each wire knows the cases in which it is on.

use std::ops::Not;

use super::cases::Cases;
use crate::engine::kernel::circuit::{CELLS, Gate, Op, Wire};

pub(super) type Cost = i32;

/// The cost of a gate that serves only one row.
pub(super) const GATE: Cost = 8;

/// A wire, or its negation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signal {
    pub wire: Wire,
    pub is_negated: bool,
}

impl Signal {
    pub(super) const NEVER: Self = Self::of(CELLS);

    pub(super) const fn of(wire: Wire) -> Self {
        Self { wire, is_negated: false }
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cases: Cases,
    /// That of a cell has the cell itself for its inputs.
    pub gate: Gate,
    pub cost: Cost,
}

#[derive(Clone)]
pub(super) struct Network {
    /// One for each wire, after its inputs.
    pub nodes: Vec<Node>,
    /// So many of the first nodes stay as they are, and on offer even while nothing uses them.
    pub fixed: usize,
    pub output: Wire,
}

impl Network {
    pub(super) fn new() -> Self {
        let cell = |wire| Node {
            cases: Cases::of(|cells| cells >> wire & 1 == 1),
            gate: Gate { op: Op::Or, inputs: [wire; 2] },
            cost: 0,
        };
        let nodes = (0..CELLS).map(cell).collect();
        let mut network = Self { nodes, fixed: CELLS + 1, output: Signal::NEVER.wire };
        network.add(Op::Xor, [0, 0], GATE);
        network
    }

    pub(super) fn add(&mut self, op: Op, inputs: [Wire; 2], cost: Cost) -> Wire {
        let cases = op.apply(self.nodes[inputs[0]].cases, self.nodes[inputs[1]].cases);
        self.nodes.push(Node { cases, gate: Gate { op, inputs }, cost });
        self.nodes.len() - 1
    }

    pub(super) fn cases(&self, signal: Signal) -> Cases {
        let cases = self.nodes[signal.wire].cases;
        if signal.is_negated { !cases } else { cases }
    }

    pub(super) fn and(&mut self, a: Signal, b: Signal) -> Signal {
        for (constant, other) in [(a, b), (b, a)] {
            if constant.wire == Signal::NEVER.wire {
                return if constant.is_negated { other } else { constant };
            }
        }
        let mut add = |op, a: Signal, b: Signal| Signal::of(self.add(op, [a.wire, b.wire], GATE));
        match (a.is_negated, b.is_negated) {
            (false, false) => add(Op::And, a, b),
            (false, true) => add(Op::Without, a, b),
            (true, false) => add(Op::Without, b, a),
            (true, true) => !add(Op::Or, a, b),
        }
    }

    pub(super) fn or(&mut self, a: Signal, b: Signal) -> Signal {
        !self.and(!a, !b)
    }

    pub(super) fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        let wire = match [a.wire, b.wire] {
            [never, wire] | [wire, never] if never == Signal::NEVER.wire => wire,
            inputs => self.add(Op::Xor, inputs, GATE),
        };
        Signal { wire, is_negated: a.is_negated != b.is_negated }
    }

    /// Whether the output depends on each wire, other than by way of `cut`.
    pub(super) fn needed(&self, cut: Option<Wire>) -> Vec<bool> {
        let mut needed = vec![false; self.nodes.len()];
        needed[self.output] = true;
        for (wire, node) in self.nodes.iter().enumerate().rev() {
            let passes_on = needed[wire] && Some(wire) != cut;
            node.gate.inputs.into_iter().for_each(|input| needed[input] |= passes_on);
        }
        needed
    }

    pub(super) fn cost(&self) -> Cost {
        self.cost_of(&self.needed(None))
    }

    pub(super) fn cost_of(&self, needed: &[bool]) -> Cost {
        self.nodes
            .iter()
            .zip(needed)
            .map(|(node, &is_needed)| node.cost * Cost::from(is_needed))
            .sum()
    }

    /// The cases in which the output changes with this wire.
    pub(super) fn cases_decided_by(&self, wire: Wire) -> Cases {
        let mut flipped = Vec::with_capacity(self.nodes.len() - wire);
        flipped.push(!self.nodes[wire].cases);
        for Node { gate, .. } in &self.nodes[wire + 1..] {
            let cases = |input: Wire| match input.checked_sub(wire) {
                Some(index) => flipped[index],
                None => self.nodes[input].cases,
            };
            flipped.push(gate.op.apply(cases(gate.inputs[0]), cases(gate.inputs[1])));
        }
        flipped[self.output - wire] ^ self.nodes[self.output].cases
    }

    /// Lets `new` stand wherever `old` did. It must not depend on `old`.
    pub(super) fn replace(&mut self, old: Wire, new: Wire) {
        let inputs = self.nodes.iter_mut().flat_map(|node| &mut node.gate.inputs);
        inputs.chain([&mut self.output]).filter(|wire| **wire == old).for_each(|wire| *wire = new);
        *self = self.compacted(self.fixed);
    }

    /// The first `fixed` nodes and those that the output needs, each as late as it can come.
    pub(super) fn compacted(&self, fixed: usize) -> Self {
        let mut compact =
            Self { nodes: Vec::with_capacity(2 * self.nodes.len()), fixed, output: 0 };
        compact.nodes.extend_from_slice(&self.nodes[..fixed]);
        let mut copies =
            Vec::from_iter((0..self.nodes.len()).map(|wire| (wire < fixed).then_some(wire)));
        compact.output = compact.copy(self, self.output, &mut copies);
        compact
    }

    fn copy(&mut self, from: &Self, wire: Wire, copies: &mut [Option<Wire>]) -> Wire {
        copies[wire].unwrap_or_else(|| {
            let Node { gate, cost, .. } = from.nodes[wire];
            let inputs = gate.inputs.map(|input| self.copy(from, input, copies));
            *copies[wire].insert(self.add(gate.op, inputs, cost))
        })
    }
}
