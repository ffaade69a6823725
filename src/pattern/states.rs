//! Visiting cells with their states.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Layers;
use super::scan::Run;
use super::tree::LEAF_LEVEL;
use crate::rule::State;

impl Layers {
    /// Visits the runs of cells in one state, but 0, in reading order.
    pub(crate) fn visit_runs<E>(
        &self,
        mut visit: impl FnMut(Run, State) -> Result<(), E>,
    ) -> Result<(), E> {
        let all = self.occupied();
        if self.planes().len() == 1 {
            return all.visit_runs(|run| visit(run, 1));
        }
        let mut leaves = Vec::new();
        let mut place = None;
        all.visit_runs(|run| {
            let (x, y) = (&run.x - &all.origin().x, run.y - &all.origin().y);
            let within_leaf = |offset: &BigInt| (offset % 8u8).to_u64().unwrap_or(0);
            let (first_column, row) = (within_leaf(&x), within_leaf(&y));
            let part = |from: u64, to: u64| Run { x: &run.x + from, y: run.y, length: to - from };
            let (mut start, mut state) = (0, 0);
            for step in 0..run.length {
                let column = (first_column + step) % 8;
                if step == 0 || column == 0 {
                    let here = ((&x + step) >> LEAF_LEVEL, &y >> LEAF_LEVEL);
                    if place.as_ref() != Some(&here) {
                        leaves.clear();
                        let planes = self.aligned_planes().iter().rev();
                        leaves.extend(
                            planes.map(|plane| {
                                plane.leaf(plane.node_at(&here.0, &here.1, LEAF_LEVEL))
                            }),
                        );
                        place = Some(here);
                    }
                }
                let next = leaves
                    .iter()
                    .fold(0, |state, leaf| state << 1 | (leaf >> (8 * row + column) & 1) as State);
                if next != state && step > 0 {
                    visit(part(start, step), state)?;
                    start = step;
                }
                state = next;
            }
            visit(part(start, run.length), state)
        })
    }
}
