//! Reads the runs of an RLE file.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::count::MAX_DIGITS;
use crate::format::reader::Reader;
use crate::format::{MAX_LISTED_CELLS, ReadError, lines};
use crate::geometry::Point;
use crate::pattern::{Pattern, PatternBuilder};

const TAGS: &str = "`b`, `o`, `$` or `!`";

/// Moves below this length cannot carry a machine integer out of range within a file.
const SHORT_MOVE: i64 = 1 << 24;

/// Reads from the offset `start` to the `!`, and gives the text after that.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    start: usize,
) -> Result<(Pattern, &'a str), ReadError> {
    let text = reader.text;
    let mut pen = Pen::default();
    let mut at = start;
    loop {
        at += pen.draw_short_runs(&text.as_bytes()[at..]);
        let run = text[at..].trim_start();
        let (digits, tagged) = run.split_at(
            run.find(|c: char| !c.is_ascii_digit() && !c.is_whitespace()).unwrap_or(run.len()),
        );
        let count = read_count(reader, digits.trim_end())?;
        at = reader.offset(tagged) + 1;
        match tagged.chars().next() {
            Some('$') => pen.skip_rows(count),
            Some('!') if digits.is_empty() => return Ok((pen.builder.finish(), &tagged[1..])),
            None if digits.is_empty() => {
                reader.warn("no `!` closes the pattern; it may be cut short");
                return Ok((pen.builder.finish(), tagged));
            }
            Some('!') | None => {
                return Err(reader.unexpected_char(tagged, "`b`, `o` or `$` after the count"));
            }
            Some('#') if digits.is_empty() && lines::opens_line(text, at - 1) => {
                let comment = tagged.lines().next().unwrap_or(tagged);
                reader.document.notes.add_tagged(comment);
                at += comment.len() - 1;
            }
            Some(_) if !tag_lives(reader, tagged)? => pen.skip_cells(count),
            Some(_) => match count
                .to_u64()
                .filter(|&count| count <= MAX_LISTED_CELLS.saturating_sub(pen.population))
            {
                Some(count) => pen.draw_run(count),
                None => {
                    return Err(
                        reader.error(run, "this run is over the limit of 1,000,000,000 cells")
                    );
                }
            },
        }
    }
}

/// A count, which a line ending may have split.
fn read_count(reader: &Reader, digits: &str) -> Result<BigInt, ReadError> {
    let joined =
        || digits.chars().filter(char::is_ascii_digit).take(MAX_DIGITS + 1).collect::<String>();
    let count = match digits.parse::<u64>() {
        _ if digits.is_empty() => return Ok(BigInt::ONE),
        Ok(count) => count.into(),
        Err(_) if joined().len() > MAX_DIGITS => {
            return Err(reader.error(digits, "this count is over the limit of 1,000 digits"));
        }
        Err(_) => joined().parse().unwrap_or_default(),
    };
    if count == BigInt::ZERO {
        Err(reader.unexpected(digits, "a count from 1 up"))
    } else {
        Ok(count)
    }
}

fn tag_lives(reader: &mut Reader, tagged: &str) -> Result<bool, ReadError> {
    match tagged.as_bytes()[0] {
        b'b' | b'.' => Ok(false),
        b'o' => Ok(true),
        state @ b'A'..=b'X' if reader.history => reader.state_lives(tagged, state - b'A' + 1),
        letter if letter.is_ascii_alphabetic() && !reader.history => {
            if letter == b'B' {
                reader.warn("`B` is read as a live cell; only a small `b` is a dead one");
            }
            Ok(true)
        }
        _ => Err(reader.unexpected_char(tagged, TAGS)),
    }
}

/// Draws runs from (0, 0). Its place is kept as an offset from the builder's anchor.
#[derive(Default)]
struct Pen {
    builder: PatternBuilder,
    x: i64,
    y: i64,
    anchor: Point,
    population: u64,
}

impl Pen {
    fn skip_cells(&mut self, count: BigInt) {
        match count.to_i64() {
            Some(count) if count < SHORT_MOVE => self.x += count,
            _ => self.jump(Point::new(&self.anchor.x + self.x + count, &self.anchor.y + self.y)),
        }
    }

    fn skip_rows(&mut self, count: BigInt) {
        match count.to_i64() {
            Some(count) if count < SHORT_MOVE && self.anchor.x == BigInt::ZERO => {
                (self.x, self.y) = (0, self.y + count)
            }
            _ => self.jump(Point::new(0, &self.anchor.y + self.y + count)),
        }
    }

    fn jump(&mut self, place: Point) {
        (self.x, self.y) = self.builder.anchor_near(&place.x, &place.y);
        self.anchor = &place - &Point::new(self.x, self.y);
    }

    fn draw_run(&mut self, mut count: u64) {
        while count > 0 {
            let length = count.min(64 - (self.x & 63) as u64);
            self.draw(self.x, u64::MAX >> (64 - length));
            self.x += length as i64;
            count -= length;
        }
    }

    #[inline]
    fn draw(&mut self, x: i64, bits: u64) {
        self.builder.add_bits(x, self.y, bits);
        self.population += u64::from(bits.count_ones());
    }

    /// Draws `b` and `o` runs of up to nine cells until something else comes, and gives the bytes
    /// used. These are nearly all of a soup, where a branch on each byte would be a coin toss,
    /// so this loop looks each byte up and does the same arithmetic for all.
    fn draw_short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut word, mut filled, mut count) = (0u64, (self.x & 63) as u32, 0u8);
        let mut left = self.x & !63;
        let mut used = 0;
        while let Some(&byte) = bytes.get(used) {
            let meaning = &MEANINGS[usize::from(byte)];
            if (count | ALWAYS) & meaning.stops != 0 {
                break;
            }
            let length = u32::from(count.max(1) & meaning.ends_run);
            let cells = ((1 << length) - 1) & u64::from(meaning.live);
            count = count & !meaning.ends_run | meaning.digit;
            word |= cells << filled;
            filled += length;
            used += 1;
            if filled >= 64 {
                self.draw(left, word);
                filled -= 64;
                word = cells >> (length - filled);
                left += 64;
            }
        }
        self.draw(left, word);
        self.x = left + i64::from(filled);
        // A digit that still waits for its tag is left to be read again.
        if count == 0 {
            used
        } else {
            bytes[..used].iter().rposition(u8::is_ascii_digit).unwrap_or(0)
        }
    }
}

/// What a byte does in [`Pen::draw_short_runs`], as masks.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Meaning {
    /// Ends the loop if it shares a bit with the waiting count, or with [`ALWAYS`].
    stops: u8,
    ends_run: u8,
    digit: u8,
    live: u16,
}

const ALWAYS: u8 = 0x80;

static MEANINGS: [Meaning; 256] = {
    let nothing = Meaning { stops: 0, ends_run: 0, digit: 0, live: 0 };
    let mut meanings = [Meaning { stops: ALWAYS, ..nothing }; 256];
    meanings[b'\n' as usize] = nothing;
    meanings[b'b' as usize] = Meaning { ends_run: u8::MAX, ..nothing };
    meanings[b'o' as usize] = Meaning { ends_run: u8::MAX, live: u16::MAX, ..nothing };
    let mut digit = 1;
    while digit <= 9 {
        meanings[(b'0' + digit) as usize] = Meaning { stops: !ALWAYS, digit, ..nothing };
        digit += 1;
    }
    meanings
};
