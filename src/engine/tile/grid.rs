//! The tiles that exist, their links, and which of them are awake.

use std::mem;

use super::halo::changes_between;
use super::links::{Changes, ITSELF, Index, Tile, TileId};
use super::pass::{Pass, Steps};
use super::planes::{Planes, Stepper};
use super::population::Populations;
use super::seam;
use super::shape::{HALO, Layout, Place};
use crate::engine::kernel::{Block, SIDE, VectorLevel};
use crate::engine::snapshot_bytes;
use crate::geometry::set_bits;

/// Stands for every tile that does not exist. It stays empty and never wakes.
const NOWHERE: TileId = 0;

/// Two sets of blocks, the links and the lists, and the tile's part of a snapshot. While no
/// snapshot is being made, that part is room for the arrays to grow.
pub(super) fn bytes_per_tile(planes: Planes) -> usize {
    2 * planes.all * size_of::<Block>()
        + 176
        + snapshot_bytes((SIDE - 2 * HALO).pow(2), planes.states)
}

pub(super) struct Grid {
    layout: Layout,
    planes: Planes,
    index: Index,
    places: Vec<Place>,
    tiles: Vec<Tile>,
    /// Each tile's planes, one after another. Only its own cells are stored, with no halo. While it
    /// sleeps they are the same in both arrays.
    current: Vec<Block>,
    next: Vec<Block>,
    free: Vec<TileId>,
    max_tiles: usize,
    sweep_at: usize,
    /// The tiles of the next pass, in order, and what that pass does. Sleep means "as it was
    /// before the last pass", so a pass of another kind wakes every tile.
    awake: Vec<TileId>,
    steps: Steps,
    changes: Vec<Changes>,
    marks: Vec<u8>,
    populations: Populations,
}

