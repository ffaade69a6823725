//! The arena: runs one small soup after another until it has settled, and cuts its ash apart.
//!
//! It is a flat grid of 1,536 cells a side that is used again and again. A pass takes four
//! generations, and steps only the windows that cover what changed in the last one, so ash of period
//! 1, 2 or 4 costs nothing. Ships are taken off as they leave, and put back if anything comes near.
//! Nothing is guessed: a soup has settled when the grid has come back cell for cell, and no ship
//! can meet anything. A soup that does not fit this scheme gets no answer.
//!
//! `analysis` answers the same questions on trees and lists of cells. Finding the period and cutting
//! the ash apart on the bits themselves is what lets a search take a soup of Life in under a tenth
//! of the time of `identify`. The clusters are still split into objects by `analysis`.

mod advance;
mod ash;
mod batch;
mod dirty;
mod grid;
mod pass;
mod ships;

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::kernel::{Kernel, VectorLevel};
pub(crate) use super::ship::Cluster;
use super::ship::{APART, Ship};
use crate::geometry::{Area, Cell};
use crate::rule::Table;

pub(super) use advance::advance;
pub(crate) use ash::Ash;
use batch::Batch;
use dirty::{DirtyMask, INSIDE, WINDOW_GROUPS, Window};
use grid::{Grid, HALO, STRIP_WIDTH};
use pass::{Pass, Trace};
use ships::CLEARANCE;

/// Near the middle of the grid, where 16 columns fit one strip and a word of a mask has room both ways.
const ORIGIN: Cell = (32 * STRIP_WIDTH + HALO, 4 * (3 * 64 + 32));
/// A pattern with a longer side does not fit.
pub(crate) const MAX_SIDE: usize = 512;
/// The most passes of a ship's path that are checked at once.
const LOOK_AHEAD: u64 = 8;
/// The pass from which rare ships are looked for too.
const RARE_SHIPS_FROM: u64 = 480;
/// A soup that needs more windows than this is exploding.
const MAX_WINDOWS: usize = 2_000_000;
/// Past this, the position of a ship could overflow.
const MAX_GENERATIONS: u64 = 1 << 24;

/// The soup has come too near the edge of the grid.
struct AtEdge;

pub(crate) struct Arena {
    kernel: Kernel,
    grid: Grid,
    /// Every cell that lives at some time in the last period.
    envelope: Grid,
    awake: DirtyMask,
    /// Whatever has been awake, and so all that lives; and the same as it was a round ago.
    visited: DirtyMask,
    visited_before: DirtyMask,
    batch: Batch,
    /// Each with the next pass at which something on the grid could be near it.
    ships: Vec<(Ship, u64)>,
    /// For a hash of what was awake at the end of a round, the pass.
    seen: FxHashMap<u64, u64>,
    /// In passes.
    now: u64,
    /// From this pass on, no window has been awake or the grid has only gone round a cycle.
    calm_since: u64,
    /// In windows stepped.
    work: usize,
}

impl Arena {
    pub(crate) fn new(tables: [Table; 2], vectors: VectorLevel) -> Self {
        Self {
            kernel: Kernel::new(tables, vectors),
            grid: Grid::new(),
            envelope: Grid::new(),
            awake: DirtyMask::NONE,
            visited: DirtyMask::NONE,
            visited_before: DirtyMask::NONE,
            batch: Batch::new(),
            ships: Vec::new(),
            seen: FxHashMap::default(),
            now: 0,
            calm_since: 0,
            work: 0,
        }
    }

    /// Runs cells that lie near (0, 0). `None` says only that the arena cannot tell what becomes of them.
    pub(crate) fn settle(&mut self, cells: &[Cell], max_generations: u64) -> Option<Ash> {
        self.restart();
        let ash = self.run(cells, max_generations);
        if ash.is_none() {
            self.grid.clear();
            self.envelope.clear();
        }
        self.awake.drain(None, |_| {});
        ash
    }

