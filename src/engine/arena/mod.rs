//! The arena: runs one small soup after another until it has settled, and cuts its ash apart.
//!
//! It is a flat grid of 1,536 cells a side that is used again and again. A pass takes four
//! generations, and steps only the windows that cover what changed in the last one, so ash of period
//! 1, 2 or 4 costs nothing. Ships are taken off as they leave, and put back if anything comes near.
//! Nothing is guessed: a soup has settled when the grid has come back cell for cell, and no ship
//! can meet anything. A soup that does not fit this scheme gets no answer.
//!
//! `analysis` answers the same questions on trees and lists of cells. Finding the period and cutting
//! the ash apart on the bits themselves is what lets a search take 0.2 ms for a soup of Life, where
//! `identify` takes 2.2 ms. The clusters are still split into objects by `analysis`.

mod advance;
mod dirty;
mod grid;
mod pass;
mod ships;

use std::hash::BuildHasher;

use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kernel::{Kernel, VectorLevel};
pub(crate) use super::ship::Cluster;
use super::ship::{APART, Ship};
use crate::geometry::{Area, Cell};
use crate::rule::Table;

pub(super) use advance::advance;
use dirty::{DirtyMask, INSIDE, Window};
use grid::{Grid, HALO, STRIP_WIDTH};
use pass::{Pair, Pass};
use ships::CLEARANCE;

/// Near the middle of the grid, where 16 columns fit one strip and a word of a mask has room both ways.
const ORIGIN: Cell = (32 * STRIP_WIDTH + HALO, 4 * (3 * 64 + 32));
/// A pattern with a longer side does not fit.
pub(crate) const MAX_SIDE: usize = 512;
/// The passes between two looks for ships and cycles. That is 60 generations, a multiple of
/// most periods that occur.
const ROUND: u64 = 15;
/// A soup that needs more windows than this is exploding.
const MAX_WINDOWS: usize = 2_000_000;
/// Past this, the position of a ship could overflow.
const MAX_GENERATIONS: u64 = 1 << 24;

/// The soup has come too near the edge of the grid.
struct AtEdge;

/// A soup that has settled.
pub(crate) struct Ash {
    /// It had settled by this generation, if not sooner.
    pub generation: u64,
    /// A multiple of the period of each cluster.
    pub period: u64,
    /// Each is periodic alone, and none ever meets another.
    pub clusters: Vec<Cluster>,
}

