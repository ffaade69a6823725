//! A scale of counts, and its round ticks.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::text::grouped;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// Counts, or on a logarithmic axis their powers of ten.
    low: f64,
    high: f64,
    is_logarithmic: bool,
}

/// Works for counts beyond the range of `f64`, and takes 0 for 1.
fn log10(count: &BigUint) -> f64 {
    let dropped = count.bits().saturating_sub(64);
    (count >> dropped).to_f64().unwrap_or(1.0).max(1.0).log10() + dropped as f64 * 2f64.log10()
}

/// The least of 1, 2, 5, 10, 20 ... that is at least `length`.
fn round_step(length: f64) -> f64 {
    let steps = (0..300).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    steps.into_iter().find(|&step| step >= length).unwrap_or(length)
}

impl Axis {
    pub(super) fn linear(low: &BigUint, high: &BigUint) -> Self {
        let [low, high] = [low, high].map(|count| count.to_f64().unwrap_or(0.0));
        Self { low, high: high.max(low + 1.0), is_logarithmic: false }
    }

    pub(super) fn logarithmic(low: &BigUint, high: &BigUint) -> Self {
        let low = log10(low).floor();
        Self { low, high: log10(high).max(low + 1.0), is_logarithmic: true }
    }

    fn step(self, steps: usize) -> f64 {
        round_step((self.high - self.low) / steps as f64)
    }

    /// Widened to begin and end on a tick.
    pub(super) fn rounded(self, steps: usize) -> Self {
        let step = self.step(steps);
        Self {
            low: (self.low / step).floor() * step,
            high: (self.high / step).ceil() * step,
            ..self
        }
    }

    /// From 0 at the low end to 1 at the high.
    pub(super) fn place(self, count: &BigUint) -> f64 {
        let value = if self.is_logarithmic { log10(count) } else { count.to_f64().unwrap_or(0.0) };
        (value - self.low) / (self.high - self.low)
    }

    /// The place and the label of each tick, with at most `steps` steps between them.
    pub(super) fn ticks(self, steps: usize) -> Vec<(f64, String)> {
        let step = self.step(steps);
        let values = (0..).map(|index| ((self.low / step).ceil() + f64::from(index)) * step);
        // A logarithm may fall a hair short of its whole number.
        let values = values.take_while(|&value| value <= self.high + 1e-9);
        values
            .map(|value| ((value - self.low) / (self.high - self.low), self.label(value)))
            .collect()
    }

    fn label(self, value: f64) -> String {
        match self.is_logarithmic {
            true if value > 0.0 && self.high > 7.0 => format!("1e{value}"),
            true => grouped(10f64.powf(value).round()),
            false if value > 0.0 && self.high > 1e12 => format!("{value:.1e}").replace(".0e", "e"),
            false => grouped(value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, steps: usize) -> String {
        Vec::from_iter(axis.ticks(steps).into_iter().map(|(_, label)| label)).join(" ")
    }

    #[test]
    fn ticks_are_round_whole_numbers() {
        let linear = |low: u32, high: u32| Axis::linear(&low.into(), &high.into());
        assert_eq!(labels(linear(0, 1057).rounded(6), 6), "0 200 400 600 800 1,000 1,200");
        assert_eq!(labels(linear(1103, 5206), 5), "2,000 3,000 4,000 5,000");
        assert_eq!(labels(linear(0, 0), 8), "0 1");
    }

    #[test]
    fn a_logarithmic_axis_takes_counts_of_any_size() {
        let up_to = |power| Axis::logarithmic(&BigUint::ZERO, &BigUint::from(10u8).pow(power));
        assert_eq!(labels(up_to(30), 4), "1 1e10 1e20 1e30");
        assert_eq!(labels(up_to(3), 4), "1 10 100 1,000");
        assert!((up_to(1000).place(&BigUint::from(10u8).pow(750)) - 0.75).abs() < 1e-9);
    }
}
