//! Measures the rows of a grid: their separator, their symbols and their widths.

use super::row::{self, Separator};
use super::style::size_in;
use super::symbols::{BLANK, Legend, means_dead, means_live, value};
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

pub(super) struct Layout<'a> {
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
    /// The numbers of the size lines above the rows.
    pub size: Vec<usize>,
}

impl<'a> Layout<'a> {
    /// Takes as few of the first `lines` for the size as leaves even rows that agree with it.
    pub(super) fn of(
        reader: &Reader,
        lines: &[&'a str],
        legend: Legend,
    ) -> Result<Self, ReadError> {
        let last = lines.iter().rfind(|row| row::symbols(row).next().is_some()).unwrap_or(&"");
        let above = &lines[..lines.len().saturating_sub(1)];
        let is_size = |line: &&&str| {
            size_in(line).is_some() && line.starts_with(' ') == lines[0].starts_with(' ')
        };
        let most = above.iter().take(3).take_while(is_size).count();
        // `10 10` above zeros and ones may be a row; `12 12` may not.
        let may_be_row = |line: &str| {
            let is_as_long = row::symbols(line).count() == row::symbols(last).count();
            let is_cells = row::symbols(line)
                .all(|symbol| ["0", "1"].contains(&symbol) || legend.names(symbol));
            match (last.contains(|c: char| c.is_ascii_digit()), legend) {
                (true, Legend::Alive(_)) => is_as_long,
                (true, Legend::Usual) => is_cells,
                _ => is_as_long && is_cells,
            }
        };
        let least =
            lines[..most].iter().rposition(|line| !may_be_row(line)).map_or(0, |last| last + 1);
        let below = |count: usize| {
            let size =
                Vec::from_iter(lines[..count].iter().filter_map(|line| size_in(line)).flatten());
            Self::of_rows(reader, &lines[count..], legend).map(|layout| Self { size, ..layout })
        };
        let fits = |layout: &Self| {
            (layout.size.is_empty() || layout.has_size())
                && (layout.uneven_row.is_none() || layout.is_sparse())
        };
        let mut best = below(least)?;
        for count in least + 1..=most {
            if !fits(&best) {
                // Any size fits ones among blanks, which leave no sign of their extent.
                let is_exact = |layout: &Self| {
                    layout.size.len() <= 3 && !(layout.is_sparse() && layout.is_numeric())
                };
                best = Some(below(count)?).filter(fits).filter(is_exact).unwrap_or(best);
            }
        }
        Ok(best)
    }

    pub(super) fn of_rows(
        reader: &Reader,
        rows: &[&'a str],
        legend: Legend,
    ) -> Result<Self, ReadError> {
        reader.spend(size_of_val(rows))?;
        let rows = &rows[rows.iter().take_while(|row| row.trim().is_empty()).count()..];
        let is_dead_visible = row::only_symbol(rows).is_none() && !legend.names(BLANK);
        // Where dead cells show, a spreadsheet's empty rows above and below are not the grid's.
        let counts = |row: &&str| !is_dead_visible || row::symbols(row).next().is_some();
        let end = rows.iter().rposition(counts).map_or(0, |last| last + 1);
        let rows = &rows[rows.iter().position(counts).unwrap_or(0)..end];
        let separator = match reader.options.format {
            Some(InputFormat::Cells) => Separator::Nothing,
            _ => Separator::of_rows(rows, legend),
        };
        let mut layout = Self {
            rows: tidied(rows, separator, is_dead_visible),
            separator,
            symbols: Vec::new(),
            width: 0,
            uneven_row: None,
            blank_cell: None,
            blank_row: None,
            size: Vec::new(),
        };
        for index in 0..layout.rows.len() {
            layout.add(layout.rows[index]);
        }
        Ok(layout)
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

    /// Whether two neighbours in the size lines, or a lone number, give the size, in either order.
    pub(super) fn has_size(&self) -> bool {
        let numbers = &self.size[..];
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

    /// Whether the one symbol stands in every second column only, as in `* * *`.
    pub(super) fn may_be_spaced(&self) -> bool {
        let filled =
            |row: &&'a str| row.chars().enumerate().filter(|&(_, c)| c != ' ').map(|(x, _)| x);
        let columns = || self.rows.iter().flat_map(filled);
        self.separator == Separator::Nothing
            && self.symbols.len() == 1
            && columns().next().is_some_and(|first| {
                columns().all(|x| x % 2 == first % 2) && columns().any(|x| x != first)
            })
    }

    /// Whether the first column holds a table's row numbers, or the marks of a quoted mail.
    pub(super) fn has_labels(&self) -> bool {
        let ([top, second, ..], [mark, ..]) = (&self.rows[..], &self.symbols[..]) else {
            return false;
        };
        let firsts = || self.rows.iter().filter_map(|row| row::symbols(row).next());
        let has_names = row::symbols(top).count() < row::symbols(second).count();
        let counts_from = |first: usize| {
            let mut labels = firsts().skip(has_names.into()).zip(first..);
            labels.all(|(label, number)| label.parse() == Ok(number))
        };
        let is_numbered = self.separator != Separator::Nothing
            && self.rows.len() > 2
            && (counts_from(0) || counts_from(1));
        let is_quoted = firsts().all(|first| first == mark.value)
            && mark.count == firsts().count()
            && mark.value.chars().all(|c| c.is_ascii_punctuation())
            && !means_dead(mark.value)
            && !means_live(mark.value);
        is_numbered || is_quoted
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
    let has_edge = |row: &&str| {
        row.starts_with('|') || row.trim_start().starts_with('|') && row.ends_with('|')
    };
    let is_framed = separator == Separator::Mark('|') && filled().all(has_edge);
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
