//! What a prompt offers for the text typed so far.

use std::fs;
use std::path::{Path, is_separator};

use super::files::typed_path;
use crate::format::library::{self, BuiltIn};
use crate::text::printable;

pub(crate) struct Choice {
    pub label: String,
    pub detail: String,
    /// Choosing it is the same as typing this.
    pub answer: String,
    pub is_folder: bool,
    pub pattern: Option<&'static BuiltIn>,
}

pub(super) const PARENT: &str = "../";

const RULES: [(&str, &str); 13] = [
    ("Life", "Conway's B3/S23"),
    ("LifeHistory", "Life, with marks and a trace"),
    ("LifeSuper", "Life, with more kinds of mark"),
    ("HighLife", "B36/S23, with a replicator"),
    ("DayAndNight", "B3678/S34678: alike when inverted"),
    ("Seeds", "B2/S: every cell dies at once"),
    ("Maze", "B3/S12345 grows corridors"),
    ("BriansBrain", "3 states, full of ships"),
    ("StarWars", "4 states, ships and stations"),
    ("WireWorld", "electrons on wires"),
    ("B2/S34H", "on hexagons"),
    ("B2-a/S12", "by the neighbours' places"),
    ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life: Bosco's rule"),
];

impl Choice {
    fn new(label: &str, detail: &str, answer: &str) -> Self {
        let (label, detail) = (printable(label), detail.to_owned());
        Self { label, detail, answer: answer.to_owned(), is_folder: false, pattern: None }
    }
}

pub(super) fn patterns(text: &str) -> Vec<Choice> {
    let choice = |pattern: &'static BuiltIn| Choice {
        pattern: Some(pattern),
        ..Choice::new(pattern.name(), "", pattern.name())
    };
    library::search(text).into_iter().map(choice).collect()
}

pub(super) fn rules(text: &str) -> Vec<Choice> {
    let wanted = text.trim().to_lowercase();
    let named = RULES.iter().filter(|(name, _)| name.to_lowercase().contains(&wanted));
    named.map(|(name, about)| Choice::new(name, about, name)).collect()
}

/// `200x100`, `200 100` or `200,100`; one number for a square.
pub(super) fn size_in(text: &str) -> Option<(u64, u64)> {
    let sides = text.split(['x', 'X', ',', ' ']).filter(|side| !side.is_empty());
    match sides.map(|side| side.parse().ok()).collect::<Option<Vec<u64>>>()?[..] {
        [side] => Some((side, side)),
        [width, height] => Some((width, height)),
        _ => None,
    }
}

pub(super) fn boards((width, height): (u64, u64)) -> Vec<Choice> {
    let boards = [
        ("torus", format!("T{width},{height}")),
        ("hard edges", format!("P{width},{height}")),
        ("Klein bottle", format!("K{width}*,{height}")),
        ("cross-surface", format!("C{width},{height}")),
        ("sphere", format!("S{}", width.max(height))),
    ];
    let bounded = boards.iter().map(|(name, spelling)| Choice::new(name, spelling, spelling));
    bounded.chain([Choice::new("infinite plane", "", "plane")]).collect()
}

/// A typed path as its folder, with the last separator, and the name in it.
pub(super) fn split_path(text: &str) -> (&str, &str) {
    text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1))
}

/// What lies in `folder` and has a name that starts with `start`; folders come first.
pub(super) fn files(folder: &str, start: &str) -> Vec<Choice> {
    let (path, wanted) = (Path::new(".").join(typed_path(folder)), start.to_lowercase());
    let mut found = Vec::new();
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_hidden = name.starts_with('.') && wanted.is_empty();
        if name.to_lowercase().starts_with(&wanted) && !is_hidden {
            let is_folder = entry.path().is_dir();
            let name = if is_folder { name + "/" } else { name };
            found.push(Choice { is_folder, ..Choice::new(&name, "", &format!("{folder}{name}")) });
        }
    }
    found.sort_by_cached_key(|choice| (!choice.is_folder, choice.label.to_lowercase()));
    if start.is_empty() && path.is_dir() {
        found.insert(0, Choice { is_folder: true, ..Choice::new(PARENT, "", &above(folder)) });
    }
    found
}

fn above(folder: &str) -> String {
    match split_path(folder.trim_end_matches(is_separator)) {
        (_, "" | "." | ".." | "~") => format!("{folder}../"),
        (parent, _) => parent.to_owned(),
    }
}
