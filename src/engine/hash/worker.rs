//! One thread's part in a step: looking results up, claiming the nodes that lack one, sharing them
//! out, and waiting for the rest. `recursion` computes them.
//!
//! A claim only saves work, and so is a plain store. Two workers that both compute a node find the
//! same result, since nodes are hash-consed.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::leaf::{Leaf, SQUARES_AT_ONCE};
use super::mailbox::{EndOnDrop, Mailbox, Mailboxes};
use super::node::{Id, Memo, Quadrants, acquire_results};
use super::store::{Cursors, Store};
use super::table::Crowded;
use crate::engine::Stop;
use crate::geometry::set_bits;

const MAX_BATCH: usize = 256;

/// A collection must keep what the open batches hold, so little memory means small batches.
const BYTES_PER_BATCH_NODE: usize = 256 << 10;

/// Results computed between two looks at the clock and the memory.
const RESULTS_PER_CHECK: usize = 64;

/// Fewer nodes than this are not worth sending to another core.
const MIN_SENT: usize = 4;

/// A helper has an ordinary stack, so it takes no nodes above this level.
pub(super) const MAX_HELPER_LEVEL: u32 = 192;

/// After waiting so long, a worker computes for itself what another has claimed.
const CLAIM_TIMEOUT: Duration = Duration::from_micros(50);

/// A helper that has timed out so often in a row sleeps before it asks again.
const WAITS_BEFORE_SLEEP: u32 = 8;

pub(super) struct Step<'a, R> {
    pub rule: &'a R,
    /// The step is 2^this generations.
    pub exponent: u32,
    /// It starts at an odd generation, and the rule cares. So do all its parts, as they are of even length.
    pub is_odd: bool,
    pub stop: Stop<'a>,
}

/// The attempt is unwinding.
#[derive(Default)]
pub(super) struct Paused {
    /// Of the call that it is leaving, for progress reports.
    pub share_done: f64,
}

impl Paused {
    /// Seen from the caller, of whose work the call was the part from `start` on, of this `length`.
    pub(super) fn within(self, start: f64, length: f64) -> Self {
        Self { share_done: start + self.share_done * length }
    }
}

impl From<Crowded> for Paused {
    fn from(_: Crowded) -> Self {
        Self::default()
    }
}

pub(super) type Outcome<T = ()> = Result<T, Paused>;

/// Some nodes of one level, as positions on a worker's stack.
pub(super) type Batch = Range<usize>;

/// What a thread keeps from one attempt to the next.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct WorkerState {
    pub cursors: Cursors,
    /// After a pause, the nodes and leaves that the thread was working with.
    pub stack: Vec<Id>,
    /// The results that it has computed in this attempt.
    pub results: usize,
}

pub(super) struct Worker<'a, L: Leaf> {
    pub store: &'a Store<L>,
    pub step: &'a Step<'a, L::Rule>,
    mailboxes: &'a Mailboxes<'a>,
    mailbox: Option<&'a Mailbox>,
    pub state: &'a mut WorkerState,
    batch_size: usize,
    /// Positions on the stack, of nodes whose results are still to come.
    open: Vec<u32>,
    /// Nodes and leaves that are about to be looked up.
    pub wanted: Vec<Quadrants>,
    pub wanted_leaves: Vec<L>,
    /// The cells of the base cases that are stepped together.
    pub squares: Box<[[L; 4]; SQUARES_AT_ONCE]>,
    next_check: usize,
    /// It pauses after so many results.
    max_results: usize,
    /// Noting which results are used costs a write for each, so it waits until a collection is near.
    notes_use: bool,
}

impl<'a, L: Leaf> Worker<'a, L> {
    pub(super) fn new(
        store: &'a Store<L>,
        step: &'a Step<'a, L::Rule>,
        mailboxes: &'a Mailboxes<'a>,
        mailbox: Option<&'a Mailbox>,
        state: &'a mut WorkerState,
    ) -> Self {
        Self {
            store,
            step,
            mailboxes,
            mailbox,
            state,
            batch_size: (store.max_bytes / BYTES_PER_BATCH_NODE / mailboxes.size())
                .clamp(1, MAX_BATCH),
            open: Vec::new(),
            wanted: Vec::new(),
            wanted_leaves: Vec::new(),
            squares: Box::default(),
            next_check: RESULTS_PER_CHECK,
            max_results: usize::MAX,
            notes_use: false,
        }
    }

