//! The built-in patterns, which are also the table of names for a census.
//!
//! Each is a coordinate list in `patterns/`, under these comments: `Name: ...`, a one-line
//! description, and where they apply `apgcode: ...` and `Also: other, names`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::rule::Rule;

pub(crate) struct BuiltIn {
    /// The file's name without `.txt`.
    pub key: &'static str,
    pub text: &'static str,
}

pub(crate) static ALL: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

impl BuiltIn {
    fn comments(&self) -> impl Iterator<Item = &'static str> {
        self.text.lines().map_while(|line| line.strip_prefix("# "))
    }

    fn field(&self, label: &str) -> Option<&'static str> {
        self.comments().find_map(|comment| comment.strip_prefix(label)?.strip_prefix(": "))
    }

    pub(crate) fn name(&self) -> &'static str {
        self.field("Name").unwrap_or(self.key)
    }

    pub(crate) fn description(&self) -> &'static str {
        self.comments().nth(1).unwrap_or_default()
    }

    fn spellings(&self) -> impl Iterator<Item = String> {
        [self.key, self.name()]
            .into_iter()
            .chain(self.field("Also").into_iter().flat_map(|names| names.split(',')))
            .map(simplified)
    }
}

/// Letter case, spaces and punctuation make no difference to a name.
fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) fn find(name: &str) -> Option<&'static BuiltIn> {
    // `./glider` and `glider.` are paths, and must not turn into the pattern.
    let wanted = Some(name).filter(|name| !name.contains(['/', '\\', '.'])).map(simplified)?;
    ALL.iter().find(|pattern| pattern.spellings().any(|spelling| spelling == wanted))
}

/// The patterns with `word` in a name or the description, the closest matches first.
pub(crate) fn search(word: &str) -> Vec<&'static BuiltIn> {
    let (name, word) = (simplified(word), word.to_lowercase());
    let rank = |pattern: &BuiltIn| {
        let matches = [
            pattern.spellings().any(|spelling| spelling == name),
            pattern.spellings().any(|spelling| spelling.contains(&name)),
            pattern.description().to_lowercase().contains(&word),
        ];
        matches.iter().position(|&is_match| is_match)
    };
    let mut found: Vec<_> = ALL.iter().filter(|pattern| rank(pattern).is_some()).collect();
    found.sort_by_key(|pattern| rank(pattern));
    found
}

/// The three names most like `name`.
pub(crate) fn nearest(name: &str) -> Vec<&'static str> {
    let name = simplified(name);
    let likeness = |pattern: &BuiltIn| {
        pattern
            .spellings()
            .map(|spelling| strsim::jaro_winkler(&name, &spelling))
            .fold(0.0, f64::max)
    };
    let mut ranked: Vec<_> = ALL.iter().map(|pattern| (likeness(pattern), pattern.key)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(3).map(|(_, key)| key).collect()
}

/// The name of an object. Names belong to B3/S23 alone.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        ALL.iter().filter_map(|pattern| Some((pattern.field("apgcode")?, pattern.name()))).collect()
    });
    NAMES.get(apgcode).copied().filter(|_| *rule == Rule::LIFE)
}
