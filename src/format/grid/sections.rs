//! The grammar of a grid: text, rows, text. Every line is one of these, or the grid is refused.

use super::row;
use super::style::{Style, is_comment, is_ruler};
use crate::format::error::ReadError;
use crate::format::options::{Choice, InputFormat};
use crate::format::reader::Reader;

#[derive(Default)]
pub(super) struct Sections<'a> {
    /// The titles and comments above the rows.
    pub heading: Vec<&'a str>,
    /// From the first size line or row to the last row, with any blank lines.
    pub rows: Vec<&'a str>,
    /// The text among and below the rows.
    pub rest: Vec<&'a str>,
    /// Lines of spaces right above the rows, which are rows too if a space is a cell.
    pub spaces_above: usize,
}

impl<'a> Sections<'a> {
    pub(super) fn of(
        reader: &Reader,
        lines: impl Iterator<Item = &'a str>,
        is_row: impl Fn(&str) -> bool,
    ) -> Result<Self, ReadError> {
        let mut sections = Self::default();
        let Self { heading, rows, rest, spaces_above } = &mut sections;
        let mut is_all_rulers = true;
        for line in lines {
            reader.spend(size_of::<&str>())?;
            let is_blank = line.trim().is_empty();
            if is_blank && rows.is_empty() {
                *spaces_above = if line.starts_with(' ') { *spaces_above + 1 } else { 0 };
            } else if is_blank || is_row(line) && !(rows.is_empty() && closes_frame(heading, line))
            {
                is_all_rulers &= is_blank || is_ruler(line);
                rows.push(line);
            } else if rows.is_empty() || is_all_rulers && may_be_framed(line, rows[0]) {
                // What looked like rows was the frame of a title.
                heading.extend(rows.drain(..).chain([line]));
                *spaces_above = 0;
            } else {
                rest.push(line);
            }
        }
        rows.truncate(
            rows.iter().rposition(|row| !row.trim().is_empty()).map_or(0, |last| last + 1),
        );
        sections.drop_row_numbers();
        Ok(sections)
    }

    /// pandas and R number the rows of a table, in a first column that has no name.
    fn drop_row_numbers(&mut self) {
        let starts_with = |line: &&str, c| line.trim_start_matches('"').starts_with(c);
        let first = usize::from(self.rows.first().is_some_and(|row| starts_with(row, '1')));
        let cut = |(row, index): (&&'a str, usize)| {
            let (number, rest) = row.split_once(',')?;
            (number.trim_matches('"').parse() == Ok(index)).then_some(rest)
        };
        if self.heading.last().is_some_and(|header| starts_with(header, ','))
            && let Some(rows) = self.rows.iter().zip(first..).map(cut).collect()
        {
            self.rows = rows;
        }
    }

    /// Refuses any line that is left out as text, but may hold cells.
    pub(super) fn check(
        &self,
        reader: &Reader,
        style: &Style<'a>,
        width: usize,
    ) -> Result<(), ReadError> {
        let texts = || {
            self.heading
                .iter()
                .chain(&self.rest)
                .map(|line| line.trim())
                .filter(|line| !is_ruler(line))
        };
        if let Some(line) = texts().find(|line| style.starts_as_row(line, width)) {
            let cause = "this line may be a row with a typo, or a comment; if it is a comment, start it with `!`";
            return Err(reader.error(line, cause));
        }
        if let Some(row) = texts().find_map(|line| style.row_in(line)) {
            let cause = "a row shares its line with other text; put it on a line of its own";
            return Err(reader.error(row, cause));
        }
        let end = self.rows.last().map_or(0, |last| reader.offset(last));
        let is_text = |line: &str| match line.trim_start().starts_with('#') {
            true => style.is_plainly_comment(line.trim()),
            false => {
                reader.offset(line) > end
                    && (style.has_word(line) || !line.contains(char::is_alphanumeric))
            }
        };
        if let Some(stray) = self.rest.iter().find(|line| !is_comment(line) && !is_text(line)) {
            return Err(reader.unexpected(stray.trim(), "a row like those above it"));
        }
        self.check_rulers(reader, style, width)
    }

    /// Where its symbol is a cell, a ruler beside a comment may be a row.
    fn check_rulers(&self, reader: &Reader, style: &Style, width: usize) -> Result<(), ReadError> {
        let is_hashes = |line: &&&str| line.starts_with('#') && is_ruler(line) && style.has("#");
        let is_dead_row = |line: &&&str| {
            is_ruler(line) && style.shows(&line.trim()[..1]) && line.trim().len() == width
        };
        let length = |line: &str| line.trim().len();
        let is_closed = self.heading.last().is_some_and(|last| is_ruler(last));
        let fits = |ruler: &&&str| {
            length(ruler) == width || !is_closed && (2..width).contains(&length(ruler))
        };
        let above = self
            .heading
            .iter()
            .find(|line| is_hashes(&&line.trim()) && fits(line) || is_dead_row(line));
        let follows_comment = |ruler: &&&str| {
            let comment = self.rest.iter().rfind(|line| reader.offset(line) < reader.offset(ruler));
            comment.is_some_and(|line| {
                line.starts_with('#')
                    && reader.offset(line) + line.len() + 1 == reader.offset(ruler)
            })
        };
        let below = self
            .rows
            .last()
            .filter(is_hashes)
            .filter(follows_comment)
            .filter(|ruler| length(ruler) != style.width);
        if let Some(ruler) = above.or(below) {
            let cause = "this line may be a row, or frame a comment; remove it or the comment";
            return Err(reader.error(ruler, cause));
        }
        let is_below_comment = self.heading.last().is_some_and(|last| last.starts_with('#'));
        let widest =
            self.rows.iter().skip(1).map(|row| row::symbols(row).count()).max().unwrap_or(0);
        let is_odd = |ruler: &&&str| {
            length(ruler) > widest && widest > 0 || length(ruler) == 1 && widest > 1
        };
        match self.rows.first().filter(is_hashes).filter(is_odd) {
            Some(ruler) if is_below_comment && reader.options.format.is_none() => {
                let cause = "this line may be a row, or part of the comment above it; remove it, or say that it is a row";
                Err(reader.error(ruler, cause).settled_by([Choice::Format(InputFormat::Grid)]))
            }
            _ => Ok(()),
        }
    }
}

/// Whether a ruler above `line` may be its frame, and not the row above a row.
fn may_be_framed(line: &str, ruler: &str) -> bool {
    let is_alike = line.starts_with('#') && !line.contains(' ') && line.len() == ruler.len();
    !line.starts_with('!') && !is_alike
}

/// Whether `line` is the ruler below a title that has the same one above it.
fn closes_frame(heading: &[&str], line: &str) -> bool {
    is_ruler(line)
        && heading.last() != Some(&line)
        && heading.iter().rfind(|above| is_ruler(above)) == Some(&line)
}
