//! Threads that share the jobs of one search. A job is a part of the search tree. A thread that
//! sees another wait splits its own job, so nothing is cut up in advance.

use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::method::Outcome;
use crate::engine::cores::spawn_all;

/// The jobs that no thread has yet. The greatest is taken first.
pub struct Pool<Job> {
    shared: Mutex<Shared<Job>>,
    changed: Condvar,
}

struct Shared<Job> {
    jobs: BinaryHeap<Job>,
    started: usize,
    waiting: usize,
    outcome: Option<Outcome>,
}

impl<Job: Ord + Send> Pool<Job> {
    /// Runs `work` on each of `threads` threads, until no job is left or one of them breaks.
    pub fn run(
        threads: usize,
        first: Job,
        work: impl Fn(&Self) -> ControlFlow<Outcome> + Sync,
    ) -> Outcome {
        let shared =
            Shared { jobs: BinaryHeap::from([first]), started: 0, waiting: 0, outcome: None };
        let pool = Self { shared: Mutex::new(shared), changed: Condvar::new() };
        let run = || {
            pool.lock().started += 1;
            // After a panic the other threads must not wait for this one.
            let flow = catch_unwind(AssertUnwindSafe(|| work(&pool))).unwrap_or_else(|panic| {
                pool.end(Outcome::Stopped);
                resume_unwind(panic)
            });
            pool.end(flow.break_value().unwrap_or(Outcome::Exhausted));
        };
        thread::scope(|scope| spawn_all(scope, (0..threads).map(|_| run)));
        pool.lock().outcome.expect("every thread ends the search")
    }

    /// Waits for a job. There is none once all threads wait, or the search has ended.
    pub fn take(&self) -> Option<Job> {
        let mut shared = self.lock();
        shared.waiting += 1;
        while shared.outcome.is_none() {
            if let Some(job) = shared.jobs.pop() {
                shared.waiting -= 1;
                return Some(job);
            }
            if shared.waiting == shared.started {
                break;
            }
            shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    pub fn give(&self, job: Job) {
        self.lock().jobs.push(job);
        self.changed.notify_one();
    }

    /// Whether a thread waits for a job. Breaks if another thread has ended the search.
    pub fn wants_job(&self) -> ControlFlow<Outcome, bool> {
        let shared = self.lock();
        match shared.outcome {
            Some(outcome) => ControlFlow::Break(outcome),
            None => ControlFlow::Continue(shared.waiting > shared.jobs.len()),
        }
    }

    fn end(&self, outcome: Outcome) {
        self.lock().outcome.get_or_insert(outcome);
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Shared<Job>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A hash that is the same on every machine, to deal the parts of a search to its shards.
pub fn scatter(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |hash, value| {
        let mixed = (hash ^ value ^ 1 << 63).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    })
}
