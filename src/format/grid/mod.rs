//! Grids: rows of symbols, as people keep them beside their own programs.
//!
//! Nothing marks such a file, so it is read in steps. `style` learns what its rows look like,
//! `sections` accounts for every line, `layout` measures the rows, and `meaning` gives each symbol
//! its state. A step that finds two readings refuses the grid.

mod layout;
mod meaning;
mod row;
mod sections;
mod style;
mod symbols;

use super::arrays::{self, Table};
use super::error::ReadError;
use super::options::{Choice, InputFormat};
use super::reader::Reader;
use super::reading::Placement;
use crate::pattern::LayersBuilder;
use crate::rule::State;
use crate::text::{counted, quoted};
use layout::Layout;
pub(super) use row::is_drawn;
use row::{Separator, bare};
use sections::Sections;
use style::{SAMPLE, Style, is_ruler, size_in};
pub(super) use symbols::value;
use symbols::{BLANK, Legend, means_dead, means_live};

/// Lines that look like a grid, and may yet prove to be none.
pub(super) struct Grid<'a> {
    table: Option<Table<'a>>,
    style: Style<'a>,
    sections: Sections<'a>,
    layout: Layout<'a>,
}

/// How a grid is written, which tells it from a list.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub width: usize,
    pub height: usize,
    pub notation: Notation,
    pub has_blanks: bool,
    /// How many numbers its size lines hold, and whether they agree with the rows.
    pub sizes: usize,
    pub has_size: bool,
}

impl Outline {
    pub(super) fn is_numeric(self) -> bool {
        matches!(self.notation, Notation::Numbers | Notation::Digits)
    }
}

/// What a list would make of a grid's cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    /// `0 1 0`: a number each.
    Numbers,
    /// `010`: a number a row.
    Digits,
    /// `"010"`, which no list holds.
    Strings,
    /// `###`: comments.
    Hashes,
    Symbols,
}

impl<'a> Grid<'a> {
    /// Gives `None` if there are no rows, or, unless it `is_certain`, if they are more like a list.
    pub(super) fn find(
        reader: &Reader<'a>,
        table: Option<Table<'a>>,
        is_certain: bool,
    ) -> Result<Option<Self>, ReadError> {
        let text = reader.text;
        let mark = table.map_or_else(|| row::mark_between_rows(text), |_| None);
        let lines = || -> Box<dyn Iterator<Item = &'a str> + 'a> {
            match (table, mark) {
                (Some(table), _) => Box::new(table.rows()),
                (None, Some(mark)) => {
                    Box::new(bare(text).trim().split(mark).map(|row| bare(row.trim())))
                }
                (None, None) => Box::new(text.lines().map(bare)),
            }
        };
        let legend = Legend::of(reader);
        let style = Style::of(lines(), legend);
        let is_row = |line: &str| table.is_some() || style.is_row(line);
        let filled = lines().filter(|line| is_row(line) && row::symbols(line).next().is_some());
        let sample = Vec::from_iter(filled.take(SAMPLE));
        if sample.is_empty() || !is_certain && !is_mostly_drawn(&sample, &style, legend) {
            return Ok(None);
        }
        let sections = Sections::of(reader, lines(), is_row)?;
        let layout = match table {
            Some(_) => Layout::of_rows(reader, &sections.rows, legend),
            None => Layout::of(reader, &sections.rows, legend),
        }?;
        Ok((!layout.symbols.is_empty()).then_some(Self { table, style, sections, layout }))
    }

    pub(super) fn outline(&self, reader: &Reader) -> Outline {
        let layout = &self.layout;
        let is_padded_string = |row: &&str| {
            row.starts_with('0')
                && row.len() > 1
                && reader.text[..reader.offset(row)].ends_with(arrays::QUOTES)
        };
        let notation = match (layout.is_numeric(), layout.separator) {
            (true, Separator::Nothing) if layout.rows.iter().any(is_padded_string) => {
                Notation::Strings
            }
            (true, Separator::Nothing) => Notation::Digits,
            (true, _) => Notation::Numbers,
            _ if layout.symbols.iter().all(|symbol| symbol.value == "#") => Notation::Hashes,
            _ => Notation::Symbols,
        };
        let (width, height, sizes) = (layout.width, layout.rows.len(), layout.size.len());
        Outline {
            width,
            height,
            notation,
            has_blanks: layout.blank_cell.is_some(),
            sizes,
            has_size: layout.has_size(),
        }
    }

