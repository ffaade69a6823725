//! Coordinate lists, `x y, x y`, as people type, paste and export them.

mod pairing;

use std::io::{self, Write};

use num_bigint::BigInt;

use super::reader::{Placement, Reader};
use super::{ReadError, numbers};
use crate::pattern::{Pattern, PatternBuilder};
use crate::text::quoted;
use pairing::{Gap, Number};

pub(super) const EXAMPLE: &str =
    "expected live cells as x y pairs, such as \"13 11, 13 12, 13 13\", or RLE or a picture";

const QUOTES: [char; 7] = ['"', '\'', '`', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}'];

fn ends_word(c: char) -> bool {
    c.is_whitespace() || ",;|#()[]{}".contains(c) || QUOTES.contains(&c)
}

/// A field such as `#N/A` or `#DIV/0!` with more of its row after it. Taking it for a comment would drop a cell.
fn spreadsheet_error(text: &str) -> Option<&str> {
    let line = text.lines().next()?;
    let name = line.strip_prefix('#')?.split(ends_word).next()?;
    let (field, rest) = line.split_at(1 + name.len());
    let is_shouted = name.ends_with(['!', '?'])
        && name.contains(char::is_uppercase)
        && !name.contains(char::is_lowercase);
    let is_error = is_shouted || ["N/A", "NV", "N/D", "N/B"].contains(&name);
    let next = rest.trim_start_matches(|c| c != '#' && ends_word(c));
    (is_error && next.starts_with(|c: char| c.is_ascii_digit() || "-#".contains(c)))
        .then_some(field)
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let (body, y_first) = skip_titles(reader)?;
    let mut list = List {
        reader,
        y_first,
        builder: PatternBuilder::default(),
        run: Vec::new(),
        open: Vec::new(),
    };
    list.scan(body)?;
    let pattern = list.builder.finish();
    reader.set_pattern(pattern, Placement::Listed);
    Ok(())
}

/// Passes the lines with no digit above the first pair. Also says whether they put y before x.
fn skip_titles<'a>(reader: &mut Reader<'a>) -> Result<(&'a str, bool), ReadError> {
    let mut titles = Vec::new();
    let mut body = None;
    for line in reader.text.lines() {
        let (content, comment) = line
            .split_once('#')
            .map_or((line, None), |(content, comment)| (content, Some(comment)));
        let only_opens = content.contains(['(', '[', '{']) && content.chars().all(ends_word);
        let is_broken_row = spreadsheet_error(&line[content.len()..]).is_some();
        if only_opens || is_broken_row || content.contains(|c: char| c.is_ascii_digit()) {
            body = Some(&reader.text[reader.offset(line)..]);
            break;
        }
        titles.extend(Some(content.trim()).filter(|title| !title.chars().all(ends_word)));
        comment.inspect(|comment| reader.document.notes.add_labelled(comment));
    }
    match (body, titles.last()) {
        (Some(body), Some(header)) => Ok((body, header_puts_y_first(reader, header)?)),
        (None, Some(_)) => {
            Err(reader
                .error(titles[0], format!("{} is not a pattern; {EXAMPLE}", quoted(titles[0]))))
        }
        (body, None) => Ok((body.unwrap_or(""), false)),
    }
}

fn header_puts_y_first(reader: &Reader, header: &str) -> Result<bool, ReadError> {
    let lower = header.to_lowercase();
    let separators: &[char] =
        if lower.contains([',', ';', '\t', '|']) { &[',', ';', '\t', '|'] } else { &[' '] };
    let names: Vec<&str> =
        lower.split(separators).map(|name| name.trim_matches(ends_word)).collect();
    let x = names.iter().position(|name| ["x", "col", "column"].contains(name));
    let y = names.iter().position(|name| ["y", "row"].contains(name));
    let (Some(x), Some(y)) = (x, y) else { return Ok(false) };
    // Other columns would be taken for coordinates.
    if names.iter().any(|&name| !name.is_empty() && name != names[x] && name != names[y]) {
        return Err(reader.unexpected(header, "just two columns, x and y"));
    }
    Ok(y < x)
}

struct List<'r, 'a> {
    reader: &'r mut Reader<'a>,
    y_first: bool,
    builder: PatternBuilder,
    /// The numbers since the last bracket, or the last line ending outside brackets.
    run: Vec<Number>,
    /// The brackets not yet closed.
    open: Vec<&'a str>,
}

impl<'a> List<'_, 'a> {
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
                '#' => self.reader.document.notes.add_labelled(&token[1..]),
                '(' | '[' | '{' | ')' | ']' | '}' => self.bracket(token)?,
                '\n' if self.open.is_empty() => self.end_run()?,
                _ if ends_word(c) => gap = gap.with(c),
                _ if self.is_json_key(token, rest) => {
                    rest = rest.split_once(':').map_or("", |(_, value)| value)
                }
                _ => {
                    self.check_number(token)?;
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

    /// Whether this is the key that comes next in `{"x": 13, "y": 11}`.
    fn is_json_key(&self, token: &str, rest: &str) -> bool {
        self.open.last() == Some(&"{")
            && ["x", "y"].get(self.run.len()) == Some(&token)
            && rest.trim_start_matches(QUOTES).trim_start().starts_with(':')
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
        numbers::exported_integer(token).map_err(|expected| self.reader.unexpected(token, expected))
    }

    fn bracket(&mut self, bracket: &'a str) -> Result<(), ReadError> {
        self.end_run()?;
        match (self.open.last().copied(), bracket) {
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
        for pair in self.run.chunks(2) {
            let (first, second) =
                (self.value(&text[pair[0].span()])?, self.value(&text[pair[1].span()])?);
            let (x, y) = if self.y_first { (second, first) } else { (first, second) };
            self.builder.add_cell(&x, &y);
        }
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
    writeln!(out, "{}", if row.is_none() { "# no live cells" } else { "" })
}
