//! The built-in patterns and the names of objects. Every name works as a pattern.

mod built_in;
mod names;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use built_in::BuiltIn;
pub(crate) use built_in::GROUPS;
pub(crate) use names::{name_of, plural, singular};

/// The files of `patterns/`: each name without its ending, and the text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

/// The files, and then the objects that have none.
static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let mut objects: Vec<_> = names::objects().map(BuiltIn::from_object).collect();
    let mut take = |name: &str| {
        objects.iter().position(|object| object.name() == name).map(|at| objects.remove(at))
    };
    let mut all: Vec<_> =
        FILES.iter().map(|(key, text)| BuiltIn::from_file(key, text, &mut take)).collect();
    all.append(&mut objects);
    all
});

/// Letter case, spaces and punctuation make no difference to a name.
fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn spellings(pattern: &BuiltIn) -> impl Iterator<Item = String> {
    pattern.names().map(simplified)
}

pub(crate) fn keys() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(BuiltIn::key)
}

pub(crate) fn find(name: &str) -> Option<&'static BuiltIn> {
    // `./glider` and `glider.` are paths, and must not turn into the pattern. `28P7.1` is a name.
    if name.contains(['/', '\\', '.']) {
        return ALL
            .iter()
            .find(|pattern| pattern.names().any(|its| its.eq_ignore_ascii_case(name)));
    }
    let growing = names::GROWING.iter().find(|(code, _)| *code == name);
    let wanted = simplified(growing.map_or(name, |(_, name)| name));
    ALL.iter().find(|pattern| spellings(pattern).any(|spelling| spelling == wanted))
}

/// The built-in patterns with `word` as their apgcode or in a name, the description or the group, the
/// closest matches first.
pub fn search(word: &str) -> Vec<&'static BuiltIn> {
    let (name, word) = (simplified(word), word.to_lowercase());
    let rank = |pattern: &BuiltIn| {
        let matches = [
            pattern.apgcode() == Some(&word) || spellings(pattern).any(|spelling| spelling == name),
            spellings(pattern).any(|spelling| spelling.contains(&name)),
            mentions(&pattern.description().to_lowercase(), &word),
            pattern.group().contains(&word),
        ];
        matches.iter().position(|&is_match| is_match)
    };
    best_first(rank)
}

/// A number counts only whole: `period 3` is not in `period 30`.
fn mentions(text: &str, word: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text.match_indices(word).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        !(word.starts_with(is_digit) && before.ends_with(is_digit)
            || word.ends_with(is_digit) && after.starts_with(is_digit))
    })
}

/// Up to three names that `name` may be a typo for, or the beginning of. There may be none.
pub(crate) fn nearest(name: &str) -> Vec<&'static str> {
    let name = simplified(name);
    let most_typos = (name.len() + 2) / 5;
    let typos = |spelling: String| {
        let edits = (spelling.len().abs_diff(name.len()) <= most_typos)
            .then(|| strsim::osa_distance(&name, &spelling))
            .filter(|&edits| edits <= most_typos);
        edits.or((name.len() >= 4 && spelling.starts_with(&name)).then_some(most_typos + 1))
    };
    let is_first_word =
        |its: &str| its.split([' ', '-']).next().map(simplified).as_ref() == Some(&name);
    let near = best_first(|pattern| {
        let starts_so = name.len() > 1 && pattern.names().any(is_first_word);
        spellings(pattern).filter_map(typos).min().or(starts_so.then_some(most_typos + 1))
    });
    near.into_iter().take(3).map(BuiltIn::key).collect()
}

/// The patterns that have a rank, the lowest first.
fn best_first(rank: impl Fn(&BuiltIn) -> Option<usize>) -> Vec<&'static BuiltIn> {
    let mut found: Vec<_> =
        ALL.iter().filter_map(|pattern| Some((rank(pattern)?, pattern))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, pattern)| pattern).collect()
}
