//! The arena against the tile engine, which takes no ship off.

use std::ops::Range;

use num_integer::Integer;

use super::*;
use crate::engine::{EngineKind, Limits, Simulation};
use crate::pattern::random::Random;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use crate::testing::pattern;

/// The sum of the populations in these generations. Over whole periods, it is the same from any phase.
fn cells_during(cells: &Cluster, rule: Rule, generations: Range<u64>) -> u64 {
    let document = Document::new(Pattern::from_cells(cells.cells()), rule);
    let mut simulation = Simulation::new(document, EngineKind::Tile);
    simulation.advance(generations.start).unwrap();
    let population = |_| {
        simulation.advance(1u8).unwrap();
        u64::try_from(simulation.population()).unwrap()
    };
    generations.map(population).sum()
}

fn settle(rle: &str) -> Option<Ash> {
    Arena::new([Table::LIFE; 2], VectorLevel::best())
        .settle(&pattern(rle).cells(1000).unwrap(), 100_000)
}

#[test]
fn the_clusters_alone_add_up_to_the_soup_then_and_long_after() {
    let mut random = Random::new(1);
    for rule in ["Life", "B3/S2-i34q", "B2/S34H", "B0123478/S01234678"] {
        let rule: Rule = rule.parse().unwrap();
        for (_, vectors) in VectorLevel::available() {
            let (mut arena, mut settled) = (Arena::new(rule.tables().unwrap(), vectors), 0);
            for _ in 0..8 {
                let soup = Cluster(Vec::from_iter((0..16).map(|_| random.next() & 0xffff)));
                let Some(Ash { generation, clusters }) =
                    arena.settle(&Vec::from_iter(soup.cells()), 5000)
                else {
                    continue;
                };
                let period = clusters.iter().fold(1, |all, (_, period)| all.lcm(period));
                let alone = clusters
                    .iter()
                    .map(|(cells, own)| cells_during(cells, rule, 0..*own) * (period / own));
                let alone: u64 = alone.sum();
                for start in [generation, generation + 3001] {
                    let together = cells_during(&soup, rule, start..start + period);
                    assert_eq!(alone, together, "{rule} {soup:?}");
                }
                settled += 1;
            }
            assert!(settled >= 4, "{rule}: {settled}");
        }
    }
}

#[test]
fn advancing_gives_the_cells_of_the_tile_engine() {
    let mut random = Random::new(2);
    // The last two rules are left to an engine.
    for rule in ["Life", "B3/S2-i34q", "B2/S34H", "B0123478/S01234678", "B1e/S", "B013/S2", "/2/3"]
    {
        for generations in [0u32, 1, 2, 3, 4, 7, 61, 258, 1001] {
            let generations = if rule == "Life" { 5 * generations } else { generations % 300 };
            let soup = Cluster(Vec::from_iter((0..9).map(|_| random.next() & 0xfff)));
            let cells = soup.cells().map(|(x, y)| (x - 70, y + 13));
            assert_advances_as_tiles(Pattern::from_cells(cells), rule, generations);
        }
    }
    // A puffer reaches the edge of the grid, and gliders are put back for a block and fly on.
    assert_advances_as_tiles(
        pattern("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"),
        "Life",
        1703,
    );
    assert_advances_as_tiles(pattern("bo$2bo$3o58$58b2o$58b2o!"), "Life", 222);
    assert_advances_as_tiles(pattern("bo$2bo$3o!"), "Life", 99_999);
}

fn assert_advances_as_tiles(cells: Pattern, rule: &str, generations: u32) {
    let start = Document::new(cells, rule.parse().unwrap());
    let mut tiles = Simulation::new(start.clone(), EngineKind::Tile);
    tiles.advance(generations).unwrap();
    let advanced = start.advanced(generations, &Limits::default()).unwrap();
    assert_eq!(advanced, tiles.document(), "{start:?} for {generations}");
}

#[test]
fn a_ship_is_put_back_to_meet_what_lies_in_its_way() {
    assert_eq!(settle("bo$2bo$3o58$58b2o$58b2o!").unwrap().clusters, []);
    assert_eq!(settle("bo$2bo$3o58$38b2o$38b2o!").unwrap().clusters.len(), 2);
}

#[test]
fn longer_periods_are_found_and_growth_is_handed_back() {
    let pentadecathlon = settle("10o!").unwrap();
    assert_eq!(pentadecathlon.clusters.len(), 1);
    assert!(settle("6bo$4bob2o$4bobo$4bo$2bo$obo!").is_none());
}

/// A fingerprint is only a hint, so what is tried for a cycle may be on its way out.
#[test]
fn the_test_for_a_cycle_stops_at_each_edge() {
    // A lightweight spaceship, in each of its four directions.
    let ship: Vec<Cell> = pattern("bo2bo$o$o3bo$4o!").cells(9).unwrap();
    let turns: [fn(Cell) -> Cell; 4] =
        [|(x, y)| (x, y), |(x, y)| (y, x), |(x, y)| (-x, y), |(x, y)| (y, -x)];
    for turn in turns {
        let mut arena = Arena::new([Table::LIFE; 2], VectorLevel::best());
        assert!(arena.wake(Area::new(ORIGIN, 1, 1).grown(4)).is_ok());
        for (x, y) in ship.iter().copied().map(turn) {
            arena.grid.set((ORIGIN.0 + x, ORIGIN.1 + y));
        }
        assert!(arena.comes_back_in(1000).is_err());
    }
}
