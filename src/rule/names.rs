//! The names that rules go by.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

/// On each line, a rule and then its names.
const LIST: &str = include_str!("names.tsv");

pub(super) const JOINERS: [char; 6] = [' ', '-', '_', '&', '\'', '\u{2019}'];

/// Each name with its rule.
pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = LIST.lines().filter_map(|line| line.split_once('\t'));
    rows.flat_map(|(rule, names)| names.split('\t').map(move |name| (name, rule)))
}

/// The rule of this name, in its notation.
pub(super) fn find(name: &str) -> Option<&'static str> {
    static RULES: LazyLock<FxHashMap<String, &str>> =
        LazyLock::new(|| all().map(|(name, rule)| (key(name), rule)).collect());
    RULES.get(&key(name)).copied()
}

/// The notation, or the name of a rule that nobody knows by its digits.
pub(super) fn for_message(notation: &str) -> &str {
    let is_its_name = |name: &&str| find(name) == Some(notation);
    ["BriansBrain", "StarWars"].into_iter().find(is_its_name).unwrap_or(notation)
}

/// Whether some name starts as this text does. That is far quicker to tell than [`find`].
pub(super) fn may_start(text: &str) -> bool {
    fn start(text: &str) -> u32 {
        let letters = text.bytes().filter(u8::is_ascii_alphanumeric).take(4);
        letters.fold(0, |start, letter| start << 8 | u32::from(letter.to_ascii_lowercase()))
    }
    static STARTS: LazyLock<FxHashSet<u32>> = LazyLock::new(|| known().map(start).collect());
    STARTS.contains(&start(text))
}

fn known() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| name).chain(["WireWorld", "LifeHistory", "LifeSuper"])
}

/// No known name is longer.
const MAX_NAME: usize = 100;

/// A name in small letters, without what joins its words. Any other punctuation stays, since
/// `Conway--` is not `Conway`.
pub(super) fn key(name: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric();
    let joins = |at: usize| {
        name[..at].trim_end_matches(JOINERS).ends_with(is_in_word)
            && name[at..].trim_start_matches(JOINERS).starts_with(is_in_word)
    };
    let kept = name
        .char_indices()
        .filter(|&(at, c)| !JOINERS.contains(&c) || name.len() > MAX_NAME || !joins(at));
    kept.map(|(_, c)| c.to_ascii_lowercase()).collect()
}

/// The name that `name` may be a typo for.
pub(super) fn nearest(name: &str) -> Option<&'static str> {
    let name = key(name);
    let typos = |known: &&str| strsim::osa_distance(&key(known), &name);
    known()
        .filter(|known| name.len() < 2 * known.len() && typos(known) <= known.len() / 4)
        .min_by_key(typos)
}
