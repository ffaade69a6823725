//! Larger than Life: a weighted count over a wide neighbourhood decides, and cells decay as in
//! Generations. B0 is run as it is in a two-state rule.
//!
//! `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` and `5,34,45,34,58` are one rule.

mod parse;
mod shape;

use std::fmt;
use std::ops::RangeInclusive;

use super::two_state::swaps;
use super::{State, generations};
use crate::geometry::Cell;
pub(super) use parse::{parse, recognises};
use shape::Shape;

/// In order, and apart from each other.
type Counts = Vec<RangeInclusive<i32>>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Larger {
    shape: Shape,
    pub(super) last_state: State,
    /// The `M` of the notation that has one: whether a cell counts itself.
    middle: Option<bool>,
    births: Counts,
    survivals: Counts,
    /// The count where every cell is in state 0, and where every cell is in state 1.
    extremes: [i32; 2],
}

impl Larger {
    /// How far a cell sees in any direction.
    pub(crate) fn range(&self) -> usize {
        self.shape.reach() as usize
    }

    /// The weight of each place within [`Larger::range`], row by row, the centre among them.
    /// On a triangular grid, every other cell has them flipped.
    pub(crate) fn weights(&self, is_flipped: bool) -> Vec<i32> {
        let weight = |(x, y): Cell| self.weight((x, if is_flipped { -y } else { y }));
        self.places().map(weight).collect()
    }

    /// The offsets that go with [`Larger::weights`].
    pub(crate) fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        let reach = self.shape.reach();
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
    }

    fn weight(&self, place: Cell) -> i32 {
        let is_middle = place == (0, 0) && self.middle == Some(true) && self.shape.letter() != b'W';
        self.shape.weight(place) + i32::from(is_middle)
    }

    /// What a cell adds to a count, times the weight of its place. Even state 0 may add something.
    pub(crate) fn state_weight(&self, state: State) -> i32 {
        self.shape
            .state_weights
            .get(usize::from(state))
            .map_or((state == 1).into(), |&weight| weight.into())
    }

    /// The count far from any life.
    pub(crate) fn empty_count(&self) -> i32 {
        self.extremes[0]
    }

    pub(crate) fn next(&self, state: State, count: i32, is_odd: bool) -> State {
        let [before, after] = swaps(self.has_b0(), self.alternates(), is_odd);
        let count = if before { self.extremes[0] + self.extremes[1] - count } else { count };
        let lives = self.lives((state == 1) != before, count) != after;
        generations::decayed(state, lives, self.last_state)
    }

    /// In order, all counts at which [`Larger::next`] may differ from the count before.
    pub(crate) fn thresholds(&self) -> Vec<i32> {
        let ranges = self.births.iter().chain(&self.survivals);
        let written = ranges.flat_map(|range| [*range.start(), range.end() + 1]);
        let swapped =
            |count| self.has_b0().then(|| self.extremes[0] + self.extremes[1] + 1 - count);
        let mut counts = Vec::from_iter(written.clone().chain(written.filter_map(swapped)));
        counts.sort_unstable();
        counts
    }

    fn lives(&self, is_alive: bool, count: i32) -> bool {
        let counts = if is_alive { &self.survivals } else { &self.births };
        let first = counts.partition_point(|range| *range.end() < count);
        counts.get(first).is_some_and(|range| range.contains(&count))
    }

    fn has_b0(&self) -> bool {
        self.lives(false, self.extremes[0])
    }

    pub(super) fn alternates(&self) -> bool {
        self.has_b0() && !self.lives(true, self.extremes[1])
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.shape.is_hexagonal()
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    pub(super) fn is_symmetric_under(&self, map: impl Fn(Cell) -> Cell) -> bool {
        let is_in_reach = |(x, y): Cell| x.abs().max(y.abs()) <= self.shape.reach();
        self.places().all(|place| {
            let (weight, image) = (self.weight(place), map(place));
            weight == 0 || is_in_reach(image) && self.weight(image) == weight
        })
    }
}

impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.last_state == 1 { 0 } else { usize::from(self.last_state) + 1 };
        write!(f, "R{},C{states}", self.shape.range)?;
        let spell = |range: &RangeInclusive<i32>| match (range.start(), range.end()) {
            (low, high) if self.middle.is_some() => format!("{low}..{high}"),
            (low, high) if low < high => format!("{low}-{high}"),
            (count, _) => count.to_string(),
        };
        let [survivals, births] = [&self.survivals, &self.births]
            .map(|counts| Vec::from_iter(counts.iter().map(spell)).join(","));
        if let Some(middle) = self.middle {
            write!(f, ",M{}", u8::from(middle))?;
        }
        write!(f, ",S{survivals},B{births}")?;
        if self.middle.is_some() || self.shape.letter() != b'M' {
            write!(f, ",N{}", self.shape)?;
        }
        Ok(())
    }
}
