//! One generation as adders: for Life, and for any other totalistic rule.

use super::{Rows, Vector};
use crate::rule::Rule;

pub(crate) trait Logic {
    fn step<V: Vector>(&mut self, rows: &Rows<V>) -> Rows<V>;
}

/// The live cells in each 3x3 block, centre included: `ones + 2 * (carry + twos) + 4 * fours`.
#[derive(Clone, Copy)]
pub(crate) struct Total<V> {
    pub ones: V,
    pub carry: V,
    pub twos: V,
    pub fours: V,
}

/// A rule that needs only a cell and its total.
trait FromTotal {
    fn next<V: Vector>(&self, alive: V, total: Total<V>) -> V;
}

impl<T: FromTotal> Logic for T {
    /// Each row's sum across is made once, and serves the rows above and below it too.
    #[inline(always)]
    fn step<V: Vector>(&mut self, rows: &Rows<V>) -> Rows<V> {
        let (first, last) = (sum_across(rows[0]), sum_across(rows[7]));
        let (mut above, mut here) = ((last.0.lanes_down(), last.1.lanes_down()), first);
        let mut next = *rows;
        for index in 0..8 {
            let below = match index {
                6 => last,
                7 => (first.0.lanes_up(), first.1.lanes_up()),
                _ => sum_across(rows[index + 1]),
            };
            // Two rows in turn add the same pair first, so that the compiler adds it only once.
            let [a, b, c] =
                if index % 2 == 0 { [here, below, above] } else { [above, here, below] };
            let (ones, carry) = V::add(a.0, b.0, c.0);
            let (twos, fours) = V::add(a.1, b.1, c.1);
            next[index] = self.next(rows[index], Total { ones, carry, twos, fours });
            (above, here) = (here, below);
        }
        next
    }
}

#[inline(always)]
fn sum_across<V: Vector>(row: V) -> (V, V) {
    V::add(row.shift_up(1), row.shift_down(1), row)
}

pub(super) struct Life;

impl FromTotal for Life {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, total: Total<V>) -> V {
        V::life(alive, total)
    }
}

/// A rule as a polynomial, with XOR for addition, in the cell and the bits of its total.
/// Bit 0 of an index stands for the cell, and the bits above it for the total's.
pub(super) struct Totalistic {
    coefficients: [u64; 20],
}

impl Totalistic {
    pub(super) fn new(rule: &Rule) -> Self {
        let lives = |index: usize| {
            let (total, alive) = (index as u32 / 2, index as u32 % 2);
            total.checked_sub(alive).is_some_and(|neighbours| {
                neighbours <= 8 && rule.lives_with(alive == 1, neighbours)
            })
        };
        let coefficient = |term: usize| {
            (0..=term).filter(|&index| index & term == index && lives(index)).count() % 2
        };
        Self {
            coefficients: std::array::from_fn(
                |term| if coefficient(term) == 1 { u64::MAX } else { 0 },
            ),
        }
    }

    /// The four terms from `first` on, which differ in the cell and the total's lowest bit.
    #[inline(always)]
    fn terms<V: Vector>(&self, first: usize, alive: V, ones: V) -> V {
        let even =
            V::splat(self.coefficients[first]) ^ alive & V::splat(self.coefficients[first + 1]);
        let odd =
            V::splat(self.coefficients[first + 2]) ^ alive & V::splat(self.coefficients[first + 3]);
        even ^ ones & odd
    }
}

impl FromTotal for &Totalistic {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, Total { ones, carry, twos, fours }: Total<V>) -> V {
        let (twos, carry) = (twos ^ carry, twos & carry);
        let (fours, eights) = (fours ^ carry, fours & carry);
        let low = self.terms(0, alive, ones) ^ twos & self.terms(4, alive, ones);
        let high = self.terms(8, alive, ones) ^ twos & self.terms(12, alive, ones);
        low ^ fours & high ^ eights & self.terms(16, alive, ones)
    }
}