    /// Finds the root's result, or pauses: at the latest, after about `max_results` others.
    pub(super) fn lead(mut self, root: Id, level: u32, max_results: usize) -> Outcome<Id> {
        let _end = EndOnDrop(self.mailboxes);
        self.max_results = max_results;
        self.state.stack.push(root);
        let results = self.solve(0..1, level)?;
        Ok(self.state.stack[results.start])
    }

    /// Works on what it is sent until the attempt is over.
    pub(super) fn help(mut self) {
        let _end = EndOnDrop(self.mailboxes);
        let (mut results, mut idle_waits) = (0, 0);
        while self.wait(MAX_HELPER_LEVEL, |_| false).is_ok() {
            idle_waits = if self.state.results == results { idle_waits + 1 } else { 0 };
            results = self.state.results;
            if idle_waits < WAITS_BEFORE_SLEEP {
                std::thread::yield_now();
            } else {
                std::thread::sleep(CLAIM_TIMEOUT);
            }
        }
    }

    /// A node goes the whole step, or the 2^(`level` - 2) generations that its cells determine.
    pub(super) fn exponent_at(&self, level: u32) -> u32 {
        self.step.exponent.min(level - 2)
    }

    pub(super) fn step_number(&self, level: u32) -> u32 {
        Memo::step_number(self.exponent_at(level), self.step.is_odd)
    }

    /// Pushes the result of each of these nodes.
    pub(super) fn solve(&mut self, nodes: Batch, level: u32) -> Outcome<Batch> {
        let (step, first_open) = (self.step_number(level), self.open.len());
        let results = self.push_known(nodes.clone(), step);
        if self.open.len() > first_open {
            let claimed = self.push_claimed(first_open, step);
            self.share_out(claimed, level)?;
            let mut next = first_open;
            let mut fill_in = |this: &mut Self| this.fill_in(&mut next, nodes.len(), step);
            if !fill_in(self) && !self.wait(level, &mut fill_in)? {
                // The thread that has claimed them may not even be running.
                while !fill_in(self) {
                    let late = self.push_late(first_open, step);
                    self.share_out(late, level)?;
                }
            }
            self.open.truncate(first_open);
        }
        acquire_results();
        Ok(results)
    }

    /// Pushes the results that the nodes have for `step`, and notes the positions of those that have none.
    #[inline(always)]
    fn push_known(&mut self, nodes: Batch, step: u32) -> Batch {
        let (all, stack) = (self.store.nodes(), &mut self.state.stack);
        debug_assert_eq!(nodes.end, stack.len());
        if self.notes_use {
            for &id in &stack[nodes.clone()] {
                let memo = all.memo(id);
                if memo.step() == step && !memo.is_useful() {
                    acquire_results();
                    all.set_memo(id, memo.useful());
                }
            }
        }
        stack.extend_from_within(nodes.clone());
        // Which nodes lack one is unpredictable, so the test has no branches. `EMPTY` never does.
        for (ids, first) in
            stack[nodes.end..].chunks_mut(64).zip((nodes.start as u32..).step_by(64))
        {
            let mut lacking = 0u64;
            for id in ids.iter_mut().rev() {
                let memo = all.memo(*id);
                lacking =
                    lacking << 1 | u64::from(u64::from(memo.step() ^ step) * u64::from(*id) != 0);
                *id = memo.result();
            }
            self.open.extend(set_bits(lacking).map(|bit| first + bit));
        }
        nodes.end..stack.len()
    }

    /// Claims and pushes the open nodes that no thread has claimed.
    #[inline(always)]
    fn push_claimed(&mut self, first_open: usize, step: u32) -> Batch {
        let (all, stack) = (self.store.nodes(), &mut self.state.stack);
        let start = stack.len();
        for &at in &self.open[first_open..] {
            let id = stack[at as usize];
            let memo = all.memo(id);
            if memo != Memo::CLAIMED && memo.step() != step {
                all.set_memo(id, Memo::CLAIMED);
                stack.push(id);
            }
        }
        start..stack.len()
    }

