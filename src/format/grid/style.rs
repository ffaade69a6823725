//! Tells rows from text: a row is what looks like the plainest lines of the file.

use super::row::{self, Separator, is_drawn};
use super::symbols::{BLANK, Legend, means_dead, means_live, value};
use crate::format::arrays::{CLOSERS, OPENERS, QUOTES};
use crate::format::lines::offset_in;

/// The style is learnt from so many lines.
pub(super) const SAMPLE: usize = 64;

/// What opens a remark beside a row.
const REMARKS: [&str; 5] = ["#", "//", "<", "←", "!"];

/// How the rows of a grid are written.
pub(super) struct Style<'a> {
    legend: Legend<'a>,
    separator: Separator,
    symbols: Vec<&'a str>,
    has_dead: bool,
    has_live: bool,
    /// The most cells in a row.
    pub width: usize,
}

impl<'a> Style<'a> {
    pub(super) fn of(lines: impl Iterator<Item = &'a str>, legend: Legend<'a>) -> Self {
        let is_sample = |line: &&str| {
            !is_comment(line) && is_plain(line, legend) && row::symbols(line).next().is_some()
        };
        let mut rows = Vec::from_iter(lines.filter(is_sample).take(SAMPLE));
        let surest = rows.iter().map(|line| Doubt::of(line)).min();
        rows.retain(|line| Some(Doubt::of(line)) == surest);
        let mut symbols =
            Vec::from_iter(rows.iter().flat_map(|row| row::symbols(row).take(SAMPLE * SAMPLE)));
        symbols.sort_unstable();
        symbols.dedup();
        let has_dead = symbols.iter().any(|symbol| means_dead(symbol));
        let has_live = symbols.iter().any(|symbol| !means_dead(symbol));
        let separator = Separator::of_rows(&rows, legend);
        let cells = |row: &&str| {
            separator.cells(if has_dead { row.trim() } else { row.trim_end() }).count()
        };
        let width = rows.iter().map(cells).max().unwrap_or(0);
        Self { legend, separator, symbols, has_dead, has_live, width }
    }

    /// Whether the rows hold this symbol, or the legend names it.
    pub(super) fn shows(&self, symbol: &str) -> bool {
        self.symbols.contains(&symbol) || self.legend.names(symbol)
    }

    /// The same, or the rows still lack the kind of symbol that it is.
    pub(super) fn has(&self, symbol: &str) -> bool {
        self.shows(symbol)
            || !self.has_dead && (symbol == BLANK || means_dead(symbol))
            || !self.has_live && means_live(symbol)
    }

    /// A line with a typo is still a row, so that the typo is pointed at and no row is dropped.
    pub(super) fn is_row(&self, line: &str) -> bool {
        if is_comment(line) || self.is_column_numbers(line) || self.has_word(line) {
            return false;
        }
        let cells = || self.separator.cells(line.trim()).map(value);
        let (all, own) = (cells().count(), cells().filter(|cell| self.has(cell)).count());
        let (is_mostly_own, is_as_wide) = (2 * own >= all, all == self.width);
        let start = line.trim_start();
        if own == all {
            true
        } else if !start.starts_with('#') {
            let is_numbers =
                line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
            is_mostly_own
                || is_as_wide && own > 0
                || is_numbers
                || size_in(line).is_some()
                || is_plain(line, self.legend) && !is_ruler(line)
        } else if !self.has_dead && all <= self.width && self.may_be_drawn_with_spaces(line) {
            true
        } else if !start.starts_with("# ") {
            let has_odd_space =
                self.has_dead && self.separator == Separator::Nothing && line.trim().contains(' ');
            is_mostly_own && !self.symbols.contains(&"0")
                || is_as_wide && !has_odd_space
                || self.is_all_cells(line)
        } else if self.has("#") {
            // Until a dead symbol is seen, any would pass, and so would a date.
            let own = cells()
                .filter(|&cell| self.shows(cell) || !self.has_dead && [BLANK, "#"].contains(&cell))
                .count();
            2 * own >= all && own > 1 || is_as_wide && self.separator != Separator::Nothing
        } else {
            is_as_wide && own + 1 == all
        }
    }

    /// Whether a line that starts with `#` and is no row can stand among or below the rows.
    pub(super) fn is_plainly_comment(&self, line: &str) -> bool {
        match line.contains(' ') {
            _ if !self.has("#") => true,
            true => self.has_word(line) || self.separator == Separator::Nothing,
            false => self.has_word(line) && !line.starts_with("##"),
        }
    }

    /// Where `#` is a cell, a word does not make a comment of a line that starts or ends as rows do.
    pub(super) fn starts_as_row(&self, line: &str, width: usize) -> bool {
        if !line.starts_with('#') || !self.has("#") {
            return false;
        }
        let mut words = line.split(' ').filter(|word| !word.is_empty());
        let is_cells =
            |word: &str| row::symbols(word).all(|symbol| symbol == "#" || self.shows(symbol));
        match (words.next().unwrap_or(line), words.next()) {
            (only, None) => row::symbols(only).count() == width,
            (first, _) if !is_ruler(first) => is_cells(first),
            (_, Some(second)) => !self.has_dead && is_cells(second),
        }
    }

