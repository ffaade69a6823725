//! `life transform`, `life compare` and `life find`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Call, cells, life};

/// An L with no symmetry.
const HOOK: &str = "0 0, 0 1, 0 2, 1 2";

fn hook(command: &str) -> Call {
    life(command).arg("-c").arg(HOOK)
}

fn places(call: Call) -> Vec<Value> {
    call.arg("--json").stdout().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn steps_apply_in_the_order_given() {
    for (steps, expected) in [
        ("", HOOK),
        ("--turn 90", "0 0, 1 0, 2 0, 0 1"),
        ("--turn 180", "0 0, 1 0, 1 1, 1 2"),
        ("--turn 270", "2 0, 0 1, 1 1, 2 1"),
        ("--turn -90", "2 0, 0 1, 1 1, 2 1"),
        ("--mirror x", "1 0, 1 1, 1 2, 0 2"),
        ("--mirror y", "0 0, 1 0, 0 1, 0 2"),
        ("--mirror x --turn 90", "0 0, 0 1, 1 1, 2 1"),
        ("--turn 90 --mirror x", "0 0, 1 0, 2 0, 2 1"),
        ("--shift -5,+1e3 --crop -9,1001,5,9", "-5 1001, -5 1002"),
        ("--crop -9,1,20,9 --shift -5,0 --erase -4,2,1,1 --shift=0,-1", "-5 0, -5 1"),
        ("--place -7,-2", "-7 -2, -7 -1, -7 0, -6 0"),
        ("--add block@1,-1", "0 0, 0 1, 0 2, 1 2, 1 -1, 2 -1, 1 0, 2 0"),
        ("--subtract block@-1,-1", "0 1, 0 2, 1 2"),
        ("--and block@0,1", "0 1, 0 2, 1 2"),
        ("--xor block@0,1", "0 0, 1 1"),
        ("--erase 0,0,1,1 --advance 1 --shift 1,0", "1 1, 2 1, 1 2, 2 2"),
    ] {
        assert_eq!(hook(&format!("transform {steps}")).cells(), cells(expected), "{steps}");
    }
}

#[test]
fn the_result_is_rle_unless_something_else_is_asked_for() {
    assert!(hook("transform --mirror y").stdout().ends_with("rule = B3/S23\n2o$o$o!\n"));
    let summary = life("transform glider --place 2^80,0 --advance 4").json();
    assert_eq!(summary["generation"], 4);
    assert_eq!(summary["bounds"]["x"].to_string(), ((1u128 << 80) + 1).to_string());
}

#[test]
fn words_that_a_step_makes_false_are_dropped() {
    let named = "#N glider\n#O Richard Guy\n#C xq4_153\nx = 3, y = 3\nbo$2bo$3o!";
    for (steps, are_kept) in [
        ("--turn 90 --shift 1,1 --mirror y", true),
        ("--crop -9,-9,20,20 --advance 4", true),
        ("--add block@9,9", false),
        ("--erase -9,-9,20,20", false),
        ("--rule B2/S --advance 4", false),
        ("--rule B2/S34H --mirror x", false),
    ] {
        let result = life(&format!("transform - {steps}")).input(named).stdout();
        assert_eq!([result.contains("#N"), result.contains("xq4")], [are_kept; 2], "{steps}");
        assert!(result.contains("#O Richard Guy"), "{steps}");
    }
}

#[test]
fn a_file_with_an_at_sign_in_its_name_is_that_file() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("dot@1,1");
    fs::write(&file, "5 5, 6 6, 8 8").unwrap();
    let from =
        |name: String| life("transform --erase 0,0,9,9 --add").arg(name).input("1 1").cells();
    assert_eq!(from(file.display().to_string()), cells("5 5, 6 6, 8 8"));
    assert_eq!(from(format!("{}@0,0", file.display())), cells("0 0, 1 1, 3 3"));
}

#[test]
fn a_step_that_cannot_be_meant_is_refused() {
    for (steps, status, words) in [
        ("--crop 1,2,3", 2, "the left, top, width and height"),
        ("--erase 1,2,-3,4", 2, "must be 1 or more"),
        ("--shift 1.5,2", 2, "two whole numbers"),
        ("--turn 45", 2, "90, 180 or 270"),
        ("--add block@3", 2, "after the @"),
        ("--advance 1e99 --add blokc", 1, "block"),
        ("--add - --xor -", 2, "cannot both come from standard input"),
        ("--rule B3/S23:T10,10 --shift 9,0", 1, "off the board"),
        (
            "--rule B3/S23:T10,10 --shift 9,0 --advance 1 --place 0,0",
            1,
            "--advance 1: a cell is off",
        ),
    ] {
        life(&format!("transform glider {steps}")).input("1 1").fails(status, words);
    }
}

