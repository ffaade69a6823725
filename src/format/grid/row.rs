//! Cuts one row of a grid into cells.

use super::symbols::{BLANK, Legend, means_dead, means_live, value};
use crate::format::arrays::{CLOSERS, OPENERS, QUOTES};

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

    /// What parts the cells of all these rows. Spaces do only where they cannot be the dead cells.
    pub(super) fn of_rows(rows: &[&str], legend: Legend) -> Self {
        let filled = || rows.iter().filter(|row| !row.trim().is_empty());
        // Ones alone are a row of numbers if they stand evenly, and else a picture.
        let is_even = || rows.iter().all(|row| !row.starts_with(' ') && !row.trim().contains("  "));
        let is_spaced = || {
            !legend.names(BLANK)
                && only_symbol(rows)
                    .is_none_or(|only| !means_live(only) || only == "1" && is_even())
                && filled()
                    .all(|row| Self::of(row) == Self::Spaces || row.trim().chars().nth(1).is_none())
                && filled().any(|row| Self::of(row) == Self::Spaces)
        };
        // A mark is a typo if the other rows are not single cells.
        let is_parted = |_: &Self| {
            filled().all(|row| {
                Self::of(row) != Self::Nothing || is_one_cell(row.trim().trim_matches(QUOTES))
            })
        };
        let mark = filled()
            .map(|row| Self::of(row))
            .find(|mark| matches!(mark, Self::Mark(_)))
            .filter(is_parted);
        mark.unwrap_or_else(|| if is_spaced() { Self::Spaces } else { Self::Nothing })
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

/// The symbol of rows that show no other.
pub(super) fn only_symbol<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let mut all = rows.iter().flat_map(|row| symbols(row));
    let first = all.next().unwrap_or(BLANK);
    all.all(|symbol| symbol == first).then_some(first)
}

pub(super) fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || value(word) != word || word.parse::<i32>().is_ok()
}

/// Whether a line is a row of both dead and live cells.
pub(in crate::format) fn is_drawn(line: &str) -> bool {
    let symbols = || symbols(line);
    symbols().all(|symbol| means_dead(symbol) || means_live(symbol))
        && symbols().any(means_dead)
        && symbols().any(means_live)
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

/// The mark between the rows of a grid on one line: `010/001/111`, `0 1 0; 0 0 1; 1 1 1`.
pub(super) fn mark_between_rows(text: &str) -> Option<char> {
    let line = Some(text.trim()).filter(|line| !line.contains('\n')).map(bare)?;
    [';', '/', ',', '|', ' '].into_iter().filter(|&mark| line.contains(mark)).find(|&mark| {
        let rows = || line.split(mark).map(|row| bare(row.trim()));
        let width = rows().next().map_or(0, |row| row.chars().count());
        let is_drawn = |row: &str| {
            row.chars().count() == width
                && Separator::of(row) == Separator::Nothing
                && !row.contains(' ')
        };
        // No number but zero starts with a zero, and `*** ***` is one row.
        let has_dead = |row: &str| row.starts_with('0') || row.contains(['.', '-', '_']);
        let has_cells = || rows().all(|row| symbols(row).nth(1).is_some());
        matches!(mark, ';' | '/') && has_cells() && line.contains(['/', ',', ' '])
            || width >= 3 && rows().all(is_drawn) && rows().any(has_dead)
    })
}