    /// Pushes the open nodes that still lack a result, each once.
    #[cold]
    fn push_late(&mut self, first_open: usize, step: u32) -> Batch {
        let open = self.open[first_open..].iter().map(|&at| self.state.stack[at as usize]);
        let mut late =
            Vec::from_iter(open.filter(|&id| self.store.nodes().memo(id).step() != step));
        late.sort_unstable();
        late.dedup();
        self.state.stack.extend(&late);
        self.state.stack.len() - late.len()..self.state.stack.len()
    }

    /// Copies the results of the open nodes, from `next` on, to `offset` after each node on the
    /// stack. Stops at the first that is missing, and says whether none was.
    #[inline(always)]
    fn fill_in(&mut self, next: &mut usize, offset: usize, step: u32) -> bool {
        let (all, stack) = (self.store.nodes(), &mut self.state.stack[..]);
        for &at in &self.open[*next..] {
            let memo = all.memo(stack[at as usize]);
            if memo.step() != step {
                return false;
            }
            stack[at as usize + offset] = memo.result();
            *next += 1;
        }
        true
    }

    /// Spins until `is_done`, and meanwhile computes the nodes that it is sent. Gives `false` on a
    /// timeout. It takes none above `level`, and so never waits for a node that it has itself
    /// claimed further up its stack.
    #[inline(never)]
    fn wait(&mut self, level: u32, mut is_done: impl FnMut(&mut Self) -> bool) -> Outcome<bool> {
        let Some(mailbox) = self.mailbox else { return Ok(false) };
        let (mut since, mut has_ended, mut is_late) = (Instant::now(), false, false);
        mailbox.ask(level);
        for spin in 1u32.. {
            let start = self.state.stack.len();
            if let Some(sent_level) = mailbox.receive(&mut self.state.stack) {
                self.share_out(start..self.state.stack.len(), sent_level)?;
                if has_ended || is_done(self) {
                    return Ok(true);
                }
                (since, is_late) = (Instant::now(), false);
                mailbox.ask(level);
            }
            has_ended = has_ended || is_done(self);
            is_late = is_late || spin % 32 == 0 && since.elapsed() > CLAIM_TIMEOUT;
            #[cfg(test)]
            if is_late && self.mailboxes.is_forced() {
                is_late = false;
                std::thread::yield_now();
            }
            if (has_ended || is_late) && mailbox.withdraw(level) {
                break;
            }
            if self.mailboxes.is_over() {
                return Err(Paused::default());
            }
            std::hint::spin_loop();
        }
        Ok(has_ended)
    }

    /// Computes the nodes on top of the stack, except those that it can send away, and pops them.
    fn share_out(&mut self, nodes: Batch, level: u32) -> Outcome {
        let Range { start: mut first, mut end } = nodes;
        while first < end {
            let half = (end - first) / 2;
            if half >= MIN_SENT {
                end -= self.mailboxes.send(&self.state.stack[end - half..end], level);
            }
            let batch = first..end.min(first + self.batch_size);
            let size = batch.len();
            let share = |count: usize| count as f64 / (end - nodes.start) as f64;
            self.compute(batch, level)
                .map_err(|paused| paused.within(share(first - nodes.start), share(size)))?;
            first += size;
        }
        self.state.stack.truncate(nodes.start);
        Ok(())
    }

    /// Only finished results count toward a check, so that each attempt gets some way.
    #[inline(always)]
    pub(super) fn check(&mut self) -> Outcome {
        if self.state.results >= self.next_check {
            self.next_check = self.state.results + RESULTS_PER_CHECK;
            #[cfg(test)]
            self.mailboxes.note_work(self.mailbox);
            let (bytes, max_bytes) = (self.store.bytes(), self.store.max_bytes);
            self.notes_use = bytes > max_bytes / 2;
            if bytes > max_bytes || self.state.results >= self.max_results || (self.step.stop)() {
                return Err(Paused::default());
            }
        }
        if self.mailboxes.is_over() { Err(Paused::default()) } else { Ok(()) }
    }
}
