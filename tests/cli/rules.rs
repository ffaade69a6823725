//! Every family of rules and boards on every engine, state for state against Golly 5.1b1.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::TempDir;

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

/// Under it, one cell grows into a plus.
const PLUS: &str = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";

/// Golly runs each of these, with this result.
#[test]
fn a_rule_file_may_be_as_loose_as_golly_allows() {
    let folder = TempDir::new().unwrap();
    for (piece, loose, warning) in [
        ("@TABLE", "@RULE\n@TABLE", ""),
        ("@TABLE", "@RULE B3/S23 but better\n@TREE to come\n@TABLE", ""),
        ("n_states:2", "N_States: 2 (on and off)", ""),
        ("n_states:2", "n_states:2\nn_states:2", ""),
        ("0,1,0,0,0,1", "010001;", ""),
        ("0,1,0,0,0,1", "VAR a {1}\n0,a,0,0,0,1 grows", ""),
        ("0,1,0,0,0,1", "0,1,0,0,0,1,0", "line 5: found 7 entries, expected 6"),
        ("0,1,0,0,0,1", "0100010", "line 5: found 7 entries, expected 6"),
        ("symmetries", "symmetries:none\nsymmetries", "line 4: the whole table follows line 5"),
    ] {
        fs::write(folder.path().join("Loose.rule"), PLUS.replace(piece, loose)).unwrap();
        let run = |words| life(words).input("x = 1, y = 1, rule = Loose\no!").inside(folder.path());
        let (summary, warnings) = (run("run -g 1").json(), run("run").warnings());
        assert_eq!([&summary["rule"], &summary["population"]], [&json!("Loose"), &json!(5)]);
        assert!(warnings.contains(warning) && warnings.is_empty() == warning.is_empty(), "{loose}");
        let saved = run("run --to rle").stdout();
        assert_eq!(life("run -g 1").input(saved).json()["population"], 5, "{loose}");
    }
}

#[test]
fn a_rule_file_comes_before_a_built_in_name_but_not_before_a_notation() {
    let (files, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    for name in ["tlife", "tlifeHistory", "Life", "LifeHistory", "B3_S23"] {
        fs::write(files.path().join(format!("{name}.rule")), PLUS).unwrap();
    }
    fs::write(files.path().join("Seeds.rule"), "@RULE Seeds\n@COLORS\n1 255 0 0").unwrap();
    for (name, beside, listed) in [
        ("tlife", "tlife", "tlife"),
        ("tlifeHistory", "tlifeHistory", "tlifeHistory"),
        ("Life", "Life", "B3/S23"),
        ("LifeHistory", "LifeHistory", "LifeHistory"),
        ("B3_S23", "B3/S23", "B3/S23"),
        ("Seeds", "B2/S", "B2/S"),
    ] {
        let run = || life("run -g 1").input(format!("x = 1, y = 1, rule = {name}\no!"));
        let from_list = run().inside(elsewhere.path()).variable("LIFE_RULES", files.path());
        for (summary, rule) in
            [(run().inside(files.path()).json(), beside), (from_list.json(), listed)]
        {
            let population = if ["tlife", "tlifeHistory", "Life"].contains(&rule) { 5 } else { 0 };
            assert_eq!(
                [&summary["rule"], &summary["population"]],
                [&json!(rule), &json!(population)]
            );
        }
    }
}

#[test]
fn the_longest_name_in_a_header_holds() {
    for (header, rule) in [
        ("Maze with Mice\n", "B37/S12345"),
        ("Life without Death, by Toffoli\n", "B3/S012345678"),
        ("2x2 2\n", "B3678/S1258"),
        ("2x2 ", "B36/S125"),
        ("Pedestrian Life ", "B38/S23"),
        ("Pedestrian Life:T8,8 ", "B38/S23:T8,8"),
    ] {
        let summary = life("run").input(format!("x = 2, y = 1, rule = {header}2o!")).json();
        assert_eq!([&summary["rule"], &summary["population"]], [&json!(rule), &json!(2)]);
    }
}

#[test]
fn the_first_of_mcells_rule_lines_holds_if_it_can_be_run() {
    for (lines, rule) in [
        ("#RULE 23/36\n#GOLLY B2/S", "B36/S23"),
        ("#GOLLY B2/S\n#RULE 23/36", "B2/S"),
        ("#RULE 1,0,0,0\n#GOLLY WireWorld", "WireWorld"),
    ] {
        assert_eq!(life("run").input(format!("#MCell 4.20\n{lines}\n#L A")).json()["rule"], rule);
    }
}

#[test]
fn only_a_script_that_changes_cells_gives_a_warning() {
    let warnings = |script| life("run").input(format!("x = 1, y = 1\no!\n{script}")).warnings();
    assert!(warnings("#C [[ ZOOM 4\n#C PASTE 2o! 5 5 ]]").contains("PASTE"));
    assert!(warnings("[[ RANDOMIZE ]]").contains("RANDOMIZE"));
    assert_eq!(warnings("#C [[ ZOOM 4 \"now PASTE it\" ]] and PASTE it again"), "");
}

#[test]
fn long_runs_keep_their_states() {
    let summary =
        life("run").input("x = 0, y = 0, rule = /2/4\n.499999999C5000A$400000000B!").json();
    assert_eq!(summary["states"], json!({"1": 5000, "2": 400_000_000, "3": 499_999_999}));
    assert_eq!(summary["bounds"], json!({"x": 0, "y": 0, "width": 500_005_000, "height": 2}));
}

#[test]
fn a_typo_in_a_rule_file_is_told_wherever_the_rule_is_used() {
    let folder = tempfile::TempDir::new().unwrap();
    let table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\nvar a={0-1}\n1,a,a,a,a,a,a,a,a,0";
    std::fs::write(folder.path().join("Odd.rule"), table).unwrap();
    for command in ["run glider", "run --random --seed 1", "search --soups 1"] {
        let warnings = life(command).arg("--rule=Odd").inside(folder.path()).warnings();
        assert!(warnings.contains("`0-1` is read without `-1`"), "{command}: {warnings}");
    }
}

#[test]
fn a_sign_in_a_name_is_not_dropped() {
    for name in ["Conway+1", "Conway-+1"] {
        life("run glider --rule").arg(name).fails(1, "unknown name");
    }
}
