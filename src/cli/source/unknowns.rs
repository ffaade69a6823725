//! Input with unknown cells, for `life solve`.

use std::borrow::Cow;
use std::ffi::OsStr;

use super::reading::failure;
use super::{Fetched, Source};
use crate::format;
use crate::pattern::{Budget, Pattern};
use crate::rule::Rule;
use crate::solve::{Partial, Problem, SolveError};
use crate::system::Failure;

impl Source {
    pub(in crate::cli) fn seed(&self) -> Option<u64> {
        self.given.soup.seed
    }

    /// Whether an option gives cells.
    pub(in crate::cli) fn has_cells(&self) -> bool {
        self.given.cells.is_some() || self.given.soup.random
    }

    /// The rule that the options give, which must be on the plane.
    pub(in crate::cli) fn rule(&self) -> Result<Option<Rule>, Failure> {
        let blank = self.with_cells(Pattern::default())?.announced();
        if !blank.topology.is_plane() {
            return Err(Failure::Usage("only parents are solved on a board".to_owned()));
        }
        Ok(self.given.rule.as_ref().map(|_| blank.rule))
    }

    pub(in crate::cli) fn partial(&self, pattern: Option<&OsStr>) -> Result<Partial, Failure> {
        let advice = "give --box WxH, or a drawing with ? for its unknown cells";
        let fetched = self.fetch(pattern)?.filter(|fetched| !fetched.input.bytes.is_empty());
        let mut fetched = fetched.ok_or_else(|| Failure::Usage(advice.to_owned()))?;
        // `--rule` must not take away the marks, which say what is unknown.
        fetched.loader.options.keeps_marks = true;
        let partial = match fetched.text() {
            Ok(text) if Partial::is_picture(&text) => Partial::from_picture(&text),
            _ => {
                let reading = fetched.loader.parse(&fetched.input);
                Partial::from_document(&self.placed(&fetched, reading)?.announced())
            }
        };
        partial.map_err(|error| fetched.refused(&error))
    }

    pub(in crate::cli) fn grid(&self, file: Option<&OsStr>) -> Result<Problem, Failure> {
        let advice = "no grid: name a file in Logic Life Search's format, or pipe one in";
        let fetched = self.fetch(file)?.ok_or_else(|| Failure::Usage(advice.to_owned()))?;
        Problem::grid(&fetched.text()?).map_err(|error| fetched.refused(&error))
    }
}

impl Fetched {
    fn text(&self) -> Result<Cow<'_, str>, Failure> {
        format::text(&self.input.bytes, &Budget::default())
            .map_err(|error| failure(&self.label, &error))
    }

    fn refused(&self, error: &SolveError) -> Failure {
        Failure::Failed(format!("{}: {error}", self.label))
    }
}
