//! Builds a pattern from cells that arrive in any order.
//!
//! Cells are gathered in strips near an anchor. From time to time the strips go into a tree, which
//! has a root for each block of 2^REACH cells a side. The blocks are joined once, at the end, so
//! neither many cells nor far ones cost more than their nodes. Long runs wait for the end too.

mod blocks;
mod runs;
mod strips;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::tree::TreeBuilder;
use super::{Budget, Pattern};
use crate::geometry::Point;
use blocks::Root;
use runs::Run;
use strips::{Placed, SQUARE_LEVEL, Strip};

/// Cells within 2^REACH of the anchor are gathered in machine integers.
const REACH: u32 = 56;

/// Gathered strips go into the tree at this count, where they take some 8 MB.
const MAX_STRIPS: usize = 7 << 13;

/// A shorter run costs less as strips.
const LONG_RUN: u64 = 1 << 12;

#[derive(Default)]
pub(crate) struct PatternBuilder {
    anchor: Point,
    /// Strips by their column and row, counted in strips from the anchor.
    places: FxHashMap<(i64, i64), u32>,
    strips: Vec<Strip>,
    /// The place of each strip, and the strip that was last added to.
    order: Vec<(i64, i64)>,
    last: usize,
    /// The first cell and the length of each.
    long_runs: Vec<(Point, u64)>,
    tree: TreeBuilder,
    /// Where block (0, 0) starts: at the top left of the first strips, which keeps their tree low.
    grid: Option<Point>,
    blocks: FxHashMap<Point, Root>,
    budget: Budget,
}

impl PatternBuilder {
    /// Once `budget` is overdrawn, cells are dropped: ask it before using the pattern.
    pub(crate) fn within(budget: &Budget) -> Self {
        Self {
            tree: TreeBuilder::within(budget.clone()),
            budget: budget.clone(),
            ..Self::default()
        }
    }

    /// Adds a row of cells, with bit 0 at (x, y) from the anchor.
    #[inline]
    pub(crate) fn add_bits(&mut self, x: i64, y: i64, bits: u64) {
        let shift = x & 63;
        self.add_word(x >> 6, y, bits << shift);
        if shift != 0 {
            self.add_word((x >> 6) + 1, y, bits >> (64 - shift));
        }
    }