    fn restart(&mut self) {
        (self.visited, self.visited_before) = (DirtyMask::NONE, DirtyMask::NONE);
        (self.now, self.calm_since, self.work) = (0, 0, 0);
        self.ships.clear();
        self.seen.clear();
    }

    fn run(&mut self, cells: &[Cell], max_generations: u64) -> Option<Ash> {
        if let Some(area) = cells.iter().map(|&cell| Area::new(cell, 1, 1)).reduce(Area::union) {
            self.wake(area.moved(ORIGIN)).ok()?;
            cells.iter().for_each(|&(x, y)| self.grid.set((ORIGIN.0 + x, ORIGIN.1 + y)));
        }
        while self.generation() <= max_generations.min(MAX_GENERATIONS) && self.work <= MAX_WINDOWS
        {
            if let Some(passes) = self.settled_period().ok()? {
                return self.take_ash(passes).filter(|_| self.generation() <= max_generations);
            }
            self.pass().ok()?;
        }
        None
    }

    fn generation(&self) -> u64 {
        self.now * HALO as u64
    }

    fn wake(&mut self, area: Area) -> Result<(), AtEdge> {
        let reach = area.grown(HALO);
        if reach.clipped_to(INSIDE) != reach {
            return Err(AtEdge);
        }
        self.awake.mark_area(reach);
        self.visited.mark_area(reach);
        Ok(())
    }

    /// After an error, the grid and the ships still hold the generation reached.
    fn pass(&mut self) -> Result<(), AtEdge> {
        self.recall_ships()?;
        self.step_awake(HALO as u32)?;
        self.now += 1;
        if !self.batch.entries().is_empty() {
            self.calm_since = self.now;
        }
        Ok(())
    }

    fn step_awake(&mut self, generations: u32) -> Result<(), AtEdge> {
        self.awake.check_inside()?;
        let Self { kernel, grid, awake, visited, batch, .. } = self;
        kernel.vectors.run(Pass { kernel, generations, grid, awake, visited, batch });
        self.work += batch.entries().len();
        Ok(())
    }

    /// Puts back on the grid each ship that has come near its cells.
    fn recall_ships(&mut self) -> Result<(), AtEdge> {
        while let Some(index) = self.ships.iter().position(|&(_, next_look)| next_look <= self.now)
        {
            let ship = &self.ships[index].0;
            let (safe, area) = (self.safe_passes(ship), ship.at(self.now).1.cast());
            if safe > 0 {
                self.ships[index].1 = self.now + safe;
            } else {
                self.wake(area)?;
                let (ship, _) = self.ships.swap_remove(index);
                self.grid.draw(area.corner(), &ship.at(self.now).0.0);
                self.ships.iter_mut().for_each(|(_, next_look)| *next_look = self.now);
            }
        }
        Ok(())
    }

    /// For how many passes nothing on the grid can come near a ship. At 0 it must be put back.
    fn safe_passes(&self, ship: &Ship) -> u64 {
        let clear_of_all = ships::passes_apart(ship, self.visited.bounds(), self.now);
        if clear_of_all > 1 {
            return clear_of_all;
        }
        // Among the ash, what sleeps stays as it is for as long as what is awake cannot get there.
        let quiet = ships::passes_apart(ship, self.awake.bounds(), self.now).min(LOOK_AHEAD);
        // The grid reads no larger area.
        let is_empty =
            |area: Area<i64>| area.longer_side() <= 64 && self.grid.is_empty_within(area.cast());
        if quiet > 2 && is_empty(ship.path(self.now, self.now + quiet - 1).grown(CLEARANCE - APART))
        {
            return quiet;
        }
        u64::from(clear_of_all == 1 || is_empty(ship.at(self.now).1.grown(CLEARANCE)))
    }

    /// A round ends with a look for ships and cycles. It has 60 generations, a multiple of most
    /// periods that occur, or 120 in Life, where more frequent looks cost more than they save.
    fn passes_per_round(&self) -> u64 {
        if self.kernel.is_life() { 30 } else { 15 }
    }

