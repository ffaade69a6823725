//! One pass over the awake tiles: stack up their dirty pieces, step them, and note what changed.

use std::cell::Cell;

use super::cells::Cells;
use super::links::{Awake, Index, Tile, TileId};
use super::piece::Piece;
use super::planes::Stepper;
use crate::engine::kernel::{Block, Job, STACK_GROUPS, Stack, Vector};

/// The fewest tiles that are worth handing to another thread.
const MIN_SHARE: usize = 16;

/// A pass ends with the last share, so they must be small.
const SHARES_PER_THREAD: usize = 24;

/// What a pass does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Steps {
    pub generations: u32,
    /// The first is an odd one, and the rule cares.
    pub is_odd: bool,
}

pub(super) struct Pass<'a> {
    pub stepper: &'a Stepper,
    pub steps: Steps,
    pub tiles: &'a [Tile],
    pub index: &'a Index,
    pub current: &'a [Cells],
    /// In order, so that a part of them writes to a part of `next`.
    pub awake: &'a mut [Awake],
    /// The cells from those of `first_id` on.
    pub next: &'a mut [Cells],
    pub first_id: usize,
}

/// The pieces that go through the kernel together. Each thread keeps one from pass to pass.
#[derive(Default)]
struct Batch {
    /// Each with its tile's position among the awake ones.
    pieces: Vec<(usize, Piece)>,
    groups: usize,
    /// One of each for a plane.
    stacks: Vec<Stack>,
    spares: Vec<Stack>,
    blocks: Vec<Block>,
    /// The cells that may live, if a hard edge is near.
    on_board: Option<Box<Stack>>,
}

thread_local!(static BATCH: Cell<Batch> = Cell::default());

impl Pass<'_> {
    pub(super) fn run_in_parallel(self) {
        let share =
            (self.awake.len() / (SHARES_PER_THREAD * rayon::current_num_threads())).max(MIN_SHARE);
        self.split(share);
    }

    fn split(self, share: usize) {
        if self.awake.len() < 2 * share {
            return self.stepper.vectors.run(self);
        }
        let (awake, other_awake) = self.awake.split_at_mut(self.awake.len() / 2);
        let first_id = other_awake[0].id as usize;
        let (next, other_next) =
            self.next.split_at_mut((first_id - self.first_id) * self.stepper.planes.all);
        let other = Pass { awake: other_awake, next: other_next, first_id, ..self };
        let own = Pass { awake, next, ..self };
        rayon::join(|| own.split(share), || other.split(share));
    }

    /// Fills the batch with pieces from this awake tile on, and gives the first that has any left.
    #[inline(always)]
    fn gather<V: Vector>(&mut self, mut index: usize, batch: &mut Batch) -> usize {
        let (tiles, current, planes) = (self.tiles, self.current, batch.stacks.len());
        let (mut groups, mut is_at_edge, stack) = (0, false, &mut batch.stacks[0]);
        batch.pieces.clear();
        // Each piece depends on the one before, and gathering fills the wait.
        while let Some(Awake { id, dirty, .. }) = self.awake.get_mut(index)
            && groups + Piece::MIN_GROUPS <= STACK_GROUPS
        {
            let (tile, piece) = (&tiles[*id as usize], Piece::take(dirty, groups));
            batch.pieces.push((index, piece));
            groups += piece.groups;
            index += usize::from(*dirty == 0);
            is_at_edge |= tile.has_hard_edge | (tile.seams != 0);
            piece.gather::<V::Group>(tile, current, planes, stack);
        }
        for (plane, stack) in batch.stacks.iter_mut().enumerate().skip(1) {
            for &(index, piece) in &batch.pieces {
                let tile = &tiles[self.awake[index].id as usize];
                piece.gather::<V::Group>(tile, &current[plane..], planes, stack);
            }
        }
        (batch.groups, batch.on_board) = (groups, None);
        if is_at_edge {
            self.apply_edges(batch);
        }
        index
    }

    #[inline(never)]
    fn apply_edges(&self, batch: &mut Batch) {
        for &(index, piece) in &batch.pieces {
            let id = self.awake[index].id;
            let tile = &self.tiles[id as usize];
            if tile.seams != 0 {
                self.stitch(id, piece, &mut batch.stacks);
            }
            if tile.has_hard_edge {
                let everywhere = || Box::new(Stack::filled_with(u64::MAX));
                piece.mask_board(tile, batch.on_board.get_or_insert_with(everywhere));
            }
        }
    }

    fn stitch(&self, id: TileId, piece: Piece, stacks: &mut [Stack]) {
        for stitch in &self.index.stitches[&id] {
            let Some(&source) = self.index.ids.get(&stitch.source) else { continue };
            for (from, to) in
                self.current[source as usize * stacks.len()..].iter().zip(&mut *stacks)
            {
                stitch.copy(from, piece.rows(), piece.rows_in(to));
            }
        }
    }

    #[inline(always)]
    fn step<V: Vector>(&self, batch: &mut Batch) {
        let Steps { generations, is_odd } = self.steps;
        if let Some(kernel) = self.stepper.two_state() {
            let (stack, spare) = (&mut batch.stacks[0], &mut batch.spares[0]);
            let on_board = batch.on_board.as_deref_mut();
            if kernel.stream::<V>(stack, (batch.groups, generations), on_board, spare) {
                return;
            }
        }
        batch.stacks.iter_mut().for_each(|stack| stack.end_at(batch.groups));
        let mut board = Block::default();
        for start in Stack::block_starts(batch.groups) {
            for (stack, block) in batch.stacks.iter().zip(&mut batch.blocks) {
                stack.read_block::<V>(start, block);
            }
            let mut on_board = None;
            if let Some(stack) = &batch.on_board {
                stack.read_block::<V>(start, &mut board);
                on_board = Some(&board).filter(|board| board.0 != [[u64::MAX; 8]; 8]);
            }
            self.stepper.step(&mut batch.blocks, on_board, generations, is_odd);
            for (stack, block) in batch.spares.iter_mut().zip(&batch.blocks) {
                stack.write_block::<V>(start, block);
            }
        }
        std::mem::swap(&mut batch.stacks, &mut batch.spares);
    }

    #[inline(always)]
    fn scatter<V: Vector>(&mut self, batch: &mut Batch) {
        let planes = batch.stacks.len();
        for (plane, stack) in batch.stacks.iter_mut().enumerate() {
            let (current, next) = (&self.current[plane..], &mut self.next[plane..]);
            for &(index, piece) in &batch.pieces {
                let Awake { id, changes, .. } = &mut self.awake[index];
                let (id, tile) = (*id as usize, &self.tiles[*id as usize]);
                let next = &mut next[(id - self.first_id) * planes];
                piece.scatter::<V::Group>(tile, stack, &current[id * planes], next, changes);
            }
        }
    }
}

impl Job for Pass<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (mut batch, planes) = (BATCH.take(), self.stepper.planes.all);
        batch.stacks.resize_with(planes, || Stack::filled_with(0));
        batch.spares.resize_with(planes, || Stack::filled_with(0));
        batch.blocks.resize_with(planes, Block::default);
        let mut index = 0;
        while index < self.awake.len() {
            index = self.gather::<V>(index, &mut batch);
            self.step::<V>(&mut batch);
            self.scatter::<V>(&mut batch);
        }
        BATCH.set(batch);
    }
}
