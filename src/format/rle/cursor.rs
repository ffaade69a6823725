//! Draws runs of cells, row by row.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::chunk::Chunk;
use super::short::read_short_runs;
use crate::geometry::{Point, set_bits};
use crate::pattern::{Layers, PatternBuilder};
use crate::rule::State;

/// Moves below this length cannot carry a machine integer out of range within a file.
const SHORT_MOVE: i64 = 1 << 24;

/// Draws runs from (0, 0). Its place is kept as an offset from the builder's anchor.
pub(super) struct Cursor {
    /// One for each bit of a state. They move their anchors together.
    planes: Vec<PatternBuilder>,
    x: i64,
    y: i64,
    anchor: Point,
    pub population: u64,
}

impl Cursor {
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

    pub(super) fn draw_run(&mut self, count: u64, state: State) {
        for plane in set_bits(state.into()) {
            self.planes[plane as usize].add_run(self.x, self.y, count);
        }
        self.x += count as i64;
        self.population += count;
    }

    /// Draws short runs until something else comes, and gives the bytes used.
    pub(super) fn draw_short_runs(&mut self, bytes: &[u8]) -> usize {
        read_short_runs(bytes, &mut self.x, |x, bits| {
            self.planes[0].add_bits(x, self.y, bits);
            self.population += u64::from(bits.count_ones());
        })
    }

    pub(super) fn is_at_start_of_row(&self) -> bool {
        self.x == 0 && self.anchor.x == BigInt::ZERO
    }

    /// Draws a chunk from the start of this row.
    pub(super) fn draw_chunk(&mut self, chunk: &Chunk) {
        for (plane, words) in self.planes.iter_mut().zip(&chunk.planes) {
            words.iter().for_each(|word| plane.add_bits(word.x, self.y + word.y, word.bits));
        }
        (self.x, self.y) = (chunk.x, self.y + chunk.y);
        self.population += chunk.population;
    }
}
