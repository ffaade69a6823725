//! The cells from pass to pass: which tiles are awake, and which ships fly without any.

use std::mem;

use super::cells::Cells;
use super::dirty::DirtyMasks;
use super::fleet::{self, Fleet};
use super::layout::{HALO, HEIGHT, Layout, WIDTH};
use super::links::{Awake, NOWHERE};
use super::map::Map;
use super::pass::{Pass, Steps};
use super::planes::{Planes, Stepper};
use super::population::Populations;
use crate::engine::kernel::{GROUP_ROWS, Kernel, VectorLevel};
use crate::engine::ship::Ship;
use crate::engine::snapshot_bytes;
use crate::geometry::set_bits;

/// Two sets of cells; the links, the lists and the slack of tables that double; and the tile's part
/// of a snapshot. While no snapshot is being made, that part is room for the arrays to grow.
pub(super) fn bytes_per_tile(planes: Planes) -> usize {
    2 * planes.all * size_of::<Cells>() + 600 + snapshot_bytes(WIDTH * HEIGHT, planes.states)
}

pub(super) struct Grid {
    pub map: Map,
    pub fleet: Fleet,
    /// The generations since the start.
    now: u64,
    max_tiles: usize,
    sweep_at: usize,
    /// The tiles of the next pass, in order, and what that pass does. Sleep means "as it was
    /// before the last pass", so a pass of another kind wakes every tile.
    awake: Vec<Awake>,
    steps: Steps,
    dirty: DirtyMasks,
    populations: Populations,
}

impl Grid {
    pub(super) fn new(layout: Layout, planes: Planes, max_memory: usize) -> Self {
        Self {
            map: Map::new(layout, planes),
            fleet: Fleet::default(),
            now: 0,
            max_tiles: (max_memory / bytes_per_tile(planes)).min(u32::MAX as usize / 16),
            sweep_at: 0,
            awake: Vec::new(),
            steps: Steps::default(),
            dirty: DirtyMasks::default(),
            populations: Populations::default(),
        }
    }

    /// The tiles, and one for each ship.
    pub(super) fn len(&self) -> usize {
        self.map.index.ids.len() + self.fleet.len()
    }

    /// A tile's stitches take about as much memory as a tile or two.
    pub(super) fn is_full(&self) -> bool {
        self.len() + 2 * self.map.index.stitches.len() > self.max_tiles
    }

    /// Each row of one plane that has cells, with the offset of its bit 0.
    pub(super) fn rows(&self, plane: usize) -> impl Iterator<Item = ((i64, i64), u64)> {
        let on_tiles = self.map.cells(plane).flat_map(|((left, top), cells)| {
            let rows = (top..).zip(&cells.rows()[HALO..]).filter(|(_, row)| **row != 0);
            rows.map(move |(y, row)| ((left, y), row >> HALO))
        });
        on_tiles.chain(self.rows_of_ships())
    }

    fn rows_of_ships(&self) -> impl Iterator<Item = ((i64, i64), u64)> {
        self.fleet.ships().flat_map(|ship| ship.rows_at(self.now))
    }

    pub(super) fn population(&mut self, vectors: VectorLevel) -> u64 {
        self.populations.total(&self.map.current, self.map.planes, &self.awake, vectors)
            + self.rows_of_ships().map(|(_, row)| u64::from(row.count_ones())).sum::<u64>()
    }

    /// Gets ready for a pass, and gives the number of tiles in it. The ships together count as one.
    pub(super) fn prepare(&mut self, steps: Steps) -> usize {
        if mem::replace(&mut self.steps, steps) != steps {
            self.populations.forget_changes();
            self.awake = self.map.ids().map(|id| self.map.as_if_all_changed(id)).collect();
            self.wake();
        }
        self.awake.len() + self.fleet.len().min(1)
    }

