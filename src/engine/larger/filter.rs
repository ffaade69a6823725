//! Weighted sums over a neighbourhood, at a cost that barely grows with its range.
//!
//! Summing the cells along a direction, and taking differences of the weights along it, leaves the
//! weighted sum as it was. After the right few directions almost no weight is left: a square
//! keeps its four corners, a diamond eight, and a disc its outline. A search finds those directions.

use std::iter::zip;

/// A place in the neighbourhood, as row and column from its top left, with its weight.
type Tap = ((i32, i32), i32);

/// A step in rows and columns. Those of two cells serve the checkerboards.
type Direction = (i32, i32);
const DIRECTIONS: [Direction; 6] = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 0), (0, 2)];

/// A star needs a direction for each of its four lines.
const MAX_SUMS: usize = 4;

#[derive(Clone)]
pub(super) struct Filter {
    sums: Vec<Direction>,
    /// In order of place.
    taps: Vec<Tap>,
}

impl Filter {
    /// From the weights of a square with this side, row by row.
    pub(super) fn new(weights: &[i32], side: usize) -> Self {
        let places = (0..side as i32).flat_map(|y| (0..side as i32).map(move |x| (y, x)));
        let taps = Vec::from_iter(zip(places, weights.iter().copied()).filter(|tap| tap.1 != 0));
        // On the way to a few taps there may be more than at the start, but not many more.
        let max_taps = taps.len() + 16 * side;
        Self { sums: Vec::new(), taps }.cheapest(&DIRECTIONS, max_taps)
    }

    fn cheapest(self, directions: &[Direction], max_taps: usize) -> Self {
        let further = (0..directions.len())
            .filter(|_| self.sums.len() < MAX_SUMS)
            .map(|first| (self.along(directions[first]), &directions[first..]))
            .filter(|(filter, _)| filter.taps.len() <= max_taps)
            .map(|(filter, directions)| filter.cheapest(directions, max_taps))
            .min_by_key(Self::cost);
        further.filter(|further| further.cost() < self.cost()).unwrap_or(self)
    }

    /// In taps. A sum along a row is dear, since each cell waits for the one before.
    fn cost(&self) -> usize {
        let sum_cost = |&(rows, _): &Direction| if rows == 0 { 8 } else { 2 };
        self.taps.len() + self.sums.iter().map(sum_cost).sum::<usize>()
    }

    /// The same filter, for cells that are also summed along `direction`.
    fn along(&self, direction: Direction) -> Self {
        let moved = |&((y, x), weight): &Tap| ((y - direction.0, x - direction.1), -weight);
        let mut earlier = self.taps.iter().map(moved).peekable();
        let mut taps = Vec::new();
        for &(place, weight) in &self.taps {
            taps.extend(std::iter::from_fn(|| earlier.next_if(|tap| tap.0 < place)));
            let weight = weight + earlier.next_if(|tap| tap.0 == place).map_or(0, |tap| tap.1);
            taps.extend((weight != 0).then_some((place, weight)));
        }
        Self { sums: [&self.sums[..], &[direction]].concat(), taps }
    }

    /// The zeros that must come before the first row of a window, for the taps that reach back.
    pub(super) fn lead(&self, stride: usize) -> usize {
        self.sums.iter().map(|&direction| distance(direction, stride) as usize).sum()
    }

    /// Turns a window's cells into running sums. Rows run into each other and sums overflow, but
    /// the taps take both out again.
    #[inline(always)]
    pub(super) fn sum(&self, window: &mut [i32], stride: usize) {
        for &direction in &self.sums {
            let distance = distance(direction, stride) as usize;
            if distance == 1 {
                let mut sum = 0i32;
                for cell in &mut *window {
                    sum = sum.wrapping_add(*cell);
                    *cell = sum;
                }
                continue;
            }
            let mut stretches = window.chunks_mut(distance);
            let mut before = stretches.next().unwrap_or_default();
            for stretch in stretches {
                for (cell, before) in zip(&mut *stretch, &*before) {
                    *cell = cell.wrapping_add(*before);
                }
                before = stretch;
            }
        }
    }

    /// Adds the weighted sums of a row of neighbourhoods. The first has its top left at `corner`.
    #[inline(always)]
    pub(super) fn add_to(&self, counts: &mut [i32], sums: &[i32], corner: usize, stride: usize) {
        for &(place, weight) in &self.taps {
            let sums = &sums[corner.wrapping_add_signed(distance(place, stride))..];
            for (count, sum) in zip(&mut *counts, sums) {
                *count = count.wrapping_add(sum.wrapping_mul(weight));
            }
        }
    }
}

#[inline(always)]
fn distance((rows, columns): Direction, stride: usize) -> isize {
    rows as isize * stride as isize + columns as isize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn straight_sided_shapes_need_no_more_taps_as_they_grow() {
        let shapes: [fn(i32, i32, i32) -> bool; 6] = [
            |_, _, _| true,
            |x, y, range| x.abs() + y.abs() <= range,
            |x, y, range| (x - y).abs() <= range,
            |x, y, _| (x + y) % 2 != 0,
            |x, y, _| x == 0 || y == 0,
            |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
        ];
        for is_in in shapes {
            let cost = |range: i32| {
                let places = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
                let weights = Vec::from_iter(places.map(|(x, y)| is_in(x, y, range).into()));
                Filter::new(&weights, 2 * range as usize + 1).cost()
            };
            assert_eq!(cost(20), cost(60));
        }
    }
}
