//! Run-length encoding: a header, then runs such as `3o2b$`, closed by `!`.

mod body;
mod chunk;
mod cursor;
mod letters;
mod short;
mod tags;
mod write;

pub(super) use body::Runs;
pub(super) use tags::Alphabet;
pub(super) use write::write;

use num_bigint::BigInt;

use super::error::ReadError;
use super::lines::{after_key, filled_lines, offset_in, unquoted};
use super::parts::{find_bare_body, find_header};
use super::reader::Reader;
use super::reading::Placement;
use super::{embedded, rule_text};
use crate::geometry::Point;
use body::read_remark;

const HEADER: &str = "a header such as `x = 3, y = 3, rule = B3/S23`";

const GAPS: [char; 3] = [',', ' ', '\t'];

pub(super) fn recognises(text: &str) -> bool {
    find_header(text).is_some() || find_bare_body(text).is_some() || text.trim() == "!"
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let text = reader.text;
    let header = find_header(text);
    let first_line = || filled_lines(text).find(|line| !line.starts_with('#'));
    let start = header.or_else(first_line).unwrap_or(&text[text.len()..]);
    // The header's rule comes before that of any other line.
    let (size, runs) = match header {
        Some(header) => read_header(reader, header).map(|(size, rest)| (Some(size), rest))?,
        None => (None, start),
    };
    let mut position = None;
    let mut runs = &text[reader.offset(runs)..];
    let is_above_runs = |line: &&str| line.starts_with('#') || rule_text::labelled(line).is_some();
    let below = filled_lines(runs).map(unquoted).take_while(is_above_runs);
    for line in prose(&text[..reader.offset(start)]).chain(below) {
        let is_below = reader.offset(line) >= reader.offset(runs);
        if let Some(fields) = line.strip_prefix("#CXRLE") {
            position = read_extension(reader, fields)?.or(position);
        } else if let Some(rule) = rule_text::labelled(line).filter(|_| is_below) {
            reader.offer_rule(rule)?;
        } else {
            read_remark(reader, line)?;
        }
        if is_below {
            runs = &text[reader.offset(line) + line.len()..];
        }
    }
    let mut cells = Runs::new(reader, Alphabet::Golly);
    match cells.read(reader, runs)? {
        Some(trailer) => read_trailer(reader, trailer)?,
        None => reader.warn("no `!` closes the pattern; it may be cut short"),
    }
    let (odd_letters, cells) = (cells.odd_letters, cells.finish());
    odd_letters.check(reader, &cells, size.as_ref())?;
    match position {
        Some(position) => reader.set_cells(cells.translated(&position), Placement::Positioned),
        None => reader.set_cells(cells, Placement::Loose(size)),
    }
    Ok(())
}

/// What follows the `!` is comment, even where it looks like the rest of the pattern.
fn read_trailer<'a>(reader: &mut Reader<'a>, trailer: &'a str) -> Result<(), ReadError> {
    if let Some(runs) = find_bare_body(trailer) {
        let stray = reader.error(runs, "these runs follow the `!`, so they are left out");
        reader.warn(&stray.to_string());
    }
    prose(trailer).try_for_each(|line| read_remark(reader, line))
}

/// The lines around a pattern, without a rule file or the marks of a forum post.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    let rule_file_start = embedded::without(text).len();
    // The comments of a pattern that follows a rule file are the last lines.
    let comments = text[rule_file_start..].lines().rev().take_while(|line| line.starts_with('#'));
    let rule_file_end = comments.last().map_or(text.len(), |first| offset_in(text, first));
    let is_markup = |line: &str| {
        let name = line.trim_matches(['[', ']', '<', '>', '/', '`']);
        line.starts_with(['[', '<', '`'])
            && ["", "code", "pre"].iter().any(|tag| name.eq_ignore_ascii_case(tag))
    };
    filled_lines(&text[..rule_file_start])
        .chain(filled_lines(&text[rule_file_end..]))
        .map(|line| line.trim_start_matches(['>', ' ']))
        .filter(move |line| !line.is_empty() && !is_markup(line))
}

/// Takes the generation from `Pos=-5,7 Gen=100`, and gives the position.
fn read_extension(reader: &mut Reader, mut fields: &str) -> Result<Option<Point>, ReadError> {
    let mut position = None;
    while !fields.is_empty() {
        if let Some(rest) = after_key(fields, "Pos") {
            let value;
            (value, fields) = split_value(rest);
            position = Some(reader.point(value)?);
        } else if let Some(rest) = after_key(fields, "Gen") {
            let value;
            (value, fields) = split_value(rest);
            reader.document.generation = reader.count(value)?;
        } else {
            fields = fields.split_once(char::is_whitespace).map_or("", |(_, rest)| rest);
        }
    }
    Ok(position)
}

/// Cuts `text` before the next word that starts with a letter.
fn split_value(text: &str) -> (&str, &str) {
    let next_key = text
        .match_indices([' ', '\t'])
        .find(|(at, _)| text[at + 1..].starts_with(char::is_alphabetic));
    let (value, rest) = text.split_at(next_key.map_or(text.len(), |(at, _)| at));
    (value.trim_end(), rest)
}

/// Takes the rule. Gives the stated size, and the rest of the line, where the runs start.
fn read_header<'a>(
    reader: &mut Reader,
    header: &'a str,
) -> Result<((BigInt, BigInt), &'a str), ReadError> {
    let number = |reader: &Reader, value: &'a str| {
        let (number, rest) = value.split_at(value.find(GAPS).unwrap_or(value.len()));
        Ok::<_, ReadError>((reader.integer(number)?, rest.trim_start_matches(GAPS)))
    };
    let side = |text: &'a str, key| {
        number(reader, after_key(text, key).ok_or_else(|| reader.unexpected(text, HEADER))?)
    };
    let (width, rest) = side(header, "x")?;
    let (height, mut rest) = side(rest, "y")?;
    // A pattern pasted as one line has its runs after the header.
    let has_runs = rest.contains(['!', '$']);
    while !rest.is_empty() {
        let value = rest.trim_start_matches(char::is_alphabetic).trim_start().strip_prefix('=');
        if let Some(rule) = rule_text::labelled(rest) {
            let (rule, runs) =
                if has_runs { rule_text::split(rule) } else { (rule, &rule[rule.len()..]) };
            reader.take_rule(rule)?;
            return Ok(((width, height), runs));
        } else if let Some(Ok((_, after))) = value.map(|value| number(reader, value.trim_start())) {
            // Other programs add numbers of their own. Any other value may be a rule.
            rest = after;
        } else if has_runs && value.is_none() {
            break;
        } else {
            return Err(reader.unexpected(rest, HEADER));
        }
    }
    Ok(((width, height), rest))
}

#[cfg(test)]
mod tests;
