//! `life identify` against published facts.

use std::collections::BTreeMap;
use std::fs;

use life::{Document, EngineKind, Identity, Pattern, Rule, Simulation, identify};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{data, life, table};

/// The eight ways to turn and mirror a cell, or a movement.
fn oriented((x, y): (i32, i32), way: u8) -> (i32, i32) {
    let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
    (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y })
}

fn document(rle: &str, way: u8) -> Document {
    let cells = Document::read(rle.as_bytes()).unwrap().pattern().cells(10_000).unwrap();
    Document::new(Pattern::from_cells(cells.into_iter().map(|c| oriented(c, way))), Rule::LIFE)
}

#[test]
fn periodic_objects_are_known_in_every_orientation_and_phase() {
    for [name, rle, period, dx, dy, apgcode] in table(&data("facts/periodic.tsv")) {
        for way in 0..8 {
            let (dx, dy) = oriented((dx.parse().unwrap(), dy.parse().unwrap()), way);
            let mut simulation = Simulation::new(document(&rle, way), EngineKind::Sparse);
            for phase in 0..period.parse().unwrap() {
                let identity = identify(&simulation.document(), 100_000).unwrap();
                let Identity::Periodic(found) = identity else { panic!("{name}: {identity:?}") };
                assert_eq!(
                    (found.period.to_string(), found.dx, found.dy, found.apgcode.as_ref()),
                    (period.clone(), dx.into(), dy.into(), Some(&apgcode)),
                    "{name}, way {way}, phase {phase}"
                );
                simulation.advance(1u8).unwrap();
            }
        }
        assert_eq!(life("identify").arg(&apgcode).json()["apgcode"], apgcode);
    }
}

#[test]
fn methuselahs_settle_as_published_in_every_orientation() {
    for [name, rle, settles_at, population, census] in table(&data("facts/settling.tsv")) {
        let expected: BTreeMap<_, _> = census
            .split_whitespace()
            .filter_map(|entry| entry.split_once(':'))
            .map(|(apgcode, count)| (apgcode.to_owned(), count.to_owned()))
            .collect();
        for way in 0..8 {
            let (at, cells, entries) = match identify(&document(&rle, way), 100_000).unwrap() {
                Identity::Dies { settles_at, .. } => (settles_at, 0u8.into(), Vec::new()),
                Identity::Settles { settles_at, population, census, .. } => {
                    (settles_at, population, census)
                }
                other => panic!("{name}: {other:?}"),
            };
            assert_eq!([at.to_string(), cells.to_string()], [&*settles_at, &*population], "{name}");
            assert!(entries.is_sorted_by(|a, b| a.count >= b.count), "{name}");
            let found = entries.into_iter().map(|entry| (entry.apgcode, entry.count.to_string()));
            assert_eq!(BTreeMap::from_iter(found), expected, "{name}, way {way}");
        }
    }
}

#[test]
fn each_kind_has_its_fields() {
    let blinkers = json!([{"apgcode": "xp2_7", "name": "blinker", "count": 4}]);
    for (words, expected) in [
        ("block", json!({"kind": "still-life", "period": 1, "dx": 0, "dy": 0, "name": "block"})),
        ("blinker", json!({"kind": "oscillator", "period": 2, "apgcode": "xp2_7"})),
        ("glider", json!({"kind": "spaceship", "dx": 1, "dy": 1, "speed": "c/4 diagonal"})),
        ("diehard", json!({"kind": "dies", "settles_at": 130})),
        ("plus", json!({"kind": "settles", "settles_at": 6, "population": 12, "census": blinkers})),
        ("plus --edges wrap", json!({"kind": "cycles", "settles_at": 6, "period": 2})),
        ("gosper", json!({"kind": "grows", "period": 30, "growth": 5})),
        ("acorn --max-generations 100", json!({"kind": "undetermined", "observed_until": 100})),
    ] {
        let answer = life(&format!("identify {words}")).json();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&answer[field], value, "{words}: {field}");
        }
    }
}

#[test]
fn the_answer_comes_in_words() {
    let answer = life("identify r-pentomino").stdout();
    assert!(answer.starts_with("settles at generation 1103 with 116 cells: 8 blocks, 6 gliders"));
}

#[test]
fn many_patterns_are_answered_in_order_past_a_bad_one() {
    let folder = TempDir::new().unwrap();
    let broken = folder.path().join("broken.rle");
    fs::write(&broken, "x = 1, y = 1\n?!").unwrap();
    let outcome = life("identify --json acorn block").arg(&broken).arg("glider").outcome();
    let kind = |line| serde_json::from_str::<Value>(line).unwrap()["kind"].clone();
    let kinds = Vec::from_iter(outcome.stdout.lines().map(kind));
    assert_eq!(kinds, ["settles", "still-life", "spaceship"]);
    assert!(outcome.stderr.contains("broken.rle"));
    assert_eq!(outcome.status, Some(1));
}
