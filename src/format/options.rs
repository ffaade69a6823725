//! What a caller can say about the input.

use crate::pattern::Budget;
use crate::rule::RuleSpec;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputFormat {
    Coords,
    Rle,
    Cells,
    Grid,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Image,
    Apgcode,
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// Switches detection off.
    pub format: Option<InputFormat>,
    /// A grid's live symbols.
    pub alive: Option<String>,
    /// An image's light pixels live.
    pub invert: bool,
    /// Replaces the file's rule, which then need not be one that can be run.
    pub rule: Option<RuleSpec>,
    pub budget: Budget,
    /// `None` for all cores.
    pub threads: Option<usize>,
}

/// A setting of [`Options`] that settles a doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Format(InputFormat),
    Alive(String),
}
