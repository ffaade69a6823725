//! Finds the table in JSON or in a few lines of a program: `{"cells": [[0, 1], ...]}`.

use super::error::{ReadError, ReadErrorKind};
use super::reader::Reader;
use super::rule_text;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
pub(super) const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Nothing that holds a pattern is nested deeper.
const MAX_DEPTH: usize = 64;

/// An array whose items are all flat arrays, or all strings.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    /// With its brackets.
    pub text: &'a str,
    has_strings: bool,
}

impl<'a> Table<'a> {
    /// Each item, without its brackets or quotes.
    pub(super) fn rows(self) -> impl Iterator<Item = &'a str> {
        let mut start = 0;
        tokens(self.text).skip(1).filter_map(move |(at, token)| match token {
            Token::Text(length) if self.has_strings => Some(&self.text[at + 1..at + length - 1]),
            Token::Open => {
                start = at + 1;
                None
            }
            Token::Close if at + 1 < self.text.len() => Some(&self.text[start..at]),
            _ => None,
        })
    }
}

enum Token {
    Open,
    Close,
    /// A string of this length, with its quotes.
    Text(usize),
    Other,
}

/// With their offsets. Commas, spaces and comments are left out.
fn tokens(text: &str) -> impl Iterator<Item = (usize, Token)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            if !rest.starts_with('#') && !rest.starts_with("//") {
                break;
            }
            rest = &rest[rest.find('\n')?..];
        }
        let (at, c) = (text.len() - rest.len(), rest.chars().next()?);
        let closing = QUOTES.contains(&c).then(|| rest[1..].find([c, '\n'])).flatten();
        let (token, length) = match closing.filter(|&end| rest[1 + end..].starts_with(c)) {
            Some(end) => (Token::Text(end + 2), end + 2),
            None if OPENERS.contains(&c) => (Token::Open, 1),
            None if CLOSERS.contains(&c) => (Token::Close, 1),
            None => (Token::Other, c.len_utf8()),
        };
        rest = &rest[length..];
        Some((at, token))
    })
}

/// What has been seen inside a bracket that is still open.
#[derive(Default)]
struct Group {
    start: usize,
    flat_arrays: usize,
    strings: usize,
    is_deep: bool,
    has_other: bool,
}

/// The one table of a text, if what stands around it can only be its name and description.
pub(super) fn find<'a>(reader: &Reader<'a>) -> Result<Option<Table<'a>>, ReadError> {
    let text = reader.text;
    if !text.contains(OPENERS) {
        return Ok(None);
    }
    // The first two tables of arrays, and of strings.
    let mut found: [Vec<Table>; 2] = Default::default();
    let (mut open, mut group) = (Vec::new(), Group::default());
    for (at, token) in tokens(text) {
        match token {
            Token::Open if open.len() == MAX_DEPTH => return Ok(None),
            Token::Open => {
                open.push(std::mem::replace(&mut group, Group { start: at, ..Group::default() }))
            }
            Token::Text(_) => group.strings += 1,
            Token::Other => group.has_other = true,
            Token::Close => {
                let Some(outer) = open.pop() else { return Ok(None) };
                let inner = std::mem::replace(&mut group, outer);
                let is_flat = inner.flat_arrays == 0 && !inner.is_deep;
                (group.flat_arrays, group.is_deep) =
                    (group.flat_arrays + usize::from(is_flat), group.is_deep || !is_flat);
                let has_strings = inner.strings > 0;
                // Round brackets around one item are those of a call.
                let least = if text[inner.start..].starts_with('(') { 2 } else { 1 };
                let tables = &mut found[usize::from(has_strings)];
                let is_table = !inner.has_other && !inner.is_deep && has_strings == is_flat;
                if is_table && inner.flat_arrays + inner.strings >= least && tables.len() < 2 {
                    tables.push(Table { text: &text[inner.start..=at], has_strings });
                }
            }
        }
    }
    match (&found[0][..], &found[1][..]) {
        _ if !open.is_empty() => Ok(None),
        ([table], _) | ([], [table]) => {
            Ok(Some(*table).filter(|table| stands_alone(reader, table.text)))
        }
        ([_, second], _) => {
            let cause = "a second array could be the pattern; keep only one in the file";
            Err(reader.error(second.text, cause).of_kind(ReadErrorKind::Ambiguous))
        }
        _ => Ok(None),
    }
}

/// Whether no cells stand before or after the table.
fn stands_alone(reader: &Reader, table: &str) -> bool {
    let (before, after) = around(reader, table);
    let is_digit = |(at, _): (usize, Token)| before[at..].starts_with(|c: char| c.is_ascii_digit());
    let is_named = before.contains(['=', ':']);
    let is_more = |(at, _): (usize, Token)| {
        after[at..].starts_with(|c: char| c.is_ascii_digit() || OPENERS.contains(&c))
    };
    (is_named
        || !tokens(before).any(is_digit)
            && before.lines().all(|line| !line.contains(CLOSERS) || line.starts_with('#')))
        && !tokens(after)
            .find(|(_, token)| !matches!(token, Token::Close))
            .is_some_and(|token| is_more(token) || !is_named)
}

fn around<'a>(reader: &Reader<'a>, table: &str) -> (&'a str, &'a str) {
    let (before, rest) = reader.text.split_at(reader.offset(table));
    (before, &rest[table.len()..])
}

/// Takes the rule from a field such as `"rule": "B36/S23"` beside the table.
pub(super) fn read_rule(reader: &mut Reader, table: Table) -> Result<(), ReadError> {
    let (before, after) = around(reader, table.text);
    for text in [before, after] {
        for (at, _) in tokens(text).filter(|&(at, _)| !text[..at].ends_with(char::is_alphanumeric))
        {
            let word = text[at..].trim_start_matches(QUOTES);
            let (key, rest) =
                word.split_at(word.find(|c: char| !c.is_alphabetic()).unwrap_or(word.len()));
            let Some(value) = rest.trim_start_matches(QUOTES).trim_start().strip_prefix([':', '='])
            else {
                continue;
            };
            let rule = value
                .trim_start()
                .strip_prefix(QUOTES)
                .and_then(|rule| Some(rule.split_once(QUOTES)?.0));
            match rule {
                Some(rule) if rule_text::is_label(key) => reader.offer_rule(rule)?,
                _ if rule_text::is_label(key) || ["birth", "born"].contains(&key) => {
                    reader.warn(&format!("`{key}` is left out: only a string such as \"rule\": \"B36/S23\" gives the rule"));
                }
                _ => {}
            }
        }
    }
    Ok(())
}
