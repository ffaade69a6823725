//! Turns a hint that the cells repeat into a proof, and finds the period.

use num_bigint::BigUint;
use num_integer::Integer;

use super::STRIDE;

use crate::engine::{Engine, EngineError, Invariance, Stop};
use crate::geometry::Point;
use crate::pattern::Layers;

/// After each `period`, the same cells lie `shift` further on.
pub(super) struct Cycle {
    pub period: u64,
    pub shift: Point,
}

pub(super) struct Trial {
    first: Layers,
    generation: BigUint,
    invariance: Invariance,
    /// Those still to be tried, the shortest last.
    periods: Vec<u64>,
}

impl Trial {
    /// For cells that seem to be as they were `distance` generations before this one. The period
    /// is then one of its divisors.
    pub(super) fn new(
        first: Layers,
        generation: BigUint,
        distance: u64,
        invariance: Invariance,
    ) -> Self {
        let strides = distance / distance.gcd(&STRIDE);
        let small = (1..=strides.isqrt()).filter(|&divisor| strides.is_multiple_of(divisor));
        let divisors = small.flat_map(|divisor| [divisor, strides / divisor]);
        let mut periods = Vec::from_iter(divisors.map(|strides| strides * STRIDE));
        periods.sort_unstable_by(|a, b| b.cmp(a));
        periods.dedup();
        Self { first, generation, invariance, periods }
    }

    /// Runs toward `target`, but no further than the end of the next period to try.
    pub(super) fn advance(
        &mut self,
        engine: &mut dyn Engine,
        target: &BigUint,
        stop: Stop,
    ) -> Result<Option<Cycle>, EngineError> {
        let Some(&period) = self.periods.last() else { return Ok(None) };
        let end = &self.generation + period;
        engine.advance(target.min(&end), stop)?;
        if *engine.generation() < end {
            return Ok(None);
        }
        let Some(shift) = self.invariance.shift(&self.first, &engine.snapshot(), period) else {
            self.periods.pop();
            return Ok(None);
        };
        self.periods.clear();
        Ok(Some(Cycle { period, shift }))
    }

    pub(super) fn is_over(&self) -> bool {
        self.periods.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{EngineKind, NEVER, Resources, Settings, start};
    use crate::testing::document;

    #[test]
    fn a_false_hint_proves_nothing_and_a_true_one_gives_the_shortest_period() {
        let pentadecathlon =
            document("x = 10, y = 3, rule = B3/S23:P30,30\n2bo4bo$2ob4ob2o$2bo4bo!");
        let (cells, rule, topology) =
            (pentadecathlon.cells, pentadecathlon.rule, pentadecathlon.topology);
        let settings = Settings { rule, topology, resources: Resources::default() };
        for (distance, expected) in [(40, None), (59, None), (15, Some(60)), (840, Some(60))] {
            let mut engine = start(EngineKind::Sparse, &cells, BigUint::ZERO, settings).unwrap();
            let invariance = Invariance::of(&rule, topology);
            let (mut trial, mut cycle) =
                (Trial::new(cells.clone(), BigUint::ZERO, distance, invariance), None);
            while !trial.is_over() {
                cycle = trial.advance(&mut *engine, &u64::MAX.into(), NEVER).unwrap();
            }
            assert_eq!(cycle.map(|cycle| cycle.period), expected, "{distance}");
        }
    }
}
