//! Reads ahead through the rows of a large body, on all cores.
//!
//! The text is cut after a `$`, and each piece is decoded from (0, 0). A chunk ends before
//! anything but a plain run. The reader uses it if it comes to that place at the start of a row, and
//! reads the rest itself. So errors, warnings and comments never depend on the cuts or the threads.

use std::iter::Peekable;
use std::vec;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::short::read_short_runs;
use super::tags::Alphabet;
use crate::engine::cores;
use crate::geometry::set_bits;

/// Small under test, so that cuts fall everywhere.
const PIECE_BYTES: usize = if cfg!(test) { 16 } else { 1 << 16 };
const PIECES_AT_ONCE: usize = 32;

/// With fewer pieces, starting threads costs more than it saves.
const MIN_PIECES_FOR_THREADS: usize = 6;

/// These bound a chunk's memory, and keep its places far within machine integers.
const MAX_WORDS: usize = 1 << 14;
const MAX_LIVE_RUN: i64 = 1 << 12;
const MAX_COUNT: i64 = 1 << 24;

/// Up to 64 cells of one row and one plane, from a column that is a multiple of 64.
pub(super) struct Word {
    pub x: i64,
    pub y: i64,
    pub bits: u64,
}

#[derive(Default)]
pub(super) struct Chunk {
    pub planes: Vec<Vec<Word>>,
    pub population: u64,
    /// Where it ends: among the cells, and in the bytes of its piece.
    pub x: i64,
    pub y: i64,
    pub used: usize,
}

impl Chunk {
    /// `states` is `None` if letters do not stand for states.
    fn of(piece: &str, states: Option<usize>) -> Self {
        let planes = states.map_or(1, |states| (states - 1).ilog2() + 1);
        let mut chunk =
            Self { planes: (0..planes).map(|_| Vec::new()).collect(), ..Self::default() };
        while chunk.planes.iter().map(Vec::len).sum::<usize>() < MAX_WORDS {
            let (bytes, mut x) = (&piece.as_bytes()[chunk.used..], chunk.x);
            if states.is_none() {
                chunk.used += read_short_runs(bytes, &mut x, |x, bits| chunk.draw(x, bits, 1));
                chunk.x = x;
            }
            let Some(rest) = chunk.read_run(&piece[chunk.used..], states) else { break };
            chunk.used = piece.len() - rest.len();
        }
        chunk
    }

    /// Gives what follows the run, if it is a plain one.
    fn read_run<'a>(&mut self, text: &'a str, states: Option<usize>) -> Option<&'a str> {
        let (mut count, mut bytes) = (None, text.bytes().enumerate());
        let tagged = loop {
            match bytes.next()? {
                (_, b'\n') => {}
                (_, digit @ b'0'..=b'9') => {
                    let more = 10 * count.unwrap_or(0) + i64::from(digit - b'0');
                    count = Some((1..MAX_COUNT).contains(&more).then_some(more)?);
                }
                (at, _) => break &text[at..],
            }
        };
        let count = count.unwrap_or(1);
        if let Some(rest) = tagged.strip_prefix('$') {
            (self.x, self.y) = (0, self.y + count);
            return Some(rest);
        }
        let (state, rest) = Alphabet::Golly.read(tagged, states.is_some())?;
        // A small letter may be the first half of a state, which the end of the piece has cut off.
        let is_plain = tagged.starts_with(['b', 'o', '.'])
            || states.is_some_and(|states| state < states && !rest.trim_start().is_empty());
        if !is_plain || state > 0 && count > MAX_LIVE_RUN {
            return None;
        }
        let end = self.x + count;
        while state > 0 && self.x < end {
            let (left, length) = (self.x & !63, (end - self.x).min(64 - self.x % 64));
            self.draw(left, u64::MAX >> (64 - length) << (self.x - left), state);
            self.x += length;
        }
        self.x = end;
        Some(rest)
    }

    #[inline]
    fn draw(&mut self, x: i64, bits: u64, state: usize) {
        self.population += u64::from(bits.count_ones());
        for plane in set_bits(state as u64).filter(|_| bits != 0) {
            let words = &mut self.planes[plane as usize];
            match words.last_mut() {
                Some(last) if (last.x, last.y) == (x, self.y) => last.bits |= bits,
                _ => words.push(Word { x, y: self.y, bits }),
            }
        }
    }
}

/// The chunks of one text. A place in it is known by the number of bytes that follow.
pub(super) struct Chunks {
    states: Option<usize>,
    pool: Option<ThreadPool>,
    ready: Peekable<vec::IntoIter<(usize, Chunk)>>,
    uncut: usize,
}

impl Chunks {
    /// `threads` is `None` for all cores. If none can be started, the caller's does the work.
    pub(super) fn new(text: &str, states: Option<usize>, threads: Option<usize>) -> Self {
        let pieces = (text.len() / PIECE_BYTES).min(PIECES_AT_ONCE);
        let pool = (pieces >= MIN_PIECES_FOR_THREADS)
            .then(|| cores::count(threads).min(pieces))
            .and_then(|threads| cores::pool(Some(threads)));
        Self { states, pool, ready: Vec::new().into_iter().peekable(), uncut: text.len() }
    }

    /// The chunk that starts where `rest` does, if there is one. Each is given once.
    pub(super) fn take(&mut self, rest: &str) -> Option<Chunk> {
        if rest.len() <= self.uncut {
            self.read_ahead(rest);
        }
        while self.ready.next_if(|(place, _)| *place > rest.len()).is_some() {}
        self.ready.next_if(|(place, _)| *place == rest.len()).map(|(_, chunk)| chunk)
    }

    fn read_ahead(&mut self, mut rest: &str) {
        let mut pieces = Vec::new();
        while pieces.len() < PIECES_AT_ONCE && !rest.is_empty() {
            let beyond = rest.as_bytes().get(PIECE_BYTES..).unwrap_or_default();
            let end = memchr::memchr(b'$', beyond).map_or(rest.len(), |at| PIECE_BYTES + at + 1);
            // The end of a very long row is left to the reader.
            let kept = (0..=end.min(4 * PIECE_BYTES)).rfind(|&at| rest.is_char_boundary(at));
            pieces.push((rest.len(), &rest[..kept.unwrap_or(0)]));
            rest = &rest[end..];
        }
        let states = self.states;
        let chunk = |(place, piece)| (place, Chunk::of(piece, states));
        let ready: Vec<_> = match &self.pool {
            Some(pool) => pool.install(|| pieces.into_par_iter().map(chunk).collect()),
            None => pieces.into_iter().map(chunk).collect(),
        };
        (self.ready, self.uncut) = (ready.into_iter().peekable(), rest.len());
    }
}