    pub(super) fn pass(&mut self, stepper: &Stepper, is_parallel: bool) {
        let pass = Pass {
            stepper,
            steps: self.steps,
            tiles: &self.map.tiles,
            index: &self.map.index,
            current: &self.map.current,
            awake: &mut self.awake,
            next: &mut self.map.next,
            first_id: 0,
        };
        if is_parallel {
            pass.run_in_parallel();
        } else {
            stepper.vectors.run(pass);
        }
        mem::swap(&mut self.map.current, &mut self.map.next);
        self.now += u64::from(self.steps.generations);
        self.populations.note_pass();
        if self.fleet.is_stage_over(self.now)
            && let Some(kernel) = stepper.two_state().filter(|_| self.map.layout.is_plane())
        {
            self.start_stage(kernel, self.steps.is_odd ^ (self.steps.generations % 2 == 1));
        }
        self.wake();
        if self.len() > self.sweep_at || self.is_full() {
            self.sweep();
        }
    }

    /// Replaces the awake tiles with those that their changes reach.
    fn wake(&mut self) {
        let mut spread = 0;
        loop {
            self.dirty.spread(&self.awake[spread..], &mut self.map);
            spread = self.awake.len();
            self.map.made.drain(..).for_each(|position| self.fleet.recall_from(position));
            let Some(ship) = self.fleet.take_recalled() else { break };
            self.put_back(&ship);
        }
        self.dirty.collect(&mut self.awake, &self.map);
    }

    /// Takes off the ships that have a tile to themselves, and clears the way for the whole fleet.
    fn start_stage(&mut self, kernel: &Kernel, is_odd: bool) {
        let ships = (0..self.awake.len())
            .filter_map(|index| self.take_off(index, kernel, is_odd))
            .collect();
        self.fleet.start_stage(ships, self.now, &self.map.layout);
        for position in self.fleet.claimed_positions() {
            match self.map.index.ids.get(&position) {
                Some(&id) if self.map.stays_empty(id) => self.map.remove(id),
                Some(_) => self.fleet.recall_from(position),
                None => {}
            }
        }
    }

    /// Empties an awake tile if all that it holds is a ship, which no neighbour has in sight.
    fn take_off(&mut self, index: usize, kernel: &Kernel, is_odd: bool) -> Option<Ship> {
        let (id, tile) = (self.awake[index].id, self.map.tiles[self.awake[index].id as usize]);
        let is_private = |awake: &Awake| {
            let reach = tile.reach(awake.changes);
            reach[4] != 0 && reach.iter().filter(|&&groups| groups != 0).count() == 1
        };
        let occupied = is_private(&self.awake[index]).then(|| self.map.as_if_all_changed(id));
        let groups = tile.reach(occupied.filter(is_private)?.changes)[4];
        let rows = GROUP_ROWS * groups.trailing_zeros() as usize
            ..GROUP_ROWS * (groups.ilog2() as usize + 1);
        let (left, top) = self.map.layout.start(self.map.positions[id as usize]);
        let corner = (left - HALO as i64, top - HALO as i64 + rows.start as i64);
        let ship = fleet::ship_in(
            &self.map.current[id as usize].rows()[rows],
            corner,
            self.now,
            kernel,
            is_odd,
        )?;
        (self.map.current[id as usize], self.map.next[id as usize]) = Default::default();
        self.awake[index].changes = [0; 3];
        // What lies beside the tile may have been kept out of it by what was in it.
        let neighbours = tile.links.into_iter().filter(|&other| other != NOWHERE);
        self.awake.extend(neighbours.map(|other| self.map.as_if_all_changed(other)));
        self.populations.forget_all();
        Some(ship)
    }

    fn put_back(&mut self, ship: &Ship) {
        let mut ids = Vec::new();
        for ((left, y), row) in ship.rows_at(self.now) {
            ids.extend(set_bits(row).map(|x| self.map.add_rows(0, left + i64::from(x), y, &[1])));
        }
        ids.sort_unstable();
        ids.dedup();
        self.awake.extend(ids.into_iter().map(|id| self.map.as_if_all_changed(id)));
        self.populations.forget_all();
    }

    /// Frees the tiles that are empty and asleep. Doing so only as their number grows keeps it cheap.
    fn sweep(&mut self) {
        let is_asleep = |id| self.awake.binary_search_by_key(&id, |awake| awake.id).is_err();
        let mut idle =
            Vec::from_iter(self.map.ids().filter(|&id| is_asleep(id) && self.map.stays_empty(id)));
        // The lowest are the first to be used again.
        idle.sort_unstable_by(|a, b| b.cmp(a));
        idle.into_iter().for_each(|id| self.map.remove(id));
        self.sweep_at = self.len() + self.len() / 2 + 16;
    }
}