    pub(super) fn read(&self, reader: &mut Reader<'a>) -> Result<(), ReadError> {
        let Self { table, style, sections, layout } = self;
        sections.check(reader, style, layout.width)?;
        let is_comment = |line: &&&str| line.trim_start().starts_with(['#', '!', '/']);
        for line in sections.heading.iter().chain(sections.rest.iter().filter(is_comment)) {
            if style.is_column_numbers(line) && !line.starts_with(',') {
                reader.warn(&format!(
                    "{} is read as the columns' numbers, and not as cells",
                    quoted(line)
                ));
            }
            reader.read_heading(line.trim())?;
        }
        table.map_or(Ok(()), |table| arrays::read_rule(reader, table))?;
        let states = meaning::states(reader, layout)?;
        let step = self.check_shape(reader)?;
        let top = if layout.is_sparse() && !layout.has_size() { sections.spaces_above } else { 0 };
        let mut builder = LayersBuilder::within(&reader.options.budget);
        for (row, y) in layout.rows.iter().zip(top as i64..) {
            for (cell, x) in layout.separator.cells(row).map(value).zip(0..) {
                if let Some(&(_, state)) = states.iter().find(|named| named.0 == cell) {
                    builder.add_bits(x / step, y, 1, state as State);
                }
            }
        }
        let cells = builder.finish();
        if cells.is_empty() {
            reader.warn("no cell of the grid is alive");
        }
        reader.format = InputFormat::Grid;
        reader.set_cells(cells, Placement::Loose(None));
        Ok(())
    }

    /// Refuses what would put cells in the wrong places. Gives the columns that one cell takes.
    fn check_shape(&self, reader: &mut Reader) -> Result<i64, ReadError> {
        let layout = &self.layout;
        let (width, height) = (layout.width, layout.rows.len());
        let wrong_size = (!layout.size.is_empty() && !layout.has_size()).then(|| {
            let (rows, cells) = (counted(height, "row"), counted(width, "cell"));
            format!("the size line disagrees with the {rows} of {cells}")
        });
        if let Some(format) = reader.options.format {
            wrong_size.inspect(|cause| reader.warn(&format!("{cause}, and is left out")));
            return Ok(if format == InputFormat::Grid && layout.may_be_spaced() { 2 } else { 1 });
        }
        let (is_numeric, is_separated) =
            (layout.is_numeric(), layout.separator != Separator::Nothing);
        let is_exact = !layout.is_sparse() && (is_numeric || is_separated);
        let has_dead_symbol = layout.symbols.len() > 1 && !Legend::of(reader).names(BLANK);
        let is_square = height == 1 && width >= 9 && width.isqrt().pow(2) == width;
        let doubt = |place, cause: &str, formats: &[InputFormat]| {
            Err(reader.error(place, cause).settled_by(formats.iter().copied().map(Choice::Format)))
        };
        use InputFormat::{Cells, Grid};
        if let Some(row) = layout.uneven_row.filter(|_| is_exact && is_numeric) {
            doubt(row, "this row is not as long as the one above it", &[Grid])
        } else if let Some(row) = layout.blank_row.filter(|_| is_exact) {
            doubt(row, "a blank line may part two grids, or be a row of dead cells", &[Grid])
        } else if let Some(cell) = layout.blank_cell.filter(|_| !is_separated && has_dead_symbol) {
            doubt(cell, "a space may be a typo here, or a dead cell", &[Cells])
        } else if let Some(cause) = wrong_size {
            doubt(self.sections.rows[0], &cause, &[Grid])
        } else if is_square && is_numeric && layout.symbols.len() > 1 {
            let cause = format!(
                "these {width} cells may be one row, or a square that lost its line endings"
            );
            doubt(layout.rows[0], &cause, &[Grid])
        } else if layout.may_be_spaced() {
            let cause = "the spaces may stand between the cells of a grid, or be the dead cells of a picture";
            doubt(layout.rows[0], cause, &[Grid, Cells])
        } else {
            Ok(1)
        }
    }
}

/// Whether most of these rows are cells, and not pairs of numbers or a lone word.
fn is_mostly_drawn(rows: &[&str], style: &Style, legend: Legend) -> bool {
    // Rulers at the top may frame a title.
    let rows = &rows[rows.iter().position(|row| !is_ruler(row)).unwrap_or(0)..];
    let is_drawn = |row: &&&str| {
        let symbols = || row::symbols(row);
        let is_cell = |symbol: &str| {
            !symbol.contains(|c: char| c.is_ascii_digit())
                || ["0", "1"].contains(&symbol)
                || legend.names(symbol)
        };
        let is_wide = symbols().nth(2).is_some() && Separator::of(row) != Separator::Nothing;
        (symbols().all(is_cell) || is_wide && rows.len() > 1)
            && symbols().any(|symbol| style.has(symbol))
    };
    let sizes =
        rows.iter().take(3).take_while(|row| size_in(row).is_some() && !is_drawn(row)).count();
    let is_known = |symbol| means_dead(symbol) || means_live(symbol) || legend.names(symbol);
    let is_one_word = rows.len() == 1 && !row::symbols(rows[0]).all(is_known);
    2 * rows.iter().filter(is_drawn).count() > rows.len() - sizes && !is_one_word
}

#[cfg(test)]
mod tests;
