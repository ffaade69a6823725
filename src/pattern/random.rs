//! Random boards. A seed must give the same cells in every release, so the generator
//! (SplitMix64) and the order in which cells draw from it are fixed here.

use std::hash::{BuildHasher, RandomState};

use crate::pattern::tree::{Branch, LEAF_LEVEL};
use crate::pattern::{Budget, Pattern, PatternBuilder};

/// Another at each call, from the system's randomness.
pub(crate) fn fresh_seed() -> u64 {
    // A forked process has its parent's random state, but not its id.
    RandomState::new().hash_one(std::process::id())
}

pub(crate) struct Random {
    state: u64,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// 64 bits, each set with probability `density`, rounded to a multiple of 2^-32.
    fn bits(&mut self, density: f64) -> u64 {
        let fraction = (density * (1u64 << 32) as f64).round() as u64;
        if fraction >> 32 != 0 {
            return u64::MAX;
        }
        // Each binary digit, lowest first, halves the probability so far and adds itself.
        (fraction.trailing_zeros()..32).fold(0, |bits, digit| {
            if fraction >> digit & 1 == 1 { bits | self.next() } else { bits & self.next() }
        })
    }

    /// Fills the rectangle from (0, 0), row by row and 64 cells at a time. Gives `None` if the
    /// cells need more than `memory` bytes.
    pub(crate) fn soup_within(
        &mut self,
        width: u32,
        height: u32,
        density: f64,
        memory: usize,
    ) -> Option<Pattern> {
        if least_bytes(width, height, density) > memory as f64 {
            return None;
        }
        let budget = Budget::of(memory);
        let mut builder = PatternBuilder::within(&budget);
        for y in (0..height).take_while(|_| !budget.is_overdrawn()) {
            for x in (0..width).step_by(64) {
                let on_board = u64::MAX >> (64 - (width - x).min(64));
                builder.add_bits(x.into(), y.into(), self.bits(density) & on_board);
            }
        }
        Some(builder.finish()).filter(|_| !budget.is_overdrawn())
    }

    pub(crate) fn soup(&mut self, width: u32, height: u32, density: f64) -> Pattern {
        self.soup_within(width, height, density, usize::MAX).unwrap_or_default()
    }
}

/// A little under the size of a soup's tree, so that one far too large is refused at once.
fn least_bytes(width: u32, height: u32, density: f64) -> f64 {
    let at_level = |level: u32| {
        let (side, width, height) = (f64::from(level).exp2(), f64::from(width), f64::from(height));
        let nodes = (width / side).ceil() * (height / side).ceil();
        // Nodes that are likely to be equal are shared.
        let chance_equal =
            (density.powi(2) + (1.0 - density).powi(2)).powf(side.min(width) * side.min(height));
        let bytes = if level == LEAF_LEVEL { size_of::<u64>() } else { size_of::<Branch>() };
        nodes * bytes as f64 * (1.0 - chance_equal).powi(1024)
    };
    (LEAF_LEVEL..32).map(at_level).sum()
}

#[cfg(test)]
impl Random {
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        self.bits(probability) & 1 == 1
    }

    pub(crate) fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.next() % (high - low + 1) as u64) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_matches_the_published_splitmix64_sequence() {
        let mut random = Random::new(1_234_567);
        assert_eq!(
            [random.next(), random.next()],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]
        );
    }

    #[test]
    fn a_soup_that_fits_its_memory_is_never_refused() {
        for (width, height) in [(700, 700), (500_000, 1), (3, 90_000)] {
            for density in [0.001, 0.05, 0.5, 0.99, 1.0] {
                let bytes = Random::new(1).soup(width, height, density).bytes();
                let within = |bytes| Random::new(1).soup_within(width, height, density, bytes);
                assert!(within(bytes + 1000).is_some(), "{width}x{height} at {density}");
                assert!(
                    bytes < 100_000 || within(bytes / 2).is_none(),
                    "{width}x{height} at {density}"
                );
            }
        }
    }

    #[test]
    fn a_soup_has_its_density() {
        for (density, expected) in
            [(0.0, 0..1), (0.1, 8_700..9_300), (0.5, 44_500..45_500), (1.0, 90_000..90_001)]
        {
            let population =
                u32::try_from(Random::new(7).soup(300, 300, density).population()).unwrap();
            assert!(expected.contains(&population), "{population} at {density}");
        }
    }
}
