//! The recursion that finds results, for a batch of nodes at a time.
//!
//! One node's look-ups depend on each other, and each may wait for memory. Those of different
//! nodes do not, so a batch goes through each stage together and its waits overlap.

use std::ops::Range;

use super::leaf::Leaf;
use super::store::{EMPTY, Id, Quarters, Store};
use crate::engine::Stop;

const MAX_BATCH: usize = 512;

/// A collection must keep what the open batches hold, so little memory means small batches.
const BYTES_PER_BATCH_NODE: usize = 256 << 10;

/// Results worked out between two looks at the clock and the memory.
const RESULTS_PER_CHECK: usize = 64;

/// In place of a result's step: the node is already waiting for its result.
const QUEUED: u16 = u16::MAX;

/// A step that unwound before its end.
pub(super) struct Pause {
    /// The nodes that it was working with. A collection that keeps them and their results loses no progress.
    pub in_use: Vec<Id>,
    pub share_done: f64,
}

/// On a pause, the share of the work that was done.
type Outcome = Result<(), f64>;

/// Some nodes of one level, as places on the stack.
type Batch = Range<usize>;

pub(super) struct Stepper<'a, L: Leaf> {
    store: &'a mut Store<L>,
    rule: &'a L::Rule,
    /// The step is 2^this generations.
    exponent: u32,
    /// It starts at an odd generation, and the rule cares. So do all its parts, as they are of even length.
    is_odd: bool,
    stop: Stop<'a>,
    batch_size: usize,
    stack: Vec<Id>,
    /// The quarters of nodes that are about to be looked up.
    wanted: Vec<Quarters>,
    unchecked_results: usize,
    /// Noting which results are used costs a write for each, so it waits until a collection is near.
    notes_use: bool,
}

impl<'a, L: Leaf> Stepper<'a, L> {
    pub(super) fn new(
        store: &'a mut Store<L>,
        rule: &'a L::Rule,
        exponent: u32,
        is_odd: bool,
        stop: Stop<'a>,
    ) -> Self {
        let batch_size = (store.max_bytes / BYTES_PER_BATCH_NODE).clamp(1, MAX_BATCH);
        Self {
            store,
            rule,
            exponent,
            is_odd,
            stop,
            batch_size,
            stack: Vec::new(),
            wanted: Vec::new(),
            unchecked_results: 0,
            notes_use: false,
        }
    }

    pub(super) fn run(mut self, root: Id, level: u32) -> Result<Id, Pause> {
        self.stack.push(root);
        let outcome = if self.store.is_full() { Err(0.0) } else { self.solve(0..1, level) };
        let Err(share_done) = outcome else { return Ok(self.result_at(0)) };
        for &id in &self.stack {
            let node = &mut self.store.nodes.values[id as usize];
            if node.result_step == QUEUED {
                node.result_step = 0;
            }
        }
        Err(Pause { in_use: self.stack, share_done })
    }

    /// A node goes the whole step, or the 2^(`level` - 2) generations that it can foresee.
    fn exponent_at(&self, level: u32) -> u32 {
        self.exponent.min(level - 2)
    }

    fn result_step(&self, level: u32) -> u16 {
        2 * self.exponent_at(level) as u16 + u16::from(self.is_odd) + 1
    }

    #[inline(always)]
    fn result_at(&self, place: usize) -> Id {
        self.store.nodes.values[self.stack[place] as usize].result
    }

    /// Gives each of these nodes its result, unless it has it.
    fn solve(&mut self, nodes: Batch, level: u32) -> Outcome {
        let Range { start, end } = self.push_unsolved(nodes, self.result_step(level));
        let mut first = start;
        while first < end {
            let batch = first..end.min(first + self.batch_size);
            let size = batch.len();
            self.work_out(batch, level).map_err(|share| {
                ((first - start) as f64 + share * size as f64) / (end - start) as f64
            })?;
            first += size;
        }
        self.stack.truncate(start);
        Ok(())
    }

    /// Pushes those of the nodes that lack a result for `step`, each once.
    #[inline(always)]
    fn push_unsolved(&mut self, batch: Batch, step: u16) -> Batch {
        let (nodes, start) = (&mut self.store.nodes.values[..], self.stack.len());
        if self.notes_use {
            self.stack[batch.clone()].iter().for_each(|&id| {
                nodes[id as usize].is_useful |= nodes[id as usize].result_step == step
            });
        }
        self.stack.extend_from_within(batch);
        let ids = &mut self.stack[start..];
        // Few lack one, and which is a coin toss, so the sieve has no branches.
        let mut unsolved = 0;
        for index in 0..ids.len() {
            let id = ids[index];
            ids[unsolved] = id;
            unsolved += usize::from((nodes[id as usize].result_step != step) & (id != EMPTY));
        }
        let mut distinct = 0;
        for index in 0..unsolved {
            let id = ids[index];
            ids[distinct] = id;
            distinct += usize::from(
                std::mem::replace(&mut nodes[id as usize].result_step, QUEUED) != QUEUED,
            );
        }
        self.stack.truncate(start + distinct);
        start..start + distinct
    }

