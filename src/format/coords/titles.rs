//! The lines above a list's first pair.

use super::axes::{Axis, is_y_then_x};
use super::words::{ends_word, spreadsheet_error};
use crate::format::error::ReadError;
use crate::format::lines::offset_in;
use crate::format::reader::Reader;
use crate::format::{grid, rule_text};
use crate::text::quoted;

pub(in crate::format) const EXAMPLE: &str =
    "expected live cells as x y pairs, such as \"13 11, 13 12, 13 13\", or RLE or a picture";

/// Passes the lines with no digit above the first pair. Also says whether they put y before x.
pub(super) fn skip<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
) -> Result<(&'a str, bool), ReadError> {
    let (mut first_title, mut last_title, mut body) = (None, None, None);
    let mut y_first = false;
    for line in text.lines() {
        let (content, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        if reader.rule_in(content.trim(), None).is_some() {
            reader.read_heading(content.trim())?;
            continue;
        }
        let only_opens = content.contains(['(', '[', '{']) && content.chars().all(ends_word);
        if only_opens
            || spreadsheet_error(comment).is_some()
            || content.contains(|c: char| c.is_ascii_digit())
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
            (first_title, last_title) =
                (first_title.or(Some(content.trim())), Some(content.trim()));
        }
        if !comment.is_empty() {
            reader.read_heading(comment.trim_end())?;
        }
    }
    match (body, first_title.zip(last_title)) {
        (Some(body), Some((_, header))) => {
            Ok((body, puts_y_first(reader, header)?.unwrap_or(y_first)))
        }
        (None, Some((title, _))) => {
            Err(reader.error(title, format!("{} is not a pattern; {EXAMPLE}", quoted(title))))
        }
        (body, None) => Ok((body.unwrap_or(""), y_first)),
    }
}

fn column_names(header: &str) -> impl Iterator<Item = &str> {
    let marks = [',', ';', '\t', '|'];
    let has_marks = header.contains(marks);
    header
        .split(move |c| if has_marks { marks.contains(&c) } else { c == ' ' })
        .map(|name| name.trim_matches(ends_word))
        .filter(|name| !name.is_empty())
}

/// The columns that a header names x and y.
fn axes(header: &str) -> Option<(usize, usize)> {
    let column = |axis| column_names(header).position(|name| Axis::named(name) == Some(axis));
    column(Axis::X).zip(column(Axis::Y))
}

pub(in crate::format) fn names_axes(header: &str) -> bool {
    !header.starts_with(['#', '!']) && axes(header).is_some()
}

/// Gives `None` unless the header names both axes.
fn puts_y_first(reader: &Reader, header: &str) -> Result<Option<bool>, ReadError> {
    let Some((x, y)) = axes(header) else { return Ok(None) };
    let names = Vec::from_iter(column_names(header));
    // Other columns would be taken for coordinates.
    if names.iter().any(|name| [x, y].iter().all(|&axis| !name.eq_ignore_ascii_case(names[axis]))) {
        return Err(reader.unexpected(header, "just two columns, x and y"));
    }
    Ok(Some(y < x))
}