#[test]
fn a_step_that_may_surprise_gets_a_warning() {
    let warnings = |steps: &str| hook(&format!("transform {steps}")).warnings();
    assert!(warnings("--crop 9,9,2,2").contains("leaves no cells; before it they lay in 0,0,2,3"));
    assert!(warnings("--add block@2,3").contains("touches the other cells, within 2,3,1,1"));
    assert_eq!(warnings("--add block@2,-1"), "");
    assert!(warnings("--rule B2/S34H --turn 90").contains("not symmetric under --turn 90"));
    assert!(warnings("--rule W110 --mirror y").contains("not symmetric"));
    assert_eq!(warnings("--rule B2/S34H --turn 180"), "");
    assert_eq!(warnings("--rule B3/S23:T10,10 --shift 9,0 --place 0,0"), "");
}

#[test]
fn compare_gives_the_first_sameness_that_holds() {
    let folder = TempDir::new().unwrap();
    let a = folder.path().join("hook.txt");
    fs::write(&a, HOOK).unwrap();
    let answer = |same, dx, dy, orientation, generations| json!({"same": same, "dx": dx, "dy": dy, "orientation": orientation, "generations": generations});
    for (b, expected) in [
        (HOOK, answer("exactly", 0, 0, "identity", 0)),
        ("3 -1, 3 0, 3 1, 4 1", answer("shifted", 3, -1, "identity", 0)),
        ("5 0, 6 0, 7 0, 5 1", answer("turned", 5, 0, "turn-90", 0)),
        ("0 0, 0 1, 1 1, 2 1", answer("turned", 0, 0, "mirror-x-turn-90", 0)),
        ("-1 1, 0 1, 0 2, 1 2", answer("later", 0, 0, "identity", 1)),
    ] {
        assert_eq!(life("compare").arg(&a).input(b).json(), expected, "{b}");
    }
    assert_eq!(hook("compare beehive").json()["generations"], -3);
    let no =
        json!({"same": "no", "dx": null, "dy": null, "orientation": null, "generations": null});
    assert_eq!(hook("compare beehive --max-generations 2").json(), no);
    assert_eq!(life("compare glider block").json(), no);
}

#[test]
fn compare_words_its_answer_as_steps_that_work() {
    let b = life("transform gosper --advance 7 --mirror y --turn 90 --shift -3,40").stdout();
    let answer = life("compare gosper").input(b.clone()).stdout();
    let steps = answer.split_once(": A ").unwrap().1.strip_suffix(" gives B\n").unwrap();
    assert_eq!(life(&format!("transform gosper {steps}")).stdout(), b);
}

#[test]
fn find_gives_a_line_for_each_place_in_reading_order() {
    let field = "10 0, 11 0, 12 0,  -5 3, -5 4, -5 5,  0 9, 1 9, 2 9, 3 10";
    let place = |x, y, width, height, phase| json!({"x": x, "y": y, "width": width, "height": height, "orientation": "identity", "phase": phase, "dx": 0, "dy": 0, "period": 2});
    assert_eq!(
        places(life("find xp2_7").input(field)),
        [place(10, 0, 3, 1, 1), place(-5, 3, 1, 3, 0)]
    );
    assert_eq!(life("find block").input(field).stdout(), "found in 0 places\n");
    assert!(places(life("find block").input(field)).is_empty());
}

#[test]
fn find_gives_the_move_of_an_object_as_it_lies() {
    for steps in ["", "--turn 90", "--mirror y --advance 1", "--turn 270 --mirror x --advance 6"] {
        let place = |more: &str, options: &str| {
            let moved = life(&format!("transform loafer {steps} {more}")).stdout();
            life(&format!("find loafer {options}")).input(moved).json()
        };
        let (now, later) = (place("", ""), place("--advance 7", ""));
        let moved = |axis: &str| json!(later[axis].as_i64().unwrap() - now[axis].as_i64().unwrap());
        assert_eq!([&now["dx"], &now["dy"], &now["period"]], [&moved("x"), &moved("y"), &json!(7)]);
        assert_eq!(place("", "--phases 7"), now);
    }
    assert_eq!(life("find herschel herschel").json()["period"], Value::Null);
}

