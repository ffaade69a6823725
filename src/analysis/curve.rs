//! The population over a whole run, in a few points, and the power of time that it follows.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::answer::Exponent;

/// A shorter run shows no trend.
const MIN_GENERATIONS: f64 = 64.0;

/// Growth has run away once it is this old and this large, and follows this power or a higher.
const RUNAWAY_GENERATIONS: f64 = 1024.0;
const RUNAWAY_POPULATION: f64 = 10_000.0;
const RUNAWAY_POWER: f64 = 1.4;

/// The exponent is taken from the gains only if the population has grown by this factor meanwhile.
const MIN_GROWTH: f64 = 2.0;

#[derive(Clone, Default)]
pub(super) struct Curve {
    /// Generations and populations.
    points: Vec<(f64, f64)>,
}

impl Curve {
    pub(super) fn add(&mut self, generation: u64, population: &BigUint) {
        let generation = generation as f64;
        if generation > self.end().0 {
            self.points
                .push((generation, population.to_f64().unwrap_or(f64::MAX).clamp(1.0, 1e300)));
        }
    }

    fn end(&self) -> (f64, f64) {
        self.points.last().copied().unwrap_or_default()
    }

    /// The population at a share of the run, interpolated on a log-log scale.
    fn at(&self, share: f64) -> f64 {
        let generation = share * self.end().0;
        let after = self.points.partition_point(|point| point.0 < generation);
        let (end, last) = self.points[after];
        let Some(&(start, first)) = self.points[..after].last() else { return last };
        first * (last / first).powf((generation / start).log(end / start))
    }

    /// The slope of the population against time on a log-log scale.
    ///
    /// The slope of its gains leaves out the constant size of a mechanism, and so shows the power
    /// sooner. It is used only if two doublings of time agree, which in chaos they do not.
    fn power(&self) -> Option<f64> {
        let [eighth, quarter, half, whole] = (self.end().0 >= MIN_GENERATIONS
            && self.points.len() > 1)
            .then(|| [0.125, 0.25, 0.5, 1.0].map(|share| self.at(share)))?;
        let earlier = ((half - quarter) / (quarter - eighth)).log2();
        let later = ((whole - half) / (half - quarter)).log2();
        let is_smooth = whole > half && (later - earlier).abs() < 0.4;
        Some(if is_smooth { later } else { (whole / half).log2() })
    }

    pub(super) fn exponent(&self) -> Option<Exponent> {
        let of_gains = self.power()?;
        let [eighth, half, whole] = [0.125, 0.5, 1.0].map(|share| self.at(share));
        let power = if whole >= MIN_GROWTH * eighth { of_gains } else { (whole / half).log2() };
        Some(Exponent { hundredths: (100.0 * power).round() as i32 })
    }

    pub(super) fn is_running_away(&self) -> bool {
        let (generation, population) = self.end();
        generation >= RUNAWAY_GENERATIONS
            && population >= RUNAWAY_POPULATION
            && self.power().is_some_and(|power| power >= RUNAWAY_POWER)
    }

    /// Whether the last quarter of the run added clearly more than the one before.
    pub(super) fn is_speeding_up(&self) -> bool {
        let [half, three_quarters, whole] = [0.5, 0.75, 1.0].map(|share| self.at(share));
        three_quarters > 1.1 * half && whole - three_quarters > 1.1 * (three_quarters - half)
    }
}