    /// Takes off the ships that fly alone. Most are small, quick to come back, and on new ground;
    /// the others are looked for less often.
    fn release_ships(&mut self) {
        let (now, round) = (self.now, self.now / self.passes_per_round());
        let common = if self.kernel.is_life() { &ships::COMMON_IN_LIFE } else { &ships::COMMON };
        let is_thorough = round.is_multiple_of(4);
        let (max_side, criteria) = if now >= RARE_SHIPS_FROM && round.is_power_of_two() {
            (ships::RARE.max_side as i32, &ships::RARE)
        } else if is_thorough {
            (16, common)
        } else {
            (8, common)
        };
        for window in self.batch.windows() {
            let is_likely_ship =
                usize::from(window.groups) < WINDOW_GROUPS && !self.visited_before.holds(window);
            if !is_likely_ship && !is_thorough {
                continue;
            }
            let ship = (self.grid.bounds_within(window.area()))
                .and_then(|cells| self.grid.isolate(cells, CLEARANCE, max_side))
                .and_then(|area| Some((self.grid.copy(area)?, area.cast())))
                .and_then(|first| Ship::find(first, now, &self.kernel, false, criteria))
                .filter(|ship| {
                    self.ships.iter().all(|(other, _)| ships::never_meet(ship, other, now))
                });
            if let Some(ship) = ship {
                self.grid.take(ship.at(now).1.cast(), &mut [0; 64]);
                self.ships.push((ship, now));
            }
        }
        self.visited_before.clone_from(&self.visited);
    }

    /// The passes after which the grid comes back, if the soup has settled; the envelope is then drawn.
    fn settled_period(&mut self) -> Result<Option<u64>, AtEdge> {
        if self.awake.is_empty() && self.have_ships_left() {
            self.add_to_envelope(self.visited.clone())?;
            return Ok(Some(1));
        }
        if self.awake.is_empty()
            || self.now == 0
            || !self.now.is_multiple_of(self.passes_per_round())
        {
            return Ok(None);
        }
        self.release_ships();
        let then = self.seen.insert(self.fingerprint(), self.now);
        Ok(match then.map(|then| self.now - then) {
            Some(passes) if self.have_ships_left() => self.comes_back_in(passes)?.then_some(passes),
            _ => None,
        })
    }

    /// A hash of what was awake in the last pass. Every fourth row is enough for a hint.
    fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.batch
            .windows()
            .for_each(|window| (window, self.contents_of(window)[1]).hash(&mut hasher));
        hasher.finish()
    }

    fn have_ships_left(&self) -> bool {
        let bounds = self.visited.bounds();
        self.ships.iter().all(|(ship, _)| ships::has_left(ship, bounds, self.now))
    }

    /// Runs so many passes and draws their envelope, which it keeps if the grid is then as before.
    fn comes_back_in(&mut self, passes: u64) -> Result<bool, AtEdge> {
        let (start, visited) = (self.now, self.visited.clone());
        let windows = visited.windows();
        let before = Vec::from_iter(windows.iter().map(|&window| self.contents_of(window)));
        self.add_to_envelope(self.visited.clone())?;
        for _ in 0..passes {
            self.add_to_envelope(self.awake.clone())?;
            self.pass()?;
        }
        let is_back = self.visited == visited
            && windows.iter().map(|&window| self.contents_of(window)).eq(before);
        if is_back {
            self.calm_since = start;
        } else {
            self.envelope.clear();
        }
        Ok(is_back)
    }

    fn contents_of(&self, window: Window) -> [[u128; 2]; 4] {
        self.grid.groups_from(window.area().corner())
    }

    /// Adds this generation and the others of the next pass.
    fn add_to_envelope(&mut self, mut within: DirtyMask) -> Result<(), AtEdge> {
        within.check_inside()?;
        let Self { kernel, grid, envelope, batch, .. } = self;
        kernel.vectors.run(Trace { kernel, grid, within: &mut within, envelope, batch });
        Ok(())
    }
}

#[cfg(test)]
mod tests;
