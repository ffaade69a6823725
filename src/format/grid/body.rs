//! Tells a grid's rows from the titles and comments around them.

use super::alphabet::{Alphabet, Line, SAMPLE, is_ruler};
use super::asides;
use super::row::{self, Separator, bare};
use crate::format::arrays::Table;
use crate::format::error::ReadError;
use crate::format::options::{Choice, InputFormat};
use crate::format::reader::Reader;

#[derive(Default)]
pub(super) struct Body<'a> {
    /// From the first size line or row to the last row, with any blank lines.
    pub rows: Vec<&'a str>,
    /// Titles and comments.
    pub notes: Vec<&'a str>,
    /// Lines of spaces right above the rows, which are rows too if a space is a cell.
    pub spaces_above: usize,
    /// What is wrong with the lines, if they do prove to be a grid.
    pub fault: Option<ReadError>,
}

impl<'a> Body<'a> {
    /// Gives `None` unless the text looks like a grid, or `is_certain` to be one.
    pub(super) fn find(
        reader: &Reader<'a>,
        table: Option<Table<'a>>,
        is_certain: bool,
    ) -> Result<Option<Self>, ReadError> {
        let whole = table.map_or(reader.text, |table| table.text);
        let cut = table.map_or_else(|| rows_in_line(whole), |_| None);
        let lines = || -> Box<dyn Iterator<Item = &'a str> + 'a> {
            match (table, cut) {
                (Some(table), _) => Box::new(table.rows()),
                (None, Some(mark)) => Box::new(bare(whole).trim().split(mark).map(str::trim)),
                (None, None) => Box::new(whole.lines().map(bare)),
            }
        };
        let alphabet = Alphabet::of(lines(), reader.options.alive.as_deref());
        let kind = |line| if table.is_some() { Line::Row } else { alphabet.kind(line) };
        let sample = Vec::from_iter(
            lines()
                .filter(|&line| kind(line) == Line::Row && row::symbols(line).next().is_some())
                .take(SAMPLE),
        );
        if !is_certain && !alphabet.makes_a_grid(&sample) {
            return Ok(None);
        }
        let mut body = Self::default();
        let mut prose_below = Vec::new();
        for line in lines() {
            reader.spend(size_of::<&str>())?;
            match kind(line) {
                Line::Blank if body.rows.is_empty() => {
                    body.spaces_above =
                        if line.starts_with(' ') { body.spaces_above + 1 } else { 0 };
                }
                Line::Row if !prose_below.is_empty() => body.stray(reader, prose_below[0]),
                Line::Row | Line::Blank => body.rows.push(line),
                // What looked like rows was the frame of a title.
                _ if !line.starts_with('!')
                    && body.rows.iter().all(|row| row.trim().is_empty() || is_ruler(row)) =>
                {
                    body.notes.extend(body.rows.drain(..).chain([line]));
                    body.spaces_above = 0;
                }
                Line::Prose if !body.rows.is_empty() => {
                    if !alphabet.has_word(line) && line.contains(char::is_alphanumeric) {
                        body.stray(reader, line);
                    }
                    prose_below.push(line);
                }
                Line::Prose | Line::Comment => body.notes.push(line),
            }
        }
        body.rows.truncate(
            body.rows.iter().rposition(|row| !row.trim().is_empty()).map_or(0, |last| last + 1),
        );
        body.check_top(reader);
        let asides = body.notes.iter().copied().chain(prose_below);
        if let Some(row) = asides::row_among(asides, &body.rows, &alphabet) {
            let cause = "a row shares its line with other text; put it on a line of its own";
            body.fault = Some(reader.error(row, cause));
        }
        body.drop_row_numbers();
        Ok(Some(body))
    }

    fn stray(&mut self, reader: &Reader, line: &str) {
        self.fault
            .get_or_insert_with(|| reader.unexpected(line.trim(), "a row like those above it"));
    }

    /// pandas and R number the rows of a table, in a first column that has no name.
    fn drop_row_numbers(&mut self) {
        let is_unnamed = |header: &&str| header.trim_start_matches('"').starts_with(',');
        let first = usize::from(
            self.rows.first().is_some_and(|row| row.trim_start_matches('"').starts_with('1')),
        );
        let cut = |(row, index): (&&'a str, usize)| {
            let (number, rest) = row.split_once(',')?;
            (number.trim_matches('"').parse() == Ok(index)).then_some(rest)
        };
        if self.notes.last().is_some_and(is_unnamed)
            && let Some(rows) = self.rows.iter().zip(first..).map(cut).collect()
        {
            self.rows = rows;
        }
    }

    /// Looks at the two lines where the heading meets the rows, which are easily mistaken.
    fn check_top(&mut self, reader: &Reader) {
        let Some((&first, others)) = self.rows.split_first() else { return };
        let is_above = |note: &&&str| reader.offset(note) < reader.offset(first);
        let Some(&title) = self.notes.iter().rfind(is_above) else { return };
        let width = |row: &&str| row::symbols(row).count();
        let widest = others.iter().map(width).max().unwrap_or(0);
        let is_odd_ruler = title.starts_with('#')
            && first.starts_with('#')
            && is_ruler(first)
            && (width(&first) > widest && widest > 0 || width(&first) == 1 && widest > 1);
        if is_odd_ruler && self.notes.contains(&first) {
            self.rows.remove(0);
        } else if is_odd_ruler && reader.options.format.is_none() {
            let error = reader.error(first, "this line may be a row, or part of the comment above it; if it is a comment, remove it");
            self.fault = Some(error.settled_by([Choice::Format(InputFormat::Grid)]));
        }
    }
}

/// The mark between the rows of a grid on one line: `010/001/111`, `0 1 0; 0 0 1; 1 1 1`.
fn rows_in_line(text: &str) -> Option<char> {
    let line = Some(text.trim()).filter(|line| !line.contains('\n')).map(bare)?;
    [';', '/', ',', '|', ' '].into_iter().filter(|&mark| line.contains(mark)).find(|&mark| {
        let rows = || line.split(mark).map(str::trim);
        let width = rows().next().map_or(0, |row| row.chars().count());
        let is_drawn = |row: &str| {
            row.chars().count() == width
                && Separator::of(row) == Separator::Nothing
                && !row.contains(' ')
        };
        // No number but zero starts with a zero, and `*** ***` is one row.
        let has_dead = |row: &str| row.starts_with('0') || row.contains(['.', '-', '_']);
        match mark {
            ';' | '/'
                if rows().all(|row| row::symbols(row).nth(1).is_some())
                    && line.contains(|c| "/, ".contains(c)) =>
            {
                true
            }
            _ => width >= 3 && rows().all(is_drawn) && rows().any(has_dead),
        }
    })
}
