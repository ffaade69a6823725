//! Bounds on the population, which can be narrowed while a solver runs.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::formula::{FALSE, Formula, Literal, TRUE};

/// The inputs times the bound, which is about a totalizer's clauses. Past it, adders count.
const LARGEST_TOTALIZER: usize = 400_000;

pub(super) struct Population {
    cells: usize,
    live: AtMost,
    dead: AtMost,
}

impl Population {
    pub(super) fn of(is_live: Vec<Literal>) -> Self {
        let dead = AtMost::new(is_live.iter().map(|literal| -literal).collect());
        Self { cells: is_live.len(), live: AtMost::new(is_live), dead }
    }

    pub(super) fn narrow(&mut self, range: &RangeInclusive<usize>, formula: &mut Formula) {
        self.live.lower(Some(*range.end()), formula);
        self.dead.lower(self.cells.checked_sub(*range.start()), formula);
    }
}

struct AtMost {
    unknown: Vec<Literal>,
    known: usize,
    /// Made when a bound first needs it.
    count: Option<Count>,
}

enum Count {
    /// Output k is true if more than k inputs are.
    Unary(Vec<Literal>),
    /// The lowest bit first.
    Binary(Vec<Literal>),
}

impl AtMost {
    fn new(mut inputs: Vec<Literal>) -> Self {
        let known = inputs.iter().filter(|&&input| input == TRUE).count();
        inputs.retain(|&input| input != TRUE && input != FALSE);
        Self { unknown: inputs, known, count: None }
    }

    /// `None` stands for a bound below zero.
    fn lower(&mut self, bound: Option<usize>, formula: &mut Formula) {
        let Some(bound) = bound.and_then(|bound| bound.checked_sub(self.known)) else {
            return formula.clause([]);
        };
        let inputs = &self.unknown;
        if bound >= inputs.len() {
            return;
        }
        let count = self.count.get_or_insert_with(|| {
            if inputs.len() * (bound + 1) <= LARGEST_TOTALIZER {
                Count::Unary(totalizer(inputs, bound + 1, formula))
            } else {
                Count::Binary(adders(inputs, formula))
            }
        });
        match count {
            Count::Unary(outputs) => formula.clause([-outputs[bound]]),
            Count::Binary(bits) => {
                let is_set = |&place: &usize| bound >> place & 1 == 1;
                for place in (0..bits.len()).filter(|place| !is_set(place)) {
                    let higher = (place + 1..bits.len()).filter(is_set);
                    formula.clause(higher.chain([place]).map(|place| -bits[place]));
                }
            }
        }
    }
}

/// The totalizer of Bailleux and Boufkhad, with only its first `outputs`.
fn totalizer(inputs: &[Literal], outputs: usize, formula: &mut Formula) -> Vec<Literal> {
    if inputs.len() == 1 {
        return inputs.to_vec();
    }
    let halves: [_; 2] = inputs.split_at(inputs.len() / 2).into();
    let [left, right] = halves.map(|half| [vec![TRUE], totalizer(half, outputs, formula)].concat());
    let sum = formula.new_variables(inputs.len().min(outputs));
    for (count, one) in left.iter().enumerate() {
        for (count, other) in (count..=sum.len()).zip(&right).filter(|&(count, _)| count > 0) {
            formula.clause([-one, -other, sum[count - 1]]);
        }
    }
    sum
}

/// Full adders take three bits of one weight until only one is left.
fn adders(inputs: &[Literal], formula: &mut Formula) -> Vec<Literal> {
    let mut column = VecDeque::from(inputs.to_vec());
    let mut bits = Vec::new();
    while !column.is_empty() {
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let three = [(); 3].map(|()| column.pop_front().unwrap_or(FALSE));
            let [sum, carry] = [(); 2].map(|()| formula.variable());
            for case in 0..8u32 {
                let negated = |literal: Literal, bit: u32| [literal, -literal][bit as usize & 1];
                let others = [0, 1, 2].map(|place| negated(three[place], case >> place));
                for (output, bit) in [(sum, case.count_ones()), (carry, case.count_ones() / 2)] {
                    formula.clause(others.into_iter().chain([-negated(output, bit)]));
                }
            }
            column.push_back(sum);
            carries.push_back(carry);
        }
        bits.extend(column);
        column = carries;
    }
    bits
}
