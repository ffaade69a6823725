//! A rule as clauses over the cells of one transition.
//!
//! The ten cells are put in groups, and the clauses speak of how many live in each group. They are
//! the prime implicates: each forbids a box of counts that holds no valid transition and cannot be
//! widened. Counted by rows, each of which three transitions share, Life takes 48 clauses of up to
//! 7 literals; cell by cell it takes 330.

use std::ops::RangeInclusive;

use crate::rule::{CENTRE, Table};

/// A set of cells: bits 0 to 8 are the block, and bit 9 is the next generation's middle.
pub(super) type Group = u16;

const NEXT: Group = 1 << 9;
const BY_ROWS: [Group; 5] = [0o007, 0o070, 0o700, CENTRE, NEXT];

/// That more than `count` cells of a group live, or its negation.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub group: usize,
    pub count: usize,
    pub is_more: bool,
}

pub(super) struct Template {
    pub groups: Vec<Group>,
    pub clauses: Vec<Vec<Term>>,
}

impl Template {
    pub(super) fn of(table: &Table) -> Self {
        let groups = if table.is_totalistic() {
            BY_ROWS.to_vec()
        } else {
            Vec::from_iter((0..10).map(|cell| 1 << cell))
        };
        let boxes = Boxes::new(&groups);
        let is_allowed = boxes.allowed(table);
        let is_prime = |&index: &usize| {
            !is_allowed[index] && boxes.widened(index).all(|wider| is_allowed[wider])
        };
        let primes = (0..boxes.count).filter(is_prime);
        Self { clauses: primes.map(|index| boxes.clause_against(index)).collect(), groups }
    }
}

/// The boxes of counts, numbered in a mixed radix with a digit for each group.
struct Boxes {
    digits: Vec<Digit>,
    count: usize,
}

struct Digit {
    group: Group,
    /// Narrow ones first, so that a box comes after its parts.
    ranges: Vec<RangeInclusive<usize>>,
    weight: usize,
}

impl Digit {
    fn range(&self, index: usize) -> (usize, usize) {
        self.ranges[index / self.weight % self.ranges.len()].clone().into_inner()
    }

    /// The box that has this range instead, if the group has such counts.
    fn replaced(&self, index: usize, range: RangeInclusive<usize>) -> Option<usize> {
        let old = index / self.weight % self.ranges.len();
        let new = self.ranges.iter().position(|known| *known == range)?;
        Some(index - old * self.weight + new * self.weight)
    }
}

impl Boxes {
    fn new(groups: &[Group]) -> Self {
        let mut boxes = Self { digits: Vec::new(), count: 1 };
        for &group in groups {
            let size = group.count_ones() as usize;
            let of_width = |width| (0..=size - width).map(move |low| low..=low + width);
            let ranges = Vec::from_iter((0..=size).flat_map(of_width));
            let weight = boxes.count;
            boxes.count *= ranges.len();
            boxes.digits.push(Digit { group, ranges, weight });
        }
        boxes
    }

    /// Whether each box holds a valid transition.
    fn allowed(&self, table: &Table) -> Vec<bool> {
        let mut is_allowed = vec![false; self.count];
        for block in 0..NEXT {
            let cells: Group = if table.lives(block) { block | NEXT } else { block };
            let part = |digit: &Digit| digit.weight * (cells & digit.group).count_ones() as usize;
            is_allowed[self.digits.iter().map(part).sum::<usize>()] = true;
        }
        for index in 0..self.count {
            let halves = self.digits.iter().find_map(|digit| {
                let (low, high) = digit.range(index);
                digit.replaced(index, low + 1..=high).zip(digit.replaced(index, low..=low))
            });
            if let Some((one, other)) = halves {
                is_allowed[index] = is_allowed[one] || is_allowed[other];
            }
        }
        is_allowed
    }

    /// The boxes that are one count wider.
    fn widened(&self, index: usize) -> impl Iterator<Item = usize> {
        self.digits.iter().flat_map(move |digit| {
            let (low, high) = digit.range(index);
            let wider = [low.checked_sub(1).map(|low| low..=high), Some(low..=high + 1)];
            wider.into_iter().filter_map(move |range| digit.replaced(index, range?))
        })
    }

    fn clause_against(&self, index: usize) -> Vec<Term> {
        let mut terms = Vec::new();
        for (group, digit) in self.digits.iter().enumerate() {
            let (low, high) = digit.range(index);
            if low > 0 {
                terms.push(Term { group, count: low - 1, is_more: false });
            }
            if high < digit.group.count_ones() as usize {
                terms.push(Term { group, count: high, is_more: true });
            }
        }
        terms
    }
}
