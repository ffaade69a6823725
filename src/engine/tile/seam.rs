//! Edges that are joined with a twist or a shift, where one tile's halo is no other tile's side.
//!
//! A tile at such an edge keeps a list of where each halo cell beyond it comes from. Such tiles are
//! few, so copying their halos cell by cell costs little, and it serves every board alike.

use std::ops::Range;

use super::cells::Cells;
use super::layout::{HALO, Layout, TilePosition};

/// The cells that a halo takes from one tile.
pub(super) struct Stitch {
    pub source: TilePosition,
    /// Where each is in the source and where it goes in the tile, by the rows of the latter.
    cells: Vec<(Bit, Bit)>,
}

/// A row and a column.
#[derive(Clone, Copy)]
struct Bit(u8, u8);

impl Bit {
    /// The cell at this offset from a tile's first.
    fn at(x: i64, y: i64) -> Self {
        Self((y + HALO as i64) as u8, (x + HALO as i64) as u8)
    }
}

/// The stitches of a tile. If it takes cells from another, then the other takes cells from it.
pub(super) fn stitches(layout: &Layout, position: TilePosition) -> Vec<Stitch> {
    let depth = i64::from(layout.longest_pass);
    let ((left, top), (right, bottom)) =
        (layout.start(position), layout.start((position.0 + 1, position.1 + 1)));
    let mut stitches: Vec<Stitch> = Vec::new();
    for y in top - depth..bottom + depth {
        for x in left - depth..right + depth {
            let Some((from_x, from_y)) = layout.across_seam(x, y) else { continue };
            let source = layout.tile_at(from_x, from_y);
            let start = layout.start(source);
            let pair = (Bit::at(from_x - start.0, from_y - start.1), Bit::at(x - left, y - top));
            match stitches.iter_mut().find(|stitch| stitch.source == source) {
                Some(stitch) => stitch.cells.push(pair),
                None => stitches.push(Stitch { source, cells: vec![pair] }),
            }
        }
    }
    stitches
}

impl Stitch {
    /// Adds the cells that go in these `rows` of the tile; `gathered` starts with the first of them.
    pub(super) fn copy(&self, source: &Cells, rows: Range<usize>, gathered: &mut [u64]) {
        let before = |row| self.cells.partition_point(|(_, to)| usize::from(to.0) < row);
        for &(Bit(from_row, from_column), Bit(row, column)) in
            &self.cells[before(rows.start)..before(rows.end)]
        {
            gathered[usize::from(row) - rows.start] |=
                (source.rows()[usize::from(from_row)] >> from_column & 1) << column;
        }
    }
}