    /// Nine overlapping nodes of the level below give nine results, and these make four more
    /// such nodes. Each round goes half of the way; a short step is done after the first.
    fn work_out(&mut self, batch: Batch, level: u32) -> Outcome {
        self.check()?;
        let (start, step) = (self.stack.len(), self.result_step(level));
        if level == L::LEVEL + 1 {
            self.push_base_cases(batch.clone(), 1 << self.exponent_at(level));
        } else {
            let is_short = self.exponent < level - 2;
            let nines = self.push_nines(batch.clone());
            self.solve(nines.clone(), level - 1)
                .map_err(|share| if is_short { share } else { share / 2.0 })?;
            self.want_fours(nines);
            if is_short {
                self.want_middles(level - 1);
            } else {
                let fours = self.push_wanted();
                self.solve(fours.clone(), level - 1).map_err(|share| 0.5 + share / 2.0)?;
                for place in fours.step_by(4) {
                    self.wanted.push([
                        self.result_at(place),
                        self.result_at(place + 1),
                        self.result_at(place + 2),
                        self.result_at(place + 3),
                    ]);
                }
            }
            self.push_wanted();
        }
        self.unchecked_results += batch.len();
        let results = &self.stack[self.stack.len() - batch.len()..];
        for (&id, &result) in self.stack[batch].iter().zip(results) {
            let node = &mut self.store.nodes.values[id as usize];
            (node.result, node.result_step) = (result, step);
        }
        self.stack.truncate(start);
        Ok(())
    }

    /// Pushes the four corners of every node, and then the five nodes between the corners of each.
    #[inline(always)]
    fn push_nines(&mut self, batch: Batch) -> Batch {
        let start = self.stack.len();
        for place in batch {
            let corners = self.store.quarters(self.stack[place]);
            corners.iter().for_each(|&corner| self.store.prefetch(corner));
            self.stack.extend_from_slice(&corners);
        }
        for &[nw, ne, sw, se] in self.stack[start..].as_chunks().0 {
            let (a, b, c, d) = (
                self.store.quarters(nw),
                self.store.quarters(ne),
                self.store.quarters(sw),
                self.store.quarters(se),
            );
            self.wanted.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        start..self.push_wanted().end
    }

    #[inline(always)]
    fn want_fours(&mut self, nines: Batch) {
        let count = nines.len() / 9;
        for index in 0..count {
            let corner = |corner| self.result_at(nines.start + 4 * index + corner);
            let between = |between| self.result_at(nines.start + 4 * count + 5 * index + between);
            let (nw, ne, sw, se) = (corner(0), corner(1), corner(2), corner(3));
            let (north, west, middle, east, south) =
                (between(0), between(1), between(2), between(3), between(4));
            self.wanted.extend_from_slice(&[
                [nw, north, west, middle],
                [north, ne, middle, east],
                [west, middle, sw, south],
                [middle, east, south, se],
            ]);
        }
    }

    /// Replaces each four wanted nodes of `level` with the one that their middles make.
    fn want_middles(&mut self, level: u32) {
        let count = self.wanted.len() / 4;
        for index in 0..count {
            self.wanted[index] = [0, 1, 2, 3].map(|quarter| {
                let square = self.wanted[4 * index + quarter];
                if level == L::LEVEL + 1 {
                    self.base_case(square, 0)
                } else {
                    self.store.middle(square)
                }
            });
        }
        self.wanted.truncate(count);
    }

    #[inline(always)]
    fn push_wanted(&mut self) -> Batch {
        let start = self.stack.len();
        self.store.extend_with_nodes(&mut self.stack, &self.wanted);
        self.wanted.clear();
        start..self.stack.len()
    }

    fn push_base_cases(&mut self, batch: Batch, generations: u32) {
        for place in batch.clone() {
            self.store
                .quarters(self.stack[place])
                .into_iter()
                .for_each(|leaf| self.store.prefetch_leaf(leaf));
        }
        for place in batch {
            let result = self.base_case(self.store.quarters(self.stack[place]), generations);
            self.stack.push(result);
        }
    }

    #[inline(never)]
    fn base_case(&mut self, [nw, ne, sw, se]: Quarters, generations: u32) -> Id {
        let quarters = [
            self.store.cells(nw),
            self.store.cells(ne),
            self.store.cells(sw),
            self.store.cells(se),
        ];
        let result = L::middle(quarters, self.rule, generations, self.is_odd);
        self.store.leaf(&result)
    }

    /// Only finished results count toward a check, so that each try gets some way.
    #[inline(always)]
    fn check(&mut self) -> Outcome {
        if self.unchecked_results >= RESULTS_PER_CHECK {
            self.unchecked_results = 0;
            self.notes_use = self.store.bytes() > self.store.max_bytes / 2;
            if self.store.is_full() || (self.stop)() {
                return Err(0.0);
            }
        }
        Ok(())
    }
}
