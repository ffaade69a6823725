//! HashLife's threads, on steps that are long enough to call them in. In tests the first
//! hand-overs are forced, so they happen on one busy core too.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::families::soup;
use super::*;
use crate::engine::hash::{BitLeaf, ByteLeaf, HashLife, Leaf};
use crate::engine::kernel::Kernel;
use crate::engine::lookup::Lookup;

/// More than the machine has are welcome: a thread that is held up anywhere tests the others.
const THREADS: [usize; 3] = [2, 3, 9];

/// A soup and what becomes of it on tiles, which the other tests compare with the oracles.
struct Case {
    settings: Settings,
    cells: Layers,
    generations: u64,
    expected: Layers,
}

impl Case {
    fn new(rule: &str, side: u32, generations: u64) -> Self {
        let settings = settings(rule.parse().unwrap(), Topology::PLANE);
        let cells = soup(&mut Random::new(21), &settings.rule, side, side);
        let mut tiles = start(EngineKind::Tile, &cells, BigUint::ZERO, settings).unwrap();
        run(&mut *tiles, generations, NEVER);
        Self { settings, cells, generations, expected: tiles.snapshot() }
    }

    /// Checks the cells, and that a thread has helped. Gives the run's collections.
    fn check<L: Leaf>(&self, rule: L::Rule, resources: Resources, stop: Stop) -> usize {
        let settings = Settings { resources, ..self.settings };
        let mut engine = HashLife::<L>::new(&self.cells, BigUint::ZERO, rule, settings).unwrap();
        run(&mut engine, self.generations, stop);
        assert!(engine.snapshot() == self.expected, "{settings:?}");
        assert!(engine.help() > 0, "no thread helped: {settings:?}");
        engine.collections()
    }

    fn check_bits(&self, resources: Resources, stop: Stop) -> usize {
        let tables = self.settings.rule.tables().unwrap();
        self.check::<BitLeaf>(Kernel::new(tables, resources.vectors), resources, stop)
    }
}

fn resources(threads: usize, max_memory: usize) -> Resources {
    Resources { threads: Some(threads), max_memory, ..Resources::default() }
}

#[test]
fn every_count_of_threads_gives_the_same_cells_at_every_vector_level() {
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q", "B0123478/S01234678"] {
        let case = Case::new(rule, 700, 511);
        for (_, vectors) in VectorLevel::available() {
            for threads in THREADS {
                case.check_bits(Resources { vectors, ..resources(threads, 1 << 30) }, NEVER);
            }
        }
    }
}

#[test]
fn threads_collect_again_and_again_under_little_memory() {
    let case = Case::new("B3/S23", 700, 2049);
    for threads in THREADS {
        let collections = case.check_bits(resources(threads, 1_000_000), NEVER);
        assert!(collections > 20, "{collections}");
    }
}

#[test]
fn threads_collect_with_more_states_too() {
    let case = Case::new("/2/3", 300, 300);
    for threads in THREADS {
        let lookup = Lookup::new(&case.settings.rule);
        let collections = case.check::<ByteLeaf>(lookup, resources(threads, 1_000_000), NEVER);
        assert!(collections > 20, "{collections}");
    }
}

#[test]
fn threads_that_are_stopped_again_and_again_still_arrive() {
    let (case, looks) = (Case::new("B3/S23", 700, 1024), AtomicU32::new(0));
    for threads in THREADS {
        case.check_bits(resources(threads, 1 << 30), &|| looks.fetch_add(1, Relaxed) % 16 == 0);
    }
}
