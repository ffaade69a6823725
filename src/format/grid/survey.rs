//! Measures the rows of a grid: their separator, their symbols and their widths.

use super::row::{self, BLANK, Separator, value};
use super::symbols::means_live;
use crate::format::error::ReadError;
use crate::format::options::InputFormat;
use crate::format::reader::Reader;

/// No grid has more, so the count stops there.
const MAX_SYMBOLS: usize = 256;

pub(super) struct Symbol<'a> {
    pub value: &'a str,
    /// Where it is first written.
    pub first: &'a str,
    pub count: usize,
}

pub(super) struct Survey<'a> {
    /// Without their indentation.
    pub rows: Vec<&'a str>,
    pub separator: Separator,
    /// The visible ones, as they first appear.
    pub symbols: Vec<Symbol<'a>>,
    /// The most cells in a row, up to its last visible one.
    pub width: usize,
    /// The first row whose width differs from that of the row above.
    pub uneven_row: Option<&'a str>,
    /// The first blank cell before a visible one.
    pub blank_cell: Option<&'a str>,
    /// The first blank line between rows.
    pub blank_row: Option<&'a str>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(reader: &Reader, rows: &[&'a str]) -> Result<Self, ReadError> {
        reader.spend(size_of_val(rows))?;
        let rows = &rows[rows.iter().take_while(|row| row.trim().is_empty()).count()..];
        let mut visible = rows.iter().flat_map(|row| row::symbols(row));
        let first = visible.next();
        let has_two_symbols = visible.any(|symbol| Some(symbol) != first);
        // Where dead cells show, a spreadsheet's empty rows above and below are not the grid's.
        let counts = |row: &&str| !has_two_symbols || row::symbols(row).next().is_some();
        let end = rows.iter().rposition(counts).map_or(0, |last| last + 1);
        let rows = &rows[rows.iter().position(counts).unwrap_or(0)..end];
        // Ones alone are a row of numbers if they stand evenly, and else a picture.
        let is_even = || rows.iter().all(|row| !row.starts_with(' ') && !row.trim().contains("  "));
        let are_spaces_gaps = has_two_symbols
            || first.is_some_and(|only| !means_live(only) || only == "1" && is_even());
        let separator = match reader.options.format {
            Some(InputFormat::Cells) => Separator::Nothing,
            _ => separator_of(rows, are_spaces_gaps),
        };
        let mut survey = Self {
            rows: tidied(rows, separator, has_two_symbols),
            separator,
            symbols: Vec::new(),
            width: 0,
            uneven_row: None,
            blank_cell: None,
            blank_row: None,
        };
        for index in 0..survey.rows.len() {
            survey.add(survey.rows[index]);
        }
        Ok(survey)
    }

    fn add(&mut self, row: &'a str) {
        if row.trim().is_empty() {
            self.blank_row = self.blank_row.or(Some(row));
            return;
        }
        let (mut width, mut blank) = (0, None);
        for (x, cell) in self.separator.cells(row).enumerate() {
            let value = value(cell);
            if value == BLANK {
                blank = blank.or(Some(cell));
                continue;
            }
            (width, self.blank_cell) = (x + 1, self.blank_cell.or(blank));
            if let Some(symbol) = self.symbols.iter_mut().find(|symbol| symbol.value == value) {
                symbol.count += 1;
            } else if self.symbols.len() < MAX_SYMBOLS {
                self.symbols.push(Symbol { value, first: cell, count: 1 });
            }
        }
        if self.width != width && self.width > 0 {
            self.uneven_row = self.uneven_row.or(Some(row));
        }
        self.width = self.width.max(width);
    }

    /// Whether dead cells are left blank, so that rows may be cut short.
    pub(super) fn is_sparse(&self) -> bool {
        self.symbols.len() == 1
            && (self.blank_cell.is_some()
                || !self.is_numeric()
                || matches!(self.separator, Separator::Mark(_)) && self.has_blank_end())
    }

    fn has_blank_end(&self) -> bool {
        self.rows.iter().any(|row| self.separator.cells(row).last() == Some(BLANK))
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.symbols.iter().all(|symbol| symbol.first.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether two neighbours among `numbers`, or a lone one, give the size, in either order.
    pub(super) fn agrees_with(&self, numbers: &[usize]) -> bool {
        let (width, height) = (self.width, self.rows.len());
        let may_be_cut_short = self.is_sparse() || self.uneven_row.is_some() && !self.is_numeric();
        let fits = |stated: (usize, usize)| {
            stated == (width, height) || may_be_cut_short && stated.0 >= width && stated.1 >= height
        };
        match *numbers {
            [side] => fits((side, side)) || side > 1 && (side == width || side == height),
            _ => {
                numbers.windows(2).any(|pair| fits((pair[0], pair[1])) || fits((pair[1], pair[0])))
            }
        }
    }
}

/// Spaces part cells only where they cannot be the dead ones.
fn separator_of(rows: &[&str], are_spaces_gaps: bool) -> Separator {
    let each = || {
        rows.iter()
            .filter(|row| !row.trim().is_empty())
            .map(|row| (Separator::of(row), row.trim().chars().nth(1).is_none()))
    };
    match each().find(|(separator, _)| matches!(separator, Separator::Mark(_))) {
        Some((mark, _)) => mark,
        None if are_spaces_gaps
            && each()
                .all(|(separator, is_one_cell)| separator == Separator::Spaces || is_one_cell)
            && each().any(|(separator, _)| separator == Separator::Spaces) =>
        {
            Separator::Spaces
        }
        None => Separator::Nothing,
    }
}

/// The rows without indentation, a table's left edge, or the blank lines of double spacing.
fn tidied<'a>(rows: &[&'a str], separator: Separator, is_dead_visible: bool) -> Vec<&'a str> {
    let is_blank = |row: &str| row.trim().is_empty();
    let is_double_spaced = is_dead_visible
        && rows.len() >= 5
        && rows.iter().enumerate().all(|(y, row)| is_blank(row) == (y % 2 == 1));
    let filled = || rows.iter().filter(|row| !is_blank(row));
    let margin: &[char] = match separator {
        _ if is_dead_visible => &[' ', '\t'],
        Separator::Nothing => &['\t'],
        _ => &[],
    };
    let indentation = |row: &str| row.len() - row.trim_start_matches(margin).len();
    let common = filled().map(|row| indentation(row)).min().unwrap_or(0);
    // Rows of one length are a rectangle, however unevenly they were pasted.
    let length = |row: &&str| row.trim().chars().count();
    let first = filled().next().map(length);
    let is_rectangle = separator == Separator::Nothing
        && is_dead_visible
        && filled().all(|row| Some(length(row)) == first);
    let cut = |row: &&'a str| {
        &row[if is_rectangle || is_blank(row) { indentation(row) } else { common }..]
    };
    let is_framed =
        separator == Separator::Mark('|') && filled().all(|row| row.trim_start().starts_with('|'));
    let unframed =
        |row: &'a str| row.split_once('|').filter(|_| is_framed).map_or(row, |(_, cells)| cells);
    let trimmed = |row: &'a str| if separator == Separator::Nothing { row.trim_end() } else { row };
    rows.iter()
        .step_by(if is_double_spaced { 2 } else { 1 })
        .map(cut)
        .map(unframed)
        .map(trimmed)
        .collect()
}
