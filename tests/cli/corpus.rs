//! The pattern collection of LifeWiki, against the populations that `bgolly` gives.
//!
//! `LIFE_CORPUS` names a folder with the files in `lifewiki/` and their list in `expected.tsv`.

use std::path::PathBuf;

use life::{Document, EngineKind, Simulation};
use rayon::prelude::*;

use crate::support::table;

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn every_file_gives_its_populations_on_every_engine() {
    let folder = PathBuf::from(std::env::var_os("LIFE_CORPUS").expect("LIFE_CORPUS is not set"));
    table(&folder.join("expected.tsv")).par_iter().for_each(|[name, at_start, at_50]| {
        let bytes = std::fs::read(folder.join("lifewiki").join(name)).unwrap();
        let document = match Document::read(&bytes) {
            Ok(document) => document,
            Err(error) => {
                let is_named = error.to_string().contains("not supported");
                return assert!(at_start == "refuse" && is_named, "{name}: {error}");
            }
        };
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
