//! Files as people save, type and break them.

use serde_json::json;

use crate::support::{Call, cells, data, life, table, with_native_quotes};

/// A row of a table gives the cells and at times a remark, or parts of the error.
fn check_table(kind: &str) {
    let rows = table::<2>(&data(&format!("inputs/{kind}.tsv")));
    assert_eq!(rows.len(), data("inputs").join(kind).read_dir().unwrap().count());
    for [name, expected] in rows {
        let read = || -> Call { life("run").arg(data(&format!("inputs/{kind}/{name}"))) };
        if let Some(parts) = expected.strip_prefix("error: ") {
            for part in parts.split(" | ").chain([name.as_str()]) {
                read().fails(1, &with_native_quotes(part));
            }
            continue;
        }
        let (list, remarks) = expected.split_once(" (").unwrap_or((&expected, ""));
        assert_eq!(read().cells(), cells(&list.replace("no cells", "")), "{name}");
        let (warnings, summary) = (read().warnings(), read().json());
        for remark in remarks.split(" (") {
            match remark.trim_end_matches(')').split_once(' ') {
                None => assert_eq!(warnings, "", "{name}"),
                Some(("warn:", words)) => assert!(warnings.contains(words), "{name}: {warnings}"),
                Some((field, value)) => {
                    assert_eq!(summary[field].to_string().trim_matches('"'), value, "{name}")
                }
            }
        }
    }
}

#[test]
fn coordinate_lists_give_their_listed_results() {
    check_table("coordinates");
}

#[test]
fn pattern_files_give_their_listed_results() {
    check_table("files");
}

#[test]
fn files_that_are_easily_misread_give_their_listed_results() {
    for [name, options, expected, message, _] in table(&data("inputs/more.tsv")) {
        let read =
            || life(&format!("run --to rle {options}")).arg(data(&format!("inputs/more/{name}")));
        let outcome = read().outcome();
        if outcome.status == Some(1) && message.contains("refuse") {
            assert!(outcome.stderr.contains(&name) && outcome.stdout.is_empty(), "{name}");
            continue;
        }
        let runs = outcome.stdout.lines().skip_while(|line| !line.starts_with("x =")).nth(1);
        assert_eq!(runs, Some(&*expected), "{name}: {}", outcome.stderr);
        if message != "may warn" {
            assert_eq!(outcome.stderr.contains("warning"), message == "warns", "{name}");
        }
    }
}

#[test]
fn a_board_named_in_a_rule_lies_where_golly_puts_it() {
    let corner = |x: i32, y: i32| life("run --rule B3/S23:P8,6 -c").arg(format!("{x} {y}"));
    assert_eq!(corner(-4, -3).cells(), cells("-4 -3"));
    assert_eq!(corner(3, 2).cells(), cells("3 2"));
    corner(-5, -3).fails(1, "board");
    corner(3, 3).fails(1, "board");
}

#[test]
fn rules_may_be_spelled_in_many_ways() {
    for spelling in ["B36/S23", "b36s23", "23/36", "S23/B36", "B36_S23", "HighLife"] {
        assert_eq!(life("run glider --rule").arg(spelling).json()["rule"], json!("B36/S23"));
    }
}

#[test]
fn what_is_out_of_scope_is_refused_by_name() {
    for (rule, name) in [
        ("JvN29", "JvN"),
        ("Nobili32", "Nobili"),
        ("LifeInvestigator", "Investigator"),
        ("3D4,5/5", "3D"),
        ("W31", "Wolfram"),
    ] {
        life("run glider --rule").arg(rule).fails(1, name);
    }
}

#[test]
fn control_codes_in_a_file_never_reach_the_terminal() {
    for file in ["1 1, \x1b[2J 2", "#N \x1b]0;x\x07\nx = 1, y = 1\no!", "x=1,y=1,rule=\x1b[H\no!"] {
        let outcome = life("run --to rle").input(file).outcome();
        let printed = outcome.stdout + &outcome.stderr;
        assert!(!printed.is_empty() && !printed.contains(['\x1b', '\x07']), "{printed:?}");
    }
}
