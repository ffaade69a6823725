//! Every engine, vector level and thread count against the sparse engine, cell for cell and in place.

mod families;
mod repeats;
mod ships;
mod threads;
mod two_states;

use super::*;
use crate::pattern::random::Random;
use crate::testing::ticking;

fn settings(rule: Rule, topology: Topology) -> Settings {
    Settings { rule, topology, resources: Resources { clock: ticking, ..Resources::default() } }
}

/// Every way to run these settings but the sparse one.
fn contenders(settings: Settings) -> Vec<(EngineKind, Settings)> {
    let with = |vectors, threads| Settings {
        resources: Resources { vectors, threads: Some(threads), ..settings.resources },
        ..settings
    };
    let mut all =
        Vec::from([1, 2].map(|threads| (EngineKind::Auto, settings.with_threads(threads))));
    for (_, vectors) in VectorLevel::available() {
        for kind in [EngineKind::Tile, EngineKind::Hash] {
            all.extend([1, 2, 3].map(|threads| (kind, with(vectors, threads))));
        }
    }
    all.retain(|(kind, _)| kind.check(&settings.rule, settings.topology).is_ok());
    all
}

fn run(engine: &mut dyn Engine, generations: u64, stop: Stop) {
    let target = engine.generation() + generations;
    while *engine.generation() < target {
        engine.advance(&target, stop).unwrap();
    }
    assert_eq!(*engine.generation(), target);
}

/// Compares the cells and the population after each piece of a run from generation `first`.
fn compare(cells: &Layers, first: u64, settings: Settings, pieces: &[u64]) {
    let stages = |kind, settings| {
        let mut engine = start(kind, cells, first.into(), settings).unwrap();
        pieces.iter().map(move |&piece| {
            run(&mut *engine, piece, NEVER);
            (engine.snapshot(), engine.population())
        })
    };
    let expected = Vec::from_iter(stages(EngineKind::Sparse, settings));
    // A small pattern starts no threads, however many it may have.
    let is_large = cells.occupied().occupied_squares() > 50.0;
    let is_distinct =
        |(_, settings): &(_, Settings)| is_large || settings.resources.threads <= Some(1);
    for (kind, settings) in contenders(settings).into_iter().filter(is_distinct) {
        for (index, (found, expected)) in stages(kind, settings).zip(&expected).enumerate() {
            assert_eq!(&found, expected, "{kind:?} {settings:?} from {first}, {pieces:?}[{index}]");
        }
    }
}

fn uneven_pieces(random: &mut Random, count: usize, longest: i64) -> Vec<u64> {
    (0..count).map(|_| random.between(1, longest) as u64).collect()
}
