//! What, besides its id, decides what a soup adds to a census.

use std::fmt;

use super::error::SearchError;
use super::ids::SoupId;
use crate::format::soup::{Hand, Symmetry};
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::text::counted;

/// In the place of a symmetry, apgsearch's name for soups that are not made from their ids.
pub(super) const GIVEN_PATTERNS: &str = "stdin";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parameters {
    pub rule: Rule,
    /// `None` where the soups are a caller's own patterns.
    pub symmetry: Option<Symmetry>,
    pub hand: Hand,
    pub max_generations: u64,
}

impl Parameters {
    pub(crate) fn check(self) -> Result<Self, SearchError> {
        match self.symmetry {
            _ if self.rule.states() > 2 => Err(SearchError::TooManyStates(self.rule)),
            Some(symmetry) if !symmetry.is_kept_by(&self.rule, self.hand) => {
                Err(SearchError::BrokenSymmetry(self.rule, symmetry.name()))
            }
            _ => Ok(self),
        }
    }

    pub(crate) fn symmetry_name(&self) -> &'static str {
        self.symmetry.map_or(GIVEN_PATTERNS, Symmetry::name)
    }

    /// Gives no cells for a caller's own pattern.
    pub(crate) fn soup(&self, id: &SoupId) -> Vec<Cell> {
        self.symmetry.map(|symmetry| symmetry.soup(&id.0, self.hand)).unwrap_or_default()
    }

    /// Whether the soups are the mirror images of apgsearch's, in a rule where that matters.
    pub(crate) fn has_mirrored_soups(&self) -> bool {
        self.hand != Hand::for_rule(&self.rule)
    }
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} in {}{}, up to {}",
            self.rule,
            self.symmetry_name(),
            if self.has_mirrored_soups() { " with the mirrored soups of format 1" } else { "" },
            counted(self.max_generations, "generation")
        )
    }
}
