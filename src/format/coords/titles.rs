//! The lines above a list's first pair.

use super::axes::is_y_then_x;
use super::columns::Columns;
use super::words::{ends_word, spreadsheet_error};
use crate::format::error::ReadError;
use crate::format::lines::offset_in;
use crate::format::reader::Reader;
use crate::format::{grid, rule_text};
use crate::text::quoted;

pub(in crate::format) const EXAMPLE: &str =
    "expected live cells as x y pairs, such as \"13 11, 13 12, 13 13\", or RLE or a picture";

/// A longer line is not searched for the names of columns.
const MAX_HEADER: usize = 4096;

/// Passes the lines with no digit above the first pair. Gives the rest, whether they put y before
/// x, and the columns that the last of them names.
pub(super) fn skip<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
) -> Result<(&'a str, bool, Option<Columns<'a>>), ReadError> {
    let (mut first_title, mut body, mut columns) = (None, None, None::<Columns>);
    let mut y_first = false;
    for line in text.lines() {
        let (content, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        if reader.rule_in(content.trim(), None).is_some() {
            reader.read_heading(content.trim())?;
            continue;
        }
        let only_opens = content.contains(['(', '[', '{']) && content.chars().all(ends_word);
        if only_opens
            || columns.as_ref().is_some_and(|columns| columns.has_others() && columns.is_row(line))
            || spreadsheet_error(comment).is_some()
            || content.contains(|c: char| c.is_ascii_digit()) && !is_header(content)
        {
            body = Some(&text[offset_in(text, line)..]);
            break;
        }
        y_first |= is_y_then_x(content) || is_y_then_x(comment);
        if rule_text::alone(content.trim()).is_some() {
            reader.read_heading(content.trim())?;
        }
        if !content.chars().all(ends_word) {
            if grid::is_drawn(line) {
                return Err(
                    reader.unexpected(line.trim(), "a title or x y pairs, and not a row of a grid")
                );
            }
            (first_title, columns) =
                (first_title.or(Some(content.trim())), Columns::of(content.trim()));
        }
        if !comment.is_empty() {
            reader.read_heading(comment.trim_end())?;
        }
    }
    if let (None, Some(title)) = (body, first_title) {
        return Err(reader.error(title, format!("{} is not a pattern; {EXAMPLE}", quoted(title))));
    }
    let y_first = columns.as_ref().map_or(y_first, |columns| columns.y < columns.x);
    Ok((body.unwrap_or(""), y_first, columns))
}

/// Whether a header above the first number names the axes.
pub(in crate::format) fn has_named_columns(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with(['#', '!']));
    let mut titles =
        lines.take_while(|line| !line.contains(|c: char| c.is_ascii_digit()) || is_header(line));
    titles.any(is_header)
}

fn is_header(line: &str) -> bool {
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    line.len() <= MAX_HEADER && !line.split(ends_word).any(is_number) && Columns::of(line).is_some()
}
