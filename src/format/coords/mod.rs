//! Coordinate lists, `x y, x y`, as people type, paste and export them.

mod axes;
mod columns;
mod listing;
mod pairing;
mod titles;
mod words;

pub(super) use listing::Listing;
pub(super) use titles::{EXAMPLE, has_named_columns};

use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::error::{ReadError, ReadErrorKind};
use super::numbers;
use super::reader::Reader;
use super::reading::Placement;
use crate::pattern::{Pattern, PatternBuilder};
use crate::text::quoted;
use axes::Axis;
use columns::Columns;
use pairing::{Gap, Number};
use words::{QUOTES, ends_word, spreadsheet_error};

/// How the empty pattern is written.
pub(super) const NO_CELLS: &str = "# no live cells";

/// No list is nested deeper.
const MAX_DEPTH: usize = 64;

/// Reads `text`, which is all of the reader's or a part.
pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Listing, ReadError> {
    let (body, y_first, columns) = titles::skip(reader, text)?;
    if let Some(field) = columns.as_ref().and_then(|columns| columns.decimal_comma(body)) {
        return Err(reader.unexpected(field, "a whole number with no comma in it"));
    }
    let builder = reader.builder();
    let mut list = List {
        reader,
        y_first,
        first_key: None,
        builder,
        run: Vec::new(),
        open: Vec::new(),
        listing: Listing::default(),
    };
    match columns.filter(Columns::has_others) {
        Some(columns) => list.scan_rows(&columns, body),
        None => list.scan(body),
    }?;
    let (pattern, listing) = (list.builder.finish(), list.listing);
    reader.spend(0)?;
    let repeats = listing.pairs - pattern.population().to_usize().unwrap_or(listing.pairs);
    reader.set_cells(pattern, Placement::Listed);
    Ok(Listing { repeats, ..listing })
}

struct List<'r, 'a> {
    reader: &'r mut Reader<'a>,
    y_first: bool,
    /// The axis that this run's first number is labelled with.
    first_key: Option<Axis>,
    builder: PatternBuilder,
    /// The numbers since the last bracket, or the last line ending outside brackets.
    run: Vec<Number>,
    /// The brackets not yet closed.
    open: Vec<&'a str>,
    listing: Listing,
}

