//! Draws runs of cells, row by row.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::geometry::{Point, set_bits};
use crate::pattern::{Layers, PatternBuilder};
use crate::rule::State;

/// Moves below this length cannot carry a machine integer out of range within a file.
const SHORT_MOVE: i64 = 1 << 24;

/// Draws runs from (0, 0). Its place is kept as an offset from the builder's anchor.
pub(super) struct Pen {
    /// One for each bit of a state. They move their anchors together.
    planes: Vec<PatternBuilder>,
    x: i64,
    y: i64,
    anchor: Point,
    pub population: u64,
}

impl Pen {
    pub(super) fn new(planes: Vec<PatternBuilder>) -> Self {
        Self { planes, x: 0, y: 0, anchor: Point::default(), population: 0 }
    }

    pub(super) fn finish(self) -> Layers {
        Layers::from_planes(self.planes.into_iter().map(PatternBuilder::finish))
    }

    pub(super) fn skip_cells(&mut self, count: BigInt) {
        match count.to_i64() {
            Some(count) if count < SHORT_MOVE => self.x += count,
            _ => self.jump(Point::new(&self.anchor.x + self.x + count, &self.anchor.y + self.y)),
        }
    }

    pub(super) fn skip_rows(&mut self, count: BigInt) {
        match count.to_i64() {
            Some(count) if count < SHORT_MOVE && self.anchor.x == BigInt::ZERO => {
                (self.x, self.y) = (0, self.y + count)
            }
            _ => self.jump(Point::new(0, &self.anchor.y + self.y + count)),
        }
    }

    fn jump(&mut self, place: Point) {
        for plane in &mut self.planes {
            (self.x, self.y) = plane.anchor_near(&place.x, &place.y);
        }
        self.anchor = &place - &Point::new(self.x, self.y);
    }

    pub(super) fn draw_run(&mut self, mut count: u64, state: State) {
        self.population += count;
        while count > 0 {
            let length = count.min(64 - (self.x & 63) as u64);
            for plane in set_bits(state.into()) {
                self.planes[plane as usize].add_bits(self.x, self.y, u64::MAX >> (64 - length));
            }
            self.x += length as i64;
            count -= length;
        }
    }

    #[inline]
    fn draw(&mut self, x: i64, bits: u64) {
        self.planes[0].add_bits(x, self.y, bits);
        self.population += u64::from(bits.count_ones());
    }

    /// Draws `b` and `o` runs of up to nine cells until something else comes, and gives the bytes
    /// used. These are nearly all of a soup, where a branch on each byte would be a coin toss,
    /// so this loop looks each byte up and does the same arithmetic for all.
    pub(super) fn draw_short_runs(&mut self, bytes: &[u8]) -> usize {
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
