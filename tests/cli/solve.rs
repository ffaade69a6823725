//! `life solve`.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::corpus::corpus;
use crate::support::{Call, data, life, table};

/// No search ends in the time of a test.
const HARD: &str = "ship --speed c/7 --box 30x30";

fn solve(words: &str) -> Call {
    life(&format!("solve {words}"))
}

/// The solutions and the verdict.
fn split(output: &str) -> (Vec<Value>, Value) {
    let mut lines = Vec::from_iter(output.lines().map(|line| serde_json::from_str(line).unwrap()));
    let verdict = lines.pop().unwrap();
    (lines, verdict)
}

fn answer(call: Call) -> (Vec<Value>, Value) {
    split(&call.arg("--json").stdout())
}

fn apgcodes(call: Call) -> BTreeSet<String> {
    let (solutions, _) = answer(call.arg("--all"));
    solutions.iter().map(|it| it["apgcode"].as_str().unwrap().to_owned()).collect()
}

fn facts() -> Vec<[String; 5]> {
    table(&data("facts/solve.tsv"))
}

fn check_fact(call: Call, [words, result, count, population, _]: &[String; 5]) {
    let (solutions, verdict) = answer(call);
    let count: u64 = count.parse().unwrap();
    assert_eq!(verdict, json!({"result": result, "count": count, "complete": true}), "{words}");
    if !population.is_empty() {
        assert_eq!(solutions[0]["population"].to_string(), *population, "{words}");
    }
}

#[test]
fn each_known_problem_has_its_known_answer() {
    for fact in facts().iter().filter(|fact| !fact[0].contains(".rle")) {
        check_fact(solve(&fact[0]), fact);
    }
}

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn the_gardens_of_eden_in_the_corpus_have_no_parent() {
    for fact in facts().iter().filter(|fact| fact[0].contains(".rle")) {
        let call = || solve(&fact[0]).inside(&corpus().join("lifewiki"));
        check_fact(call(), fact);
        assert!(call().warnings().starts_with("none: a Garden of Eden"));
        assert!(!cadical_satisfies(call()));
    }
}

fn cadical_satisfies(call: Call) -> bool {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("problem.cnf");
    assert_eq!(call.arg("--cnf").arg(&path).stdout(), "");
    let status = Command::new("cadical").arg(&path).stdout(Stdio::null()).status().unwrap();
    assert!(matches!(status.code(), Some(10 | 20)), "{status}");
    status.code() == Some(10)
}

#[test]
#[ignore = "needs cadical"]
fn cadical_agrees_on_each_verdict_and_each_best_population() {
    for [words, result, _, population, _] in facts() {
        let ends = match population.parse::<u32>() {
            _ if words.contains(".rle") || words.contains("--breadth") => vec![],
            Ok(best) if words.ends_with("--most") => {
                vec![(format!("{best}.."), true), (format!("{}..", best + 1), false)]
            }
            Ok(best) => vec![(format!("..{best}"), true), (format!("..{}", best - 1), false)],
            Err(_) => vec![("0..".to_owned(), result == "found")],
        };
        let words = words.replace("--most", "").replace("--fewest", "");
        for (range, is_possible) in ends {
            let words = format!("{words} --population {range}");
            assert_eq!(cadical_satisfies(solve(&words)), is_possible, "{words}");
        }
    }
    assert!(!cadical_satisfies(solve("still -c O?")));
}

#[test]
fn a_parent_becomes_its_child_in_place() {
    let soup = "--random --seed 1 --density 0.4 --width 40 --height 40 -g 5";
    for (child, generations) in
        [("heart", 1), ("glider --rule HighLife", 3), (soup, 1), ("lwss --rule B3/S23:T9,9", 2)]
    {
        let child = life(&format!("run {child} --to rle")).stdout();
        let parent =
            solve(&format!("parent -g {generations} --seed 7")).input(child.clone()).stdout();
        let again = life(&format!("run -g {generations}")).input(parent).cells();
        assert_eq!(again, life("run").input(child).cells());
    }
}

#[test]
fn json_gives_each_solution_and_then_the_verdict() {
    let lines = [
        r#"{"rle":"2o$2o!","x":1,"y":1,"population":4,"apgcode":"xs4_33"}"#,
        r#"{"result":"found","count":1,"complete":true}"#,
    ];
    let block =
        solve("still --fewest --json").input("!A corner\n....\n.OO?\n.O??\n????\n").stdout();
    assert_eq!(Vec::from_iter(block.lines()), lines);
    assert_eq!(answer(solve("parent block")).0[0]["apgcode"], Value::Null);
    assert_eq!(solve("still --box 4x4 --count").stdout(), "13\n");
}

