//! Puts a tile's halo round it, and takes it off again after the steps.

use super::links::{Changes, Tile};
use super::shape::{HALO, INNER};
use crate::engine::kernel::{Block, Rows, Vector};

/// One vector of a row of three whole tiles, seen from the middle one.
#[inline(always)]
fn across<V: Vector>(row: &[&Block], vector: usize) -> V {
    V::load(&row[0].0[vector]).shift_down(INNER as u32)
        | V::load(&row[1].0[vector])
        | V::load(&row[2].0[vector]).shift_up(INNER as u32)
}

/// The top halo is lane 0 of the first four vectors, and the bottom halo lane 7 of the others.
#[inline(always)]
pub(super) fn gather_whole<V: Vector>(around: &[&Block; 9]) -> Rows<V> {
    const ALL: u64 = u64::MAX;
    let mut rows = [V::splat(0); 8];
    for vector in 0..HALO {
        let north =
            across::<V>(&around[..3], vector).lanes_down() & V::load(&[ALL, 0, 0, 0, 0, 0, 0, 0]);
        let south = across::<V>(&around[6..], vector + HALO).lanes_up()
            & V::load(&[0, 0, 0, 0, 0, 0, 0, ALL]);
        rows[vector] = across::<V>(&around[3..6], vector) | north;
        rows[vector + HALO] = across::<V>(&around[3..6], vector + HALO) | south;
    }
    rows
}

/// Stores a whole tile's own cells, and says where they differ from `before`.
#[inline(always)]
pub(super) fn keep_whole<V: Vector>(
    mut rows: Rows<V>,
    before: &Block,
    next: &mut Block,
) -> Changes {
    const OWN: u64 = ((1 << INNER) - 1) << HALO;
    let before: Rows<V> = before.load();
    let (mut early, mut late) = (V::splat(0), V::splat(0));
    for vector in 0..HALO {
        rows[vector] = rows[vector] & V::load(&[0, OWN, OWN, OWN, OWN, OWN, OWN, OWN]);
        rows[vector + HALO] =
            rows[vector + HALO] & V::load(&[OWN, OWN, OWN, OWN, OWN, OWN, OWN, 0]);
        early = early | rows[vector] ^ before[vector];
        late = late | rows[vector + HALO] ^ before[vector + HALO];
    }
    next.store(&rows);
    let anywhere = (early | late).lanes().into_iter().fold(0, |columns, lane| columns | lane);
    let edge = (1 << HALO) - 1;
    directions([late.lanes()[0], anywhere, early.lanes()[7]], edge << HALO, edge << INNER)
}

/// A tile at a board's edge, of any size, row by row.
#[inline(always)]
pub(super) fn gather_rim<V: Vector>(tile: &Tile, around: &[&Block; 9], gathered: &mut Block) {
    let Tile { columns, rows: span, .. } = *tile;
    let row_of = |blocks: &[&Block], y| {
        blocks[0].row(y) >> columns.before | blocks[1].row(y) | blocks[2].row(y) << columns.own
    };
    for vector in 0..8 {
        let (west, east) = (V::load(&around[3].0[vector]), V::load(&around[5].0[vector]));
        let sides = west.shift_down(columns.before.into()) | east.shift_up(columns.own.into());
        gathered.0[vector] = (sides | V::load(&around[4].0[vector])).lanes();
    }
    for y in 0..HALO {
        *gathered.row_mut(y) = row_of(&around[..3], y + usize::from(span.before));
        *gathered.row_mut(y + HALO + usize::from(span.own)) = row_of(&around[6..], y + HALO);
    }
}

#[inline(always)]
pub(super) fn keep_rim(tile: &Tile, stepped: &Block, next: &mut Block) {
    *next = rectangle(tile.columns.inner(), tile.rows.inner());
    for (kept, cells) in next.0.as_flattened_mut().iter_mut().zip(stepped.0.as_flattened()) {
        *kept &= cells;
    }
}

/// The cells of a tile and its halo that no hard edge cuts off.
#[inline(always)]
pub(super) fn on_board(tile: &Tile) -> Block {
    rectangle(tile.columns.on_board(), tile.rows.on_board())
}

#[inline(always)]
fn rectangle(columns: u64, rows: u64) -> Block {
    let mut block = Block::default();
    for (vector, lanes) in block.0.iter_mut().enumerate() {
        for (lane, cells) in lanes.iter_mut().enumerate() {
            *cells = if rows & 1 << (8 * lane + vector) != 0 { columns } else { 0 };
        }
    }
    block
}

#[inline(always)]
pub(super) fn changes_between(tile: &Tile, before: &Block, after: &Block) -> Changes {
    let changed_in = |rows: std::ops::Range<usize>| {
        rows.fold(0, |columns, y| columns | before.row(y) ^ after.row(y))
    };
    let last = usize::from(tile.rows.own);
    let anywhere = before
        .0
        .as_flattened()
        .iter()
        .zip(after.0.as_flattened())
        .fold(0, |columns, (a, b)| columns | a ^ b);
    directions(
        [changed_in(HALO..2 * HALO), anywhere, changed_in(last..last + HALO)],
        tile.columns.first(),
        tile.columns.last(),
    )
}

/// From the columns that changed near the top, anywhere, and near the bottom.
#[inline(always)]
fn directions([top, anywhere, bottom]: [u64; 3], west: u64, east: u64) -> Changes {
    let row = |changed: u64| {
        Changes::from(changed & west != 0)
            | Changes::from(changed != 0) << 1
            | Changes::from(changed & east != 0) << 2
    };
    row(top) | row(anywhere) << 3 | row(bottom) << 6
}
