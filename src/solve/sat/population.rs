//! Bounds on the population, which can be narrowed while a solver runs.
//!
//! A totalizer counts each half of the box, each half of those, and so on. Once it is proved how
//! many cells each part needs, smallest parts first, a bound on the whole leaves each only a little
//! slack. This is Russian doll search.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::formula::{FALSE, Formula, Literal, TRUE};

/// The inputs times the bound, which is about a totalizer's clauses. Past it, adders count.
const LARGEST_TOTALIZER: usize = 400_000;

/// A literal, with the x and y of its cell.
type Input = ([usize; 2], Literal);

/// Output k is true if more than k inputs are.
type Unary = Vec<Literal>;

pub(super) struct Population {
    cells: usize,
    live: AtMost,
    dead: AtMost,
    pub parts: Parts,
}

impl Population {
    pub(super) fn of(is_live: &[Literal], width: usize) -> Self {
        let inputs = |sign: Literal| {
            let placed = is_live.iter().enumerate();
            placed.map(|(at, literal)| ([at % width, at / width], sign * literal)).collect()
        };
        let [live, dead] = [1, -1].map(inputs).map(AtMost::new);
        Self { cells: is_live.len(), live, dead, parts: Parts::default() }
    }

    /// Gives literals that must hold too. They are no clauses, so that parts can be tried alone.
    pub(super) fn narrow(
        &mut self,
        range: &RangeInclusive<usize>,
        formula: &mut Formula,
    ) -> Vec<Literal> {
        let live = self.live.lower(Some(*range.end()), formula, &mut self.parts);
        let dead =
            self.dead.lower(self.cells.checked_sub(*range.start()), formula, &mut self.parts);
        live.into_iter().chain(dead).collect()
    }
}

/// The counts of the parts whose least is not yet known, each after its halves.
#[derive(Default)]
pub(super) struct Parts(VecDeque<VecDeque<Literal>>);

impl Parts {
    /// That the next part needs one cell more than has been proved.
    pub(super) fn claim(&self) -> Option<Literal> {
        self.0.front()?.front().copied()
    }

    pub(super) fn settle_claim(&mut self, holds: bool) {
        if !holds || self.0[0].len() == 1 {
            self.0.pop_front();
        } else {
            self.0[0].pop_front();
        }
    }
}

struct AtMost {
    unknown: Vec<Input>,
    known: usize,
    /// Made when a bound first needs it.
    count: Option<Count>,
}

enum Count {
    Unary(Unary),
    /// The lowest bit first.
    Binary(Vec<Literal>),
}

impl AtMost {
    fn new(mut inputs: Vec<Input>) -> Self {
        let known = inputs.iter().filter(|input| input.1 == TRUE).count();
        inputs.retain(|input| input.1 != TRUE && input.1 != FALSE);
        Self { unknown: inputs, known, count: None }
    }

    /// `None` stands for a bound below zero.
    fn lower(
        &mut self,
        bound: Option<usize>,
        formula: &mut Formula,
        parts: &mut Parts,
    ) -> Option<Literal> {
        let Some(bound) = bound.and_then(|bound| bound.checked_sub(self.known)) else {
            formula.clause([]);
            return None;
        };
        let inputs = &mut self.unknown;
        if bound >= inputs.len() {
            return None;
        }
        let count = self.count.get_or_insert_with(|| {
            if inputs.len() * (bound + 1) <= LARGEST_TOTALIZER {
                Count::Unary(totalizer(inputs, bound + 1, formula, parts))
            } else {
                Count::Binary(adders(inputs.iter().map(|input| input.1).collect(), formula))
            }
        });
        match count {
            Count::Unary(outputs) => Some(-outputs[bound]),
            Count::Binary(bits) => {
                let is_set = |&place: &usize| bound >> place & 1 == 1;
                for place in (0..bits.len()).filter(|place| !is_set(place)) {
                    let higher = (place + 1..bits.len()).filter(is_set);
                    formula.clause(higher.chain([place]).map(|place| -bits[place]));
                }
                None
            }
        }
    }
}

/// The totalizer of Bailleux and Boufkhad, with only its first `outputs`.
fn totalizer(
    inputs: &mut [Input],
    outputs: usize,
    formula: &mut Formula,
    parts: &mut Parts,
) -> Unary {
    if let [(_, only)] = inputs {
        return vec![*only];
    }
    let [left, right] =
        halves(inputs).map(|half| [vec![TRUE], totalizer(half, outputs, formula, parts)].concat());
    let sum = formula.new_variables(inputs.len().min(outputs));
    for (count, one) in left.iter().enumerate() {
        for (count, other) in (count..=sum.len()).zip(&right).filter(|&(count, _)| count > 0) {
            formula.clause([-one, -other, sum[count - 1]]);
        }
    }
    parts.0.push_back(sum.clone().into());
    sum
}

/// Cuts straight across the longer side.
fn halves(inputs: &mut [Input]) -> [&mut [Input]; 2] {
    let span = |axis: usize| {
        let along = || inputs.iter().map(|input| input.0[axis]);
        (along().min().unwrap_or(0), along().max().unwrap_or(0))
    };
    let [(left, right), (top, bottom)] = [0, 1].map(span);
    let (axis, middle) = if right - left > bottom - top {
        (0, left.midpoint(right))
    } else {
        (1, top.midpoint(bottom))
    };
    inputs.sort_by_key(|input| input.0[axis]);
    inputs.split_at_mut(inputs.partition_point(|input| input.0[axis] <= middle)).into()
}

/// Full adders take three bits of one weight until only one is left.
fn adders(mut column: VecDeque<Literal>, formula: &mut Formula) -> Vec<Literal> {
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
