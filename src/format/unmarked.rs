//! Text with no mark of its format: a grid or a coordinate list. Where both fit, it is refused.

use super::arrays::{self, Table};
use super::coords::{self, Listing};
use super::error::ReadError;
use super::grid::Grid;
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
    let is_pairs = grid.is_numeric() && grid.is_separated() && grid.width() == 2;
    let is_doubtful =
        grid.is_numeric() && (is_pairs || grid.width() * grid.height() <= MAX_DOUBTFUL_CELLS);
    if is_grid || outcome.is_ok() && !is_doubtful {
        *reader = drawn;
        return outcome;
    }
    // A few numbers are more likely a list with a slip in it than a grid.
    let is_list = grid.is_numeric()
        && !grid.has_size_line()
        && (is_pairs || grid.width() * grid.height() < 3);
    let is_narrow = grid.is_numeric() && (grid.width() < 3 || grid.height() < 2);
    match (outcome, List::read(reader, table)) {
        (Ok(()), Err(error)) if is_list => return Err(error),
        (Ok(()), Err(_)) => *reader = drawn,
        (Err(_), Err(error)) if is_narrow && !grid.has_size_line() => return Err(error),
        (Err(error), Err(_)) => return Err(error),
        (Err(error), Ok(list)) => return list.accept(reader, Some(error)),
        (Ok(()), Ok(list)) => {
            let Listing { repeats, unmarked, .. } = list.listing;
            let (is_list, is_grid) = if is_pairs {
                (repeats == 0 && !grid.has_size_line(), false)
            } else {
                (
                    unmarked == 0 && !grid.has_size_line(),
                    grid.has_size_line() || repeats > 0 && grid.height() > 1,
                )
            };
            *reader = match (is_list, is_grid) {
                (true, _) => list.reader,
                (_, true) => drawn,
                _ => return Err(both_fit(&grid, &drawn, &list.reader)),
            };
        }
    }
    Ok(())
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
        let Listing { pairs, repeats, unmarked } = self.listing;
        let repeats_often = unmarked > 0 && pairs >= 4 && 4 * repeats >= pairs;
        match fault {
            Some(fault) if pairs == 0 => return Err(fault),
            Some(mut fault) if unmarked > 0 && repeats > 0 => {
                fault.choices.push(Choice::Format(InputFormat::Coords));
                return Err(fault);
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
        if pairs == 0 && coords::is_all_comments(reader.text) {
            reader.warn("every line is a comment, so there are no cells");
        }
        Ok(())
    }
}
