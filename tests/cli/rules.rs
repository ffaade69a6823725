//! Every family of rules and boards on every engine, state for state against Golly 5.1b1.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::{data, life, table};

/// The rule files that come with Golly, and not with us.
const GOLLYS_TABLES: [&str; 3] = ["Banks-IV", "Evoloop", "Langtons-Loops"];

/// The states of an RLE's runs, with the top left of their bounds at (0, 0).
fn states(rle: &str) -> BTreeMap<(u32, u32), u32> {
    let runs = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars);
    let (mut cells, mut x, mut y, mut count, mut high) = (Vec::new(), 0, 0, 0, 0);
    for c in runs.take_while(|&c| c != '!') {
        let length = count.max(1);
        match c {
            '0'..='9' => count = 10 * count + c.to_digit(10).unwrap(),
            'p'..='y' => high = 24 * (c as u32 - 'o' as u32),
            '$' => (x, y, count) = (0, y + length, 0),
            'b' | '.' => (x, count) = (x + length, 0),
            _ => {
                let state = if c == 'o' { 1 } else { high + c as u32 - 'A' as u32 + 1 };
                cells.extend((x..x + length).map(|x| (x, y, state)));
                (x, count, high) = (x + length, 0, 0);
            }
        }
    }
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.into_iter().map(|(x, y, state)| ((x - left, y - top), state)).collect()
}

fn check_rows(gollys_rules: Option<&Path>) {
    let mut rows = table(&data("facts/rules.tsv"));
    rows.retain(|row: &[String; 7]| GOLLYS_TABLES.contains(&&*row[1]) == gollys_rules.is_some());
    assert!(!rows.is_empty());
    for [family, rule, width, height, before, generations, after] in rows {
        for engine in ["auto", "sparse", "tile", "hash"] {
            let outcome = life(&format!("run --to rle -g {generations} --engine {engine}"))
                .variable("LIFE_RULES", gollys_rules.unwrap_or(Path::new("")))
                .input(format!("x = {width}, y = {height}, rule = {rule}\n{before}"))
                .outcome();
            if engine == "hash" && (rule.contains(':') || family == "Larger than Life") {
                assert_eq!(outcome.status, Some(1), "{rule}");
                continue;
            }
            assert_eq!(outcome.status, Some(0), "{rule} on {engine}: {}", outcome.stderr);
            assert!(states(&outcome.stdout) == states(&after), "{rule} on {engine}");
        }
    }
}

#[test]
fn random_cells_become_what_they_do_in_golly() {
    check_rows(None);
}

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn so_they_do_in_the_rule_files_of_the_corpus() {
    let folder = PathBuf::from(std::env::var_os("LIFE_CORPUS").expect("LIFE_CORPUS is not set"));
    check_rows(Some(&folder.join("golly5/Rules")));
}

/// Golly's results. The rows above happen not to reach a seam that is twisted and shifted.
#[test]
fn a_shifted_klein_bottle_is_joined_as_in_golly() {
    for (board, expected) in [("K4*+1,3", "bobo$2obo$b3o!"), ("K3,4*+1", "bo$3o$2bo$3o!")] {
        let rle = format!("x = 0, y = 0, rule = B1/S:{board}\no!");
        assert_eq!(
            states(&life("run -g 1 --to rle").input(rle).stdout()),
            states(expected),
            "{board}"
        );
    }
}
