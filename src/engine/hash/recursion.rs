//! HashLife's recursion: how a batch of nodes gets its results from those of the level below.
//!
//! One node's look-ups depend on each other, and each may miss the cache. Those of different
//! nodes do not, so a batch goes through each stage together and its misses overlap.

use std::ops::Range;

use super::leaf::{Leaf, SQUARES_AT_ONCE};
use super::node::{EMPTY, Memo};
use super::worker::{Batch, Outcome, Worker, WorkerState};

/// New leaves that are looked up together.
const LEAF_GROUP: usize = 32;

impl<L: Leaf> Worker<'_, L> {
    /// Nine overlapping nodes of the level below give nine results, and these make four more
    /// such nodes. Each round goes half of the way; a short step is done after the first.
    pub(super) fn compute(&mut self, batch: Batch, level: u32) -> Outcome {
        self.check()?;
        let (nodes, start) = (self.store.nodes(), self.state.stack.len());
        if level == L::LEVEL + 1 {
            self.wanted
                .extend(self.state.stack[batch.clone()].iter().map(|&id| nodes.quadrants(id)));
            self.push_base_cases(1 << self.exponent_at(level))?;
        } else {
            let is_short = self.step.exponent < level - 2;
            let nines = self.push_nines(batch.clone())?;
            let results = self
                .solve(nines, level - 1)
                .map_err(|paused| paused.within(0.0, if is_short { 1.0 } else { 0.5 }))?;
            self.want_fours(results);
            let quadrants = if !is_short {
                let fours = self.push_wanted()?;
                self.solve(fours, level - 1).map_err(|paused| paused.within(0.5, 0.5))?
            } else if level == L::LEVEL + 2 {
                self.push_base_cases(0)?
            } else {
                self.wanted.iter_mut().for_each(|square| *square = nodes.middle(*square));
                self.push_wanted()?
            };
            self.wanted.extend_from_slice(self.state.stack[quadrants].as_chunks().0);
            self.push_wanted()?;
        }
        let (step, stack) = (self.step_number(level), &mut self.state.stack);
        self.state.results += batch.len();
        for (&id, &result) in stack[batch.clone()].iter().zip(&stack[stack.len() - batch.len()..]) {
            nodes.set_memo(id, Memo::new(result, step));
        }
        stack.truncate(start);
        Ok(())
    }

    /// Pushes nine nodes for each, row by row, so that half of a batch is half of its area.
    #[inline(always)]
    fn push_nines(&mut self, batch: Batch) -> Outcome<Batch> {
        let (nodes, start) = (self.store.nodes(), self.state.stack.len());
        for at in batch.clone() {
            let corners = nodes.quadrants(self.state.stack[at]);
            corners.iter().for_each(|&corner| nodes.prefetch(corner));
            self.state.stack.extend_from_slice(&corners);
        }
        for &[nw, ne, sw, se] in self.state.stack[start..].as_chunks().0 {
            let (a, b, c, d) = (
                nodes.quadrants(nw),
                nodes.quadrants(ne),
                nodes.quadrants(sw),
                nodes.quadrants(se),
            );
            self.wanted.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        let Range { start: middle, end } = self.push_wanted()?;
        self.state.stack.resize(end + 9 * batch.len(), EMPTY);
        let (found, nines) = self.state.stack.split_at_mut(end);
        let parts = found[start..middle].as_chunks().0.iter().zip(found[middle..].as_chunks().0);
        for (nine, (&[nw, ne, sw, se], &[north, west, centre, east, south])) in
            nines.as_chunks_mut().0.iter_mut().zip(parts)
        {
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
        Ok(end..self.state.stack.len())
    }

    #[inline(always)]
    fn want_fours(&mut self, nines: Batch) {
        for &[nw, north, ne, west, centre, east, sw, south, se] in
            self.state.stack[nines].as_chunks().0
        {
            self.wanted.extend_from_slice(&[
                [nw, north, west, centre],
                [north, ne, centre, east],
                [west, centre, sw, south],
                [centre, east, south, se],
            ]);
        }
    }

    #[inline(always)]
    fn push_wanted(&mut self) -> Outcome<Batch> {
        let WorkerState { stack, cursors, .. } = &mut *self.state;
        let start = stack.len();
        stack.resize(start + self.wanted.len(), EMPTY);
        self.store.find_nodes(cursors, &self.wanted, &mut stack[start..])?;
        self.wanted.clear();
        Ok(start..stack.len())
    }

    /// Pushes the middle of each four wanted leaves, some generations on.
    #[inline(never)]
    fn push_base_cases(&mut self, generations: u32) -> Outcome<Batch> {
        let (store, step, WorkerState { stack, cursors, .. }) =
            (self.store, self.step, &mut *self.state);
        let start = stack.len();
        stack.resize(start + self.wanted.len(), EMPTY);
        for (group, ids) in
            self.wanted.chunks(LEAF_GROUP).zip(stack[start..].chunks_mut(LEAF_GROUP))
        {
            group.as_flattened().iter().for_each(|leaf| store.prefetch_leaf(*leaf));
            self.wanted_leaves.clear();
            for part in group.chunks(SQUARES_AT_ONCE) {
                let (squares, middles) = (&mut self.squares[..part.len()], &mut self.wanted_leaves);
                for (cells, &id) in squares.as_flattened_mut().iter_mut().zip(part.as_flattened()) {
                    *cells = store.cells(id);
                }
                L::push_middles(squares, step.rule, generations, step.is_odd, middles);
            }
            store.find_leaves(cursors, &self.wanted_leaves, ids)?;
        }
        self.wanted.clear();
        Ok(start..stack.len())
    }
}
