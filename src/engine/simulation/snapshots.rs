//! Earlier generations, kept in bounded memory. Any other is a replay away from one of them.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::pattern::Layers;

const MAX_SNAPSHOTS: usize = 256;

pub(crate) struct Snapshots {
    kept: BTreeMap<BigUint, Layers>,
    max_bytes: usize,
}

impl Snapshots {
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self { kept: BTreeMap::new(), max_bytes }
    }

    /// Keeps a snapshot, and thins out the others so that they lie further apart with their distance from it.
    pub(crate) fn record(&mut self, generation: &BigUint, cells: Layers) {
        self.kept.insert(generation.clone(), cells);
        while self.kept.len() > MAX_SNAPSHOTS || self.bytes() > self.max_bytes {
            let distance = |a: &BigUint, b: &BigUint| {
                (a.max(b) - a.min(b)).to_f64().unwrap_or(f64::MAX).min(f64::MAX)
            };
            let generations: Vec<&BigUint> = self.kept.keys().collect();
            let gaps = generations
                .windows(3)
                .map(|near| (distance(near[0], near[2]) / distance(near[1], generation), near[1]));
            let least_missed =
                gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(generations[0], |gap| gap.1).clone();
            self.kept.remove(&least_missed);
        }
    }

    fn bytes(&self) -> usize {
        self.kept.values().map(Layers::bytes).sum()
    }

    pub(crate) fn latest_up_to(&self, generation: &BigUint) -> Option<(&BigUint, &Layers)> {
        self.kept.range(..=generation).next_back()
    }

    pub(crate) fn forget_from(&mut self, generation: &BigUint) {
        self.kept.split_off(generation);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_bounded_and_the_recent_past_stays_close() {
        let cells = Layers::from_cells([((0, 0), 1)]);
        let mut snapshots = Snapshots::new(40 * cells.bytes());
        (0..=5000u32).for_each(|generation| snapshots.record(&generation.into(), cells.clone()));
        assert_eq!(snapshots.kept.len(), 40);
        for back in [1u32, 10, 100, 1000] {
            let (found, _) = snapshots.latest_up_to(&(5000 - back).into()).unwrap();
            assert!(*found >= (5000 - 2 * back).into(), "{found} for {back} back");
        }
    }
}
