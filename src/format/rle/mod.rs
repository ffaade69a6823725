//! Run-length encoding: a header, then runs such as `3o2b$`, closed by `!`.

mod body;
mod write;

pub(super) use write::write;

use num_bigint::BigInt;

use super::ReadError;
use super::lines::filled_lines;
use super::reader::{Placement, Reader};
use crate::geometry::Point;

const HEADER: &str = "a header such as `x = 3, y = 3, rule = B3/S23`";

pub(super) fn recognises(text: &str) -> bool {
    find_header(text).is_some() || find_bare_body(text).is_some()
}

fn find_header(text: &str) -> Option<&str> {
    text.lines().map(str::trim).find(|line| after_key(line, "x").is_some())
}

/// The first line of runs in a file with no header.
fn find_bare_body(text: &str) -> Option<&str> {
    let mut lines = filled_lines(text).skip_while(|line| line.starts_with('#')).peekable();
    let first = *lines.peek()?;
    let (mut has_tag, mut only_live) = (false, true);
    for line in lines {
        for (at, c) in line.char_indices() {
            match c {
                // Rows of `o` above a `!` comment are a picture.
                '!' => return (has_tag && !(only_live && at == 0)).then_some(first),
                'o' => has_tag = true,
                'b' | '$' => (has_tag, only_live) = (true, false),
                '0'..='9' => only_live = false,
                ' ' | '\t' => {}
                _ => return None,
            }
        }
    }
    None
}

/// What follows `key =` at the start of `text`.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(key.len())?;
    start
        .eq_ignore_ascii_case(key)
        .then(|| rest.trim_start().strip_prefix('=').map(str::trim_start))?
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let text = reader.text;
    let header = find_header(text);
    let start = header.or_else(|| find_bare_body(text)).unwrap_or(text);
    let mut position = None;
    for line in filled_lines(&text[..reader.offset(start)]) {
        match line.split_once([' ', '\t']) {
            Some(("#CXRLE", fields)) => position = read_extension(reader, fields)?.or(position),
            Some(("#r", rule)) => reader.take_rule(rule.trim())?,
            _ => reader.document.notes.add_tagged(line),
        }
    }
    let (size, runs) = match header {
        Some(header) => read_header(reader, header).map(|(size, rest)| (Some(size), rest))?,
        None => (None, start),
    };
    let (pattern, trailer) = body::read(reader, reader.offset(runs))?;
    if find_header(trailer).is_some() {
        reader.warn("another pattern follows the `!`; only the first is read");
    }
    filled_lines(trailer).for_each(|line| reader.document.notes.add_tagged(line));
    match position {
        Some(position) => reader.set_pattern(pattern.translated(&position), Placement::Positioned),
        None => reader.set_pattern(pattern, Placement::Loose(size)),
    }
    Ok(())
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
    let side = |text: &'a str, key| {
        let value = after_key(text, key).ok_or_else(|| reader.unexpected(text, HEADER))?;
        let (number, rest) = value.split_at(value.find([',', ' ', '\t']).unwrap_or(value.len()));
        Ok((reader.integer(number)?, rest.trim_start_matches([',', ' ', '\t'])))
    };
    let (width, rest) = side(header, "x")?;
    let (height, rest) = side(rest, "y")?;
    // A pattern pasted as one line has its runs after the header.
    let has_runs = rest.contains(['!', '$']);
    let Some(rule) = after_key(rest, "rule") else {
        return if has_runs || rest.is_empty() {
            Ok(((width, height), rest))
        } else {
            Err(reader.unexpected(rest, HEADER))
        };
    };
    let (rule, rest) =
        rule.split_at(rule.find([' ', '\t']).filter(|_| has_runs).unwrap_or(rule.len()));
    reader.take_rule(rule.trim_end_matches(','))?;
    Ok(((width, height), rest))
}
