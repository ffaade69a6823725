//! Each tile's population, kept so that a count after one pass need only visit what changed.

use super::links::TileId;
use super::planes::Planes;
use crate::engine::kernel::{Block, Job, Vector, VectorLevel};

#[derive(Default)]
pub(super) struct Populations {
    counts: Vec<u16>,
    total: u64,
    /// `None` if the awake tiles do not tell what has changed since the last count.
    passes_since: Option<u32>,
}

impl Populations {
    pub(super) fn note_pass(&mut self) {
        self.passes_since = self.passes_since.map(|passes| passes.saturating_add(1));
    }

    /// For when the awake tiles cease to be those that the last pass woke.
    pub(super) fn forget_changes(&mut self) {
        self.passes_since = self.passes_since.filter(|&passes| passes == 0);
    }

    pub(super) fn total(
        &mut self,
        blocks: &[Block],
        planes: Planes,
        awake: &[TileId],
        vectors: VectorLevel,
    ) -> u64 {
        self.counts.resize(blocks.len() / planes.all, 0);
        let only = match self.passes_since.replace(0) {
            Some(0) => return self.total,
            Some(1) => Some(awake),
            _ => None,
        };
        vectors.run(Recount { populations: self, blocks, planes, only });
        self.total
    }
}

/// It is a job so that it gets the machine's instruction for counting bits.
struct Recount<'a> {
    populations: &'a mut Populations,
    blocks: &'a [Block],
    planes: Planes,
    only: Option<&'a [TileId]>,
}

impl Job for Recount<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Populations { counts, total, .. } = self.populations;
        for index in 0..self.only.map_or(counts.len(), <[_]>::len) {
            let id = self.only.map_or(index, |ids| ids[index] as usize);
            let blocks = &self.blocks[id * self.planes.all..][..self.planes.live];
            let mut count = 0;
            for vector in 0..8 {
                let mut live = blocks[0].vector::<V>(vector);
                for block in &blocks[1..] {
                    live = live | block.vector(vector);
                }
                for row in live.lanes() {
                    count += row.count_ones();
                }
            }
            *total += u64::from(count);
            *total -= u64::from(std::mem::replace(&mut counts[id], count as u16));
        }
    }
}
