//! Text with no mark of its format: named columns, a grid or a coordinate list.
//!
//! Each has a reader that accounts for every line or fails. If one fits, it is taken. If a grid
//! and a list both fit, [`choose`] has the few cases that are not refused.

use super::arrays::{self, Table};
use super::coords::{self, Listing};
use super::error::ReadError;
use super::grid::{Grid, Notation, Outline};
use super::options::{Choice, InputFormat};
use super::reader::Reader;
use crate::text::counted;

/// A wide grid with more cells than this is not tried as a list.
const MAX_DOUBTFUL_CELLS: usize = 4096;

const EITHER: [Choice; 2] =
    [Choice::Format(InputFormat::Coords), Choice::Format(InputFormat::Grid)];

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let format = reader.options.format;
    let is_list = format == Some(InputFormat::Coords);
    let is_grid = !is_list && (format.is_some() || reader.options.has_legend());
    let table = match arrays::find(reader) {
        Ok(table) => table,
        // Several tables may still be one list.
        Err(several) => return List::read(reader, None).map_err(|_| several)?.take(reader, None),
    };
    let may_be_grid = is_grid || !is_list && !coords::has_named_columns(reader.text);
    let grid = if may_be_grid { Grid::find(reader, table, is_grid)? } else { None };
    match grid {
        Some(grid) if is_grid => grid.read(reader),
        Some(grid) => read_either(reader, &grid, table),
        None if is_grid => {
            Err(ReadError::malformed("found no rows of a grid, such as `0 1 0` or `.O.`"))
        }
        None if is_list => List::read(reader, table).map(|list| *reader = list.reader),
        None => List::read(reader, table)?.take(reader, None),
    }
}

fn read_either<'a>(
    reader: &mut Reader<'a>,
    grid: &Grid<'a>,
    table: Option<Table<'a>>,
) -> Result<(), ReadError> {
    let (outline, mut drawn) = (grid.outline(reader), reader.clone());
    let drawn = grid.read(&mut drawn).map(|()| drawn);
    let is_large = outline.width > 2 && outline.width * outline.height > MAX_DOUBTFUL_CELLS;
    if let (Ok(drawn), true) = (&drawn, is_large) {
        *reader = drawn.clone();
        return Ok(());
    }
    *reader = match (drawn, List::read(reader, table)) {
        (_, Err(error)) if is_meant_as_pairs(outline) => return Err(error),
        (drawn, Err(_)) => drawn?,
        (Err(fault), Ok(list)) if takes_rows_for_comments(outline, list.listing) => {
            return Err(fault);
        }
        (Err(fault), Ok(list)) => return list.take(reader, Some(fault)),
        (Ok(drawn), Ok(mut list)) => match choose(outline, list.listing) {
            Verdict::Grid => drawn,
            Verdict::List => list.reader,
            Verdict::TypedList => {
                list.reader.warn("these numbers are read as x y pairs, and not as a grid");
                list.reader
            }
            Verdict::Neither => return Err(both_fit(outline, &drawn, &list.reader)),
        },
    };
    Ok(())
}

/// Two numbers a row, or a lone one, are a list even if it has a typo.
fn is_meant_as_pairs(grid: Outline) -> bool {
    let is_pairs = grid.notation == Notation::Numbers && grid.width == 2;
    grid.is_numeric() && !grid.has_size && (is_pairs || grid.width * grid.height < 3)
}

/// Whether the list is little but the grid's size, above rows that start with `#`.
fn takes_rows_for_comments(grid: Outline, list: Listing) -> bool {
    !grid.is_numeric()
        && list.pairs <= if grid.sizes > 0 { grid.height } else { usize::from(grid.height > 2) }
}

enum Verdict {
    Grid,
    List,
    /// A list, with a warning.
    TypedList,
    Neither,
}

/// Decides for text that is both a grid and a list. A list names each cell once, whereas zeros
/// and ones make only four pairs, so a grid that is read as a list soon repeats one.
fn choose(grid: Outline, list: Listing) -> Verdict {
    let repeats = list.repeats > 0;
    match grid.notation {
        Notation::Strings | Notation::Symbols => Verdict::Grid,
        Notation::Hashes if list.pairs == 0 => Verdict::Grid,
        Notation::Hashes if list.pairs == 1 => Verdict::Neither,
        Notation::Hashes => Verdict::List,
        Notation::Numbers if grid.width == 2 && !(grid.has_size || grid.has_blanks || repeats) => {
            Verdict::List
        }
        Notation::Numbers if grid.width == 2 => Verdict::Neither,
        _ if grid.has_size => Verdict::Grid,
        _ if grid.has_blanks && !repeats => Verdict::Neither,
        _ if grid.height == 1 && !grid.has_blanks => Verdict::TypedList,
        _ if repeats => Verdict::Grid,
        Notation::Numbers if list.rows == 1 => Verdict::TypedList,
        Notation::Digits if list.unmarked == 0 => Verdict::TypedList,
        _ => Verdict::Neither,
    }
}

fn both_fit(grid: Outline, drawn: &Reader, listed: &Reader) -> ReadError {
    let cells = |reader: &Reader| counted(reader.document.pattern().population(), "live cell");
    let (listed, drawn, Outline { width, height, .. }) = (cells(listed), cells(drawn), grid);
    let cause = format!(
        "this may be a list of x y pairs, with {listed}, or a grid of {width}x{height}, with {drawn}"
    );
    ReadError::malformed(cause).settled_by(EITHER)
}

/// The text, read as a list.
struct List<'a> {
    reader: Reader<'a>,
    listing: Listing,
}

impl<'a> List<'a> {
    /// Reads the whole text or, failing that, its table.
    fn read(reader: &Reader<'a>, table: Option<Table<'a>>) -> Result<Self, ReadError> {
        let attempt = |text| {
            let mut reader = reader.clone();
            coords::read(&mut reader, text).map(|listing| Self { reader, listing })
        };
        attempt(reader.text).or_else(|error| {
            let table = table.ok_or(error)?;
            let mut list = attempt(table.text)?;
            arrays::read_rule(&mut list.reader, table).map(|()| list)
        })
    }

    /// Takes the list, unless it has the repeated pairs of a grid that was refused for `fault`.
    fn take(self, reader: &mut Reader<'a>, fault: Option<ReadError>) -> Result<(), ReadError> {
        let Listing { pairs, repeats, unmarked, .. } = self.listing;
        let is_typed = unmarked + 1 == pairs;
        match fault {
            Some(mut fault) if unmarked > 0 && repeats > 0 => {
                fault.choices.push(Choice::Format(InputFormat::Coords));
                return Err(fault);
            }
            _ if self.listing.repeats_often() && !is_typed => {
                let cause = format!(
                    "as a list, {repeats} of these {pairs} pairs repeat an earlier one, so they may be a grid"
                );
                return Err(ReadError::malformed(cause).settled_by(EITHER));
            }
            _ => *reader = self.reader,
        }
        self.listing.remark(reader.text).inspect(|remark| reader.warn(remark));
        Ok(())
    }
}
