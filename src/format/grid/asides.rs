//! Finds a row that shares its line with words, and so would be dropped as a title or a comment.

use std::cell::LazyCell;

use super::alphabet::{Alphabet, Line, SAMPLE, is_column_numbers, is_ruler};
use super::{row, symbols};
use crate::format::arrays::{CLOSERS, OPENERS, QUOTES};
use crate::format::lines::offset_in;

/// What opens a remark beside a row.
const REMARKS: [&str; 5] = ["#", "//", "<", "←", "!"];

/// The first row that has text beside it, with the rest of its line. `asides` are the lines
/// above and below `rows`.
pub(super) fn row_among<'a>(
    asides: impl Iterator<Item = &'a str>,
    rows: &[&'a str],
    alphabet: &Alphabet,
) -> Option<&'a str> {
    let sample = || rows.iter().copied().take(SAMPLE);
    let plain = sample().filter(|row| !alphabet.has_word(row));
    let width = LazyCell::new(|| plain.map(|row| row::symbols(row).count()).max());
    let has_hashes = rows.iter().any(|row| row.contains('#'));
    asides.chain(sample().filter(|row| alphabet.has_word(row))).find_map(|line| {
        let is_prose = alphabet.kind(line) != Line::Comment;
        let line = line.trim();
        let may_hold_row = is_prose || has_hashes && line.starts_with('#');
        if !may_hold_row || is_ruler(line) || is_column_numbers(line) {
            return None;
        }
        // In a comment, only the start can be a row.
        row_in(line, (*width)?, alphabet).filter(|row| is_prose || row.len() == line.len())
    })
}

fn row_in<'a>(line: &'a str, width: usize, alphabet: &Alphabet) -> Option<&'a str> {
    let is_cells = |word: &str| row::symbols(word).all(|symbol| alphabet.is_familiar(symbol));
    let is_framed = words(line).next() == words(line).last() && words(line).nth(2).is_some();
    if is_framed && words(line).next().is_some_and(|frame| !frame.contains(char::is_alphanumeric)) {
        return None;
    }
    let head = &line[..REMARKS.iter().filter_map(|mark| line.find(mark)).min().unwrap_or(0)];
    if words(head).next().is_some() && words(head).all(is_cells) {
        return Some(line);
    }
    let (mut start, mut cells) = (0, 0);
    words(line).find_map(|word| {
        if !is_cells(word) {
            cells = 0;
            return None;
        }
        start = if cells == 0 { offset_in(line, word) } else { start };
        cells += row::symbols(word).count();
        // A picture's row may be cut short, but `O.` may end a sentence.
        let is_picture =
            !word.contains(['0', '1']) && symbols::is_drawn(word.trim_end_matches('.'));
        (is_picture || cells >= width.max(if start == 0 { 2 } else { 3 })).then(|| &line[start..])
    })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || ",;|:=".contains(c)
            || [OPENERS, CLOSERS, QUOTES].iter().any(|marks| marks.contains(&c))
    };
    line.split(is_gap).filter(|word| !word.is_empty())
}
