//! Text with no mark of its format: a grid or a coordinate list. Where both fit, it is refused.

use super::arrays::{self, Table};
use super::coords::{self, Listing};
use super::error::ReadError;
use super::grid::Grid;
use super::lines::filled_lines;
use super::options::{Choice, InputFormat};
use super::reader::Reader;
use crate::text::counted;

/// A wide grid with more cells than this is not tried as a list.
const MAX_DOUBTFUL_CELLS: usize = 4096;

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let table = match arrays::find(reader) {
        Ok(table) => table,
        // Several tables may still be one list.
        Err(several) => return List::read(reader, None).map_err(|_| several)?.accept(reader, None),
    };
    let is_grid = match reader.options.format {
        Some(InputFormat::Coords) => {
            return List::read(reader, table).map(|list| *reader = list.reader);
        }
        format => format.is_some() || reader.options.alive.is_some(),
    };
    let grid = Grid::find(reader, table, is_grid)?;
    let Some(grid) = grid.filter(|grid| is_grid || !grid.titles().any(coords::names_axes)) else {
        if is_grid {
            return Err(ReadError::malformed("found no rows of a grid, such as `0 1 0` or `.O.`"));
        }
        return List::read(reader, table)?.accept(reader, None);
    };
    let mut drawn = reader.clone();
    let outcome = grid
        .read(&mut drawn)
        .and_then(|()| table.map_or(Ok(()), |table| arrays::read_rule(&mut drawn, table)));
    let is_doubtful = grid.has_numbers()
        && (is_pairs(&grid) || grid.width() * grid.height() <= MAX_DOUBTFUL_CELLS);
    if is_grid || outcome.is_ok() && !is_doubtful {
        *reader = drawn;
        return outcome;
    }
    *reader = match (outcome, List::read(reader, table)) {
        (_, Err(error)) if is_a_list_with_a_slip(&grid) => return Err(error),
        (outcome, Err(_)) => outcome.map(|()| drawn)?,
        // Its one pair would be the size line.
        (Err(fault), Ok(list))
            if list.listing.pairs == 1 && (grid.has_size_line() || grid.is_all_hashes()) =>
        {
            return Err(fault);
        }
        (Err(fault), Ok(list)) => return list.accept(reader, Some(fault)),
        (Ok(()), Ok(list)) if is_surely_a_list(&grid, list.listing) => list.reader,
        (Ok(()), Ok(mut list)) if is_a_typed_list(&grid, list.listing) => {
            list.reader.warn("these numbers are read as x y pairs, and not as a grid");
            list.reader
        }
        (Ok(()), Ok(list)) if is_surely_a_grid(&grid, list.listing) => drawn,
        (Ok(()), Ok(list)) => return Err(both_fit(&grid, &drawn, &list.reader)),
    };
    Ok(())
}

fn is_pairs(grid: &Grid) -> bool {
    grid.is_numeric() && grid.is_separated() && grid.width() == 2
}

/// Rows of two numbers, or too few numbers to show a grid.
fn is_a_list_with_a_slip(grid: &Grid) -> bool {
    let is_few = grid.width() * grid.height() < 3
        || !grid.is_binary() && (grid.width() < 3 || grid.height() < 2);
    grid.is_numeric() && !grid.has_size_line() && (is_pairs(grid) || is_few)
}

/// The separators mark the pairs off, and rows of one pair do not repeat as a grid's would.
fn is_surely_a_list(grid: &Grid, list: Listing) -> bool {
    let are_pairs_marked = if is_pairs(grid) { list.repeats == 0 } else { list.unmarked == 0 };
    grid.is_numeric() && !grid.has_size_line() && !grid.has_blank_cells() && are_pairs_marked
        || grid.is_all_hashes() && list.pairs > 1
}

/// One line of numbers is how a list is typed, unless it is rows whose pairs repeat.
fn is_a_typed_list(grid: &Grid, list: Listing) -> bool {
    let is_one_run = list.rows == 1 && list.repeats == 0 && grid.is_separated();
    grid.is_numeric() && !grid.has_size_line() && (grid.height() == 1 || is_one_run)
}

/// Zeros and ones make only four different pairs, so as a list most grids repeat some.
fn is_surely_a_grid(grid: &Grid, list: Listing) -> bool {
    let is_no_list = list.pairs == 0 || list.repeats > 0 && grid.height() > 1 && grid.is_numeric();
    !is_pairs(grid) && (grid.has_size_line() && !grid.is_all_hashes() || is_no_list)
}

fn both_fit(grid: &Grid, drawn: &Reader, listed: &Reader) -> ReadError {
    let cells = |reader: &Reader| counted(reader.document.pattern().population(), "live cell");
    ReadError::malformed(format!(
        "this may be a list of x y pairs, with {}, or a grid of {}x{}, with {}",
        cells(listed),
        grid.width(),
        grid.height(),
        cells(drawn)
    ))
    .settled_by([InputFormat::Coords, InputFormat::Grid].map(Choice::Format))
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

    /// Takes the list, unless it looks like a grid that could not be read, perhaps for `fault`.
    fn accept(self, reader: &mut Reader<'a>, fault: Option<ReadError>) -> Result<(), ReadError> {
        let Listing { pairs, repeats, unmarked, rows, width, .. } = self.listing;
        let repeats_often = unmarked > 0 && pairs >= 4 && 4 * repeats >= pairs;
        match fault {
            Some(fault) if pairs == 0 => return Err(fault),
            Some(mut fault) if unmarked > 0 && repeats > 0 => {
                fault.choices.push(Choice::Format(InputFormat::Coords));
                return Err(fault);
            }
            // One line of numbers is a list, however often its pairs repeat.
            _ if repeats_often && unmarked + 1 == pairs => {
                *reader = self.reader;
                reader.warn("these numbers are read as x y pairs, though many of those repeat");
            }
            _ if repeats_often => {
                let cause = format!(
                    "as a list, {repeats} of these {pairs} pairs repeat an earlier one, so they may be a grid"
                );
                return Err(ReadError::malformed(cause)
                    .settled_by([InputFormat::Coords, InputFormat::Grid].map(Choice::Format)));
            }
            _ => *reader = self.reader,
        }
        if self.listing.is_like_a_grid() {
            reader.warn(&format!(
                "these {rows} rows of {width} digits are read as x y pairs, but may be a grid"
            ));
        }
        if pairs == 0 && reader.text.trim() != coords::NO_CELLS {
            let is_all_comments = filled_lines(reader.text).all(|line| line.starts_with('#'));
            reader.warn(if is_all_comments {
                "every line is a comment, so there are no cells"
            } else {
                "the list holds no cells"
            });
        }
        Ok(())
    }
}
