//! Which generations of a run are counted.
//!
//! Counting every generation gives exact peaks, but keeps an engine from taking long steps. So a
//! run is counted in full until that has taken a fixed amount of work, and sampled from there on.
//! The strides are powers of two, which suit HashLife. Nothing depends on the clock.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A run of up to so many generations is counted in full, until its populations add up to so many.
const ORDINARY: (u32, u64) = (100_000, 200_000_000);

/// The same for the opening of a longer run, which is where a small pattern has its peak.
const OPENING: (u32, u64) = (8192, 10_000_000);

/// A sampled run gets at least about so many samples.
const SAMPLES: u64 = 1024;

/// A longer run is plotted on a logarithmic scale, and sampled to suit.
const LONGEST_LINEAR: u32 = 1_000_000;

pub(super) struct Sample {
    /// Generations since the start.
    pub age: BigUint,
    pub population: BigUint,
}

pub(crate) struct Series {
    pub(super) start: BigUint,
    pub(super) samples: Vec<Sample>,
    span: BigUint,
    cells_counted: u64,
    due: BigUint,
}

pub(super) fn is_logarithmic(span: &BigUint) -> bool {
    *span > LONGEST_LINEAR.into()
}

impl Series {
    pub(crate) fn new(start: &BigUint, end: &BigUint) -> Self {
        let (start, span) = (start.clone(), end - start);
        Self { due: start.clone(), start, samples: Vec::new(), span, cells_counted: 0 }
    }

    /// The next generation to count.
    pub(crate) fn due(&self) -> &BigUint {
        &self.due
    }

    /// Takes the generation that is due, or the one at which a run was cut short.
    pub(crate) fn record(&mut self, generation: &BigUint, population: BigUint) {
        let age = generation - &self.start;
        if self.samples.last().is_some_and(|last| last.age == age) {
            return;
        }
        let cells = population.to_u64().unwrap_or(u64::MAX);
        self.cells_counted = self.cells_counted.saturating_add(cells);
        let stride = self.stride_bits(&age);
        self.due = &self.start + (((&age >> stride) + 1u8) << stride).min(self.span.clone());
        self.samples.push(Sample { age, population });
    }

    fn stride_bits(&self, age: &BigUint) -> u64 {
        let (generations, cells) = if self.span <= ORDINARY.0.into() { ORDINARY } else { OPENING };
        let longest = if *age < generations.into() && self.cells_counted < cells {
            BigUint::ZERO
        } else if is_logarithmic(&self.span) {
            age / (SAMPLES / self.span.bits()).max(1)
        } else {
            &self.span / SAMPLES
        };
        longest.bits().saturating_sub(1)
    }

    /// Whether every generation was counted.
    pub(super) fn is_exact(&self) -> bool {
        self.samples.last().is_none_or(|last| last.age == (self.samples.len() - 1).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(span: BigUint, population: u64) -> Series {
        let start = BigUint::from(7u8);
        let end = &start + span;
        let mut series = Series::new(&start, &end);
        loop {
            let generation = series.due().clone();
            series.record(&generation, population.into());
            if generation == end {
                return series;
            }
        }
    }

    #[test]
    fn an_ordinary_run_is_counted_in_full() {
        assert!(sampled(30_000u32.into(), 2000).is_exact());
        assert!(sampled(2000u32.into(), 1 << 40).is_exact());
    }

    #[test]
    fn a_long_run_of_a_large_pattern_is_sampled_evenly() {
        let series = sampled(1_000_000u32.into(), 1 << 40);
        assert!(!series.is_exact());
        assert!((1000..2100).contains(&series.samples.len()));
        assert!(
            series.samples.windows(2).all(|pair| &pair[1].age - &pair[0].age <= 1000u32.into())
        );
    }

    #[test]
    fn a_vast_run_has_samples_in_every_decade() {
        let series = sampled(BigUint::from(10u8).pow(30), 1 << 40);
        assert!(series.samples.len() < 2100);
        for digits in 2..=30 {
            let is_in_decade = |sample: &&Sample| sample.age.to_string().len() == digits;
            assert!(series.samples.iter().filter(is_in_decade).count() >= 30, "{digits} digits");
        }
    }
}
