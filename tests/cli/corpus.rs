//! The pattern collections of LifeWiki and Golly, against the counts that `bgolly` gives.
//!
//! `LIFE_CORPUS` names a folder with `lifewiki/` and its list `expected.tsv`, and `golly5/` and
//! its list `golly5.tsv`.

use std::path::PathBuf;

use life::{Document, EngineKind, Simulation};
use rayon::prelude::*;
use serde_json::Value;

use crate::support::{life, table};

pub fn corpus() -> PathBuf {
    std::env::var_os("LIFE_CORPUS").expect("LIFE_CORPUS is not set").into()
}

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn every_file_gives_its_populations_on_every_engine() {
    let folder = corpus();
    table(&folder.join("expected.tsv")).par_iter().for_each(|[name, at_start, at_50]| {
        let bytes = std::fs::read(folder.join("lifewiki").join(name)).unwrap();
        let document = Document::read(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(document.pattern().population().to_string(), *at_start, "{name}");
        for engine in [EngineKind::Auto, EngineKind::Sparse, EngineKind::Tile, EngineKind::Hash] {
            let mut simulation = Simulation::new(document.clone(), engine);
            if let Err(error) = simulation.advance(50u8) {
                let is_on_a_board = error.to_string().contains("infinite plane");
                assert!(engine == EngineKind::Hash && is_on_a_board, "{name}, {engine:?}: {error}");
                continue;
            }
            let population = simulation.document().pattern().population();
            assert_eq!(population.to_string(), *at_50, "{name}, {engine:?}");
        }
    });
}

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn gollys_patterns_give_their_counts_or_are_refused_by_name() {
    let folder = corpus().join("golly5");
    table(&corpus().join("golly5.tsv")).par_iter().for_each(
        |[name, algorithm, at_start, generations, at_end]| {
            let run =
                life(&format!("run --threads 1 --json -g {generations} --every {generations}"))
                    .arg(folder.join("Patterns").join(name))
                    .variable("LIFE_RULES", folder.join("Rules"));
            if algorithm == "JvN" {
                return run.fails(1, "the JvN, Nobili and Hutton rules are not supported");
            }
            // The list counts every state but 0, marks included.
            let count = |line: &str| {
                let summary: Value = serde_json::from_str(line).unwrap();
                let states = summary["states"].as_object();
                let sum = states.map(|states| {
                    states.values().map(|count| count.as_u64().unwrap()).sum::<u64>()
                });
                sum.map_or(summary["population"].to_string(), |sum| sum.to_string())
            };
            assert_eq!(
                Vec::from_iter(run.stdout().lines().map(count)),
                [at_start.as_str(), at_end],
                "{name}"
            );
        },
    );
}