#[test]
fn none_names_the_space_and_unknown_has_a_status_of_its_own() {
    let none = solve("still --box 3x3 --population 7.. --symmetry D2| --rule HighLife").outcome();
    let space =
        "still lifes in a box of 3x3, with the symmetry mirror, of at least 7 cells, in B36/S23";
    assert_eq!((none.status, none.stdout.as_str()), (Some(0), ""));
    assert_eq!(none.stderr, format!("none: there are no {space}\n"));
    for method in ["auto", "sat"] {
        let late = solve(&format!("{HARD} --time 0.1 --json --method {method}")).outcome();
        assert_eq!(
            split(&late.stdout).1,
            json!({"result": "unknown", "count": 0, "complete": false})
        );
        assert_eq!(late.status, Some(3));
    }
    solve(&format!("{HARD} --max-memory 64K")).fails(3, "the memory ran out");
    solve("ship --speed 2c/4 --breadth 19 --symmetry glide --rule B/S").fails(3, "ends at 18");
    // The best population is proved, and then its list has less room.
    let list = solve("oscillator --period 2 --box 4x4 --most --count --max-memory 4M").warnings();
    assert!(list.contains("cells so far") && list.contains("the memory ran out"), "{list}");
}

#[test]
fn the_verdict_says_all_that_was_asked() {
    for (words, verdict) in [
        ("still --box 6x6 --most", "found: 1 of 18 cells, the most, among"),
        ("still --box 4x4 --fewest --count", "found: 2 of 4 cells, the fewest, among"),
        ("ship --speed 2c/4 --box 7x5", "2c/4, going up or down, in a box of 7x5"),
        ("ship glider --speed c/4d", "stay within its 3x3"),
        ("parent block --rule B/S:T4,0", "within a margin of 2 along the board"),
        ("parent block --rule B/S:T4,4 --loose", "none: there are no parents"),
    ] {
        let said = solve(words).warnings();
        assert!(said.contains(verdict), "{said}");
    }
}

#[test]
fn an_unfinished_ship_of_any_length_shows_its_longest_partial() {
    let late = solve("ship --speed c/8 --breadth 17 --symmetry mirror --time 2 --json").outcome();
    assert!(late.stderr.contains("longest partial") && late.status == Some(3), "{}", late.stderr);
    let partial = split(&late.stdout).1["partial"].as_str().unwrap().to_owned();
    assert!(!life("run").input(partial).cells().is_empty());
}

#[test]
fn a_drawing_in_life_history_is_finished_in_its_place_and_in_any_rule() {
    let drawing = "#CXRLE Pos=-7,30\nx = 3, y = 3, rule = LifeHistory\n2AB$A2B$2BA!";
    assert_eq!(solve("still --count --rule HighLife").input(drawing).stdout(), "0\n");
    for rule in ["", "--rule B3/S238"] {
        let (ship, _) = answer(solve(&format!("still {rule}")).input(drawing));
        assert_eq!(
            json!([ship[0]["apgcode"], ship[0]["x"], ship[0]["y"]]),
            json!(["xs6_356", -7, 30])
        );
    }
}

#[test]
fn a_large_box_does_not_hide_a_small_pattern() {
    for (words, kind) in [
        ("ship --speed c/4d --box 40x40", "xq4_"),
        ("ship --speed 2c/4 --box 41x30 --symmetry glide", "xq4_"),
        ("oscillator --period 3 --box 30x30", "xp3_"),
    ] {
        assert!(answer(solve(words)).0[0]["apgcode"].as_str().unwrap().starts_with(kind));
    }
}

#[test]
fn a_drawn_ship_may_go_any_way() {
    for drawing in [".O..\n..O.\nOO?.\n....", "....\n.?OO\n.O..\n..O.", "..O.\n.O..\n.?OO\n...."] {
        for symmetry in ["none", "glide"] {
            let ship = solve(&format!("ship --speed c/4d --symmetry {symmetry}")).input(drawing);
            assert_eq!(apgcodes(ship), ["xq4_153".to_owned()].into(), "{drawing}");
        }
    }
}

#[test]
fn glides_gutters_and_single_objects_are_told_apart() {
    let has = |words: &str, apgcode: &str| apgcodes(solve(words)).contains(apgcode);
    assert!(has("ship --speed c/4d --box 5x5 --symmetry glide", "xq4_153"));
    assert!(has("ship --speed 2c/4 --box 5x7 --symmetry glide", "xq4_6frc"));
    assert!(!has("ship --speed 2c/4 --box 6x7 --symmetry glide", "xq4_6frc"));
    let pair = solve("ship --speed 2c/4 --box 13x6 --symmetry gutter --fewest").stdout();
    assert_eq!(life("identify").input(pair).json()["census"][0]["count"], 2);
    assert!(has("still --box 5x2", "xs8_rr") && !has("still --box 5x2 --single", "xs8_rr"));
    let count =
        |words: &str| solve(&format!("ship --speed c/1 --rule /2/3 --count {words}")).stdout();
    assert_eq!([count("--box 2x6"), count("--box 2x6 --single")], ["3\n", "2\n"]);
}

