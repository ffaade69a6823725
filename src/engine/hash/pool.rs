//! Runs a step: starts helper threads once it has proved long, and makes a new attempt each time a
//! table has had to grow.

use super::leaf::Leaf;
use super::mailbox::{Mailbox, Mailboxes};
use super::node::{Id, LEAF_BIT, Memo};
use super::store::{Cursors, Store};
use super::worker::{Outcome, Paused, Step, Worker, WorkerState};
use crate::engine::EngineError;
use crate::engine::threads::Threads;

/// A step of so many results, some tenths of a millisecond's work, pays for waking the threads.
const LONG_STEP: usize = 1024;

/// In tests, each attempt waits for a helper until helpers have computed so many results.
#[cfg(test)]
const FORCED_HELP: usize = 1000;

pub(super) enum StepEnd {
    /// With the root's result.
    Done(Id),
    /// It was stopped, or the store is full. A collection that keeps the nodes `in_use` and their
    /// results loses no progress.
    Paused { in_use: Vec<Id>, share_done: f64 },
}

pub(super) struct WorkerPool {
    pub threads: Threads,
    /// Memory is too short for threads, whatever their count is set to later.
    is_memory_short: bool,
    /// The first is the caller's.
    states: Vec<WorkerState>,
    mailboxes: Vec<Mailbox>,
    /// The results of the current step, and of the one before.
    results: usize,
    last_results: usize,
    /// The store's count when the cursors were made; a collection invalidates them.
    collections: usize,
    /// The results that other threads than the caller's have computed.
    #[cfg(test)]
    pub help: usize,
}

impl WorkerPool {
    pub(super) fn new(threads: Option<usize>) -> Self {
        Self {
            threads: Threads::new(threads),
            is_memory_short: false,
            states: vec![WorkerState::default()],
            mailboxes: Vec::new(),
            results: 0,
            last_results: 0,
            collections: 0,
            #[cfg(test)]
            help: 0,
        }
    }

    /// Does without the other threads from now on. Says whether there were any.
    pub(super) fn drop_helpers(&mut self) -> bool {
        self.is_memory_short = true;
        !std::mem::take(&mut self.mailboxes).is_empty()
    }

    pub(super) fn run<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        step: &Step<L::Rule>,
        root: Id,
        level: u32,
    ) -> Result<StepEnd, EngineError> {
        if std::mem::replace(&mut self.collections, store.collections) != store.collections {
            self.states.iter_mut().for_each(|state| state.cursors = Cursors::default());
        }
        if store.is_full() {
            return Ok(StepEnd::Paused { in_use: vec![root], share_done: 0.0 });
        }
        loop {
            let wants_help = self.wants_help();
            let outcome = self.attempt(store, step, root, level);
            let in_use = self.clean_up(store);
            match outcome {
                Ok(result) => {
                    self.last_results = std::mem::take(&mut self.results);
                    return Ok(StepEnd::Done(result));
                }
                Err(_) if store.is_crowded() => {
                    store.grow(if wants_help { self.threads.pool() } else { None })?
                }
                Err(Paused { share_done }) => return Ok(StepEnd::Paused { in_use, share_done }),
            }
        }
    }

    fn wants_help(&self) -> bool {
        !self.is_memory_short && self.results.max(self.last_results) >= LONG_STEP
    }

    fn attempt<L: Leaf>(
        &mut self,
        store: &Store<L>,
        step: &Step<L::Rule>,
        root: Id,
        level: u32,
    ) -> Outcome<Id> {
        let pool = if self.wants_help() { self.threads.pool() } else { None };
        let Some(pool) = pool else {
            let is_alone = self.is_memory_short || self.threads.is_alone();
            let max_results = if is_alone { usize::MAX } else { LONG_STEP - self.results };
            let mailboxes = Mailboxes::new(&[]);
            let leader = Worker::new(store, step, &mailboxes, None, &mut self.states[0]);
            return leader.lead(root, level, max_results);
        };
        self.states.resize_with(pool.current_num_threads(), WorkerState::default);
        self.mailboxes.resize_with(pool.current_num_threads(), Mailbox::default);
        let mailboxes = Mailboxes::new(&self.mailboxes);
        #[cfg(test)]
        if self.help < FORCED_HELP {
            mailboxes.force_hand_over(super::worker::MAX_HELPER_LEVEL);
        }
        let mut workers = (self.mailboxes.iter().zip(&mut self.states))
            .map(|(mailbox, state)| Worker::new(store, step, &mailboxes, Some(mailbox), state));
        pool.in_place_scope(|scope| {
            let leader = workers.next().expect("the caller has a state");
            workers.for_each(|helper| scope.spawn(|_| helper.help()));
            leader.lead(root, level, usize::MAX)
        })
    }

    /// Drops the claims that an attempt has left, and gives the nodes that it was working with.
    fn clean_up<L: Leaf>(&mut self, store: &Store<L>) -> Vec<Id> {
        #[cfg(test)]
        (self.help += self.states[1..].iter().map(|state| state.results).sum::<usize>());
        let mut in_use = Vec::new();
        for state in &mut self.states {
            self.results += std::mem::take(&mut state.results);
            in_use.extend(state.stack.drain(..).filter(|id| id & LEAF_BIT == 0));
        }
        for &id in in_use.iter().filter(|&&id| store.nodes().memo(id) == Memo::CLAIMED) {
            store.nodes().set_memo(id, Memo::NONE);
        }
        self.mailboxes.iter_mut().for_each(Mailbox::clear);
        in_use
    }
}