    /// Where spaces are dead cells, `# ` need not open a comment.
    fn may_be_drawn_with_spaces(&self, line: &str) -> bool {
        line.starts_with(' ')
            || self.separator.cells(line).count() == self.width
            || row::symbols(line).all(|symbol| symbol == "#" || self.has(symbol))
    }

    /// The header that a table of data gives its columns, `0,1,2,3`, unless those are all cells.
    pub(super) fn is_column_numbers(&self, line: &str) -> bool {
        let (columns, first) = (|| row::symbols(line), usize::from(line.starts_with('1')));
        let may_be_cells = || {
            matches!(self.legend, Legend::Alive(_))
                || !line.starts_with(',') && columns().all(|column| self.legend.names(column))
        };
        line.contains([',', ';', '\t'])
            && (first..).zip(columns()).all(|(index, column)| column.parse() == Ok(index))
            && columns().nth(2).is_some()
            && !may_be_cells()
    }

    /// Whether there are three letters in a row that the grid is not made of.
    pub(super) fn has_word(&self, line: &str) -> bool {
        let is_foreign = |symbol: &str| !self.has(symbol) && symbol.contains(char::is_alphabetic);
        let mut letters = 0;
        row::symbols(line).any(|symbol| {
            letters = if is_foreign(symbol) { letters + symbol.chars().count() } else { 0 };
            letters >= 3
        })
    }

    fn is_all_cells(&self, text: &str) -> bool {
        row::symbols(text).all(|symbol| self.has(symbol))
    }

    /// The row that stands among the words of a title or a comment, with the rest of its line.
    pub(super) fn row_in(&self, line: &'a str) -> Option<&'a str> {
        if is_comment(line)
            || self.is_column_numbers(line)
            || line.starts_with("# ") && !self.has("#")
        {
            return None;
        }
        let words = || words(line);
        let frame = words().next().filter(|frame| !frame.contains(char::is_alphanumeric));
        if frame.is_some() && words().nth(2).is_some() && frame == words().next_back() {
            return None;
        }
        let fields = || self.separator.cells(line).map(value).filter(|&cell| cell != BLANK);
        let is_mostly_cells = matches!(self.separator, Separator::Mark(_) | Separator::Spaces)
            && !line.starts_with("# ")
            && 2 * fields().filter(|cell| self.has(cell)).count() > fields().count();
        let head = &line[..REMARKS.iter().filter_map(|mark| line.find(mark)).min().unwrap_or(0)];
        let is_remarked = self::words(head).next().is_some()
            && self::words(head).all(|word| self.is_all_cells(word));
        let (mut start, mut cells) = (0, 0);
        let run = words().find_map(|word| {
            if !self.is_all_cells(word) {
                cells = 0;
                return None;
            }
            start = if cells == 0 { offset_in(line, word) } else { start };
            cells += row::symbols(word).count();
            // A picture's row may be cut short, but `O.` may end a sentence.
            let is_picture = !word.contains(['0', '1']) && is_drawn(word.trim_end_matches('.'));
            (is_picture || cells >= self.width.max(if start == 0 { 2 } else { 3 })).then_some(start)
        });
        match run {
            _ if is_remarked => Some(line),
            // In a comment, only the start can be a row.
            Some(start) if start == 0 || !line.starts_with('#') => Some(&line[start..]),
            _ => is_mostly_cells.then_some(line),
        }
    }
}

/// What else a line of cells may be, from the least likely to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    Nothing,
    Comment,
    SpacedComment,
    Ruler,
    Size,
}

impl Doubt {
    fn of(line: &str) -> Self {
        let is_binary =
            line.chars().all(|c| "01 \t,;".contains(c)) && row::symbols(line).nth(2).is_some();
        match line.trim_start() {
            _ if size_in(line).is_some() && !is_binary => Self::Size,
            _ if is_ruler(line) && !line.starts_with(' ') => Self::Ruler,
            start if start.starts_with("# ") => Self::SpacedComment,
            start if start.starts_with('#') => Self::Comment,
            _ => Self::Nothing,
        }
    }
}

/// Whether a line holds at most two symbols, or only those of the legend.
fn is_plain(line: &str, legend: Legend) -> bool {
    let mut distinct = Vec::new();
    row::symbols(line).all(|symbol| legend.names(symbol))
        || row::symbols(line).all(|symbol| {
            distinct.extend(Some(symbol).filter(|symbol| !distinct.contains(symbol)));
            distinct.len() <= 2 && row::is_one_cell(symbol)
        })
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || ",;|:=".contains(c)
            || [OPENERS, CLOSERS, QUOTES].iter().any(|marks| marks.contains(&c))
    };
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether a line has a comment mark that is never a cell.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('!') || line.trim_start().starts_with("//")
}

/// Whether a line may be drawn to frame a title.
pub(super) fn is_ruler(line: &str) -> bool {
    let line = line.trim();
    line.chars()
        .next()
        .is_some_and(|first| "#=-~".contains(first) && line.chars().all(|c| c == first))
}

/// The numbers of a line that may give a grid's size: `3 4`, `10x10`, `20`.
pub(super) fn size_in(line: &str) -> Option<Vec<usize>> {
    let words =
        line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !["", "by"].contains(word));
    let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let numbers: Vec<usize> = words.take(4).map(number).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}
