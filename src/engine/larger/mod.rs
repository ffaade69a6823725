//! The tile engine for Larger than Life, which counts neighbours with summed-area tables.
//!
//! A cell is a byte. The surface is cut into `squares`, at least twice the range wide, that exist
//! only where something is not empty; so clusters may lie far apart, and a board costs nothing for
//! its size. Each square has one *dirty* rectangle, round the cells within range of a change.
//!
//! An `update` gathers that rectangle and a border of one range as weights, and turns them into
//! prefix `sums`. Each count then takes only a few of those (`filter`), whatever the range. Counts are
//! bytes if they fit. All updates of a generation read the old cells and are written together
//! (`sweep`), so threads can share them out, and a stop between two loses nothing.

mod chunk;
mod filter;
mod squares;
mod sums;
mod sweep;
mod update;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::load::{anchor, load};
use super::lookup::{bits_of, spread};
use super::threads::Threads;
use super::{Engine, EngineError, Settings, Stop, snapshot_bytes, state_planes};
use crate::geometry::Point;
use crate::pattern::{Layers, PatternBuilder};
use crate::rule::{Larger, State};
use chunk::CHUNK;
use squares::{Area, Squares};
use sweep::Sweep;
use update::Counter;

/// Small squares follow scattered life closely, and large ones waste less on their borders.
const SCATTERED_SIDE: usize = 128;
const CROWDED_SIDE: usize = 256;

/// A crowded pattern has life in at least so many squares of 64x64 cells, which make up most of its bounds.
const MIN_CROWD: f32 = 64.0;

pub(super) struct RunningSums {
    sweep: Sweep,
    planes: usize,
    /// The top left cell of square (0, 0).
    anchor: Point,
    threads: Threads,
}

impl RunningSums {
    pub(super) fn new(
        cells: &Layers,
        generation: BigUint,
        larger: &Larger,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let Settings { rule, topology, resources } = settings;
        let anchor = anchor(cells, topology);
        let min_side = if is_crowded(cells) { CROWDED_SIDE } else { SCATTERED_SIDE };
        let side = (2 * larger.range()).next_power_of_two().max(min_side);
        let from_corner = &anchor - &topology.corner();
        let is_flipped = (from_corner.x + from_corner.y).bit(0);
        let (area, planes) = (side * side, state_planes(&rule));
        let max_memory = resources.max_memory / (area + snapshot_bytes(area, planes)) * area;
        let counter = Counter::new(&rule, larger, is_flipped, resources.vectors);
        let (mut squares, mut occupied) = (Squares::new(side, topology), FxHashMap::default());
        load(cells, &anchor, &mut |plane, x, y, leaf| {
            let area = Area::new((x, y), 8, 8);
            add_leaf(&mut squares, plane, area, leaf);
            squares.widen(&mut occupied, area);
            squares.len() * side * side <= max_memory
        })?;
        let mut sweep = Sweep::new(squares, counter, generation, max_memory);
        sweep.wake(occupied.into_values());
        Ok(Self { sweep, planes, anchor, threads: Threads::new(resources.threads) })
    }
}

fn is_crowded(cells: &Layers) -> bool {
    let squares = cells.occupied().occupied_squares();
    let area = cells.bounds().and_then(|bounds| (bounds.width * bounds.height).to_f32());
    squares >= MIN_CROWD && area.is_some_and(|area| squares * 64.0 * 64.0 >= 0.75 * area)
}

fn add_leaf(squares: &mut Squares, plane: usize, area: Area, leaf: u64) {
    let (mut rows, mut old_rows) = ([[0; CHUNK]; 8], squares.rows(area));
    for (row, bits) in rows.iter_mut().zip(leaf.to_le_bytes()) {
        let old = old_rows.next().and_then(<[_]>::first_chunk).copied().unwrap_or_default();
        let cells = u64::from_le_bytes(old) | spread(bits) << plane;
        row[..8].copy_from_slice(&cells.to_le_bytes());
    }
    drop(old_rows);
    let mut square = squares.take(area);
    square.write(rows.as_flattened());
    squares.put_back(square);
}

impl Engine for RunningSums {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let sweep = &mut self.sweep;
        loop {
            // Threads that went back to sleep after each generation would be slow to wake.
            if sweep.is_long()
                && let Some(pool) = self.threads.pool()
            {
                return pool.install(|| {
                    while sweep.work(target, true)? && !stop() {}
                    Ok(())
                });
            }
            if !sweep.work(target, false)? || stop() {
                return Ok(());
            }
        }
    }

    fn generation(&self) -> &BigUint {
        &self.sweep.generation
    }

    fn snapshot(&self) -> Layers {
        Layers::from_planes((0..self.planes).map(|plane| {
            let mut builder = PatternBuilder::default();
            for area in self.sweep.squares.areas() {
                for (y, row) in (area.top..).zip(self.sweep.squares.rows(area)) {
                    for (x, cells) in (area.left..).step_by(64).zip(row.as_chunks().0) {
                        builder.add_bits(x, y, plane_of(cells, plane));
                    }
                }
            }
            builder.finish().translated(&self.anchor)
        }))
    }

    fn population(&mut self) -> BigUint {
        self.sweep.squares.population().into()
    }

    fn squares(&self) -> f64 {
        (self.sweep.squares.len() * (self.sweep.squares.side / 64).pow(2)) as f64
    }
}

/// One bit of each of 64 states.
fn plane_of(cells: &[State; 64], plane: usize) -> u64 {
    let eights = cells.as_chunks().0;
    u64::from_le_bytes(std::array::from_fn(|at| bits_of(u64::from_le_bytes(eights[at]), plane)))
}
