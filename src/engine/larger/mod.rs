//! The tile engine for Larger than Life.
//!
//! A cell is a byte. The surface is cut into squares, at least twice the range wide, that exist
//! only where something is not empty; so clusters may lie far apart, and a board costs nothing for
//! its size. In each square only one rectangle is due: that round the cells within range of a change.
//!
//! An update gathers that rectangle and a border of one range as weights, turns them into running
//! sums, and finds each count from a few of those (`filter`). Counts are bytes if they fit. All updates of a generation
//! read the old cells and are written together, so threads can share them out, and a stop between
//! two loses nothing.

mod block;
mod filter;
mod squares;
mod sums;
mod update;

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::load::{anchor, load};
use super::lookup::{bits_of, spread};
use super::threads::Threads;
use super::{Engine, EngineError, Settings, Stop, snapshot_bytes, state_planes};
use crate::geometry::Point;
use crate::pattern::{Layers, PatternBuilder};
use crate::rule::{Larger, State};
use block::BLOCK;
use squares::{Area, Place, Squares};
use update::{Counter, Update};

/// Small squares follow scattered life closely, and large ones waste less on their borders.
const MIN_SIDE: usize = 128;

/// The cells that are updated between two looks at the clock, at most.
const CELLS_PER_CHECK: usize = 1 << 21;

/// With fewer cells than this, waking the threads costs more than it saves.
const MIN_CELLS_FOR_THREADS: usize = 1 << 18;

pub(super) struct RunningSums {
    squares: Squares,
    counter: Counter,
    planes: usize,
    /// The generation in hand: what is still to be worked out, and what has been.
    due: Vec<Area>,
    updates: Vec<Update>,
    /// The last generation's. Fresh memory for each would cost more than the counting.
    buffers: Vec<Vec<State>>,
    /// The top left cell of square (0, 0).
    anchor: Point,
    generation: BigUint,
    /// What is left beside the room for a snapshot.
    max_memory: usize,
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
        let (anchor, side) =
            (anchor(cells, topology), (2 * larger.range()).next_power_of_two().max(MIN_SIDE));
        let from_corner = &anchor - &topology.corner();
        let is_flipped = (from_corner.x + from_corner.y).bit(0);
        let (area, planes) = (side * side, state_planes(&rule));
        let max_memory = resources.max_memory / (area + snapshot_bytes(area, planes)) * area;
        let mut engine = Self {
            squares: Squares::new(side, topology),
            counter: Counter::new(&rule, larger, is_flipped, resources.vectors),
            planes,
            due: Vec::new(),
            updates: Vec::new(),
            buffers: Vec::new(),
            anchor: anchor.clone(),
            generation,
            max_memory,
            threads: Threads::new(resources.threads),
        };
        let mut occupied = FxHashMap::default();
        load(cells, &anchor, &mut |plane, x, y, leaf| {
            let area = Area::new((x, y), 8, 8);
            engine.add_leaf(plane, area, leaf);
            engine.widen(&mut occupied, area);
            engine.squares.len() * side * side <= max_memory
        })?;
        engine.wake(occupied.into_values());
        Ok(engine)
    }

    fn add_leaf(&mut self, plane: usize, area: Area, leaf: u64) {
        let (mut rows, mut old_rows) = ([[0; BLOCK]; 8], self.squares.rows(area));
        for (row, bits) in rows.iter_mut().zip(leaf.to_le_bytes()) {
            let old = old_rows.next().and_then(<[_]>::first_chunk).copied().unwrap_or_default();
            let cells = u64::from_le_bytes(old) | spread(bits) << plane;
            row[..8].copy_from_slice(&cells.to_le_bytes());
        }
        drop(old_rows);
        self.squares.write(area, rows.as_flattened());
    }

    /// Makes the rectangle that `areas` has for a square take in one more.
    fn widen(&self, areas: &mut FxHashMap<Place, Area>, area: Area) {
        let known = areas.entry(self.squares.find(area).0).or_insert(area);
        *known = known.union(area);
    }

    /// Makes due whatever is within range of these areas.
    fn wake(&mut self, stirred: impl Iterator<Item = Area>) {
        let mut due = FxHashMap::default();
        for part in stirred.flat_map(|area| self.squares.parts(area.grown(self.counter.range))) {
            self.widen(&mut due, part.on_board);
        }
        self.due = due.into_values().collect();
    }

    /// Works out some of the areas that are due.
    fn update_some(&mut self) -> Result<(), EngineError> {
        let Self { squares, counter, due, updates, buffers, threads, .. } = self;
        // Each area becomes an update, and may then need a new square.
        let bytes = (squares.len() + 2 * (due.len() + updates.len())) * squares.side.pow(2);
        let spare = self.max_memory.checked_sub(bytes).ok_or(EngineError::OutOfMemory)?;
        let most = (spare / counter.scratch_bytes(squares.side)).max(1);
        let count = (CELLS_PER_CHECK / squares.side.pow(2)).min(most).min(due.len());
        let first = due.len() - count;
        let cells = |area: &Area| area.grown(counter.range).width() * area.height();
        let is_long =
            count > 1 && due[first..].iter().map(cells).sum::<usize>() >= MIN_CELLS_FOR_THREADS;
        let pool = if is_long { threads.pool()? } else { None };
        let work = due.drain(first..).map(|area| (area, buffers.pop().unwrap_or_default()));
        let is_odd = self.generation.bit(0);
        let update = |(area, buffer)| counter.update(squares, area, is_odd, buffer);
        match pool {
            Some(pool) => {
                let work = Vec::from_iter(work).into_par_iter();
                pool.install(|| updates.par_extend(work.map(update)));
            }
            None => updates.extend(work.map(update)),
        }
        Ok(())
    }

    fn finish_generation(&mut self) {
        let updates = std::mem::take(&mut self.updates);
        // Where the rule alternates, cells that die out stir nothing.
        for update in
            updates.iter().filter(|update| update.stirred.is_some() || self.counter.alternates)
        {
            self.squares.write(update.area, &update.cells);
        }
        self.wake(updates.iter().filter_map(|update| update.stirred));
        self.buffers = updates.into_iter().map(|update| update.cells).collect();
        self.generation += 1u8;
    }
}

impl Engine for RunningSums {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        while self.generation < *target {
            if self.due.is_empty() {
                self.generation = target.clone();
                break;
            }
            self.update_some()?;
            if self.due.is_empty() {
                self.finish_generation();
            }
            if stop() {
                break;
            }
        }
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn snapshot(&self) -> Layers {
        Layers::from_planes((0..self.planes).map(|plane| {
            let mut builder = PatternBuilder::default();
            for area in self.squares.areas() {
                for (y, row) in (area.top..).zip(self.squares.rows(area)) {
                    for (x, cells) in (area.left..).step_by(64).zip(row.as_chunks().0) {
                        builder.add_bits(x, y, plane_of(cells, plane));
                    }
                }
            }
            builder.finish().translated(&self.anchor)
        }))
    }

    fn population(&mut self) -> BigUint {
        self.squares.population().into()
    }

    fn squares(&self) -> f64 {
        (self.squares.len() * (self.squares.side / 64).pow(2)) as f64
    }
}

/// One bit of each of 64 states.
fn plane_of(cells: &[State; 64], plane: usize) -> u64 {
    let eights = cells.as_chunks().0;
    u64::from_le_bytes(std::array::from_fn(|at| bits_of(u64::from_le_bytes(eights[at]), plane)))
}
