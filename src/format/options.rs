//! What a caller can say about the input.

use std::num::NonZeroUsize;

use crate::pattern::Budget;
use crate::rule::RuleSpec;
use crate::text::quoted;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// A coordinate list: `x y, x y`.
    Coords,
    /// Run-length encoding.
    Rle,
    /// A picture in which each character is a cell.
    Cells,
    /// Rows of symbols, with or without separators.
    Grid,
    /// Life 1.05: pictures at positions.
    Life105,
    /// Life 1.06: a cell a line.
    Life106,
    /// Golly's macrocell quadtree.
    Macrocell,
    /// MCell's files.
    MCell,
    /// PNG, PBM, PGM or PPM.
    Image,
    /// Catagolue's name for an object, such as `xq4_153`.
    Apgcode,
}

impl InputFormat {
    /// Each format that can be asked for, with its name as `--from` takes it.
    pub const NAMED: &[(&str, Self)] = &[
        ("coords", Self::Coords),
        ("rle", Self::Rle),
        ("cells", Self::Cells),
        ("grid", Self::Grid),
        ("life105", Self::Life105),
        ("life106", Self::Life106),
        ("mc", Self::Macrocell),
        ("mcl", Self::MCell),
        ("image", Self::Image),
    ];
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Switches detection off.
    pub format: Option<InputFormat>,
    /// A grid's live symbols.
    pub alive: Option<String>,
    /// A grid's symbols for the states from 0 up.
    pub states: Option<String>,
    /// The pixels a side that a cell takes in an image; one if `None`.
    pub cell_size: Option<NonZeroUsize>,
    /// An image's light pixels live.
    pub invert: bool,
    /// Replaces the file's rule, which then need not be one that can be run.
    pub rule: Option<RuleSpec>,
    /// A file in a History or Super rule stays in it, whatever `rule` is.
    pub keeps_marks: bool,
    pub budget: Budget,
    /// `None` for all cores.
    pub threads: Option<usize>,
}

impl Options {
    /// Whether it says what a grid's symbols stand for.
    pub(crate) fn has_legend(&self) -> bool {
        self.alive.is_some() || self.states.is_some()
    }
}

/// Says what is wrong with the symbols for [`Options::states`], if anything is.
pub(crate) fn fault_in_states(symbols: &str) -> Option<String> {
    let twice = symbols.char_indices().find(|&(at, symbol)| symbols[..at].contains(symbol));
    match twice {
        Some((_, twice)) => Some(format!("{} stands for two states", quoted(&twice.to_string()))),
        None if symbols.chars().count() < 2 => {
            Some("expected a character for each state, from 0 up".to_owned())
        }
        None => None,
    }
}

/// A setting of [`Options`] that settles a doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Format(InputFormat),
    Alive(String),
    /// Only the user knows their order.
    States,
    CellSize(usize),
}
