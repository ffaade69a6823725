//! Builds a pattern from cells that arrive in any order.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::Pattern;
use super::tree::{EMPTY, LEAF_LEVEL, NodeId, TreeBuilder};
use crate::geometry::Point;

/// Cells within 2^REACH of the anchor are gathered in machine integers.
const REACH: u32 = 56;

/// Gathered strips become a tree at this count, so that a long regular run stays small.
const MAX_STRIPS: usize = 1 << 19;

/// Eight rows of 64 cells.
type Strip = [u64; 8];

#[derive(Default)]
pub(crate) struct PatternBuilder {
    anchor: Point,
    /// Strips by their column and row, counted in strips from the anchor.
    places: FxHashMap<(i64, i64), u32>,
    strips: Vec<Strip>,
    finished: Vec<Pattern>,
}

impl PatternBuilder {
    /// Adds a row of cells, with bit 0 at (x, y) from the anchor.
    #[inline]
    pub(crate) fn add_bits(&mut self, x: i64, y: i64, bits: u64) {
        let shift = x & 63;
        self.add_word(x >> 6, y, bits << shift);
        if shift != 0 {
            self.add_word((x >> 6) + 1, y, bits >> (64 - shift));
        }
    }

    pub(crate) fn add_cell(&mut self, x: &BigInt, y: &BigInt) {
        let (x, y) = self.anchor_near(x, y);
        self.add_bits(x, y, 1);
    }

    /// Moves the anchor if (x, y) is out of its reach, and gives that cell's offset from it.
    pub(crate) fn anchor_near(&mut self, x: &BigInt, y: &BigInt) -> (i64, i64) {
        let near =
            |offset: BigInt| offset.to_i64().filter(|offset| offset.unsigned_abs() < 1 << REACH);
        loop {
            if let (Some(x), Some(y)) = (near(x - &self.anchor.x), near(y - &self.anchor.y)) {
                return (x, y);
            }
            self.flush();
            self.anchor = Point::new(x >> REACH << REACH, y >> REACH << REACH);
        }
    }

    pub(crate) fn finish(mut self) -> Pattern {
        self.flush();
        let mut parts = self.finished;
        while parts.len() > 1 {
            parts = parts
                .chunks(2)
                .map(|pair| pair.get(1).map_or_else(|| pair[0].clone(), |b| pair[0].union(b)))
                .collect();
        }
        parts.pop().unwrap_or_default()
    }

    #[inline]
    fn add_word(&mut self, column: i64, y: i64, bits: u64) {
        if bits == 0 {
            return;
        }
        let index = *self.places.entry((column, y >> 3)).or_insert_with(|| {
            self.strips.push([0; 8]);
            self.strips.len() as u32 - 1
        });
        self.strips[index as usize][(y & 7) as usize] |= bits;
        if self.strips.len() == MAX_STRIPS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let Some(left) = self.places.keys().map(|place| place.0).min() else { return };
        let top = self.places.keys().map(|place| place.1 >> 3).min().unwrap_or(0);
        let mut placed: Vec<Placed> = (self.places.drain())
            .map(|((column, row), index)| Placed {
                x: (column - left) as u64 * 64,
                y: (row - top * 8) as u64 * 8,
                index,
            })
            .collect();
        let level =
            (placed.iter().fold(0, |bits, strip| bits | strip.x | strip.y) | 63).ilog2() + 1;
        let mut tree = TreeBuilder::default();
        let root = self.assemble(&mut tree, &mut placed, level);
        self.strips.clear();
        self.finished.push(Pattern::from_tree(
            tree,
            root,
            level,
            &self.anchor + &Point::new(left * 64, top * 64),
        ));
    }

    fn assemble(&self, tree: &mut TreeBuilder, placed: &mut [Placed], level: u32) -> NodeId {
        if placed.is_empty() {
            return EMPTY;
        }
        if level == 6 {
            let mut leaves = [[0; 8]; 8];
            for strip in placed {
                leaves[strip.y as usize / 8 % 8] =
                    transpose_bytes(self.strips[strip.index as usize]);
            }
            return square(tree, &leaves, 0, 0, level);
        }
        let half = 1 << (level - 1);
        let (north, south) = partition(placed, |strip| strip.y & half == 0);
        let (nw, ne) = partition(north, |strip| strip.x & half == 0);
        let (sw, se) = partition(south, |strip| strip.x & half == 0);
        let quarters = [nw, ne, sw, se].map(|part| self.assemble(tree, part, level - 1));
        tree.branch(level, quarters)
    }
}

/// A strip and the offset of its top left cell from the root's.
struct Placed {
    x: u64,
    y: u64,
    index: u32,
}

fn partition(
    items: &mut [Placed],
    goes_first: impl Fn(&Placed) -> bool,
) -> (&mut [Placed], &mut [Placed]) {
    let mut split = 0;
    for index in 0..items.len() {
        let first = goes_first(&items[index]);
        items.swap(split, index);
        split += usize::from(first);
    }
    items.split_at_mut(split)
}

/// Turns eight rows of 64 cells into the eight leaves that lie side by side in them.
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (distance, mask) in
        [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)]
    {
        for upper in (0..8).filter(|index| index & distance == 0) {
            let swapped = (words[upper] >> (8 * distance) ^ words[upper + distance]) & mask;
            words[upper] ^= swapped << (8 * distance);
            words[upper + distance] ^= swapped;
        }
    }
    words
}

fn square(
    tree: &mut TreeBuilder,
    leaves: &[[u64; 8]; 8],
    x: usize,
    y: usize,
    level: u32,
) -> NodeId {
    let half = 1 << (level - 1 - LEAF_LEVEL);
    let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
    let quarters = if half == 1 {
        corners.map(|(x, y)| tree.leaf(leaves[y][x]))
    } else {
        corners.map(|(x, y)| square(tree, leaves, x, y, level - 1))
    };
    tree.branch(level, quarters)
}
