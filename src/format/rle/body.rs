//! Reads the runs of an RLE or MCell file.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::chunk::Chunks;
use super::cursor::Cursor;
use super::letters::OddLetters;
use super::tags::Alphabet;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::reader::Reader;
use crate::format::{MAX_LISTED_CELLS, lines};
use crate::pattern::{Layers, Notes};
use crate::rule::State;
use crate::text::count::MAX_DIGITS;

pub(in crate::format) struct Runs {
    cursor: Cursor,
    alphabet: Alphabet,
    /// How many states the cells may be in, or `None` if every letter is a live cell.
    states: Option<usize>,
    /// Where every letter lives, the capital that was met.
    capital: Option<usize>,
    pub(super) odd_letters: OddLetters,
}

impl Runs {
    /// Call it once the rule is known.
    pub(in crate::format) fn new(reader: &Reader, alphabet: Alphabet) -> Self {
        let cursor = Cursor::new(Vec::from_iter((0..reader.planes()).map(|_| reader.builder())));
        let states = reader.has_states().then(|| reader.rule_of_states().states());
        Self { cursor, alphabet, states, capital: None, odd_letters: OddLetters::default() }
    }

    pub(in crate::format) fn finish(self) -> Layers {
        self.cursor.finish()
    }

    /// Reads on to a `!` or the end of `text`, and gives what follows the `!`.
    pub(in crate::format) fn read<'a>(
        &mut self,
        reader: &mut Reader<'a>,
        mut text: &'a str,
    ) -> Result<Option<&'a str>, ReadError> {
        let mut chunks = (self.alphabet == Alphabet::Golly)
            .then(|| Chunks::new(text, self.states, reader.options.threads));
        loop {
            if let Some(chunks) = &mut chunks {
                while let Some(used) = self.draw_chunk(chunks, text) {
                    text = &text[used..];
                }
                text = &text[self.cursor.draw_short_runs(text.as_bytes())..];
            }
            let run = text.trim_start();
            let (digits, tagged) = run.split_at(
                run.find(|c: char| !c.is_ascii_digit() && !c.is_whitespace()).unwrap_or(run.len()),
            );
            let count = read_count(reader, digits.trim_end())?;
            let opens_line =
                || digits.is_empty() && lines::opens_line(reader.text, reader.offset(tagged));
            text = match tagged.chars().next() {
                Some('$') => {
                    self.cursor.skip_rows(count);
                    &tagged[1..]
                }
                Some('!') | None if digits.is_empty() => return Ok(tagged.strip_prefix('!')),
                Some('!') | None => {
                    return Err(reader.unexpected_char(tagged, "a cell or `$` after the count"));
                }
                Some('>') if opens_line() => tagged.trim_start_matches(['>', ' ']),
                Some('#') if opens_line() => {
                    let (line, rest) = tagged.split_at(tagged.find('\n').unwrap_or(tagged.len()));
                    read_remark(reader, line.trim_end())?;
                    rest
                }
                Some(_) => {
                    let (state, rest) = self.read_tag(reader, tagged)?;
                    self.draw(count, state).ok_or_else(|| {
                        let cause = "this run is over the limit of 1,000,000,000 cells";
                        reader.error(run, cause).of_kind(ReadErrorKind::TooLarge)
                    })?;
                    rest
                }
            };
        }
    }

    /// Draws the chunk that starts where `text` does, if there is one, and gives the bytes used.
    fn draw_chunk(&mut self, chunks: &mut Chunks, text: &str) -> Option<usize> {
        let chunk = self.cursor.is_at_start_of_row().then(|| chunks.take(text))??;
        (self.cursor.population + chunk.population <= MAX_LISTED_CELLS).then(|| {
            self.cursor.draw_chunk(&chunk);
            chunk.used
        })
    }

    fn draw(&mut self, count: BigInt, state: State) -> Option<()> {
        let room = MAX_LISTED_CELLS.saturating_sub(self.cursor.population);
        match state {
            0 => self.cursor.skip_cells(count),
            _ => self.cursor.draw_run(count.to_u64().filter(|&count| count <= room)?, state),
        }
        Some(())
    }

    fn read_tag<'a>(
        &mut self,
        reader: &mut Reader,
        tagged: &'a str,
    ) -> Result<(State, &'a str), ReadError> {
        let Some((state, rest)) = self.alphabet.read(tagged, self.states.is_some()) else {
            let tags = if self.states.is_some() {
                "`.`, a state from `A` up, `$` or `!`"
            } else {
                "`b`, `o`, `$` or `!`"
            };
            return Err(reader.unexpected_char(tagged, tags));
        };
        let tag = &tagged[..tagged.len() - rest.len()];
        match self.states {
            Some(states) if state < states => return Ok((state as State, rest)),
            Some(_) => return Err(reader.lacks_state(tag, state)),
            // In MCell, the letter of a two-state cell is its age.
            None if self.alphabet == Alphabet::MCell || !tag.starts_with(char::is_uppercase) => {}
            // One capital may be a way to write `o`. Two are states, under the wrong rule.
            None => match *self.capital.get_or_insert(state) {
                first if first != state => {
                    return Err(reader.error(tag, format!("found cells in the states {first} and {state}, but {} has only 0 and 1", reader.rule_of_states())).of_kind(ReadErrorKind::Rule));
                }
                2 => reader.warn("`B` is read as a live cell; only a small `b` is a dead one"),
                _ => {}
            },
        }
        self.odd_letters.add(tag.as_bytes()[0], reader.offset(tag));
        Ok((state.min(1) as State, rest))
    }
}

/// A `#` line, which is a comment unless it gives a rule.
pub(super) fn read_remark<'a>(reader: &mut Reader<'a>, line: &'a str) -> Result<(), ReadError> {
    match reader.rule_in(line, Some("#r")).filter(|_| line.starts_with('#')) {
        Some(rule) => reader.offer_rule(rule)?,
        None => reader.note(Notes::add_tagged, line),
    }
    Ok(())
}

/// A count, which a line ending may have split.
fn read_count(reader: &Reader, digits: &str) -> Result<BigInt, ReadError> {
    let joined =
        || digits.chars().filter(char::is_ascii_digit).take(MAX_DIGITS + 1).collect::<String>();
    let count = match digits.parse::<u64>() {
        _ if digits.is_empty() => return Ok(BigInt::ONE),
        Ok(count) => count.into(),
        Err(_) if digits.lines().any(|part| part.trim().contains(char::is_whitespace)) => {
            return Err(reader.unexpected(digits, "a count with no space in it"));
        }
        Err(_) if joined().len() > MAX_DIGITS => {
            let cause = "this count is over the limit of 1,000 digits";
            return Err(reader.error(digits, cause).of_kind(ReadErrorKind::TooLarge));
        }
        Err(_) => joined().parse().unwrap_or_default(),
    };
    if count == BigInt::ZERO {
        Err(reader.unexpected(digits, "a count from 1 up"))
    } else {
        Ok(count)
    }
}
