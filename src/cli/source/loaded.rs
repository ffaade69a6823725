//! A pattern that has been loaded.

use crate::geometry::Bounds;
use crate::pattern::Document;
use crate::system::streams;

/// A pattern in its place, ready to run.
pub(in crate::cli) struct Loaded {
    pub document: Document,
    /// What to warn the user of, each a whole line.
    pub notices: Vec<String>,
    /// The line that says how to get a random board again.
    pub recipe: Option<String>,
    /// The apgcode that it was given as.
    pub apgcode: Option<String>,
    pub(super) anchoring: Anchoring,
}

/// Whether a pattern is centred when it is shown in a view or put on an `--edges` board.
#[derive(Clone, Copy)]
pub(super) enum Anchoring {
    Stays,
    StaysIfItFits,
    Centred,
}

impl Loaded {
    /// Takes out all that there is to tell the user.
    pub(in crate::cli) fn take_lines(&mut self) -> Vec<String> {
        self.recipe.take().into_iter().chain(self.notices.drain(..)).collect()
    }

    /// Passes that on to standard error.
    pub(in crate::cli) fn announced(mut self) -> Document {
        self.take_lines().iter().for_each(streams::tell);
        self.document
    }

    pub(in crate::cli) fn place_in(&mut self, frame: &Bounds) {
        let pattern = &mut self.document.cells;
        match (self.anchoring, pattern.bounds()) {
            (Anchoring::Stays, _) | (_, None) => {}
            (Anchoring::StaysIfItFits, Some(bounds)) if frame.contains(&bounds) => {}
            (_, Some(bounds)) => *pattern = pattern.translated(&bounds.offset_to_centre_in(frame)),
        }
    }
}