#[test]
fn find_tells_when_a_conduits_herschel_comes_out() {
    for (conduit, generation) in [("r64", 64), ("fx77", 77), ("l112", 112)] {
        let found = places(life(&format!("find herschel {conduit} --during 1..{generation}")));
        assert_eq!(found.last().unwrap()["generation"], generation, "{conduit}");
    }
    assert_eq!(life("find blinker blinker --during 3..1e1 --count").stdout(), "8\n");
    life("find block block --during 5..4").fails(2, "the first generation and the last");
    let later = life("run block -g 9 --to rle").stdout();
    life("find block --during 8..9").input(later).fails(1, "starts at generation 9");
}

#[test]
fn find_agrees_with_the_acorns_published_census() {
    let ash = life("run acorn -g 5206 --to mc").stdout();
    for (object, count) in
        [("blinker", 41), ("block", 34), ("beehive", 30), ("glider", 13), ("mango", 1)]
    {
        assert_eq!(
            life(&format!("find {object} --count")).input(ash.clone()).json()["count"],
            count
        );
    }
}

#[test]
fn a_gun_is_found_in_any_phase_and_anything_else_in_those_asked_for() {
    let running = life("transform gosper --advance 317 --turn 90").stdout();
    let found = places(life("find gosper").input(running));
    assert_eq!(
        (found.len(), &found[0]["phase"], &found[0]["orientation"]),
        (1, &json!(17), &json!("turn-90"))
    );

    let later = life("transform r-pentomino --advance 5").stdout();
    assert!(
        life("find r-pentomino").input(later.clone()).warnings().contains("only the phase given")
    );
    assert!(places(life("find r-pentomino --phases 5").input(later.clone())).is_empty());
    assert_eq!(places(life("find r-pentomino --phases 6").input(later))[0]["phase"], 5);
}

#[test]
fn find_looks_past_marks_and_keeps_to_the_rules_symmetries() {
    let with_trail = life("run glider --rule LifeHistory -g 9 --to rle").stdout();
    assert_eq!(places(life("find glider").input(with_trail)).len(), 1);
    let pairs = "x = 9, y = 2, rule = B/S1H\no7bo$bo5bo!";
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("pair.rle"), "o$bo!").unwrap();
    assert_eq!(places(life("find").arg(folder.path().join("pair.rle")).input(pairs)).len(), 1);
}

#[test]
fn states_are_kept_compared_and_matched() {
    let ships = "x = 7, y = 2, rule = BriansBrain\n2A3.2A$2B3.AB!";
    let turned = life("transform - --crop -9,-9,99,99 --turn 90").input(ships).stdout();
    assert!(turned.ends_with("\nBA$BA4$2A$BA!\n"), "{turned}");

    let folder = TempDir::new().unwrap();
    let ship = folder.path().join("ship.rle");
    fs::write(&ship, "x = 2, y = 2, rule = BriansBrain\n2A$2B!").unwrap();
    assert_eq!(places(life("find").arg(&ship).input(turned)).len(), 1);
    let square = life("compare").arg(&ship).input("x = 2, y = 2, rule = BriansBrain\nAB$BA!");
    assert!(square.arg("--max-generations=0").stdout().contains("states differ"));
    life("transform block --add").arg(&ship).fails(1, "state 2, which B3/S23 does not have");
}

#[test]
fn another_rule_and_lost_marks_get_a_warning() {
    let warnings = |words: &str| life(&format!("transform {words}")).warnings();
    for step in ["add", "xor"] {
        let both = warnings(&format!("wireworld --{step} life-history"));
        assert!(both.contains("is in LifeHistory, but the result is in WireWorld"), "{both}");
        assert!(both.contains("without the marks of LifeHistory"), "{both}");
        life(&format!("transform glider --{step} wireworld")).fails(1, "B3/S23 does not have");
    }
    assert!(warnings("glider --add life-history").contains("without the marks"));
    assert!(warnings("glider --add brians-brain").contains("but the result is in B3/S23"));
    assert_eq!(warnings("life-history --add glider"), "");
}