#[test]
fn a_grid_takes_comments_negations_and_exempt_cells() {
    let blinker = "# two phases\n0, a, 0\n-a,1,-a\n0, a, 0\n,,\n0 -a 0\na 1 a\n0 -a 0\n";
    assert_eq!(solve("grid --count").input(blinker).stdout(), "2\n");
    assert_eq!(solve("grid --count").input("1\n\n1").stdout(), "0\n");
    assert_eq!(solve("grid --count").input("1\n\n1'").stdout(), "1\n");
    solve("grid").input("0 0\n0").fails(1, "line 2: this row has 1 cell, the first 2");
    solve("grid").input("0\n0\n\n0").fails(1, "line 4: this generation has 1 row, the first 2");
    solve("grid").input("0 ?").fails(1, "line 1: found `?`");
}

#[test]
fn what_contradicts_itself_or_is_too_large_is_refused_with_the_cause() {
    for (words, status, cause) in [
        ("ship --speed 4c/3 --box 5x5", 2, "past the speed of light"),
        ("ship --speed c/4d --box 5x5 --symmetry mirror", 2, "no ship of speed c/4d"),
        ("ship --speed c/3 --box 5x5 --symmetry glide", 2, "no ship of speed c/3"),
        ("ship --speed c/4d --breadth 5", 2, "only an orthogonal ship"),
        ("ship --speed (1,0)c/3 --breadth 5 --symmetry mirror", 2, "no ship of speed (1,0)c/3"),
        ("ship --speed c/4 --breadth 6 --symmetry gutter", 2, "odd breadth"),
        ("ship --speed c/4 --breadth 6 --count", 2, "need a box"),
        ("ship --speed c/4 --breadth 6 --method sat", 2, "a box"),
        ("ship --speed c/4 --breadth 6 --cnf -", 2, "needs a box"),
        ("ship --speed c/4 --breadth 6 --cnf never.cnf", 2, "needs a box"),
        ("ship --box 5x5", 2, "--speed"),
        ("still --box 5x5 --symmetry mirror --rule B2/S34H", 2, "lacks the symmetry mirror"),
        ("still --box 5x6 --symmetry diagonal", 2, "needs a square"),
        ("still --box 5x5 --symmetry glide", 2, "for ships"),
        ("still --box 5x5 --population 9..4", 2, "least population"),
        ("still --box 5x5 --period 2", 2, "only with the problem oscillator"),
        ("still --box 5x5 --rule B3/S23:T5,5", 2, "only parents"),
        ("still --box 5x5 --rule B01/S1", 2, "a period is even"),
        ("still --box 5x5 --shard 4/4", 2, "count from 0"),
        ("still --box 5x5 --rule WireWorld", 1, "WireWorld"),
        ("still --box 4e9x4e9", 1, "over the limit"),
        ("ship --speed 60000c/60000d --box 2x2", 1, "over the limit"),
        ("still --box 4x4 --rule BriansBrain --to cells", 1, "states"),
        ("still block --box 5x5", 2, "bounds are the box"),
        ("still", 2, "--box"),
        ("parent block -g 4e9", 1, "over the limit"),
        ("parent block --margin 4e9", 1, "over the limit"),
        ("parent -c b!", 2, "need a region"),
    ] {
        solve(words).fails(status, cause);
    }
    solve("still").input("O?\nOZ").fails(1, "line 2: found `Z`");
}

#[test]
fn a_list_in_a_file_reads_back_and_none_leaves_the_file_alone() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("all.rle");
    assert_eq!(solve("still --box 4x4 --all -o").arg(&path).stdout(), "");
    solve("still --box 1x1 --all -o").arg(&path).stdout();
    assert_eq!(life("identify --json").arg(&path).stdout().lines().count(), 13);
    solve("still --box 4x4 --all -o all.mc").inside(folder.path()).fails(2, "plain RLE");
    solve("still --box 2x2 -o one.cells").inside(folder.path()).stdout();
    assert!(fs::read_to_string(folder.path().join("one.cells")).unwrap().ends_with("OO\nOO\n"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::{BufRead, BufReader, Read};

    let mut command = solve("still --box 12x12 --all --json").command();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut reader, mut output) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    reader.read_line(&mut output).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    reader.read_to_string(&mut output).unwrap();
    let (solutions, verdict) = split(&output);
    assert_eq!(verdict, json!({"result": "found", "count": solutions.len(), "complete": false}));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
