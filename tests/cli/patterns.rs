//! The built-in patterns do what `life patterns` says they do.

use std::path::Path;

use serde_json::Value;

use crate::support::life;

fn listed(word: &str) -> Vec<(String, String)> {
    let list = life("patterns").arg(word).stdout();
    let entries = list.lines().map(|line| line.split_once(' ').unwrap());
    entries.map(|(name, description)| (name.to_owned(), description.trim().to_owned())).collect()
}

/// What a description must say of a pattern with this answer.
fn claim(name: &str, answer: &Value) -> String {
    let (period, at) = (&answer["period"], &answer["settles_at"]);
    match answer["kind"].as_str().unwrap() {
        "still-life" => {
            format!("A still life of {} cells", life("run").arg(name).json()["population"])
        }
        "oscillator" => format!("An oscillator of period {period},"),
        "spaceship" => {
            let speed = answer["speed"].as_str().unwrap().split(' ').next().unwrap();
            format!("A spaceship of period {period} and speed {speed}")
        }
        "grows" => format!("adds {} cells, a glider, every {period} generations", answer["growth"]),
        "settles" => format!("settle at generation {at} with {} cells", answer["population"]),
        "dies" => format!("die out at generation {at}."),
        kind => panic!("{name} is {kind}"),
    }
}

#[test]
fn each_does_what_its_description_says() {
    for (name, description) in listed("") {
        let claim = claim(&name, &life("identify").arg(&name).json());
        assert!(description.contains(&claim), "{name}: `{description}` lacks `{claim}`");
    }
}

#[test]
fn each_file_is_listed_and_lies_in_the_default_view() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns");
    assert_eq!(listed("").len(), folder.read_dir().unwrap().count());
    assert!(listed("").len() >= 25);
    for (name, _) in listed("") {
        let cells = life("run").arg(folder.join(format!("{name}.txt"))).cells();
        assert_eq!(life("run").arg(name.to_uppercase()).cells(), cells);
        assert!(cells.iter().all(|(x, y)| (1..=60).contains(x) && (1..=20).contains(y)), "{name}");
    }
}

#[test]
fn a_word_narrows_the_list() {
    let names = Vec::from_iter(listed("c/2").into_iter().map(|(name, _)| name));
    assert_eq!(names, ["hwss", "lwss", "mwss"]);
    life("patterns glidr").fails(1, "glider");
}
