//! `life run`: results, conversions and limits.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{cells, life};

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn the_summary_is_one_line_of_json() {
    assert_eq!(
        life("run -g 4 --json -c").arg(GLIDER).stdout(),
        "{\"generation\":4,\"population\":5,\"bounds\":{\"x\":1,\"y\":1,\"width\":3,\"height\":3},\"rule\":\"B3/S23\"}\n"
    );
    assert_eq!(life("run diehard -g 130").json()["bounds"], Value::Null);
}

#[test]
fn with_more_states_the_summary_counts_each() {
    // In Brian's Brain a domino fades, and four cells are born beside it.
    let brain = || life("run -g 1 --rule BriansBrain -c 2o!");
    assert_eq!(brain().json()["states"].to_string(), r#"{"1":4,"2":2}"#);
    assert!(brain().stdout().contains("population 6 (4 in state 1 and 2 in state 2), 2x3"));
    let blinker = || life("run blinker -g 1 --rule LifeHistory");
    assert!(blinker().stdout().contains("3 (3 in state 1; dead but marked: 2 in state 2), 3x3"));
    let blinker = blinker().json();
    assert_eq!((&blinker["population"], &blinker["states"]["2"]), (&3.into(), &2.into()));
    assert_eq!(life("run -g 2 --rule BriansBrain -c 0,0").json()["states"].to_string(), "{}");
}

#[test]
fn counts_may_be_written_in_many_ways_and_be_of_any_size() {
    for count in ["1000000", "1,000,000", "1e6", "10^6"] {
        assert_eq!(life("run block -g").arg(count).json()["generation"], 1_000_000);
    }
    let far = life("run -g 1e30 -c").arg(GLIDER).json();
    assert_eq!(far["bounds"]["x"].to_string(), format!("25{}", "0".repeat(28)));
    life("run block -g -1").fails(2, "-1");
    life("run block -g 1e1000").fails(2, "1,000 digits");
}

#[test]
fn a_board_that_repeats_is_skipped_through() {
    // A glider moves a cell in 4 generations, and 10^30 / 4 leaves 40 by 60 and nothing by 20.
    let glider = |options| life(&format!("run glider --edges wrap {options}"));
    let moved = glider("").cells().into_iter().map(|(x, y)| ((x + 39) % 60 + 1, y)).collect();
    assert_eq!(glider("-g 1e30").cells(), moved);
    let stages = glider("-g 1e30 --every 1e28 --json").stdout();
    assert_eq!(stages.lines().count(), 101);
    assert_eq!(stages.lines().last(), glider("-g 1e30 --json").stdout().lines().last());
}

#[test]
fn every_engine_gives_the_acorn_its_published_population() {
    for engine in ["auto", "sparse", "tile", "hash"] {
        assert_eq!(life("run acorn -g 5206 --engine").arg(engine).json()["population"], 633);
    }
    life("run glider --engine hash --edges wrap").fails(1, "infinite plane");
}

#[test]
fn every_gives_each_generation_once() {
    for (options, expected) in
        [("-g 7", vec![0, 3, 6, 7]), ("-g 6", vec![0, 3, 6]), ("-g 0", vec![0])]
    {
        let lines = life(&format!("run glider --every 3 --json {options}")).stdout();
        let generation = |line| serde_json::from_str::<Value>(line).unwrap()["generation"].clone();
        assert_eq!(Vec::from_iter(lines.lines().map(generation)), expected);
    }
}

#[test]
fn runs_chain_through_pipes_and_files() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("out.mc.gz");
    let halfway = life("run r-pentomino -g 1e3 --to rle").stdout();
    life("run - -g 3 -o").arg(&file).input(halfway).stdout();
    assert!(fs::read(&file).unwrap().starts_with(&[0x1f, 0x8b]));
    let end = || life("run -g 100").arg(&file);
    assert_eq!(end().json()["generation"], 1103);
    assert_eq!(end().cells(), life("run r-pentomino -g 1103 --engine sparse").cells());
}

#[test]
fn an_apgcode_is_a_pattern() {
    assert_eq!(life("run xq4_153").cells(), cells("0 0, 1 0, 2 0, 2 1, 1 2"));
}

#[test]
fn a_format_that_drops_the_rule_or_the_board_warns() {
    assert!(life("run glider --rule HighLife --to cells").warnings().contains("rule"));
    assert!(life("run glider --edges wrap --to life106").warnings().contains("board"));
    assert_eq!(life("run glider --edges wrap --rule HighLife --to rle").warnings(), "");
}

/// A square of side 2^level, full of live cells.
fn full_macrocell(level: usize) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), String::from_iter(nodes))
}

#[test]
fn a_macrocell_file_costs_by_its_nodes() {
    let converted = life("run --to mc").input(full_macrocell(40)).stdout();
    let population = &life("run").input(converted).json()["population"];
    assert_eq!(population.to_string(), (1u128 << 80).to_string());
    life("run --to rle").input(full_macrocell(40)).fails(1, ".mc");
}

#[test]
fn rle_costs_by_the_live_cells() {
    let apart = "bo$2bo$3o1000000000$1000000001bo$1000000002bo$1000000000b3o!";
    let written = life("run --to rle -c").arg(apart).stdout();
    assert!(written.replace('\n', "").ends_with(apart), "{written}");
}

#[test]
fn a_macrocell_file_nested_too_deep_is_refused() {
    life("run").input(full_macrocell(100_000)).fails(1, "4,096");
}

#[test]
fn a_gzip_that_unpacks_to_gigabytes_is_refused() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&vec![b' '; 1 << 22]).unwrap();
    life("run").input(encoder.finish().unwrap().repeat(1024)).fails(1, "1 GiB");
}

#[test]
fn a_failed_run_leaves_the_file_as_it_was() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("kept.rle");
    fs::write(&file, GLIDER).unwrap();
    life("run -o").arg(&file).input(full_macrocell(40)).fails(1, "limit");
    let too_large = "run --random --seed 1 --width 4000 --height 4000 -g 99 --max-memory 1M -o";
    life(too_large).arg(&file).fails(1, "generation");
    assert_eq!(fs::read_to_string(&file).unwrap(), GLIDER);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_run_on_a_board_is_resumed_where_it_stopped() {
    let folder = tempfile::TempDir::new().unwrap();
    for (edges, name) in
        [("wrap", "w.rle"), ("hard", "h.rle"), ("klein", "k.mc"), ("wrap", "w.txt")]
    {
        let run = |words: &str| life(&format!("run {words} --edges {edges}")).inside(folder.path());
        run(&format!("glider -g 40 -o {name}")).stdout();
        assert_eq!(run(&format!("{name} -g 60")).cells(), run("glider -g 100").cells(), "{name}");
    }
}

#[test]
fn the_null_device_takes_a_pattern() {
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(life("run glider -g 4 --to rle -o").arg(device).json()["population"], 5);
}
