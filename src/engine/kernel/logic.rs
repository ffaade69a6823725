//! One generation as adders: for Life, and for any other totalistic rule.

use super::{Line, Register, Rows, Vector};
use crate::rule::Table;

pub(crate) trait Logic {
    fn step<V: Vector>(&mut self, rows: &mut Rows<V>);
}

/// The sum of three bits, from a full adder.
#[derive(Clone, Copy)]
pub(crate) struct Sum<R> {
    pub ones: R,
    pub twos: R,
}

/// A rule that needs only a cell and the sums across the three rows around it.
pub(super) trait FromSums {
    /// Two rows in turn give the same first two sums, so work on those alone is done only once.
    fn next<R: Register>(&self, alive: R, sums: [Sum<R>; 3]) -> R;
}

impl<T: FromSums> Logic for T {
    /// Goes down the block one register's width at a time, so that what it holds fits the registers.
    #[inline(always)]
    fn step<V: Vector>(&mut self, rows: &mut Rows<V>) {
        let (mut above, mut below) = (rows[7].lanes_down(), rows[0].lanes_up());
        for part in 0..V::REGISTERS {
            let [a, b, c, d, e, f, g, h] = rows;
            let mut sums = [sum_across(*above.register(part)), sum_across(*a.register(part))];
            // The compiler does not unroll a loop of this size, and then keeps the sums in memory.
            step_pair(self, &mut sums, [a.register(part), b.register(part), c.register(part)]);
            step_pair(self, &mut sums, [c.register(part), d.register(part), e.register(part)]);
            step_pair(self, &mut sums, [e.register(part), f.register(part), g.register(part)]);
            step_pair(self, &mut sums, [g.register(part), h.register(part), below.register(part)]);
        }
    }
}

/// Steps lines in memory, four at a time. One more comes last, and is only read.
#[inline(always)]
pub(super) fn step_down<L: Line>(rule: &impl FromSums, above: L, mut lines: &mut [u64]) {
    let mut first = L::read(lines);
    let mut sums = [sum_across(above), sum_across(first)];
    let [a, b, c, d, e] = [0, L::LANES, 2 * L::LANES, 3 * L::LANES, 4 * L::LANES];
    while lines.len() >= 5 * L::LANES {
        let [mut second, mut third, mut fourth, mut below] = [
            L::read(&lines[b..]),
            L::read(&lines[c..]),
            L::read(&lines[d..]),
            L::read(&lines[e..]),
        ];
        step_pair(rule, &mut sums, [&mut first, &mut second, &mut third]);
        first.write(&mut lines[a..]);
        second.write(&mut lines[b..]);
        step_pair(rule, &mut sums, [&mut third, &mut fourth, &mut below]);
        third.write(&mut lines[c..]);
        fourth.write(&mut lines[d..]);
        (first, lines) = (below, &mut lines[e..]);
    }
}

/// Steps the four middle ones of six rows.
#[inline(always)]
pub(super) fn step_four<R: Register>(rule: &impl FromSums, rows: [R; 6]) -> [R; 4] {
    let [above, mut a, mut b, mut c, mut d, mut below] = rows;
    let mut sums = [sum_across(above), sum_across(a)];
    step_pair(rule, &mut sums, [&mut a, &mut b, &mut c]);
    step_pair(rule, &mut sums, [&mut c, &mut d, &mut below]);
    [a, b, c, d]
}

/// Steps the first two rows. `sums` come as those of the row above and the first, and move on by two.
#[inline(always)]
fn step_pair<R: Register>(
    rule: &impl FromSums,
    sums: &mut [Sum<R>; 2],
    [first, second, below]: [&mut R; 3],
) {
    let ([above, upper], lower) = (*sums, sum_across(*second));
    *first = rule.next(*first, [upper, lower, above]);
    *sums = [lower, sum_across(*below)];
    *second = rule.next(*second, [upper, lower, sums[1]]);
}

#[inline(always)]
fn sum_across<R: Register>(row: R) -> Sum<R> {
    R::add(row.shift_up(1), row.shift_down(1), row)
}

pub(super) struct Life;

impl FromSums for Life {
    #[inline(always)]
    fn next<R: Register>(&self, alive: R, sums: [Sum<R>; 3]) -> R {
        R::life(alive, sums)
    }
}

/// A rule in algebraic normal form: an XOR of products of the bits of the 3x3 total.
#[derive(Clone)]
pub(super) struct Totalistic {
    /// For each product of those bits, its coefficient: bit 0 for a dead cell, and bit 1 for a live one.
    coefficients: [u8; 10],
}

impl Totalistic {
    pub(super) fn new(rule: &Table) -> Self {
        let fates = |total: u32| {
            let is_born = total < 9 && rule.lives_with(false, total);
            let survives = total > 0 && rule.lives_with(true, total - 1);
            u8::from(is_born) | u8::from(survives) << 1
        };
        let coefficient = |term: u32| {
            (0..=term)
                .filter(|&total| total & term == total)
                .fold(0, |sum, total| sum ^ fates(total))
        };
        Self { coefficients: std::array::from_fn(|term| coefficient(term as u32)) }
    }

    /// The two terms from `first` on. Looking a coefficient up is cheaper than working it out.
    #[inline(always)]
    fn terms<R: Register>(&self, first: usize, values: &[R; 4], ones: R) -> R {
        let [even, odd] = [self.coefficients[first], self.coefficients[first + 1]];
        values[usize::from(even % 4)] ^ ones & values[usize::from(odd % 4)]
    }
}

impl FromSums for &Totalistic {
    #[inline(always)]
    fn next<R: Register>(&self, alive: R, [a, b, c]: [Sum<R>; 3]) -> R {
        let Sum { ones, twos: carry } = R::add(a.ones, b.ones, c.ones);
        let Sum { ones: twos, twos: fours } = R::add(a.twos, b.twos, c.twos);
        let (twos, carry) = (twos ^ carry, twos & carry);
        let (fours, eights) = (fours ^ carry, fours & carry);
        let values = &[R::splat(0), alive ^ R::splat(u64::MAX), alive, R::splat(u64::MAX)];
        let low = self.terms(0, values, ones) ^ twos & self.terms(2, values, ones);
        let high = self.terms(4, values, ones) ^ twos & self.terms(6, values, ones);
        low ^ fours & high ^ eights & self.terms(8, values, ones)
    }
}
