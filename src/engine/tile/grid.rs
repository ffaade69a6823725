//! The tiles that exist, their links, and which of them are awake.

use std::mem;

use rustc_hash::FxHashMap;

use super::links::{Changes, ITSELF, Tile, TileId};
use super::pass::{self, Count, Pass};
use super::shape::{Cut, HALO};
use crate::engine::kernel::{Block, Kernel};
use crate::geometry::set_bits;
use crate::rule::OFFSETS;
use crate::topology::{Edges, Topology};

/// Stands for every tile that does not exist. It stays empty and never wakes.
const NOWHERE: TileId = 0;

/// Two blocks, the links and the lists, with room for the arrays to grow.
pub(crate) const BYTES_PER_TILE: usize = 1200;

/// A tile's column and row.
type Place = (i64, i64);

pub(super) struct Grid {
    cuts: (Cut, Cut),
    ids: FxHashMap<Place, TileId>,
    places: Vec<Place>,
    tiles: Vec<Tile>,
    /// Only a tile's own cells are stored, with no halo. While it sleeps its two blocks are equal.
    current: Vec<Block>,
    next: Vec<Block>,
    free: Vec<TileId>,
    max_tiles: usize,
    sweep_at: usize,
    /// The tiles of the next pass, in order, and that pass's length. Sleep means "as it was so
    /// many generations ago", so a pass of another length wakes every tile.
    awake: Vec<TileId>,
    pass_length: u64,
    changes: Vec<Changes>,
    marks: Vec<u8>,
    populations: Populations,
}

/// Each tile's population, kept so that a count after one pass need only visit what changed.
#[derive(Default)]
struct Populations {
    counts: Vec<u16>,
    total: u64,
    /// `None` until the first count.
    passes_since: Option<u32>,
}

