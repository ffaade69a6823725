//! The tiles that exist, with their cells and their links.

use super::cells::Cells;
use super::layout::{HALO, Layout, TilePosition};
use super::links::{Awake, Directions, Index, NOWHERE, Tile, TileId};
use super::planes::Planes;
use super::seam;
use crate::engine::kernel::prefer_huge_pages;

pub(super) struct Map {
    pub layout: Layout,
    pub planes: Planes,
    pub index: Index,
    pub positions: Vec<TilePosition>,
    pub tiles: Vec<Tile>,
    /// Each tile's planes, one after another. Between passes, `next` has the cells as they were
    /// before the last one.
    pub current: Vec<Cells>,
    pub next: Vec<Cells>,
    /// Where tiles have been made since this was last emptied.
    pub made: Vec<TilePosition>,
    free: Vec<TileId>,
    /// Cells are added near each other, which spares most look-ups.
    last_found: (TileId, (i64, i64)),
}

impl Map {
    pub(super) fn new(layout: Layout, planes: Planes) -> Self {
        Self {
            layout,
            planes,
            index: Index::default(),
            positions: vec![(0, 0)],
            tiles: vec![Tile::default()],
            current: vec![Cells::default(); planes.all],
            next: vec![Cells::default(); planes.all],
            made: Vec::new(),
            free: Vec::new(),
            last_found: Default::default(),
        }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TileId> {
        self.index.ids.values().copied()
    }

    /// A tile's planes as they are, and as they were.
    fn now_and_before(&self, id: TileId) -> impl Iterator<Item = &Cells> {
        let planes = id as usize * self.planes.all..(id as usize + 1) * self.planes.all;
        self.current[planes.clone()].iter().chain(&self.next[planes])
    }

    /// Whether it is empty, and was before the last pass.
    pub(super) fn stays_empty(&self, id: TileId) -> bool {
        self.now_and_before(id).all(Cells::is_empty)
    }

    /// Whatever lives counts as a change from empty space; so does what has just died.
    pub(super) fn as_if_all_changed(&self, id: TileId) -> Awake {
        let groups_with = |columns| {
            self.now_and_before(id).fold(0, |groups, cells| groups | cells.groups_with(columns))
        };
        Awake { id, dirty: 0, changes: self.tiles[id as usize].columns.sides().map(groups_with) }
    }

    /// Adds one plane of some rows, which lie within one tile, and gives that tile.
    pub(super) fn add_rows(&mut self, plane: usize, x: i64, y: i64, rows: &[u8]) -> TileId {
        let (id, start) = self.tile_with(x, y);
        let (left, top) = (HALO + (x - start.0) as usize, HALO + (y - start.1) as usize);
        // If changes have a plane, the cells count as having come out of empty space.
        for plane in (self.planes.states..self.planes.all).chain([plane]) {
            let cells = self.current[id as usize * self.planes.all + plane].rows_mut();
            for (row, &added) in cells[top..].iter_mut().zip(rows) {
                *row |= u64::from(added) << left;
            }
        }
        id
    }

    /// The tile that holds a cell, and the offset of its first cell.
    fn tile_with(&mut self, x: i64, y: i64) -> (TileId, (i64, i64)) {
        let (id, (left, top)) = self.last_found;
        let Tile { columns, rows, .. } = self.tiles[id as usize];
        if !(0..columns.own.into()).contains(&(x - left))
            || !(0..rows.own.into()).contains(&(y - top))
        {
            let position = self.layout.tile_at(x, y);
            self.last_found = (self.id_at(position), self.layout.start(position));
        }
        self.last_found
    }

    /// Makes room for so many tiles in all, which spares copying them as they come.
    pub(super) fn reserve(&mut self, tiles: usize) {
        for cells in [&mut self.current, &mut self.next] {
            cells.reserve(tiles * self.planes.all);
            prefer_huge_pages(cells);
        }
    }

    /// One plane of each tile, with the offset of its first cell.
    pub(super) fn cells(&self, plane: usize) -> impl Iterator<Item = ((i64, i64), &Cells)> {
        let starts = self.positions.iter().map(|&position| self.layout.start(position));
        starts.zip(self.current[plane..].iter().step_by(self.planes.all))
    }

    /// The tile at a position, which is made if there is none.
    pub(super) fn id_at(&mut self, position: TilePosition) -> TileId {
        self.index.ids.get(&position).copied().unwrap_or_else(|| self.create(position))
    }

    fn create(&mut self, position: TilePosition) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.positions.push(position);
            self.tiles.push(Tile::default());
            self.current.resize(self.tiles.len() * self.planes.all, Cells::default());
            self.next.resize(self.current.len(), Cells::default());
            self.tiles.len() as TileId - 1
        });
        self.index.ids.insert(position, id);
        self.made.push(position);
        self.positions[id as usize] = position;
        let (columns, rows) = self.layout.spans(position);
        let mut tile = Tile { columns, rows, ..Tile::default() };
        for direction in 0..9 {
            match self
                .layout
                .neighbour(position, direction)
                .map(|position| self.index.ids.get(&position))
            {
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
            self.index.stitches.insert(id, seam::stitches(&self.layout, position));
        }
        self.tiles[id as usize] = tile;
        id
    }

    fn link(&mut self, from: TileId, direction: usize, to: TileId) {
        let tile = &mut self.tiles[from as usize];
        tile.links[direction] = to;
        tile.unlinked =
            tile.unlinked & !(1 << direction) | Directions::from(to == NOWHERE) << direction;
    }

    /// The tile must be one that [`Map::stays_empty`].
    pub(super) fn remove(&mut self, id: TileId) {
        self.index.ids.remove(&self.positions[id as usize]);
        self.index.stitches.remove(&id);
        for (direction, other) in self.tiles[id as usize].links.into_iter().enumerate() {
            self.link(other, 8 - direction, NOWHERE);
        }
        self.free.push(id);
        self.last_found = Default::default();
    }
}
