//! The tile engine, for chaos: it steps every cell that can change, bit-parallel, and no other.
//!
//! # Layout
//!
//! The surface is cut into *tiles* of 56x120 cells, a word a row, and their rows into *groups* of
//! four. Only tiles near life exist, so a board costs nothing for its size. Tiles link to their
//! neighbours directly; the hash map serves only to create and free them.
//!
//! A `pass` takes four generations. It steps only the `dirty` groups, which a change in the last pass
//! can reach, and a tile that has any is *awake*. So still lifes and blinkers sleep, and a glider
//! keeps some 16 rows dirty. A `piece` is a run of dirty groups with a *halo*: 4 cells all round,
//! copied from the neighbours. The kernel steps a whole stack of pieces at once.
//!
//! The cells are double-buffered: a pass reads one array and writes another, so threads can share
//! out the tiles without locks.
//!
//! # Special cases
//!
//! On the plane, a ship that has a tile to itself is taken off and flies by arithmetic. The `fleet`
//! puts it back before it can meet anything.
//!
//! With more than two states a tile has a bit plane for each bit of the state, and `planes` steps
//! them. On a twisted or shifted board, `seam` fills the halos that lie beyond the edge.

mod cells;
mod dirty;
mod fleet;
mod grid;
mod layout;
mod links;
mod map;
mod pass;
mod piece;
mod planes;
mod population;
mod seam;
mod super_rules;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::load::{anchor, load};
use super::threads::Threads;
use super::{Engine, EngineError, Settings, Stop};
use crate::geometry::Point;
use crate::pattern::{Layers, Pattern, PatternBuilder};
use crate::rule::Rule;
use grid::Grid;
use layout::Layout;
use pass::Steps;
use planes::{Planes, Stepper};

/// About the squares of 64x64 cells that a tile holds.
const SQUARES_PER_TILE: usize = 2;

pub(super) fn bytes_per_square(rule: &Rule) -> usize {
    grid::bytes_per_tile(Planes::of(rule)) / SQUARES_PER_TILE
}

/// With fewer tiles awake than this, handing out work costs more than it saves.
const MIN_TILES_FOR_THREADS: usize = 64;

/// A tile for each square of the pattern leaves room for some growth. Beyond so many, the limit on
/// memory may be more than the system can promise.
const MAX_RESERVED_TILES: f32 = 65_536.0;

/// Tiles stepped between two looks at the clock.
const TILES_PER_CHECK: usize = 1024;

pub(super) struct Tiles {
    grid: Grid,
    stepper: Stepper,
    alternates: bool,
    /// The top left cell of tile (0, 0).
    anchor: Point,
    generation: BigUint,
    threads: Threads,
}

impl Tiles {
    pub(super) fn new(
        cells: &Layers,
        generation: BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let Settings { rule, topology, resources } = settings;
        let max_squares = (resources.max_memory / bytes_per_square(&rule)) as f32;
        let squares = cells.planes().iter().map(Pattern::occupied_squares).fold(0.0, f32::max);
        if squares > max_squares {
            return Err(EngineError::OutOfMemory);
        }
        let (anchor, stepper) = (anchor(cells, topology), Stepper::new(&rule, resources.vectors));
        let mut grid =
            Grid::new(Layout::new(topology, &rule), stepper.planes, resources.max_memory);
        grid.map.reserve(squares.min(MAX_RESERVED_TILES) as usize);
        load(cells, &anchor, &mut |plane, x, y, leaf| {
            grid.map.add_rows(plane, x, y, &leaf.to_le_bytes());
            !grid.is_full()
        })?;
        let (alternates, threads) = (rule.alternates(), Threads::new(resources.threads));
        Ok(Self { grid, stepper, alternates, anchor, generation, threads })
    }
}

/// One call's passes.
struct Passes<'a> {
    grid: &'a mut Grid,
    stepper: &'a Stepper,
    generations: u64,
    /// The parity of the first generation, if the rule cares.
    parity: Option<u64>,
    stop: Stop<'a>,
}

/// What the other threads are doing.
#[derive(Clone, Copy, PartialEq)]
enum Helpers {
    Never,
    Idle,
    Working,
}

impl Passes<'_> {
    /// Gets ready for the pass after so many generations, and gives its length and its number of tiles.
    fn prepare(&mut self, done: u64) -> (u64, usize) {
        let length = (self.generations - done).min(self.grid.map.layout.longest_pass.into());
        let is_odd = self.parity.is_some_and(|parity| parity != done % 2);
        (length, self.grid.prepare(Steps { generations: length as u32, is_odd }))
    }

    /// Goes on until it is stopped, or threads become worth it or cease to be. Gives the generations done.
    fn run(mut self, helpers: Helpers) -> u64 {
        let (mut done, mut work) = (0, 0);
        // A tile that is looked up cell by cell can cost as much as a hundred.
        let tiles_per_check = TILES_PER_CHECK / self.stepper.planes.all.pow(2);
        while done < self.generations && !self.grid.is_full() {
            let (length, awake) = self.prepare(done);
            let wants_change = match helpers {
                Helpers::Never => false,
                Helpers::Idle => awake >= MIN_TILES_FOR_THREADS,
                Helpers::Working => awake < MIN_TILES_FOR_THREADS / 2,
            };
            if awake == 0 || (wants_change && done > 0) {
                break;
            }
            self.grid.pass(self.stepper, helpers == Helpers::Working);
            done += length;
            work += awake;
            if work >= tiles_per_check {
                work = 0;
                if (self.stop)() {
                    break;
                }
            }
        }
        done
    }
}

impl Engine for Tiles {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let remaining = target - &self.generation;
        let generations = remaining.to_u64().unwrap_or(u64::MAX);
        let parity = self.alternates.then(|| self.generation.bit(0).into());
        let mut passes =
            Passes { grid: &mut self.grid, stepper: &self.stepper, generations, parity, stop };
        let (length, awake) = passes.prepare(0);
        if awake == 0 {
            self.generation += &remaining - &remaining % length;
            return Ok(());
        }
        if passes.grid.is_full() {
            return Err(EngineError::OutOfMemory);
        }
        // Waking the threads takes about as long as a few thousand tiles.
        let is_long =
            awake >= MIN_TILES_FOR_THREADS && generations.saturating_mul(awake as u64) > 20_000;
        let alone = if self.threads.is_alone() { Helpers::Never } else { Helpers::Idle };
        self.generation += match if is_long { self.threads.pool() } else { None } {
            Some(pool) => pool.install(|| passes.run(Helpers::Working)),
            None => passes.run(alone),
        };
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn snapshot(&self) -> Layers {
        Layers::from_planes((0..self.stepper.planes.states).map(|plane| {
            let mut builder = PatternBuilder::default();
            self.grid.rows(plane).for_each(|((x, y), row)| builder.add_bits(x, y, row));
            builder.finish().translated(&self.anchor)
        }))
    }

    fn population(&mut self) -> BigUint {
        self.grid.population(self.stepper.vectors).into()
    }

    fn squares(&self) -> f64 {
        self.grid.len() as f64 * SQUARES_PER_TILE as f64
    }

    fn threads(&mut self) -> Option<&mut Threads> {
        Some(&mut self.threads)
    }
}

#[cfg(test)]
impl Tiles {
    pub(super) fn ships(&self) -> usize {
        self.grid.fleet.len()
    }
}
