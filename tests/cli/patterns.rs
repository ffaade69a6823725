//! The built-in patterns do what `life patterns` says they do, and names name the right objects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::life;

fn listed(word: &str) -> Vec<(String, String)> {
    let list = life("patterns").arg(word).stdout();
    let entries = list.lines().map(|line| line.split_once(' ').unwrap());
    entries.map(|(name, description)| (name.to_owned(), description.trim().to_owned())).collect()
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files of `patterns/`, by name.
fn files() -> BTreeMap<String, PathBuf> {
    let paths = in_project("patterns").read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path)).collect()
}

fn identified<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    let call = names
        .into_iter()
        .fold(life("identify --json --max-generations 40000"), |call, name| call.arg(name));
    call.stdout().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn population(name: &str, generation: u32) -> f64 {
    life(&format!("run {name} -g {generation}")).json()["population"].as_f64().unwrap()
}

/// What a description must say of a pattern with this answer.
fn claim(answer: &Value) -> String {
    let (period, at) = (&answer["period"], &answer["settles_at"]);
    match answer["kind"].as_str().unwrap() {
        "still-life" => {
            let cells = answer["apgcode"].as_str().unwrap()[2..].split('_').next().unwrap();
            format!("A still life of {cells} cells")
        }
        "oscillator" => format!("An oscillator of period {period}"),
        "spaceship" => {
            let speed = answer["speed"].as_str().unwrap().split(' ').next().unwrap();
            format!("A spaceship of period {period} and speed {speed}")
        }
        "grows" => format!("every {} generations", answer["engine_period"]),
        "settles" => format!("settle at generation {at} with {} cells", answer["population"]),
        "dies" => format!("die out at generation {at}."),
        kind => panic!("{} is {kind}", answer["pattern"]),
    }
}

#[track_caller]
fn assert_describes(description: &str, answer: &Value) {
    let claim = claim(answer);
    let rest = description.split_once(&claim).map(|(_, rest)| rest);
    let is_whole = rest.is_some_and(|rest| !rest.starts_with(char::is_numeric));
    assert!(is_whole, "{}: `{description}` lacks `{claim}`", answer["pattern"]);
}

#[test]
fn each_file_does_what_its_description_says() {
    let (other_rules, parts) = (listed("other rules"), listed("other parts"));
    // Of the patterns in other rules, only those that repeat claim what `identify` can check.
    let described = (listed("").into_iter().take(files().len()))
        .filter(|entry| !parts.contains(entry))
        .filter(|entry| !other_rules.contains(entry) || entry.1.contains(" of period "));
    let (quadratic, others): (Vec<_>, Vec<_>) =
        described.partition(|(_, text)| text.contains("with the square of time"));
    for (name, _) in quadratic {
        assert!(population(&name, 8000) > 3.0 * population(&name, 4000), "{name}");
    }
    let answers = identified(others.iter().map(|(name, _)| name.as_str()));
    assert_eq!(answers.len(), others.len());
    for ((_, description), answer) in others.iter().zip(&answers) {
        assert_describes(description, answer);
    }
}

#[test]
fn a_pattern_brings_its_rule_and_runs_as_in_golly() {
    // The cells that are not in state 0 at generation 100, by bgolly 5.1b1.
    let expected = [
        ("b0-ship", "B017/S01", 4),
        ("boscos-rule", "R5,C0,M1,S34..58,B34..45,NM", 66),
        ("brians-brain", "/2/3", 2740),
        ("highlife-replicator", "B36/S23", 40),
        ("klein-bottle", "B3/S23:K24*,16", 5),
        ("life-history", "LifeHistory", 325),
        ("life-super", "LifeSuper", 810),
        ("rule-110", "W110", 2928),
        ("rule-30", "W30", 5299),
        ("snowflake", "B1/S0123456H", 16381),
        ("star-wars", "345/2/4", 5152),
        ("wireworld", "WireWorld", 81),
    ];
    assert_eq!(listed("other rules").len(), expected.len());
    for (name, rule, cells) in expected {
        let summary = life("run -g 100").arg(name).json();
        let counted = match summary["states"].as_object() {
            Some(states) => states.values().map(Value::as_u64).sum(),
            None => summary["population"].as_u64(),
        };
        assert_eq!((summary["rule"].as_str(), counted), (Some(rule), Some(cells)), "{name}");
    }
}

#[test]
fn each_name_in_the_table_gives_its_own_apgcode_and_speed() {
    let table = std::fs::read_to_string(in_project("src/format/library/names.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    let names = Vec::from_iter(rows.iter().map(|row| row[1].split(", ").next().unwrap()));
    let answers = identified(names.iter().copied());
    assert!(answers.len() == rows.len() && rows.len() >= 400);
    for ((row, name), answer) in rows.iter().zip(names).zip(answers) {
        assert_eq!([&answer["apgcode"], &answer["name"]], [row[0], name]);
        assert_eq!(answer["speed"].as_str(), row.get(2).copied(), "{name}");
    }
}

#[test]
fn an_object_without_a_file_is_described_from_its_row() {
    for name in ["paperclip", "python", "caterer", "dart", "sir-robin"] {
        assert_describes(&listed(name)[0].1, &life("identify").arg(name).json());
    }
}

#[test]
fn each_file_is_listed_first_and_a_coordinate_list_lies_in_the_default_view() {
    let files = files();
    assert!(listed("").iter().map(|(name, _)| name).take(files.len()).eq(files.keys()));
    for (name, path) in files {
        assert_eq!(
            life("compare").arg(name.to_uppercase()).arg(&path).json()["same"],
            "exactly",
            "{name}"
        );
        if path.extension().unwrap() == "txt" {
            let is_in_view = |(x, y): &_| (1..=60).contains(x) && (1..=20).contains(y);
            assert!(life("run").arg(&name).cells().iter().all(is_in_view), "{name}");
        }
    }
}

#[test]
fn no_name_is_hidden_by_a_command() {
    let script = life("completions fish").stdout();
    let offers = script.lines().filter(|line| line.contains("needs_command"));
    let commands =
        Vec::from_iter(offers.filter_map(|line| line.split(" -a \"").nth(1)?.split('"').next()));
    assert!(commands.contains(&"identify"));
    for command in commands {
        life("run").arg(command).fails(1, &format!("error: {command}: "));
    }
}

#[test]
fn a_word_narrows_the_list() {
    let names = Vec::from_iter(listed("c/2").into_iter().map(|(name, _)| name));
    assert_eq!(names[..4], ["b0-ship", "hwss", "lwss", "mwss"]);
    assert!(names.contains(&"schick-engine".to_owned()) && !names.contains(&"dart".to_owned()));
    life("patterns glidr").fails(1, "the nearest name is glider");
    life("patterns spreadsheet").fails(1, "matches `spreadsheet`\n");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_one_screen_of_groups() {
    let mut terminal = crate::support::terminal::Terminal::run("life patterns");
    terminal
        .shows("searches all")
        .shows("STILL LIFES: aircraft-carrier")
        .shows("simkin-glider-gun");
}
