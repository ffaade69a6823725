//! Pattern files: bytes in, a [`Document`] out, and back. One file per format.

pub(crate) mod apgcode;
mod arrays;
mod coords;
mod decode;
mod detect;
mod embedded;
mod error;
mod grid;
mod image;
pub(crate) mod input;
pub(crate) mod library;
mod life105;
mod life106;
mod lines;
mod load;
mod macrocell;
mod mcell;
mod numbers;
mod options;
mod parts;
mod picture;
mod read;
mod reader;
mod reading;
mod rle;
pub(crate) mod rule_files;
mod rule_text;
mod rules;
mod script;
pub(crate) mod soup;
mod unmarked;
mod write;

pub(crate) use decode::{MAX_BYTES, text};
pub(crate) use embedded::rule_from;
pub use error::{ReadError, ReadErrorKind, WriteError};
pub use load::Loader;
pub use options::InputFormat;
pub(crate) use options::{Choice, Options, fault_in_states};
pub(crate) use read::{read, read_all, read_coordinates};
pub(crate) use reading::Placement;
pub use reading::Reading;
pub(crate) use rule_files::has_extension;

/// The most cells that a format which lists them may hold.
pub(crate) const MAX_LISTED_CELLS: u64 = 1_000_000_000;

/// A file format for patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A coordinate list: `x y, x y`.
    Coords,
    /// Run-length encoding, with Golly's `#CXRLE` line.
    Rle,
    /// A picture of `.` and `O`.
    Cells,
    /// Life 1.05: pictures at positions.
    Life105,
    /// Life 1.06: a cell a line.
    Life106,
    /// Golly's macrocell quadtree.
    Macrocell,
}

impl Format {
    /// Each format with its name, as `--to` takes it.
    pub const NAMED: &[(&str, Self)] = &[
        ("coords", Self::Coords),
        ("rle", Self::Rle),
        ("cells", Self::Cells),
        ("life105", Self::Life105),
        ("life106", Self::Life106),
        ("mc", Self::Macrocell),
    ];

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::NAMED.iter().map(|&(_, format)| format)
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Coords => "txt",
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 | Self::Life106 => "lif",
            Self::Macrocell => "mc",
        }
    }

    /// Whether it holds the states, the rule, the board and the generation.
    fn keeps_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }
}

#[cfg(test)]
mod tests;
