//! One pass over the awake tiles: gather each halo, step, and note what changed.

use super::halo::{self, changes_between};
use super::links::{Changes, Index, Tile, TileId};
use super::planes::Stepper;
use crate::engine::kernel::{Block, Job, Vector};

/// The fewest tiles that are worth handing to another thread.
const MIN_SHARE: usize = 24;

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
    pub current: &'a [Block],
    /// In order, so that a part of them writes to a part of `next`.
    pub awake: &'a [TileId],
    pub changes: &'a mut [Changes],
    /// The blocks from those of `first_id` on.
    pub next: &'a mut [Block],
    pub first_id: usize,
}

impl<'a> Pass<'a> {
    pub(super) fn run_in_parallel(self) {
        let share = (self.awake.len() / (4 * rayon::current_num_threads())).max(MIN_SHARE);
        self.split(share);
    }

    fn split(self, share: usize) {
        if self.awake.len() < 2 * share {
            return self.stepper.vectors.run(self);
        }
        let (awake, other_awake) = self.awake.split_at(self.awake.len() / 2);
        let (changes, other_changes) = self.changes.split_at_mut(awake.len());
        let first_id = other_awake[0] as usize;
        let (next, other_next) =
            self.next.split_at_mut((first_id - self.first_id) * self.stepper.planes.all);
        let other =
            Pass { awake: other_awake, changes: other_changes, next: other_next, first_id, ..self };
        let own = Pass { awake, changes, next, ..self };
        rayon::join(|| own.split(share), || other.split(share));
    }

    /// One plane of a tile and of its neighbours.
    #[inline(always)]
    fn around(&self, tile: &Tile, plane: usize, planes: usize) -> [&'a Block; 9] {
        let mut around = [&self.current[0]; 9];
        for (block, link) in around.iter_mut().zip(tile.links) {
            *block = &self.current[link as usize * planes + plane];
        }
        around
    }

    /// Any tile, with any number of planes. They go through `gathered`.
    #[inline(always)]
    fn step_in_memory<V: Vector>(&mut self, id: TileId, gathered: &mut [Block]) -> Changes {
        let (tile, planes) = (&self.tiles[id as usize], gathered.len());
        for (plane, block) in gathered.iter_mut().enumerate() {
            let around = self.around(tile, plane, planes);
            if tile.is_whole {
                block.store(&halo::gather_whole::<V>(&around));
            } else {
                halo::gather_rim::<V>(tile, &around, block);
            }
        }
        if tile.seams != 0 {
            self.stitch(id, gathered);
        }
        let on_board = tile.has_hard_edge.then(|| halo::on_board(tile));
        self.stepper.step(gathered, on_board.as_ref(), self.steps.generations, self.steps.is_odd);
        let next = &mut self.next[(id as usize - self.first_id) * planes..];
        let before = &self.current[id as usize * planes..];
        let mut changes = 0;
        for ((stepped, before), next) in gathered.iter().zip(before).zip(next) {
            changes |= if tile.is_whole {
                halo::keep_whole::<V>(stepped.load(), before, next)
            } else {
                halo::keep_rim(tile, stepped, next);
                changes_between(tile, before, next)
            };
        }
        changes
    }

    #[inline(never)]
    fn stitch(&self, id: TileId, gathered: &mut [Block]) {
        for stitch in &self.index.stitches[&id] {
            let Some(&source) = self.index.ids.get(&stitch.source) else { continue };
            let source = &self.current[source as usize * gathered.len()..];
            source.iter().zip(&mut *gathered).for_each(|(from, to)| stitch.copy(from, to));
        }
    }
}

impl Job for Pass<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (two_state, mut gathered) = (self.stepper.two_state(), Vec::new());
        for (index, &id) in self.awake.iter().enumerate() {
            let tile = &self.tiles[id as usize];
            self.changes[index] = if let Some(kernel) = two_state.filter(|_| tile.is_whole) {
                // The common case stays in registers throughout.
                let around = self.around(tile, 0, 1);
                let mut rows = halo::gather_whole::<V>(&around);
                kernel.step_rows(&mut rows, self.steps.generations, self.steps.is_odd);
                halo::keep_whole(rows, around[4], &mut self.next[id as usize - self.first_id])
            } else {
                gathered.resize(self.stepper.planes.all, Block::default());
                self.step_in_memory::<V>(id, &mut gathered)
            };
        }
    }
}
