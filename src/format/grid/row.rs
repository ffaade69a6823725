//! Cuts one row of a grid into cells.

use crate::format::arrays::{CLOSERS, OPENERS, QUOTES};

/// A cell that holds nothing: a space, or an empty field.
pub(super) const BLANK: &str = "";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    /// Each character is a cell.
    Nothing,
    Spaces,
    Mark(char),
}

impl Separator {
    /// What parts the cells of this row, to judge by the row alone.
    pub(super) fn of(row: &str) -> Self {
        let is_spaced = || {
            let mut words = row.split_whitespace().map(|word| word.trim_matches(QUOTES));
            match (words.next(), words.next()) {
                (Some(only), None) => value(only) != only,
                _ => row.split_whitespace().all(|word| is_one_cell(word.trim_matches(QUOTES))),
            }
        };
        match [',', ';', '|'].into_iter().find(|&mark| row.contains(mark)) {
            Some(mark) => Self::Mark(mark),
            None if row.trim().contains('\t') => Self::Mark('\t'),
            None if is_spaced() => Self::Spaces,
            None => Self::Nothing,
        }
    }

    /// Each cell as it is written, a slice of `row`.
    pub(super) fn cells(self, row: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(row);
        std::iter::from_fn(move || {
            let text = rest?;
            let cell;
            (cell, rest) = match self {
                Self::Nothing => {
                    let (cell, after) = text.split_at(text.chars().next()?.len_utf8());
                    rest = Some(after);
                    return Some(if cell == " " { &cell[..0] } else { cell });
                }
                Self::Spaces => {
                    let text = Some(text.trim_start()).filter(|text| !text.is_empty())?;
                    let (cell, after) =
                        text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
                    (cell, Some(after))
                }
                Self::Mark(mark) => {
                    text.split_once(mark).map_or((text, None), |(cell, after)| (cell, Some(after)))
                }
            };
            Some(cell.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c)))
        })
    }
}

/// The symbols of a row that are not blank, to judge by the row alone.
pub(super) fn symbols(row: &str) -> impl Iterator<Item = &str> {
    Separator::of(row).cells(row).map(value).filter(|symbol| !symbol.trim().is_empty())
}

pub(super) fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || value(word) != word || word.parse::<i32>().is_ok()
}

/// The symbol that a cell stands for: `0` or `1` for what programs write in their place.
pub(super) fn value(cell: &str) -> &str {
    if cell.len() < 2 {
        return cell;
    }
    let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    let number = cell.parse::<f64>().ok().filter(|_| cell.find(['.', 'e', 'E']) == Some(1));
    if number == Some(0.0) || is_any(&["false", "off", "no", "dead", "null", "none", "nil"]) {
        "0"
    } else if number == Some(1.0) || is_any(&["true", "on", "yes", "alive", "live"]) {
        "1"
    } else {
        cell
    }
}

/// A line without what makes it part of a program: `[0, 1, 0],`, `".O.",` or `"""`.
pub(super) fn bare(line: &str) -> &str {
    let mut row = line.trim().trim_end_matches([',', ';']);
    if row.len() >= 3 && row.chars().all(|c| QUOTES.contains(&c)) {
        return &row[..0];
    }
    if let Some((name, array)) = row.split_once('=')
        && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_')
        && array.trim_start().starts_with('[')
    {
        row = array.trim_start();
    }
    let has_brackets = row.starts_with(OPENERS) || row.ends_with(CLOSERS);
    if has_brackets {
        row = row.trim_start_matches(|c| c == ' ' || OPENERS.contains(&c));
        row = row.trim_end_matches(|c| " ,;".contains(c) || CLOSERS.contains(&c));
    }
    let string = row.strip_prefix(QUOTES).and_then(|row| row.strip_suffix(QUOTES));
    // A semicolon that parts no cells ends a row, as in MATLAB.
    let before_semicolon = line
        .trim_end()
        .strip_suffix(';')
        .filter(|row| !row.contains(';') && row.trim().contains([' ', ',']));
    match string.filter(|string| !string.contains(QUOTES)) {
        Some(string) => string,
        None if has_brackets => row,
        None => before_semicolon.unwrap_or(line),
    }
}
