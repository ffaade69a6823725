//! Pattern files: bytes in, a [`Document`] out, and back. One file per format.

pub(crate) mod apgcode;
mod coords;
mod decode;
mod detect;
mod error;
mod life105;
mod life106;
mod lines;
mod macrocell;
mod numbers;
mod picture;
mod reader;
mod rle;
mod write;

pub(crate) use decode::MAX_BYTES;
pub use error::{ReadError, WriteError};
pub(crate) use reader::{Placement, Reading};

use crate::document::Document;
use crate::rule::RuleSpec;
use reader::Reader;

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
    /// Each format with its name for `--to` and the extension that picks it, if one does.
    pub(crate) const ALL: [(Self, &str, Option<&str>); 6] = [
        (Self::Coords, "coords", Some("txt")),
        (Self::Rle, "rle", Some("rle")),
        (Self::Cells, "cells", Some("cells")),
        (Self::Life105, "life105", None),
        (Self::Life106, "life106", Some("lif")),
        (Self::Macrocell, "mc", Some("mc")),
    ];
}

impl Document {
    /// Reads a pattern in any format, gzipped or not. The content decides the format.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(Self::read_with_warning(bytes)?.0)
    }

    /// Also gives the first thing that looked wrong but could be read.
    pub(crate) fn read_with_warning(bytes: &[u8]) -> Result<(Self, Option<String>), ReadError> {
        let reading = read(bytes, None)?;
        let warning = reading.warnings.first().map(|warning| format!("warning: {warning}"));
        let document = reading.into_document();
        document.check_board().map_err(ReadError::new)?;
        Ok((document, warning))
    }
}

/// Reads a pattern as it is written, without fitting it to its board.
/// `rule` replaces the file's, which then need not be one that we support.
pub(crate) fn read(bytes: &[u8], rule: Option<RuleSpec>) -> Result<Reading, ReadError> {
    let text = decode::decode(bytes)?;
    let mut reader = Reader::new(&text, rule);
    detect::reader_for(&text)?(&mut reader)?;
    Ok(reader.finish())
}

/// Reads text that can only be a coordinate list.
pub(crate) fn read_coordinates(bytes: &[u8]) -> Result<Reading, ReadError> {
    let text = decode::decode(bytes)?;
    let mut reader = Reader::new(&text, None);
    coords::read(&mut reader)?;
    Ok(reader.finish())
}

#[cfg(test)]
mod tests;