impl Grid {
    pub(super) fn new(topology: Topology, max_memory: usize) -> Self {
        Self {
            cuts: (
                Cut::new(topology.columns, topology.edges == Edges::TORUS),
                Cut::new(topology.rows, topology.edges == Edges::TORUS),
            ),
            ids: FxHashMap::default(),
            places: vec![(0, 0)],
            tiles: vec![Tile::default()],
            current: vec![Block::default()],
            next: vec![Block::default()],
            free: Vec::new(),
            max_tiles: (max_memory / BYTES_PER_TILE).min(TileId::MAX as usize / 16),
            sweep_at: 0,
            awake: Vec::new(),
            pass_length: 0,
            changes: Vec::new(),
            marks: vec![0; 8],
            populations: Populations::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.ids.len() > self.max_tiles
    }

    pub(super) fn longest_pass(&self) -> u64 {
        self.cuts.0.longest_pass().min(self.cuts.1.longest_pass())
    }

    /// Adds 8x8 cells at offsets that are multiples of 8.
    pub(super) fn add_leaf(&mut self, x: i64, y: i64, leaf: u64) {
        let place = (self.cuts.0.tile_at(x), self.cuts.1.tile_at(y));
        let id = self.ids.get(&place).copied().unwrap_or_else(|| self.create(place));
        let (left, top) =
            ((x - self.cuts.0.start(place.0)) as usize, (y - self.cuts.1.start(place.1)) as usize);
        for (row, cells) in leaf.to_le_bytes().into_iter().enumerate() {
            *self.current[id as usize].row_mut(HALO + top + row) |=
                u64::from(cells) << (HALO + left);
        }
    }

    /// Each tile's cells, with the offset of its first.
    pub(super) fn blocks(&self) -> impl Iterator<Item = ((i64, i64), &Block)> {
        let occupied =
            self.places.iter().zip(&self.current).filter(|(_, block)| **block != Block::default());
        occupied
            .map(|(place, block)| ((self.cuts.0.start(place.0), self.cuts.1.start(place.1)), block))
    }

    pub(super) fn population(&mut self, kernel: &Kernel) -> u64 {
        let Populations { counts, total, passes_since } = &mut self.populations;
        counts.resize(self.tiles.len(), 0);
        match passes_since.replace(0) {
            Some(0) => {}
            Some(1) => kernel.run(Count {
                blocks: &self.current,
                ids: self.awake.iter().copied(),
                counts,
                total,
            }),
            _ => kernel.run(Count {
                blocks: &self.current,
                ids: 0..self.tiles.len() as TileId,
                counts,
                total,
            }),
        }
        *total
    }

    /// Gets ready for a pass of `length` generations, and gives the number of tiles in it.
    pub(super) fn prepare(&mut self, length: u64) -> usize {
        if mem::replace(&mut self.pass_length, length) != length {
            self.populations.passes_since =
                self.populations.passes_since.filter(|&passes| passes == 0);
            // Whatever lives counts as a change from empty space; so does what has just died.
            self.awake = self.ids.values().copied().collect();
            self.changes = (self.awake.iter().map(|&id| id as usize))
                .map(|id| {
                    pass::changes_between(&self.tiles[id], &Block::default(), &self.current[id])
                        | ITSELF
                })
                .collect();
            self.wake();
        }
        self.awake.len()
    }

    pub(super) fn pass(&mut self, kernel: &Kernel, is_parallel: bool) {
        self.changes.resize(self.awake.len(), 0);
        let pass = Pass {
            tiles: &self.tiles,
            current: &self.current,
            generations: self.pass_length,
            awake: &self.awake,
            changes: &mut self.changes,
            next: &mut self.next,
            first_id: 0,
        };
        if is_parallel {
            pass.run_in_parallel(kernel)
        } else {
            kernel.run(pass)
        }
        mem::swap(&mut self.current, &mut self.next);
        self.populations.passes_since =
            self.populations.passes_since.map(|passes| passes.saturating_add(1));
        self.wake();
        if self.ids.len() > self.sweep_at.min(self.max_tiles) {
            self.sweep();
        }
    }

    /// Replaces the awake tiles with those that their changes reach.
    fn wake(&mut self) {
        for index in 0..self.awake.len() {
            let (id, changes) = (self.awake[index] as usize, self.changes[index]);
            if changes & self.tiles[id].unlinked != 0 {
                self.create_neighbours(id, changes);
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
            self.awake.sort_unstable();
        }
    }

    #[cold]
    fn create_neighbours(&mut self, id: usize, changes: Changes) {
        for direction in set_bits(changes.into()) {
            // On a small torus, one new tile can be the neighbour in several directions.
            if self.tiles[id].unlinked >> direction & 1 == 1 {
                self.neighbour(self.places[id], direction as usize).map(|place| self.create(place));
            }
        }
    }

    fn neighbour(&self, (column, row): Place, direction: usize) -> Option<Place> {
        self.cuts
            .0
            .neighbour(column, OFFSETS[direction].0)
            .zip(self.cuts.1.neighbour(row, OFFSETS[direction].1))
    }

    fn create(&mut self, place: Place) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.places.push(place);
            self.tiles.push(Tile::default());
            self.current.push(Block::default());
            self.next.push(Block::default());
            self.marks.resize(self.tiles.len().next_multiple_of(8), 0);
            self.tiles.len() as TileId - 1
        });
        self.ids.insert(place, id);
        self.places[id as usize] = place;
        let (columns, rows) = (self.cuts.0.span(place.0), self.cuts.1.span(place.1));
        let mut tile = Tile {
            columns,
            rows,
            is_whole: columns.is_whole() && rows.is_whole(),
            ..Tile::default()
        };
        for direction in 0..9 {
            match self.neighbour(place, direction).map(|place| self.ids.get(&place)) {
                Some(Some(&other)) => {
                    tile.links[direction] = other;
                    self.link(other, 8 - direction, id);
                }
                Some(None) => tile.unlinked |= 1 << direction,
                None => {}
            }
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
        let is_idle = |id: TileId| {
            self.current[id as usize] == Block::default() && self.awake.binary_search(&id).is_err()
        };
        let mut idle: Vec<TileId> =
            self.ids.extract_if(|_, &mut id| is_idle(id)).map(|(_, id)| id).collect();
        for &id in &idle {
            for (direction, other) in self.tiles[id as usize].links.into_iter().enumerate() {
                self.link(other, 8 - direction, NOWHERE);
            }
        }
        idle.sort_unstable_by(|a, b| b.cmp(a));
        self.free.append(&mut idle);
        self.sweep_at = self.ids.len() + self.ids.len() / 2 + 16;
    }
}
