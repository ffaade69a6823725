//! Takes a step in as many tries as the tables need to grow, and calls in threads once it is long.

use super::leaf::Leaf;
use super::node::{Id, LEAF_BIT, Memo};
use super::step::{Desk, Outcome, Step, Stepper};
use super::store::{Cursors, Store};
use super::team::{Seat, Team};
use crate::engine::EngineError;
use crate::engine::threads::Threads;

/// A step of so many results, about a millisecond's work, pays for waking the threads.
const LONG_STEP: usize = 4096;

/// In tests, each try waits for a helper until helpers have worked out so many results.
#[cfg(test)]
const FORCED_HELP: usize = 1000;

/// A step that unwound before its end.
pub(super) struct Pause {
    /// The nodes that it was working with. A collection that keeps them and their results loses no progress.
    pub in_use: Vec<Id>,
    pub share_done: f64,
}

pub(super) struct Crew {
    pub threads: Threads,
    /// Memory is too short for threads, whatever their count is set to later.
    is_dismissed: bool,
    /// The first is the caller's.
    desks: Vec<Desk>,
    seats: Vec<Seat>,
    /// The results of the step in hand, and of the one before.
    results: usize,
    last_results: usize,
    /// The store's count when the cursors were made; a collection voids them.
    collections: usize,
    /// The results that other threads than the caller's have worked out.
    #[cfg(test)]
    pub help: usize,
}

impl Crew {
    pub(super) fn new(threads: Option<usize>) -> Self {
        Self {
            threads: Threads::new(threads),
            is_dismissed: false,
            desks: vec![Desk::default()],
            seats: Vec::new(),
            results: 0,
            last_results: 0,
            collections: 0,
            #[cfg(test)]
            help: 0,
        }
    }

    /// Does without the other threads from now on. Says whether there were any.
    pub(super) fn dismiss(&mut self) -> bool {
        self.is_dismissed = true;
        !std::mem::take(&mut self.seats).is_empty()
    }

    /// Gives the root's result, unless the step is stopped or the store is full.
    pub(super) fn run<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        step: &Step<L::Rule>,
        root: Id,
        level: u32,
    ) -> Result<Result<Id, Pause>, EngineError> {
        if std::mem::replace(&mut self.collections, store.collections) != store.collections {
            self.desks.iter_mut().for_each(|desk| desk.cursors = Cursors::default());
        }
        if store.is_full() {
            return Ok(Err(Pause { in_use: vec![root], share_done: 0.0 }));
        }
        loop {
            let wants_help = self.wants_help();
            let outcome = self.attempt(store, step, root, level);
            let in_use = self.tidy(store);
            match outcome {
                Ok(result) => {
                    self.last_results = std::mem::take(&mut self.results);
                    return Ok(Ok(result));
                }
                Err(_) if store.is_crowded() => {
                    store.grow(if wants_help { self.threads.pool() } else { None })?
                }
                Err(share_done) => return Ok(Err(Pause { in_use, share_done })),
            }
        }
    }

    fn wants_help(&self) -> bool {
        !self.is_dismissed && self.results.max(self.last_results) >= LONG_STEP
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
            let is_alone = self.is_dismissed || self.threads.is_alone();
            let max_results = if is_alone { usize::MAX } else { LONG_STEP - self.results };
            let team = Team::new(&[]);
            let leader = Stepper::new(store, step, &team, None, &mut self.desks[0]);
            return leader.lead(root, level, max_results);
        };
        self.desks.resize_with(pool.current_num_threads(), Desk::default);
        self.seats.resize_with(pool.current_num_threads(), Seat::default);
        let team = Team::new(&self.seats);
        #[cfg(test)]
        if self.help < FORCED_HELP {
            team.force_hand_over(super::step::MAX_HELPER_LEVEL);
        }
        let mut steppers = (self.seats.iter().zip(&mut self.desks))
            .map(|(seat, desk)| Stepper::new(store, step, &team, Some(seat), desk));
        pool.in_place_scope(|scope| {
            let leader = steppers.next().expect("the caller has a desk");
            steppers.for_each(|helper| scope.spawn(|_| helper.help()));
            leader.lead(root, level, usize::MAX)
        })
    }

    /// Drops the claims that a try has left, and gives the nodes that it was working with.
    fn tidy<L: Leaf>(&mut self, store: &Store<L>) -> Vec<Id> {
        #[cfg(test)]
        (self.help += self.desks[1..].iter().map(|desk| desk.results).sum::<usize>());
        let mut in_use = Vec::new();
        for desk in &mut self.desks {
            self.results += std::mem::take(&mut desk.results);
            in_use.extend(desk.stack.drain(..).filter(|id| id & LEAF_BIT == 0));
        }
        for &id in in_use.iter().filter(|&&id| store.nodes().memo(id) == Memo::CLAIMED) {
            store.nodes().set_memo(id, Memo::NONE);
        }
        self.seats.iter_mut().for_each(Seat::clear);
        in_use
    }
}
