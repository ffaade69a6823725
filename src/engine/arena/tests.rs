//! The arena against the tile engine, which takes no ship off.

use super::*;
use crate::engine::{EngineKind, Simulation};
use crate::pattern::random::Random;
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use crate::testing::pattern;

fn population_after(cells: &Cluster, rule: Rule, generations: u64) -> u64 {
    let document = Document::new(Pattern::from_cells(cells.cells()), rule);
    let mut simulation = Simulation::new(document, EngineKind::Tile);
    simulation.advance(generations).unwrap();
    simulation.population().try_into().unwrap()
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
                let Some(Ash { generation, clusters, .. }) =
                    arena.settle(&Vec::from_iter(soup.cells()), 5000)
                else {
                    continue;
                };
                for later in [0, 3001] {
                    let alone = clusters.iter().map(|cells| population_after(cells, rule, later));
                    assert_eq!(
                        alone.sum::<u64>(),
                        population_after(&soup, rule, generation + later),
                        "{rule} {soup:?}"
                    );
                }
                settled += 1;
            }
            assert!(settled >= 4, "{rule}: {settled}");
        }
    }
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