pub(crate) struct Arena {
    kernel: Kernel,
    grid: Grid,
    /// Every cell that lives at some time in the last period.
    envelope: Grid,
    awake: DirtyMask,
    /// Whatever has been awake, and so all that lives; and the same as it was a round ago.
    visited: DirtyMask,
    visited_before: DirtyMask,
    windows: Vec<Window>,
    results: Vec<[Pair; 2]>,
    /// Each with the next pass at which something on the grid could be near it.
    ships: Vec<(Ship, u64)>,
    /// For a hash of what was awake at the end of a round, the pass.
    seen: FxHashMap<u64, u64>,
    /// In passes.
    now: u64,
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
            windows: Vec::new(),
            results: Vec::new(),
            ships: Vec::new(),
            seen: FxHashMap::default(),
            now: 0,
            work: 0,
        }
    }

    /// Runs cells that lie near (0, 0). `None` says only that the arena cannot tell what becomes of them.
    pub(crate) fn settle(&mut self, cells: &[Cell], max_generations: u64) -> Option<Ash> {
        self.restart();
        let ash = self.run(cells, max_generations);
        if ash.is_none() {
            self.grid.bytes.fill(0);
            self.envelope.bytes.fill(0);
        }
        self.awake.drain(|_, _| {});
        ash
    }

    fn restart(&mut self) {
        (self.visited, self.visited_before, self.now, self.work) =
            (DirtyMask::NONE, DirtyMask::NONE, 0, 0);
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
                let passes =
                    self.ships.iter().fold(passes, |all, (ship, _)| all.lcm(&ship.period()));
                let (generation, period) = (self.generation(), passes * HALO as u64);
                return (generation <= max_generations).then_some(Ash {
                    generation,
                    period,
                    clusters: self.take_clusters()?,
                });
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
        Ok(())
    }

    fn step_awake(&mut self, generations: u32) -> Result<(), AtEdge> {
        self.windows.clear();
        let mut is_inside = true;
        self.awake.drain(|window, word| {
            let Area { left, top, .. } = window.area();
            is_inside &= (INSIDE.left..INSIDE.right).contains(&left)
                & (INSIDE.top..INSIDE.bottom).contains(&top);
            self.visited.add(window, word);
            self.windows.push(window);
        });
        if !is_inside {
            return Err(AtEdge);
        }
        self.look_ahead(generations);
        pass::store(&mut self.grid, &self.windows, &self.results, |_, new| new);
        self.work += self.windows.len();
        Ok(())
    }

    /// Works out the results of the windows, and wakes what they change.
    fn look_ahead(&mut self, generations: u32) {
        let Some(&last) = self.windows.last() else { return };
        let count = self.windows.len();
        self.windows.extend([last; 3]);
        self.results.resize(self.results.len().max(count.div_ceil(4)), Default::default());
        self.kernel.vectors.run(Pass {
            kernel: &self.kernel,
            generations,
            grid: &self.grid,
            windows: self.windows.as_chunks().0,
            results: &mut self.results,
            awake: &mut self.awake,
        });
        self.windows.truncate(count);
    }

    /// Puts back on the grid each ship that has come near its cells.
    fn recall_ships(&mut self) -> Result<(), AtEdge> {
        while let Some(index) = self.ships.iter().position(|&(_, next_look)| next_look <= self.now)
        {
            let area: Area = self.ships[index].0.at(self.now).1.cast();
            // Neither it nor the grid's cells can close a gap by more than a halo a pass.
            let gap = area.gaps(self.visited.bounds()).into_iter().fold(i32::MIN, i32::max);
            if gap >= CLEARANCE || self.grid.bounds_within(area.grown(CLEARANCE)).is_none() {
                self.ships[index].1 = self.now + (gap / CLEARANCE).max(1) as u64;
            } else {
                self.wake(area)?;
                let (ship, _) = self.ships.swap_remove(index);
                self.grid.draw(area.corner(), &ship.at(self.now).0.0);
                self.ships.iter_mut().for_each(|(_, next_look)| *next_look = self.now);
            }
        }
        Ok(())
    }

    /// Takes off the ships that fly alone. Most are small, quick to come back, and on new ground;
    /// the others are looked for less often.
    fn release_ships(&mut self) {
        let (now, round) = (self.now, self.now / ROUND);
        let is_thorough = round >= 32 && round.is_power_of_two();
        let (max_side, criteria) = if is_thorough {
            (ships::RARE.max_side as i32, &ships::RARE)
        } else {
            (16, &ships::COMMON)
        };
        for &window in &self.windows {
            if !round.is_multiple_of(4) && self.visited_before.holds(window) {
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
                self.grid.erase(ship.at(now).1.cast());
                self.ships.push((ship, now));
            }
        }
        self.visited_before.clone_from(&self.visited);
    }

    /// The passes after which the grid comes back, if the soup has settled; the envelope is then drawn.
    fn settled_period(&mut self) -> Result<Option<u64>, AtEdge> {
        if self.awake.is_empty() && self.have_ships_left() {
            self.add_to_envelope();
            return Ok(Some(1));
        }
        if self.awake.is_empty() || self.now == 0 || !self.now.is_multiple_of(ROUND) {
            return Ok(None);
        }
        self.release_ships();
        let results = &self.results.as_flattened()[..self.windows.len() / 2];
        let then = self.seen.insert(FxBuildHasher.hash_one((&self.windows, results)), self.now);
        Ok(match then.map(|then| self.now - then) {
            Some(passes) if self.have_ships_left() => self.comes_back_in(passes)?.then_some(passes),
            _ => None,
        })
    }

    fn have_ships_left(&self) -> bool {
        let bounds = self.visited.bounds();
        self.ships.iter().all(|(ship, _)| ships::has_left(ship, bounds, self.now))
    }

    fn comes_back_in(&mut self, passes: u64) -> Result<bool, AtEdge> {
        let (before, visited) = (self.grid.clone(), self.visited.clone());
        for _ in 0..passes {
            self.add_to_envelope();
            self.pass()?;
        }
        let is_back = self.grid == before && self.visited == visited;
        if !is_back {
            self.envelope.bytes.fill(0);
        }
        Ok(is_back)
    }

    /// Adds this generation and the others of the next pass.
    fn add_to_envelope(&mut self) {
        let awake = self.awake.clone();
        self.windows = self.visited.windows();
        for generations in 0..HALO as u32 {
            self.look_ahead(generations);
            pass::store(&mut self.envelope, &self.windows, &self.results, |old, new| old | new);
        }
        self.awake = awake;
    }

    /// Leaves the grid and the envelope empty, unless a cluster is too large.
    fn take_clusters(&mut self) -> Option<Vec<Cluster>> {
        let mut clusters =
            Vec::from_iter(self.ships.iter().map(|(ship, _)| ship.at(self.now).0.clone()));
        for window in self.visited.windows() {
            while let Some(cell) = self.envelope.first_cell(window.area()) {
                let area = self.envelope.isolate(Area::new(cell, 1, 1), APART, 64 - 2 * APART)?;
                clusters.extend(self.grid.copy(area));
                self.grid.erase(area);
                self.envelope.erase(area);
            }
        }
        Some(clusters)
    }
}

#[cfg(test)]
mod tests;