    /// Adds `length` cells of a row, from (x, y) from the anchor.
    pub(crate) fn add_run(&mut self, x: i64, y: i64, length: u64) {
        if length < LONG_RUN {
            for done in (0..length).step_by(64) {
                self.add_bits(x + done as i64, y, u64::MAX >> (64 - (length - done).min(64)));
            }
            return;
        }
        // The grid starts at the top left of some strips.
        self.add_bits(x, y, 1);
        let start = &self.anchor + &Point::new(x, y);
        let digit_bytes = (start.x.bits() + start.y.bits()) as usize / 8;
        if self.budget.spend(2 * size_of::<(Point, Run)>() + digit_bytes) {
            self.long_runs.push((start, length));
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
        self.insert_long_runs();
        let Self { mut tree, grid: Some(grid), blocks, .. } = self else {
            return Pattern::default();
        };
        let (root, offset) = blocks::join(&mut tree, Vec::from_iter(blocks), REACH);
        tree.shrink_to_fit();
        Pattern::from_tree(tree, root.node, root.level, &grid + &offset)
    }

    #[inline]
    fn add_word(&mut self, column: i64, y: i64, bits: u64) {
        if bits == 0 {
            return;
        }
        let place = (column, y >> 3);
        // A crowded row meets the strips of the row above in turn, which spares the look-up.
        self.last = if self.order.get(self.last + 1) == Some(&place) {
            self.last + 1
        } else {
            *self.places.entry(place).or_insert_with(|| {
                self.order.push(place);
                self.strips.push([0; 8]);
                self.strips.len() as u32 - 1
            }) as usize
        };
        self.strips[self.last][(y & 7) as usize] |= bits;
        if self.strips.len() == MAX_STRIPS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.places.clear();
        if self.budget.is_overdrawn() {
            self.order.clear();
            self.strips.clear();
        }
        let Some(left) = self.order.iter().map(|place| place.0).min() else { return };
        let top = self.order.iter().map(|place| place.1 >> 3).min().unwrap_or(0);
        let corner = &self.anchor + &Point::new(left * 64, top * 64);
        let offset = &corner - self.grid.get_or_insert_with(|| corner.clone());
        let (x, y) = (in_block(&offset.x), in_block(&offset.y));
        let mut placed: Vec<Placed> = (self.order.drain(..).zip(0..))
            .map(|((column, row), index)| Placed {
                x: x + (column - left) as u64 * 64,
                y: y + (row - top * 8) as u64 * 8,
                index,
            })
            .collect();
        let block_of = |strip: &Placed| (strip.x >> REACH, strip.y >> REACH);
        placed.sort_unstable_by_key(block_of);
        for placed in placed.chunk_by_mut(|a, b| block_of(a) == block_of(b)) {
            let (column, row) = block_of(&placed[0]);
            let block = Point::new((&offset.x >> REACH) + column, (&offset.y >> REACH) + row);
            let spread = placed.iter().fold(0, |bits, strip| bits | strip.x | strip.y);
            let root = self.root_to_hold(&block, spread);
            let node = strips::insert(&mut self.tree, &self.strips, placed, root.node, root.level);
            self.blocks.insert(block, Root { node, ..root });
        }
        self.strips.clear();
    }

    fn insert_long_runs(&mut self) {
        let Some(grid) = self.grid.as_ref().filter(|_| !self.budget.is_overdrawn()) else { return };
        let mut by_block = FxHashMap::<Point, Vec<Run>>::default();
        for (start, mut length) in std::mem::take(&mut self.long_runs) {
            let Point { mut x, y } = &start - grid;
            while length > 0 {
                let left = in_block(&x);
                let inside = length.min((1 << REACH) - left);
                let runs = by_block.entry(Point::new(&x >> REACH, &y >> REACH)).or_default();
                runs.push(Run { y: in_block(&y), left, end: left + inside });
                (x, length) = (x + inside, length - inside);
            }
        }
        for (block, runs) in by_block {
            let spread = runs.iter().fold(0, |bits, run| bits | run.y | (run.end - 1));
            let root = self.root_to_hold(&block, spread);
            let node = runs::insert(&mut self.tree, &runs, root.node, root.level);
            self.blocks.insert(block, Root { node, ..root });
        }
    }

    /// A block's root, high enough for any offset that has only these bits.
    fn root_to_hold(&mut self, block: &Point, bits: u64) -> Root {
        let root = self.blocks.get(block).copied().unwrap_or_else(|| {
            let key_bytes = (block.x.bits() + block.y.bits()) as usize / 8;
            // The table is half empty at worst, and joining copies it.
            self.budget.spend(3 * size_of::<(Point, Root)>() + key_bytes);
            Root::empty(SQUARE_LEVEL)
        });
        root.raised(&mut self.tree, ((bits | 63) % (1 << REACH)).ilog2() + 1)
    }
}

/// What is left of an offset from the grid's corner within its block.
fn in_block(offset: &BigInt) -> u64 {
    (offset - (offset >> REACH << REACH)).to_u64().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::pattern::random::Random;

    #[test]
    fn cells_that_come_in_many_batches_are_all_kept_under_a_low_root() {
        let mut random = Random::new(3);
        // Each batch reaches further than the last, on every side.
        let cells = Vec::from_iter((0..3 * MAX_STRIPS as i64).map(|n| {
            let reach = 3000 + n / 16;
            (random.between(-reach, reach) as i32, random.between(-reach, reach) as i32)
        }));
        let pattern = Pattern::from_cells(cells.iter().copied());
        assert_eq!(
            BTreeSet::from_iter(pattern.cells(usize::MAX).unwrap()),
            BTreeSet::from_iter(cells)
        );
        assert!(pattern.level() <= 17, "{}", pattern.level());
    }

    #[test]
    fn long_runs_are_their_cells_among_others_and_across_blocks() {
        let mut random = Random::new(4);
        for _ in 0..10 {
            let [mut by_runs, mut by_cells] = [(); 2].map(|()| PatternBuilder::default());
            // The first strip fixes the grid, so the edges of blocks pass through (0, 0).
            for builder in [&mut by_runs, &mut by_cells] {
                builder.add_bits(0, 0, 1);
                builder.flush();
            }
            for _ in 0..12 {
                let (x, y) = (random.between(-9000, 3000), random.between(-12, 12));
                let length = random.between(1, 3 * LONG_RUN as i64);
                by_runs.add_run(x, y, length as u64);
                (x..x + length).for_each(|x| by_cells.add_bits(x, y, 1));
            }
            assert_eq!(by_runs.finish().cells(usize::MAX), by_cells.finish().cells(usize::MAX));
        }
    }

    #[test]
    fn a_long_run_shares_its_nodes() {
        let mut builder = PatternBuilder::default();
        builder.add_run(5, 3, 1 << 50);
        let pattern = builder.finish();
        assert_eq!(pattern.population(), (1u64 << 50).into());
        assert!(pattern.tree.len() < 50 * 50, "{}", pattern.tree.len());
    }

    #[test]
    fn far_cells_cost_a_node_for_each_level() {
        let far = |n: u32| BigInt::from(7).pow(1100 + n % 80) * (i64::from(n) - 150);
        let mut builder = PatternBuilder::default();
        (0..300).for_each(|n| builder.add_cell(&far(n), &far(n * 7 % 300)));
        let pattern = builder.finish();
        assert_eq!(pattern.population(), 300u32.into());
        assert!(
            (0..300).step_by(30).all(|n| pattern.contains(&Point::new(far(n), far(n * 7 % 300))))
        );
        assert!(pattern.tree.len() < 300 * 3400);
    }

    #[test]
    fn a_builder_stops_growing_when_its_budget_is_spent() {
        let budget = Budget::of(100_000);
        let mut builder = PatternBuilder::within(&budget);
        (0..100_000).for_each(|n| builder.add_bits(n * 977, n * n % 100_003, 1));
        assert!(builder.finish().bytes() < 150_000 && budget.is_overdrawn());
    }
}