impl Grid {
    pub(super) fn new(layout: Layout, planes: Planes, max_memory: usize) -> Self {
        Self {
            layout,
            planes,
            index: Index::default(),
            places: vec![(0, 0)],
            tiles: vec![Tile::default()],
            current: vec![Block::default(); planes.all],
            next: vec![Block::default(); planes.all],
            free: Vec::new(),
            max_tiles: (max_memory / bytes_per_tile(planes)).min(TileId::MAX as usize / 16),
            sweep_at: 0,
            awake: Vec::new(),
            steps: Steps::default(),
            changes: Vec::new(),
            marks: vec![0; 8],
            populations: Populations::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.index.ids.len()
    }

    /// A tile's stitches take about as much memory as a tile or two.
    pub(super) fn is_full(&self) -> bool {
        self.len() + 2 * self.index.stitches.len() > self.max_tiles
    }

    pub(super) fn longest_pass(&self) -> u32 {
        self.layout.longest_pass
    }

    fn blocks_of(&self, id: TileId) -> &[Block] {
        &self.current[id as usize * self.planes.all..][..self.planes.all]
    }

    /// Adds one plane of 8x8 cells at offsets that are multiples of 8.
    pub(super) fn add_leaf(&mut self, plane: usize, x: i64, y: i64, leaf: u64) {
        let place = self.layout.tile_at(x, y);
        let first = self.id_at(place) as usize * self.planes.all;
        let start = self.layout.start(place);
        let (left, top) = (HALO + (x - start.0) as usize, HALO + (y - start.1) as usize);
        // If changes have a plane, the cells count as having come out of empty space.
        for plane in (self.planes.states..self.planes.all).chain([plane]) {
            for (row, cells) in (top..).zip(leaf.to_le_bytes()) {
                *self.current[first + plane].row_mut(row) |= u64::from(cells) << left;
            }
        }
    }

    /// One plane of each tile, with the offset of its first cell.
    pub(super) fn blocks(&self, plane: usize) -> impl Iterator<Item = ((i64, i64), &Block)> {
        let blocks = self.places.iter().zip(self.current[plane..].iter().step_by(self.planes.all));
        let occupied = blocks.filter(|(_, block)| **block != Block::default());
        occupied.map(|(&place, block)| (self.layout.start(place), block))
    }

    pub(super) fn population(&mut self, vectors: VectorLevel) -> u64 {
        self.populations.total(&self.current, self.planes, &self.awake, vectors)
    }

    /// Gets ready for a pass, and gives the number of tiles in it.
    pub(super) fn prepare(&mut self, steps: Steps) -> usize {
        if mem::replace(&mut self.steps, steps) != steps {
            self.populations.forget_changes();
            // Whatever lives counts as a change from empty space; so does what has just died.
            self.awake = self.index.ids.values().copied().collect();
            let changes = |&id: &TileId| {
                self.blocks_of(id).iter().fold(ITSELF, |changes, block| {
                    changes | changes_between(&self.tiles[id as usize], &Block::default(), block)
                })
            };
            self.changes = self.awake.iter().map(changes).collect();
            self.wake();
        }
        self.awake.len()
    }

    pub(super) fn pass(&mut self, stepper: &Stepper, is_parallel: bool) {
        self.changes.resize(self.awake.len(), 0);
        let pass = Pass {
            stepper,
            steps: self.steps,
            tiles: &self.tiles,
            index: &self.index,
            current: &self.current,
            awake: &self.awake,
            changes: &mut self.changes,
            next: &mut self.next,
            first_id: 0,
        };
        if is_parallel {
            pass.run_in_parallel();
        } else {
            stepper.vectors.run(pass);
        }
        mem::swap(&mut self.current, &mut self.next);
        self.populations.note_pass();
        self.wake();
        if self.len() > self.sweep_at || self.is_full() {
            self.sweep();
        }
    }

    /// Replaces the awake tiles with those that their changes reach.
    fn wake(&mut self) {
        let mut across_seams = Vec::new();
        for index in 0..self.awake.len() {
            let (id, changes) = (self.awake[index] as usize, self.changes[index]);
            if changes & (self.tiles[id].unlinked | self.tiles[id].seams) != 0 {
                self.reach_out(id, changes, &mut across_seams);
            }
            // Which directions changed is a coin toss, so the others mark NOWHERE and nothing branches.
            let marks = &mut self.marks[..];
            for (direction, link) in self.tiles[id].links.into_iter().enumerate() {
                marks[(link * TileId::from(changes >> direction & 1)) as usize] = 1;
            }
        }
        self.marks[NOWHERE as usize] = 0;
        if self.awake.len() * 64 > self.tiles.len() {
            self.awake.clear();
            for (marks, first) in self.marks.as_chunks_mut::<8>().0.iter_mut().zip((0..).step_by(8))
            {
                self.awake.extend(
                    set_bits(u64::from_le_bytes(mem::take(marks))).map(|bit| first + bit / 8),
                );
            }
        } else {
            let reached = self.awake.iter().flat_map(|&id| self.tiles[id as usize].links);
            self.awake =
                reached.filter(|&id| mem::take(&mut self.marks[id as usize]) != 0).collect();
            across_seams.retain(|&id| mem::take(&mut self.marks[id as usize]) != 0);
            self.awake.append(&mut across_seams);
            self.awake.sort_unstable();
        }
    }

    /// Makes the tiles that some changes reach, and marks those across a seam.
    #[cold]
    fn reach_out(&mut self, id: usize, changes: Changes, across_seams: &mut Vec<TileId>) {
        for direction in set_bits((changes & self.tiles[id].unlinked).into()) {
            let place = self.layout.neighbour(self.places[id], direction as usize);
            place.map(|place| self.id_at(place));
        }
        if changes & self.tiles[id].seams != 0 {
            for stitch in 0..self.index.stitches[&(id as TileId)].len() {
                let other = self.id_at(self.index.stitches[&(id as TileId)][stitch].source);
                self.marks[other as usize] = 1;
                across_seams.push(other);
            }
        }
    }

    /// The tile at a place, which is made if there is none.
    fn id_at(&mut self, place: Place) -> TileId {
        self.index.ids.get(&place).copied().unwrap_or_else(|| self.create(place))
    }

    fn create(&mut self, place: Place) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.places.push(place);
            self.tiles.push(Tile::default());
            self.current.resize(self.tiles.len() * self.planes.all, Block::default());
            self.next.resize(self.current.len(), Block::default());
            self.marks.resize(self.tiles.len().next_multiple_of(8), 0);
            self.tiles.len() as TileId - 1
        });
        self.index.ids.insert(place, id);
        self.places[id as usize] = place;
        let (columns, rows) = self.layout.spans(place);
        let mut tile = Tile {
            columns,
            rows,
            is_whole: columns.is_whole() && rows.is_whole(),
            ..Tile::default()
        };
        for direction in 0..9 {
            match self.layout.neighbour(place, direction).map(|place| self.index.ids.get(&place)) {
                Some(Some(&other)) => {
                    tile.links[direction] = other;
                    self.link(other, 8 - direction, id);
                }
                Some(None) => tile.unlinked |= 1 << direction,
                None if self.layout.has_seams() => tile.seams |= 1 << direction,
                None => tile.has_hard_edge = true,
            }
        }
        if tile.seams != 0 {
            self.index.stitches.insert(id, seam::stitches(&self.layout, place));
        }
        self.tiles[id as usize] = tile;
        id
    }

    fn link(&mut self, from: TileId, direction: usize, to: TileId) {
        let tile = &mut self.tiles[from as usize];
        tile.links[direction] = to;
        tile.unlinked =
            tile.unlinked & !(1 << direction) | Changes::from(to == NOWHERE) << direction;
    }

    /// Frees the tiles that are empty and asleep. Doing so only as their number grows keeps it cheap.
    fn sweep(&mut self) {
        let is_idle = |&id: &TileId| {
            self.blocks_of(id).iter().all(|block| *block == Block::default())
                && self.awake.binary_search(&id).is_err()
        };
        let mut idle = Vec::from_iter(self.index.ids.values().copied().filter(is_idle));
        for &id in &idle {
            self.index.ids.remove(&self.places[id as usize]);
            self.index.stitches.remove(&id);
            for (direction, other) in self.tiles[id as usize].links.into_iter().enumerate() {
                self.link(other, 8 - direction, NOWHERE);
            }
        }
        idle.sort_unstable_by(|a, b| b.cmp(a));
        self.free.append(&mut idle);
        self.sweep_at = self.len() + self.len() / 2 + 16;
    }
}
