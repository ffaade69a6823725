//! Each built-in reflector, eater and conduit does on the plain stepper what its description says.

use crate::support::{Call, Cells, at_origin, life};

/// A multiple of every part's period, by which each has long recovered.
const LATER: u32 = 840;

fn given(words: &str, cells: &Cells) -> Call {
    life(words).input(String::from_iter(cells.iter().map(|(x, y)| format!("{x} {y}\n"))))
}

fn after(cells: &Cells, generations: u32) -> Cells {
    given(&format!("run --engine sparse -g {generations}"), cells).cells()
}

/// The cells of the one such object, and all the others.
fn split(cells: &Cells, object: &str) -> (Cells, Cells) {
    let place = given(&format!("find {object}"), cells).json();
    let [left, top, width, height] =
        ["x", "y", "width", "height"].map(|field| place[field].as_i64().unwrap());
    let is_inside =
        |(x, y): &(i64, i64)| (left..left + width).contains(x) && (top..top + height).contains(y);
    cells.iter().copied().partition(is_inside)
}

fn heading(glider: &Cells) -> (i64, i64) {
    let later = after(glider, 4);
    assert!(glider.len() == 5 && at_origin(&later) == at_origin(glider));
    let (from, to) = (glider.first().unwrap(), later.first().unwrap());
    (to.0 - from.0, to.1 - from.1)
}

/// The parts whose description has these words, each with that description.
fn parts(words: &str) -> Vec<(Cells, String)> {
    let list = life("patterns").arg(words).stdout();
    let part = |line: &str| {
        let (name, description) = line.split_once(' ').unwrap();
        (life("run").arg(name).cells(), description.trim().to_owned())
    };
    list.lines().map(part).collect()
}

#[test]
fn a_reflector_comes_back_and_turns_its_glider() {
    let reflectors = parts("that turns its glider");
    assert_eq!(reflectors.len(), 12);
    for (cells, description) in reflectors {
        let ((input, rest), later) = (split(&cells, "glider"), after(&cells, LATER));
        assert!(later.is_superset(&rest), "{description}");
        let (from, to) = (heading(&input), heading(&(&later - &rest)));
        let degrees = 90 * (u8::from(from.0 != to.0) + u8::from(from.1 != to.1));
        let kind = match (1..=8).find(|&period| after(&rest, period) == rest).unwrap() {
            1 => "stable reflector".to_owned(),
            period => format!("reflector of period {period}"),
        };
        assert_eq!(description, format!("A {kind} that turns its glider by {degrees} degrees."));
    }
}

#[test]
fn an_eater_comes_back_and_leaves_nothing() {
    for number in [1, 2, 3, 5] {
        let cells = life(&format!("run eater-{number}-with-glider")).cells();
        let (_, rest) = split(&cells, "glider");
        assert_eq!(after(&cells, LATER), rest);
        assert_eq!(given("identify", &rest).json()["name"], format!("eater {number}"));
    }
}

#[test]
fn a_conduit_passes_its_herschel_on_and_comes_back() {
    let conduits = parts("whose Herschel comes out");
    assert_eq!(conduits.len(), 6);
    for (cells, description) in conduits {
        let generation = description.trim_end_matches('.').rsplit(' ').next().unwrap();
        let (input, rest) = split(&cells, "herschel");
        let (output, left) = split(&after(&cells, generation.parse().unwrap()), "herschel");
        assert!(output.is_disjoint(&input), "{description}");
        let later = after(&left, LATER);
        assert!(later.is_superset(&rest), "{description}");
        // Every Herschel lets a glider go on its way.
        assert_ne!(heading(&(&later - &rest)), (0, 0));
    }
}
