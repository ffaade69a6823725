//! Files with more than two states, and the rule files that they name.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{cells, life};

const MARKED: &str = "x = 4, y = 1, rule = LifeHistory\nABCD!";

#[test]
fn history_gives_its_live_cells_to_two_states_with_a_warning() {
    for options in
        ["--to coords", "--to cells", "--to life105", "--to life106", "--rule Life --to rle"]
    {
        let converted = life(&format!("run {options}")).input(MARKED).outcome();
        assert!(converted.stderr.contains("marks"), "{options}");
        let read = || life("run").input(converted.stdout.as_str());
        assert_eq!((read().cells(), &read().json()["rule"]), (cells("0 0, 2 0"), &json!("B3/S23")));
    }
}

#[test]
fn other_states_never_turn_into_live_cells() {
    for rule in ["/2/3", "WireWorld", "SomeLostRule"] {
        let file = format!("x = 2, y = 1, rule = {rule}\nAB!");
        life("run --rule Life").input(file.as_str()).fails(1, "line 2, column 2: `B` is state 2");
        assert_eq!(
            life("run --rule StarWars").input(file).json()["states"],
            json!({"1": 1, "2": 1})
        );
    }
    life("run --rule /2/3").input(MARKED).fails(1, "but BriansBrain has only the states 0 to 2");
    life("run glider --rule /2/3 -g 1e100 --to cells")
        .fails(1, "BriansBrain has more; RLE and macrocell keep them");
}

/// In it, a lone cell in state 1 goes to this state.
fn rule_file(folder: &Path, name: &str, next: u8) {
    let table =
        format!("@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{next}\n");
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{name}.rule")), format!("@RULE {name}\n{table}")).unwrap();
}

#[test]
fn a_rule_file_is_found_inside_then_beside_then_in_the_listed_folders() {
    let root = TempDir::new().unwrap();
    let (beside, listed) = (root.path().join("patterns"), root.path().join("rules"));
    let (pattern, text) = (beside.join("one.rle"), "x = 1, y = 1, rule = Mine:T9,9\nA!\n");
    let step = || life("run -g 1").arg(&pattern).variable("LIFE_RULES", &listed);
    fs::create_dir(&beside).unwrap();
    fs::write(&pattern, text).unwrap();
    for place in [&beside, &listed] {
        step().fails(1, &place.display().to_string());
    }
    rule_file(&listed, "Mine", 2);
    assert_eq!(step().json()["states"], json!({"2": 1}));
    rule_file(&beside, "Mine", 3);
    assert_eq!(step().json()["states"], json!({"3": 1}));
    let inside = fs::read_to_string(listed.join("Mine.rule")).unwrap().replace(",2\n", ",4\n");
    fs::write(&pattern, text.to_owned() + &inside).unwrap();
    assert_eq!(step().json()["states"], json!({"4": 1}));
    assert_eq!(
        step().arg("--rule").arg(listed.join("Mine.rule")).json()["states"],
        json!({"2": 1})
    );
}

#[test]
fn a_typo_in_the_name_of_a_rule_file_gets_the_nearest() {
    let root = TempDir::new().unwrap();
    rule_file(root.path(), "Tin-Mines", 2);
    let run = |rule| life("run glider --rule").arg(rule).inside(root.path());
    run("tin-mine").fails(1, "the nearest there is `Tin-Mines`");
    run("Quarry").fails(1, "LIFE_RULES adds folders");
}

#[test]
fn a_name_in_a_file_cannot_leave_the_folders() {
    let root = TempDir::new().unwrap();
    rule_file(root.path(), "Outer", 2);
    let (inner, absolute) = (root.path().join("inner"), root.path().join("Outer"));
    fs::create_dir(&inner).unwrap();
    for name in ["../Outer", "../Outer.rule", absolute.to_str().unwrap()] {
        life("run -c")
            .arg(format!("x = 1, y = 1, rule = {name}\nA!"))
            .inside(&inner)
            .fails(1, "rule");
    }
    assert_eq!(life("run -c o! --rule ../Outer.rule").inside(&inner).json()["rule"], "Outer");
}

#[test]
fn a_saved_pattern_opens_without_its_rule_file() {
    let root = TempDir::new().unwrap();
    rule_file(root.path(), "Mine", 5);
    for format in ["rle", "mc"] {
        let saved = life("run -c o! --rule mine --to").arg(format).inside(root.path()).stdout();
        assert_eq!(life("run -g 1").input(saved).json()["states"], json!({"5": 1}));
    }
}

#[test]
fn old_tables_are_read_and_a_broken_rule_file_is_named() {
    let root = TempDir::new().unwrap();
    let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n";
    fs::write(root.path().join("Old.table"), table).unwrap();
    assert_eq!(
        life("run -c o! -g 1 --rule Old").inside(root.path()).json()["states"],
        json!({"2": 1})
    );
    rule_file(root.path(), "Broken", 9);
    for words in ["Broken.rule", "line 6"] {
        life("run glider --rule Broken").inside(root.path()).fails(1, words);
    }
}

#[test]
fn edges_gives_every_kind_of_board() {
    for (options, board) in [
        ("klein", ":K60*,20"),
        ("cross", ":C60,20"),
        ("sphere", ":S20"),
        ("sphere --width 30", ":S30"),
    ] {
        assert_eq!(
            life(&format!("run glider --edges {options}")).json()["rule"],
            format!("B3/S23{board}")
        );
    }
    life("run glider --edges sphere --width 9 --height 8").fails(2, "square");
    life("run glider --edges klein --rule Bosco").fails(1, "Larger than Life");
}

#[test]
fn an_apgcode_may_carry_its_rule() {
    assert_eq!(life("run xq4_153/b36s23").json()["rule"], "B36/S23");
    assert_eq!(life("run xq4_153/b3s23").cells(), life("run xq4_153").cells());
}
