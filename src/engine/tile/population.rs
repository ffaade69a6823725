//! Each tile's population, kept so that a count after one pass need only visit what changed.

use super::cells::Cells;
use super::layout::GROUPS;
use super::links::Awake;
use super::planes::Planes;
use crate::engine::kernel::{Group, Job, Vector, VectorLevel};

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

    pub(super) fn forget_all(&mut self) {
        self.passes_since = None;
    }

    pub(super) fn total(
        &mut self,
        cells: &[Cells],
        planes: Planes,
        awake: &[Awake],
        vectors: VectorLevel,
    ) -> u64 {
        self.counts.resize(cells.len() / planes.all, 0);
        let only = match self.passes_since.replace(0) {
            Some(0) => return self.total,
            Some(1) => Some(awake),
            _ => None,
        };
        vectors.run(Recount { populations: self, cells, planes, only });
        self.total
    }
}

/// It is a job so that it gets the machine's instruction for counting bits.
struct Recount<'a> {
    populations: &'a mut Populations,
    cells: &'a [Cells],
    planes: Planes,
    only: Option<&'a [Awake]>,
}

impl Job for Recount<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Populations { counts, total, .. } = self.populations;
        for index in 0..self.only.map_or(counts.len(), <[_]>::len) {
            let id = self.only.map_or(index, |awake| awake[index].id as usize);
            let cells = &self.cells[id * self.planes.all..][..self.planes.live];
            let mut count = 0;
            for group in 1..GROUPS - 1 {
                let mut live = V::Group::load(&cells[0].0[group]);
                for plane in &cells[1..] {
                    live = live | V::Group::load(&plane.0[group]);
                }
                for row in live.rows() {
                    count += row.count_ones();
                }
            }
            *total += u64::from(count);
            *total -= u64::from(std::mem::replace(&mut counts[id], count as u16));
        }
    }
}
