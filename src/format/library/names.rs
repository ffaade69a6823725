//! The names of still lifes, oscillators and spaceships in B3/S23.
//!
//! `names.tsv` is the one table of them: an apgcode; its names, the usual one first; and a ship's
//! speed. The ash of random soups leads, commonest first, and the rest go by kind and size.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::rule::Rule;

/// A row of the table.
#[derive(Clone, Copy)]
pub(super) struct Object {
    pub apgcode: &'static str,
    pub name: &'static str,
    /// Its other names, with commas between them.
    pub also: &'static str,
    pub speed: &'static str,
}

pub(super) fn objects() -> impl Iterator<Item = Object> {
    include_str!("names.tsv").lines().skip(1).map(|row| {
        let mut columns = row.split('\t');
        let [apgcode, names, speed] = [(); 3].map(|()| columns.next().unwrap_or_default());
        let (name, also) = names.split_once(", ").unwrap_or((names, ""));
        Object { apgcode, name, also, speed }
    })
}

impl Object {
    /// The population of a still life, or the period of anything else.
    pub(super) fn number(&self) -> &'static str {
        crate::format::apgcode::prefix(self.apgcode).unwrap_or_default().1
    }
}

/// What grows has a code but no shape in it, so these are built-in patterns with a file.
pub(super) const GROWING: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

/// The name of an object. Names belong to B3/S23 alone.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        objects().map(|object| (object.apgcode, object.name)).chain(GROWING).collect()
    });
    NAMES.get(apgcode).copied().filter(|_| *rule == Rule::LIFE)
}

/// What follows a count of 1: `loaf`, `copy of bookends`.
pub(crate) fn singular(name: &str) -> String {
    let (noun, _) = split_after_noun(name);
    let is_plural = noun.strip_suffix('s').is_some_and(|stem| !stem.ends_with(['s', 'u', 'i']));
    if is_plural { format!("copy of {name}") } else { name.to_owned() }
}

/// What follows a count other than 1: `loaves`, `boats with tail`, `copies of bookends`.
pub(crate) fn plural(name: &str) -> String {
    const IN_PHRASES: [&str; 12] = [
        "and", "tie", "siamese", "bridge", "bend", "line", "up", "down", "for", "off", "not",
        "hassling",
    ];
    const ENDINGS: [(&str, &str); 5] =
        [("loaf", "loaves"), ("goose", "geese"), ("ss", "sses"), ("x", "xes"), ("y", "ies")];

    let (noun, rest) = split_after_noun(name);
    let irregular = ENDINGS.iter().find_map(|(one, many)| Some((noun.strip_suffix(one)?, many)));
    match irregular {
        _ if noun.split(' ').skip(1).any(|word| IN_PHRASES.contains(&word)) => {
            format!("copies of {name}")
        }
        Some((stem, ending)) => format!("{stem}{ending}{rest}"),
        None if noun.ends_with(['s', 'S']) => format!("copies of {name}"),
        None => format!("{noun}s{rest}"),
    }
}

fn split_after_noun(name: &str) -> (&str, &str) {
    const AFTER_THE_NOUN: [&str; 6] = [" with ", " on ", " at ", " in ", " of ", " ("];
    let noun_end = AFTER_THE_NOUN.iter().filter_map(|word| name.find(word)).min();
    name.split_at(noun_end.unwrap_or(name.len()))
}
