//! Says of each line whether it is a row, by the symbols that the other lines are made of.

use super::row::{self, Separator};
use super::symbols::{is_chosen, means_dead, means_live};

/// The symbols are learnt from so many lines, and so many rows show whether there is a grid.
pub(super) const SAMPLE: usize = 64;

/// A line of one of these may be drawn to frame a title.
const RULERS: [char; 4] = ['#', '=', '-', '~'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    Blank,
    Comment,
    Prose,
    Row,
}

/// The symbols that a text's plainest lines are made of.
pub(super) struct Alphabet<'a, 'o> {
    /// From lines of two symbols.
    paired: Vec<&'a str>,
    /// From lines of one.
    alone: Vec<&'a str>,
    chosen: Option<&'o str>,
}

impl<'a, 'o> Alphabet<'a, 'o> {
    pub(super) fn of(lines: impl Iterator<Item = &'a str>, chosen: Option<&'o str>) -> Self {
        let mut alphabet = Self { paired: Vec::new(), alone: Vec::new(), chosen };
        let is_marked =
            |line: &&str| ["#", "!", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
        for line in lines.filter(|line| !line.trim().is_empty() && !is_marked(line)).take(SAMPLE) {
            let mut distinct = Vec::new();
            let is_plain = row::symbols(line).all(|symbol| {
                distinct.extend(Some(symbol).filter(|symbol| !distinct.contains(symbol)));
                distinct.len() <= 2 && row::is_one_cell(symbol)
            });
            let known =
                if distinct.len() == 2 { &mut alphabet.paired } else { &mut alphabet.alone };
            distinct.retain(|symbol| is_plain && !known.contains(symbol));
            known.extend(distinct);
        }
        alphabet
    }

    pub(super) fn is_familiar(&self, symbol: &str) -> bool {
        self.paired.contains(&symbol)
            || self.alone.contains(&symbol)
            || [".", "O", "*", "#"].contains(&symbol)
            || self.chosen.is_some_and(|chosen| is_chosen(chosen, symbol))
            || means_dead(symbol) && !self.has_pair()
    }

    /// Whether a dead symbol and another have been seen together.
    fn has_pair(&self) -> bool {
        self.paired.iter().any(|symbol| means_dead(symbol))
            && self.paired.iter().any(|symbol| !means_dead(symbol))
    }

    /// Whether there are three letters in a row that the grid is not made of.
    pub(super) fn has_word(&self, line: &str) -> bool {
        let is_foreign =
            |symbol: &&str| !self.is_familiar(symbol) && symbol.contains(char::is_alphabetic);
        let mut letters = 0;
        row::symbols(line).any(|symbol| {
            letters = if is_foreign(&symbol) { letters + symbol.chars().count() } else { 0 };
            letters >= 3
        })
    }

    /// Whether most of the words are cells, as in `NaN,1,0` or `#DIV/0!,1,0`.
    fn is_mostly_cells(&self, line: &str) -> bool {
        let words = || line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
        let is_cell = |word: &&str| *word != "#" && self.is_familiar(row::value(word));
        2 * words().filter(is_cell).count() > words().count()
    }

    /// A line with a few slips is still a row, so that they are pointed at and it is not dropped.
    pub(super) fn kind(&self, line: &str) -> Line {
        let start = line.trim_start();
        let count =
            |(all, foreign), symbol| (all + 1, foreign + usize::from(!self.is_familiar(symbol)));
        let (all, foreign) = row::symbols(line).fold((0, 0), count);
        let is_not_drawn_with = |mark: &str| self.has_pair() && !self.paired.contains(&mark);
        let is_numbers =
            line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
        if start.is_empty() {
            Line::Blank
        } else if start.starts_with('!') || start.starts_with("//") {
            Line::Comment
        } else if foreign > 0
            && !start.starts_with("# ")
            && self.is_mostly_cells(line)
            && !is_column_numbers(line)
        {
            Line::Row
        } else if start.starts_with('#') {
            let is_unlike_rows = is_not_drawn_with("#")
                && (is_ruler(line) || start.starts_with("# "))
                || is_numbers
                    && line.contains(|c| matches!(c, '1'..='9'))
                    && !self.paired.contains(&"#");
            let words = row::symbols(line).filter(|&symbol| symbol != "#").count();
            let is_worded = foreign > 0
                && (2 * foreign >= all
                    || self.has_word(line)
                    || foreign == words && start.starts_with("# "));
            if is_unlike_rows || is_worded { Line::Comment } else { Line::Row }
        } else if is_ruler(line) && is_not_drawn_with(&start[..1])
            || is_column_numbers(line) && self.chosen.is_none()
        {
            Line::Prose
        } else if is_numbers
            || size_in(line).is_some()
            || foreign == 0
            || 2 * foreign <= all && !self.has_word(line)
        {
            Line::Row
        } else {
            Line::Prose
        }
    }

    /// Whether most of these rows are drawn, and not a list of numbers.
    pub(super) fn makes_a_grid(&self, rows: &[&str]) -> bool {
        let is_drawn = |row: &&&str| {
            let symbols = || row::symbols(row);
            let is_digit = |symbol: &str| symbol.contains(|c: char| c.is_ascii_digit());
            let is_binary =
                symbols().all(|symbol| !is_digit(symbol) || ["0", "1"].contains(&symbol));
            let is_wide = symbols().nth(2).is_some() && Separator::of(row) != Separator::Nothing;
            (is_binary || is_wide && rows.len() > 1)
                && symbols().any(|symbol| self.is_familiar(symbol))
        };
        let sizes =
            rows.iter().take(3).take_while(|row| size_in(row).is_some() && !is_drawn(row)).count();
        let is_known = |symbol| means_dead(symbol) || means_live(symbol);
        let is_one_word = rows.len() == 1 && !row::symbols(rows[0]).all(is_known);
        2 * rows.iter().filter(is_drawn).count() > rows.len() - sizes && !is_one_word
    }
}

pub(super) fn is_ruler(line: &str) -> bool {
    let line = line.trim();
    line.chars()
        .next()
        .is_some_and(|first| RULERS.contains(&first) && line.chars().all(|c| c == first))
}

/// The header that a table of data gives its columns: `0,1,2,3`.
pub(super) fn is_column_numbers(line: &str) -> bool {
    let (mut columns, first) = (row::symbols(line), usize::from(line.starts_with('1')));
    line.contains([',', ';', '\t'])
        && row::symbols(line).nth(2).is_some()
        && (first..).zip(&mut columns).all(|(index, column)| column.parse() == Ok(index))
}

/// The numbers of a line that may give a grid's size: `3 4`, `10x10`, `20`.
pub(super) fn size_in(line: &str) -> Option<Vec<usize>> {
    let words =
        line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !["", "by"].contains(word));
    let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let numbers: Vec<usize> = words.take(4).map(number).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}