impl<'a> List<'_, 'a> {
    fn scan_rows(&mut self, columns: &Columns<'a>, body: &'a str) -> Result<(), ReadError> {
        columns.check(self.reader, body)?;
        for row in body.lines() {
            let start = row.trim_start();
            if start.starts_with('#') && spreadsheet_error(start).is_none() && !columns.is_row(row)
            {
                self.reader.read_heading(row.trim())?;
            } else if let Some([x, y]) = columns.pair(self.reader, row)? {
                let (x, y) = (self.value(x)?, self.value(y)?);
                self.listing.add(&x, &y, false);
                self.builder.add_cell(&x, &y);
            }
        }
        Ok(())
    }

    fn scan(&mut self, mut rest: &'a str) -> Result<(), ReadError> {
        let mut gap = Gap::default();
        while let Some(c) = rest.chars().next() {
            if c == '#'
                && let Some(field) = spreadsheet_error(rest)
            {
                return Err(self.reader.unexpected(field, "a whole number"));
            }
            let length = match c {
                '#' => rest.find('\n'),
                _ if ends_word(c) => Some(c.len_utf8()),
                _ => rest.find(ends_word),
            };
            let token;
            (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
            match c {
                '#' => self.reader.read_heading(token.trim_end())?,
                '(' | '[' | '{' | ')' | ']' | '}' => self.bracket(token)?,
                '\n' if self.open.is_empty() => self.end_run()?,
                _ if ends_word(c) => gap = gap.with(c),
                _ if self.is_json_key(rest) => {
                    self.take_key(token)?;
                    rest = rest.split_once(':').map_or("", |(_, value)| value)
                }
                _ => {
                    self.check_number(token)?;
                    if self.run.len() == self.run.capacity() {
                        self.reader.spend(size_of_val(&self.run[..]))?;
                    }
                    self.run.push(Number::new(
                        self.reader.offset(token),
                        token.len(),
                        std::mem::take(&mut gap),
                    ));
                }
            }
        }
        self.end_run()?;
        self.open.last().map_or(Ok(()), |bracket| {
            Err(self.reader.error(bracket, format!("`{bracket}` is never closed")))
        })
    }

    /// Whether the word before `rest` is a key, as in `{"x": 13, "y": 11}`.
    fn is_json_key(&self, rest: &str) -> bool {
        self.open.last() == Some(&"{")
            && rest.trim_start_matches(QUOTES).trim_start().starts_with(':')
    }

    fn take_key(&mut self, key: &str) -> Result<(), ReadError> {
        match (self.run.len(), Axis::named(key)) {
            (0, Some(axis)) if self.first_key.is_none() => self.first_key = Some(axis),
            (1, Some(axis)) if axis != self.first_key.unwrap_or(Axis::X) => {}
            _ => return Err(self.reader.unexpected(key, "just the keys x and y, or row and col")),
        }
        Ok(())
    }

    fn check_number(&self, token: &str) -> Result<(), ReadError> {
        self.value(token)?;
        let before = &self.reader.text[..self.reader.offset(token)];
        let follows_digits = before
            .strip_suffix(',')
            .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()));
        let digits_before = before.bytes().rev().skip(1).take_while(u8::is_ascii_digit);
        // `1,000` is a thousand; `001,002` is a padded pair.
        if follows_digits
            && token.len() == 3
            && token.starts_with('0')
            && digits_before.last() != Some(b'0')
        {
            return Err(self
                .reader
                .unexpected(token, "a number with no comma between its thousands"));
        }
        Ok(())
    }

    fn value(&self, token: &str) -> Result<BigInt, ReadError> {
        numbers::exported_integer(token).map_err(|fault| self.reader.bad_number(token, fault))
    }

    fn bracket(&mut self, bracket: &'a str) -> Result<(), ReadError> {
        self.end_run()?;
        match (self.open.last().copied(), bracket) {
            (_, "(" | "[" | "{") if self.open.len() == MAX_DEPTH => {
                return Err(self
                    .reader
                    .error(bracket, "the brackets are over the limit of 64 deep")
                    .of_kind(ReadErrorKind::TooLarge));
            }
            (_, "(" | "[" | "{") => self.open.push(bracket),
            (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => drop(self.open.pop()),
            _ => return Err(self.reader.error(bracket, format!("`{bracket}` closes nothing"))),
        }
        Ok(())
    }

    fn end_run(&mut self) -> Result<(), ReadError> {
        let text = self.reader.text;
        if let Err(group) = pairing::check(&self.run) {
            let piece = &text[group[0].span().start..group[group.len() - 1].span().end];
            let cause = match group.len() {
                1 => "a pair lacks its y".to_owned(),
                3 => "three numbers in a pair".to_owned(),
                count => format!("{count} numbers do not pair up"),
            };
            return Err(self
                .reader
                .error(piece, format!("{cause}: found {}, expected x y", quoted(piece))));
        }
        let y_first = self.first_key.take().map_or(self.y_first, |axis| axis == Axis::Y);
        for pair in self.run.chunks(2) {
            let (first, second) =
                (self.value(&text[pair[0].span()])?, self.value(&text[pair[1].span()])?);
            let (x, y) = if y_first { (second, first) } else { (first, second) };
            self.listing.add(&x, &y, self.run.len() == 2 && self.open.is_empty());
            self.builder.add_cell(&x, &y);
        }
        self.listing.unmarked += pairing::unmarked(&self.run);
        self.listing.rows += usize::from(!self.run.is_empty());
        self.listing.width = self.listing.width.max(self.run.len());
        self.listing.has_long_number |= self.run.iter().any(|number| number.span().len() > 1);
        self.run.clear();
        Ok(())
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let mut row: Option<BigInt> = None;
    pattern.visit_runs(|run| {
        (0..run.length).try_for_each(|step| {
            let separator = match row.replace(run.y.clone()) {
                Some(previous) if previous == *run.y => ", ",
                Some(_) => "\n",
                None => "",
            };
            write!(out, "{separator}{} {}", &run.x + step, run.y)
        })
    })?;
    writeln!(out, "{}", if row.is_none() { NO_CELLS } else { "" })
}
