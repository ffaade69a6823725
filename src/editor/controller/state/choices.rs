//! What a prompt offers for the text typed so far.

use std::fs;
use std::path::{Path, is_separator};

use super::files::typed_path;
use crate::format::library::{self, BuiltIn};
use crate::rule::Topology;
use crate::text::printable;

pub(crate) struct Choice {
    pub label: String,
    pub detail: String,
    /// Choosing it is the same as typing this.
    pub answer: String,
    pub kind: ChoiceKind,
    /// The one to preview.
    pub pattern: Option<&'static BuiltIn>,
}

/// In the order in which a folder lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChoiceKind {
    Answer,
    /// Also a group of patterns.
    Folder,
    /// A file that its name makes an unlikely answer.
    OtherFile,
}

pub(super) const PARENT: &str = "../";

/// What the browser opens on, above its groups.
const CLASSICS: [&str; 4] = ["gosper-glider-gun", "glider", "pulsar", "r-pentomino"];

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
        Self { label, detail, answer: answer.to_owned(), kind: ChoiceKind::Answer, pattern: None }
    }

    fn folder(label: &str, answer: &str) -> Self {
        Self { kind: ChoiceKind::Folder, ..Self::new(label, "", answer) }
    }

    fn built_in(pattern: &'static BuiltIn) -> Self {
        Self { pattern: Some(pattern), ..Self::new(pattern.name(), "", pattern.name()) }
    }
}

/// Groups are like folders: `guns/p4` searches one. The best known patterns come first.
pub(super) fn patterns(text: &str) -> Vec<Choice> {
    let within = |group: &str, word: &str| {
        Vec::from_iter(library::search(word).into_iter().filter(|found| found.group() == group))
    };
    let heading = |group: &str| {
        let members = within(group, "");
        let folder = Choice::folder(&format!("{group} ({})", members.len()), &format!("{group}/"));
        Choice { pattern: members.first().copied(), ..folder }
    };
    match text.split_once('/').filter(|(group, _)| library::GROUPS.contains(group)) {
        Some((group, word)) => {
            let parent = word.is_empty().then(|| Choice::folder(PARENT, ""));
            parent
                .into_iter()
                .chain(within(group, word).into_iter().map(Choice::built_in))
                .collect()
        }
        None if text.is_empty() => {
            let classics = CLASSICS.into_iter().filter_map(library::find).map(Choice::built_in);
            classics.chain(library::GROUPS.map(heading)).collect()
        }
        None => library::search(text).into_iter().map(Choice::built_in).collect(),
    }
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

/// `30x20, torus`, or its notation if it is none of the usual kinds.
pub(crate) fn board_in_words(board: Topology) -> String {
    let (width, height, suffix) = (board.columns.length, board.rows.length, board.suffix());
    let notation = suffix.trim_start_matches(':');
    match boards((width.into(), height.into())).iter().find(|usual| usual.answer == notation) {
        _ if board.is_plane() => "the infinite plane".to_owned(),
        Some(usual) if width > 0 && height > 0 => format!("{width}x{height}, {}", usual.label),
        _ => notation.to_owned(),
    }
}

/// A typed path as its folder, with the last separator, and the name in it.
pub(super) fn split_path(text: &str) -> (&str, &str) {
    text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1))
}

/// What lies in `folder` and has a name that starts with `start`. Likely files come first.
pub(super) fn files(folder: &str, start: &str, is_likely: fn(&Path) -> bool) -> Vec<Choice> {
    let (path, wanted) = (Path::new(".").join(typed_path(folder)), start.to_lowercase());
    let mut found = Vec::new();
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_hidden = name.starts_with('.') && wanted.is_empty();
        if name.to_lowercase().starts_with(&wanted) && !is_hidden {
            let (name, kind) = match entry.path() {
                path if path.is_dir() => (name + "/", ChoiceKind::Folder),
                path if is_likely(&path) => (name, ChoiceKind::Answer),
                _ => (name, ChoiceKind::OtherFile),
            };
            found.push(Choice { kind, ..Choice::new(&name, "", &format!("{folder}{name}")) });
        }
    }
    found.sort_by_cached_key(|choice| (choice.kind, choice.label.to_lowercase()));
    if start.is_empty() && path.is_dir() {
        found.insert(0, Choice::folder(PARENT, &above(folder)));
    }
    found
}

fn above(folder: &str) -> String {
    match split_path(folder.trim_end_matches(is_separator)) {
        (_, "" | "." | ".." | "~") => format!("{folder}../"),
        (parent, _) => parent.to_owned(),
    }
}
