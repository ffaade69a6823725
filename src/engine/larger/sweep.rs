//! Goes over the areas that are dirty, some at a time, and ends a generation when none is left.

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::squares::{Area, Square, Squares};
use super::update::{Counter, Update};
use crate::engine::EngineError;
use crate::rule::State;

/// The cells that are updated between two looks at the clock, at most.
const CELLS_PER_CHECK: usize = 1 << 21;

/// With fewer cells than this, waking the threads costs more than it saves.
const MIN_CELLS_FOR_THREADS: usize = 1 << 18;

pub(super) struct Sweep {
    pub squares: Squares,
    pub generation: BigUint,
    counter: Counter,
    /// The unfinished generation: what is still to be computed, and what has been.
    dirty: Vec<Area>,
    updates: Vec<Update>,
    /// The last generation's. Fresh memory for each would cost more than the counting.
    buffers: Vec<Vec<State>>,
    /// What is left beside the room for a snapshot.
    max_memory: usize,
}

impl Sweep {
    pub(super) fn new(
        squares: Squares,
        counter: Counter,
        generation: BigUint,
        max_memory: usize,
    ) -> Self {
        let (dirty, updates, buffers) = Default::default();
        Self { squares, generation, counter, dirty, updates, buffers, max_memory }
    }

    /// Makes dirty whatever is within range of these areas.
    pub(super) fn wake(&mut self, changed: impl Iterator<Item = Area>) {
        let mut dirty = FxHashMap::default();
        for part in changed.flat_map(|area| self.squares.parts(area.grown(self.counter.range))) {
            self.squares.widen(&mut dirty, part.on_board);
        }
        self.dirty = dirty.into_values().collect();
    }

    /// Whether the unfinished generation is worth sharing among threads.
    pub(super) fn is_long(&self) -> bool {
        let areas = self.dirty.iter().chain(self.updates.iter().map(|update| &update.area));
        let mut cells = 0;
        areas.enumerate().any(|(index, area)| {
            cells += area.grown(self.counter.range).width() * area.height();
            index > 0 && cells >= MIN_CELLS_FOR_THREADS
        })
    }

    /// Does a little work, and says whether any is left before `target`.
    pub(super) fn work(
        &mut self,
        target: &BigUint,
        has_threads: bool,
    ) -> Result<bool, EngineError> {
        if self.generation >= *target {
            return Ok(false);
        }
        if self.dirty.is_empty() {
            self.generation = target.clone();
            return Ok(false);
        }
        let is_shared = has_threads && self.is_long();
        self.update_some(is_shared)?;
        if self.dirty.is_empty() {
            self.finish_generation(is_shared);
        }
        Ok(self.generation < *target)
    }

    fn update_some(&mut self, is_shared: bool) -> Result<(), EngineError> {
        let Self { squares, counter, dirty, updates, buffers, .. } = self;
        // Each area becomes an update, and may then need a new square.
        let bytes = (squares.len() + 2 * (dirty.len() + updates.len())) * squares.side.pow(2);
        let spare = self.max_memory.checked_sub(bytes).ok_or(EngineError::OutOfMemory)?;
        let most = (spare / counter.scratch_bytes(squares.side)).max(1);
        let count = (CELLS_PER_CHECK / squares.side.pow(2)).min(most).min(dirty.len());
        let work = dirty
            .drain(dirty.len() - count..)
            .map(|area| (area, buffers.pop().unwrap_or_default()));
        let is_odd = self.generation.bit(0);
        let update = |(area, buffer)| counter.update(squares, area, is_odd, buffer);
        if is_shared {
            updates.par_extend(Vec::from_iter(work).into_par_iter().with_max_len(1).map(update));
        } else {
            updates.extend(work.map(update));
        }
        Ok(())
    }

    fn finish_generation(&mut self, is_shared: bool) {
        let updates = std::mem::take(&mut self.updates);
        // Where the rule alternates, cells that die out are not counted as changed.
        let to_write =
            updates.iter().filter(|update| update.changed.is_some() || self.counter.alternates);
        let mut writes =
            Vec::from_iter(to_write.map(|update| (self.squares.take(update.area), update)));
        let write = |(square, update): &mut (Square, &Update)| square.write(&update.cells);
        if is_shared {
            writes.par_iter_mut().for_each(write);
        } else {
            writes.iter_mut().for_each(write);
        }
        writes.into_iter().for_each(|(square, _)| self.squares.put_back(square));
        self.wake(updates.iter().filter_map(|update| update.changed));
        // A buffer is most likely to be in the cache of the thread that gets the same square again.
        self.buffers = updates.into_iter().rev().map(|update| update.cells).collect();
        self.generation += 1u8;
    }
}
