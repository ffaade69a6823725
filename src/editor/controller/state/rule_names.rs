//! The names that rules were chosen by. A `Rule` itself knows only its notation.

use crate::rule::{Family, Rule};
use crate::text::printable;

/// Files spell these in digits alone, as `/2/3`, by which nobody knows them.
const KNOWN_BY_NAME: [&str; 2] = ["BriansBrain", "StarWars"];

/// The latest comes last.
pub(crate) struct RuleNames(Vec<(Rule, String)>);

impl RuleNames {
    pub(crate) fn new() -> Self {
        let named = |name: &str| Some((name.parse().ok()?, name.to_owned()));
        Self(KNOWN_BY_NAME.into_iter().filter_map(named).collect())
    }

    /// `typed` may end in a board. A rule file has a name of its own, which is not its path.
    pub(crate) fn remember(&mut self, rule: Rule, typed: &str) {
        let name = typed.split(':').next().unwrap_or_default().trim();
        if !name.is_empty() && !matches!(rule.family(), Family::File(_)) {
            self.0.push((rule, printable(name)));
        }
    }

    pub(crate) fn of(&self, rule: Rule) -> String {
        let known = self.0.iter().rfind(|(known, _)| *known == rule);
        known.map_or_else(|| rule.to_string(), |(_, name)| name.clone())
    }
}
