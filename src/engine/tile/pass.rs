//! One pass over the awake tiles: gather each halo, step, and note what changed.

use super::links::{Changes, Tile, TileId};
use super::shape::{HALO, INNER};
use crate::engine::kernel::{Block, Job, Kernel, Logic, Rows, Vector};

/// The fewest tiles that are worth handing to another thread.
const MIN_SHARE: usize = 24;

const INNER_COLUMNS: u64 = ((1 << INNER) - 1) << HALO;

pub(super) struct Pass<'a> {
    pub tiles: &'a [Tile],
    pub current: &'a [Block],
    pub generations: u64,
    /// In order, so that a part of them writes to a part of `next`.
    pub awake: &'a [TileId],
    pub changes: &'a mut [Changes],
    /// The blocks from `first_id` on.
    pub next: &'a mut [Block],
    pub first_id: usize,
}

impl Pass<'_> {
    pub(super) fn run_in_parallel(self, kernel: &Kernel) {
        let share = (self.awake.len() / (4 * rayon::current_num_threads())).max(MIN_SHARE);
        self.split(kernel, share);
    }

    fn split(self, kernel: &Kernel, share: usize) {
        if self.awake.len() < 2 * share {
            return kernel.run(self);
        }
        let (awake, other_awake) = self.awake.split_at(self.awake.len() / 2);
        let (changes, other_changes) = self.changes.split_at_mut(awake.len());
        let first_id = other_awake[0] as usize;
        let (next, other_next) = self.next.split_at_mut(first_id - self.first_id);
        let other =
            Pass { awake: other_awake, changes: other_changes, next: other_next, first_id, ..self };
        let own = Pass { awake, changes, next, ..self };
        rayon::join(|| own.split(kernel, share), || other.split(kernel, share));
    }
}

impl Job for Pass<'_> {
    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: &mut L) {
        for (&id, changes) in self.awake.iter().zip(self.changes) {
            let (tile, next) =
                (&self.tiles[id as usize], &mut self.next[id as usize - self.first_id]);
            let mut around = [&self.current[0]; 9];
            for (block, link) in around.iter_mut().zip(tile.links) {
                *block = &self.current[link as usize];
            }
            *changes = if tile.is_whole {
                step_whole::<V, L>(&around, next, self.generations, logic)
            } else {
                step_rim::<V, L>(tile, &around, next, self.generations, logic)
            };
        }
    }
}

/// One vector of a row of three whole tiles, seen from the middle one.
#[inline(always)]
fn across<V: Vector>(row: &[&Block], vector: usize) -> V {
    V::load(&row[0].0[vector]).shift_down(INNER as u32)
        | V::load(&row[1].0[vector])
        | V::load(&row[2].0[vector]).shift_up(INNER as u32)
}

/// The top halo is lane 0 of the first four vectors, and the bottom halo lane 7 of the others.
#[inline(always)]
fn step_whole<V: Vector, L: Logic>(
    around: &[&Block; 9],
    next: &mut Block,
    generations: u64,
    logic: &mut L,
) -> Changes {
    const ALL: u64 = u64::MAX;
    const OWN: u64 = INNER_COLUMNS;
    let mut rows = [V::splat(0); 8];
    for vector in 0..HALO {
        let north =
            across::<V>(&around[..3], vector).lanes_down() & V::load(&[ALL, 0, 0, 0, 0, 0, 0, 0]);
        let south = across::<V>(&around[6..], vector + HALO).lanes_up()
            & V::load(&[0, 0, 0, 0, 0, 0, 0, ALL]);
        rows[vector] = across::<V>(&around[3..6], vector) | north;
        rows[vector + HALO] = across::<V>(&around[3..6], vector + HALO) | south;
    }
    for _ in 0..generations {
        logic.step(&mut rows);
    }
    let before: Rows<V> = around[4].load();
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
fn step_rim<V: Vector, L: Logic>(
    tile: &Tile,
    around: &[&Block; 9],
    next: &mut Block,
    generations: u64,
    logic: &mut L,
) -> Changes {
    let Tile { columns, rows: span, .. } = *tile;
    let row_of = |blocks: &[&Block], y| {
        blocks[0].row(y) >> columns.before | blocks[1].row(y) | blocks[2].row(y) << columns.own
    };
    let mut gathered = Block::default();
    for vector in 0..8 {
        let (west, east) = (V::load(&around[3].0[vector]), V::load(&around[5].0[vector]));
        let sides = west.shift_down(columns.before.into()) | east.shift_up(columns.own.into());
        gathered.0[vector] = (sides | V::load(&around[4].0[vector])).lanes();
    }
    for y in 0..HALO {
        *gathered.row_mut(y) = row_of(&around[..3], y + usize::from(span.before));
        *gathered.row_mut(y + HALO + usize::from(span.own)) = row_of(&around[6..], y + HALO);
    }
    let mut rows: Rows<V> = gathered.load();
    let on_board = rectangle::<V>(columns.on_board(), span.on_board());
    for _ in 0..generations {
        logic.step(&mut rows);
        rows = intersect(&rows, &on_board);
    }
    next.store(&intersect(&rows, &rectangle(columns.inner(), span.inner())));
    changes_between(tile, around[4], next)
}

#[inline(always)]
fn rectangle<V: Vector>(columns: u64, rows: u64) -> Rows<V> {
    let mut block = Block::default();
    for (vector, lanes) in block.0.iter_mut().enumerate() {
        for (lane, cells) in lanes.iter_mut().enumerate() {
            *cells = if rows & 1 << (8 * lane + vector) != 0 { columns } else { 0 };
        }
    }
    block.load()
}

#[inline(always)]
fn intersect<V: Vector>(a: &Rows<V>, b: &Rows<V>) -> Rows<V> {
    let mut both = *a;
    for vector in 0..8 {
        both[vector] = a[vector] & b[vector];
    }
    both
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

/// Recounts some tiles. It is a job so that it gets the machine's instruction for counting bits.
pub(super) struct Count<'a, I> {
    pub blocks: &'a [Block],
    pub ids: I,
    pub counts: &'a mut [u16],
    pub total: &'a mut u64,
}

impl<I: Iterator<Item = TileId>> Job for Count<'_, I> {
    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, _: &mut L) {
        for id in self.ids {
            let mut count = 0;
            for row in self.blocks[id as usize].0.as_flattened() {
                count += row.count_ones();
            }
            *self.total += u64::from(count);
            *self.total -=
                u64::from(std::mem::replace(&mut self.counts[id as usize], count as u16));
        }
    }
}
