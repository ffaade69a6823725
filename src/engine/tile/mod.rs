//! The tile engine, for chaos.
//!
//! The surface is cut into tiles of 56x56 cells. With a halo of 4 cells from its neighbours a
//! tile fills the kernel's 64x64 block, and a pass runs it for 4 generations in registers,
//! without a look at anything else. Passes read one array of blocks and write another, so
//! threads can share out the tiles.
//!
//! A tile that comes out of a pass as it went in falls asleep, which puts still lifes and
//! blinkers to rest at no cost. A change within 4 cells of an edge wakes the neighbour there.
//! Tiles link to their neighbours directly; the map serves only to create and free them.

mod grid;
mod links;
mod pass;
mod shape;

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::kernel::Kernel;
use super::{Engine, EngineError, Settings, Stop};
use crate::geometry::Point;
use crate::pattern::{Layers, Pattern, PatternBuilder, level_to_hold};
use crate::topology::{Axis, Topology};
use grid::Grid;
use shape::HALO;

pub(super) use grid::BYTES_PER_TILE;

/// With fewer tiles awake than this, handing out work costs more than it saves.
const MIN_TILES_FOR_THREADS: usize = 96;

/// Tiles stepped between two looks at the clock.
const TILES_PER_CHECK: usize = 1024;

pub(super) struct Tiles {
    grid: Grid,
    kernel: Kernel,
    /// The top left cell of tile (0, 0).
    anchor: Point,
    generation: BigUint,
    threads: Option<usize>,
    pool: Option<ThreadPool>,
}

impl Tiles {
    pub(super) fn new(
        pattern: &Pattern,
        generation: BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let Settings { rule, topology, resources } = settings;
        if pattern.occupied_squares() > (resources.max_memory / BYTES_PER_TILE) as f32 {
            return Err(EngineError::OutOfMemory);
        }
        let (anchor, pattern) = aligned(pattern, topology);
        let mut grid = Grid::new(topology, resources.max_memory);
        let loaded = pattern.visit_leaves(&anchor, |x, y, leaf| {
            grid.add_leaf(x, y, leaf);
            if grid.is_full() {
                ControlFlow::Break(EngineError::OutOfMemory)
            } else {
                ControlFlow::Continue(())
            }
        });
        if let Some(error) = loaded.ok_or(EngineError::TooFarApart)?.break_value() {
            return Err(error);
        }
        Ok(Self {
            grid,
            kernel: Kernel::new(&rule, resources.vectors),
            anchor,
            generation,
            threads: resources.threads,
            pool: None,
        })
    }

    /// Runs up to `generations`, until it is stopped or threads become worth it or cease to be.
    fn run(
        grid: &mut Grid,
        kernel: &Kernel,
        generations: u64,
        threads: Threads,
        stop: Stop,
    ) -> u64 {
        let (mut done, mut work) = (0, 0);
        while done < generations && !grid.is_full() {
            let length = (generations - done).min(grid.longest_pass());
            let awake = grid.prepare(length);
            let wants_change = match threads {
                Threads::Never => false,
                Threads::Idle => awake >= MIN_TILES_FOR_THREADS,
                Threads::Working => awake < MIN_TILES_FOR_THREADS / 2,
            };
            if awake == 0 || (wants_change && done > 0) {
                break;
            }
            grid.pass(kernel, matches!(threads, Threads::Working));
            done += length;
            work += awake;
            if work >= TILES_PER_CHECK && {
                work = 0;
                stop()
            } {
                break;
            }
        }
        done
    }

    fn start_threads(&mut self) -> Result<(), EngineError> {
        if self.pool.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build();
            let pool = pool.map_err(|error| EngineError::Threads(error.to_string()))?;
            self.threads = Some(pool.current_num_threads());
            self.pool = Some(pool);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Threads {
    Never,
    Idle,
    Working,
}

impl Engine for Tiles {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let remaining = target - &self.generation;
        let generations = remaining.to_u64().unwrap_or(u64::MAX);
        let length = generations.min(self.grid.longest_pass());
        let awake = self.grid.prepare(length);
        if awake == 0 {
            self.generation += &remaining - &remaining % length;
            return Ok(());
        }
        if self.grid.is_full() {
            return Err(EngineError::OutOfMemory);
        }
        // Waking the threads takes about as long as a few thousand tiles.
        let is_long =
            awake >= MIN_TILES_FOR_THREADS && generations.saturating_mul(awake as u64) > 20_000;
        let wants_threads = is_long && self.threads != Some(1);
        if wants_threads {
            self.start_threads()?;
        }
        let Self { grid, kernel, .. } = self;
        self.generation += match &self.pool {
            _ if self.threads == Some(1) => {
                Self::run(grid, kernel, generations, Threads::Never, stop)
            }
            Some(pool) if wants_threads => {
                pool.install(|| Self::run(grid, kernel, generations, Threads::Working, stop))
            }
            _ => Self::run(grid, kernel, generations, Threads::Idle, stop),
        };
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn snapshot(&self) -> Layers {
        let mut builder = PatternBuilder::default();
        for ((left, top), block) in self.grid.blocks() {
            for row in HALO..64 - HALO {
                builder.add_bits(left, top + (row - HALO) as i64, block.row(row) >> HALO);
            }
        }
        builder.finish().translated(&self.anchor).into()
    }

    fn population(&mut self) -> BigUint {
        self.grid.population(&self.kernel).into()
    }

    fn squares(&self) -> f64 {
        self.grid.len() as f64
    }
}

/// The anchor, and the pattern in a tree whose leaves each fall within one tile.
fn aligned(pattern: &Pattern, topology: Topology) -> (Point, Pattern) {
    let Some(bounds) = pattern.bounds() else { return (topology.corner(), pattern.clone()) };
    let start = |axis: Axis, first: &BigInt, origin: &BigInt| {
        if axis.is_endless() { origin + ((first - origin) >> 3 << 3) } else { axis.start.into() }
    };
    let origin = pattern.origin();
    let anchor = Point::new(
        start(topology.columns, &bounds.x, &origin.x),
        start(topology.rows, &bounds.y, &origin.y),
    );
    let offset = origin - &anchor;
    if pattern.level() < 48
        && [offset.x, offset.y]
            .iter()
            .all(|offset| offset.trailing_zeros().is_none_or(|zeros| zeros >= 3))
    {
        return (anchor, pattern.clone());
    }
    let size = &bounds.end() - &anchor;
    let pattern = pattern.reframed(&anchor, level_to_hold(&size.x.max(size.y)));
    (anchor, pattern)
}
