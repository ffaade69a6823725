//! Bounds on the population, which can be narrowed while a solver runs.
//!
//! A totalizer counts each half of the box, each half of those, and so on. Once it is proved how
//! many cells each part needs, smallest parts first, a bound on the whole leaves each only a little
//! slack. This is Russian doll search.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::formula::{FALSE, Formula, Literal, TRUE};

/// The most clauses for adding two counts directly. Longer ones are merged in parts.
const LARGEST_SUM: usize = 1600;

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
    count: Option<Unary>,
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
        (bound < self.unknown.len()).then(|| {
            let count = || totalizer(&mut self.unknown, bound + 1, formula, parts);
            -self.count.get_or_insert_with(count)[bound]
        })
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
    let [left, right] = halves(inputs).map(|half| totalizer(half, outputs, formula, parts));
    let count = sum(&left, &right, outputs, formula);
    parts.0.push_back(count.clone().into());
    count
}

fn sum(left: &[Literal], right: &[Literal], outputs: usize, formula: &mut Formula) -> Unary {
    if left.len() * right.len() > LARGEST_SUM {
        return merge(left, right, outputs, formula);
    }
    let sum = formula.new_variables(outputs.min(left.len() + right.len()));
    for (count, one) in [TRUE].iter().chain(left).enumerate() {
        for (count, other) in (count..=sum.len()).zip([TRUE].iter().chain(right)) {
            if count > 0 {
                formula.clause([-one, -other, sum[count - 1]]);
            }
        }
    }
    sum
}

/// Batcher's odd-even merge.
fn merge(left: &[Literal], right: &[Literal], outputs: usize, formula: &mut Formula) -> Unary {
    let [evens, odds] = [0, 1].map(|start| {
        let alternate =
            |count: &[Literal]| Vec::from_iter(count.iter().copied().skip(start).step_by(2));
        sum(&alternate(left), &alternate(right), outputs / 2 + 1, formula)
    });
    let mut merged = vec![evens[0]];
    for place in 0..odds.len().max(evens.len() - 1) {
        let [one, other] =
            [odds.get(place), evens.get(place + 1)].map(|it| Vec::from_iter(it.copied()));
        merged.extend(sum(&one, &other, 2, formula));
    }
    merged.truncate(outputs);
    merged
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_counts_force_just_their_sum() {
        for (sizes, outputs) in
            [([61, 90], 200), ([85, 85], 85), ([100, 77], 100), ([1, 1700], 1701)]
        {
            let mut formula = Formula::within(usize::MAX);
            let [left, right] = sizes.map(|size| formula.new_variables(size));
            let total = sum(&left, &right, outputs, &mut formula);
            assert_eq!(total.len(), outputs.min(sizes[0] + sizes[1]));
            for step in 0..=40 {
                let counts = [step * 7 % (sizes[0] + 1), step * sizes[1] / 40];
                let mut is_true = vec![false; formula.variables() + 1];
                for &input in left[..counts[0]].iter().chain(&right[..counts[1]]) {
                    is_true[input as usize] = true;
                }
                // Each clause implies its last literal, and comes after those of its premises.
                for (last, premises) in formula.clauses().filter_map(<[_]>::split_last) {
                    is_true[*last as usize] |= premises.iter().all(|it| is_true[-it as usize]);
                }
                for (place, &output) in total.iter().enumerate() {
                    assert_eq!(is_true[output as usize], place < counts[0] + counts[1]);
                }
            }
        }
    }
}
