//! The names that rules were chosen by. A `Rule` itself knows only its notation.

use crate::rule::{Family, Rule};
use crate::text::printable;

/// The latest comes last.
#[derive(Default)]
pub(crate) struct RuleNames(Vec<(Rule, String)>);

impl RuleNames {
    /// `typed` may end in a board. A rule file has a name of its own, which is not its path.
    pub(crate) fn remember(&mut self, rule: Rule, typed: &str) {
        let name = typed.split(':').next().unwrap_or_default().trim();
        if !name.is_empty() && !matches!(rule.family(), Family::File(_)) {
            self.0.push((rule, printable(name)));
        }
    }

    pub(crate) fn of(&self, rule: Rule) -> String {
        let known = self.0.iter().rfind(|(known, _)| *known == rule);
        known.map_or_else(|| format!("{rule:#}"), |(_, name)| name.clone())
    }
}
