//! Helpers for the unit tests.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::geometry::Cell;
use crate::pattern::{Document, Pattern};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Time passes only as this thread reads the clock, so each run takes the same turns.
pub(crate) fn ticking() -> Instant {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    thread_local!(static TICKS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    TICKS.set(TICKS.get() + 1);
    *START + Duration::from_micros(50 * TICKS.get())
}

/// Sets of cells around the origin, from crowded to scattered.
pub(crate) fn cell_sets() -> impl Strategy<Value = BTreeSet<Cell>> {
    prop_oneof![Just(3), Just(12), Just(200)]
        .prop_flat_map(|reach| prop::collection::btree_set((-reach..reach, -reach..reach), 0..30))
}

pub(crate) fn document(text: &str) -> Document {
    Document::read(text.as_bytes()).unwrap()
}

pub(crate) fn pattern(text: &str) -> Pattern {
    document(text).pattern().clone()
}
