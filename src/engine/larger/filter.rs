//! Weighted sums over a neighbourhood, at a cost that barely grows with its range.
//!
//! This is summation by parts: taking prefix sums of the cells along a direction, and differences
//! of the weights along it, leaves the weighted sum as it was.
//!
//! After the right few directions almost no weight is left: a square keeps its four corners, a
//! diamond eight, and a disc its outline. A search finds those directions.

use std::iter::zip;

/// A place in the neighbourhood, as row and column from its top left, with its weight.
type Tap = ((i32, i32), i32);

/// A step in rows and columns. Those of two cells serve the checkerboards.
type Direction = (i32, i32);
const DIRECTIONS: [Direction; 6] = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 0), (0, 2)];

/// A star needs a direction for each of its four lines.
const MAX_SUMS: usize = 4;

pub(super) struct Filter {
    pub sums: Vec<Direction>,
    /// In order of place.
    pub taps: Vec<Tap>,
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

    /// In taps. All sums along a row but one are slow, since each cell waits for the one before.
    fn cost(&self) -> usize {
        let along_rows = self.sums.iter().filter(|&&(rows, _)| rows == 0).count();
        let slow = along_rows - usize::from(self.sums.contains(&(0, 1)));
        self.taps.len() + 2 * self.sums.len() + 24 * slow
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
