//! The search of one strip: its jobs, and the threads that walk them depth first.

use std::cmp::Reverse;
use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::graph::Graph;
use super::look_ahead::Front;
use super::rule::RowRule;
use super::seen::Seen;
use super::set::{Row, RowSet};
use crate::solve::method::{Monitor, Outcome, Resources};
use crate::solve::pool::{Pool, scatter};
use crate::solve::strip::{Ship, Strip};

/// The work between two looks at the other threads and the monitor.
const POLL: u64 = 1 << 15;
/// The most rows that one walk adds, which bounds the depth of its recursion.
const MAX_REACH: usize = 512;
/// What a job or a key takes besides its rows, with room for its table to grow.
const ENTRY_BYTES: usize = 160;

/// All fronts that start with `length` rows of `path`, and then a row of at least `from`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Job {
    length: Reverse<usize>,
    /// Orders the jobs of one length by the seed.
    luck: u64,
    from: Row,
    path: Arc<[Row]>,
}

/// What the threads share.
struct Search<'a, const N: usize> {
    resources: &'a Resources,
    monitor: &'a dyn Monitor<Ship>,
    graph: Graph<'a, N>,
    seen: Seen,
    bytes: AtomicUsize,
}

/// Searches rows of `width` columns, which fill `N` windows.
pub fn search<const N: usize>(
    strip: &Strip,
    width: usize,
    resources: &Resources,
    monitor: &dyn Monitor<Ship>,
) -> Outcome {
    let bytes =
        RowRule::<N>::BYTES + Seen::BYTES + resources.threads * (size_of::<RowSet<N>>() << width);
    if bytes > resources.memory {
        return Outcome::OutOfMemory;
    }
    let graph = Graph::<N>::new(strip, width, resources.shard);
    let search =
        Search { resources, monitor, seen: Seen::new(), bytes: AtomicUsize::new(bytes), graph };
    // Any ship can be started in the phase whose first row is not empty.
    let start = search.graph.sequence.start();
    let first = Job { length: Reverse(start), luck: 0, from: 1, path: vec![0; start].into() };
    Pool::run(resources.threads, first, |pool| {
        let front = Front::new(&search.graph.rule, &search.graph.sequence);
        let mut walker = Walker {
            search: &search,
            pool,
            front,
            horizon: 0,
            left: None,
            longest: 0,
            worth_noting: 0,
            polled: 0,
            bytes: 0,
        };
        while let Some(job) = pool.take() {
            walker.work(job)?;
        }
        walker.poll()
    })
}

impl<const N: usize> Search<'_, N> {
    /// The rows that a walk may add. The fuller the memory, the fewer fronts should get so far.
    fn reach(&self) -> usize {
        let periods = 12 + 20 * self.bytes.load(Relaxed) / self.resources.memory;
        MAX_REACH.min(periods * self.graph.sequence.period)
    }
}

struct Walker<'a, const N: usize> {
    search: &'a Search<'a, N>,
    pool: &'a Pool<Job>,
    front: Front<'a, N>,
    /// The length at which the walk ends.
    horizon: usize,
    /// The path on which it ended, while the rest is being turned into jobs.
    left: Option<Arc<[Row]>>,
    longest: usize,
    /// The work that a state must have taken to be noted, and the work at the last poll.
    worth_noting: u64,
    polled: u64,
    /// What the search has counted of the front's memory.
    bytes: usize,
}

impl<const N: usize> Walker<'_, N> {
    fn work(&mut self, job: Job) -> ControlFlow<Outcome> {
        let Job { length: Reverse(length), from, path, .. } = job;
        let search = self.search;
        self.horizon = length + search.reach();
        self.left = None;
        if self.front.restart(&path[..length], self.horizon) {
            self.extend(from)?;
        }
        let freed = if Arc::strong_count(&path) == 1 { size_of_val(&path[..]) } else { 0 };
        search.bytes.fetch_sub(ENTRY_BYTES + freed, Relaxed);
        self.poll()
    }

    /// Tries each next row of at least `from`.
    fn extend(&mut self, from: Row) -> ControlFlow<Outcome> {
        for candidate in self.front.candidates() {
            let row = self.front.row(candidate);
            if row < from {
                continue;
            }
            if self.left.is_some() {
                self.leave(row);
                break;
            }
            let (goes_on, undo) = self.front.push(candidate);
            if self.front.work > self.polled + POLL {
                self.poll()?;
            }
            if goes_on {
                self.visit()?;
            }
            self.front.pop(undo);
        }
        Continue(())
    }

    /// Looks at a front that has just gained a row.
    fn visit(&mut self) -> ControlFlow<Outcome> {
        let (search, graph, rows) = (self.search, &self.search.graph, &self.front.rows[..]);
        if graph.is_left_to_another(rows) {
            return Continue(());
        }
        let state = graph.sequence.state(rows);
        if state.iter().rev().all(|&row| row == 0) {
            let repeats = graph.sequence.repeats(rows, &graph.rule);
            if !repeats.contains(&true) {
                return search.monitor.found(&graph.cells(rows)).map_break(|()| Outcome::Stopped);
            }
            // Two ships of different shorter periods may have the whole period together.
            if !repeats.contains(&false) {
                return Continue(());
            }
        }
        if graph.can_recur(rows) && search.seen.contains(state, || graph.key(rows)) {
            return Continue(());
        }
        if rows.len() > self.longest {
            self.longest = rows.len();
            let length = (rows.len() - graph.sequence.start()).div_ceil(graph.sequence.period);
            search.monitor.partial(length, &graph.cells(rows));
        }
        let work = self.front.work;
        if rows.len() < self.horizon {
            self.extend(0)?;
        } else {
            search.bytes.fetch_add(size_of_val(rows), Relaxed);
            self.left = Some(rows.into());
            self.leave(0);
        }
        if self.left.is_some() || self.front.work - work > self.worth_noting {
            self.note();
        }
        Continue(())
    }

    /// Notes the state as seen. The more there are, the more work the next one must have taken.
    fn note(&mut self) {
        let (search, graph, rows) = (self.search, &self.search.graph, &self.front.rows[..]);
        if graph.can_recur(rows) {
            let key = graph.key(rows);
            search.bytes.fetch_add(size_of_val(&key[..]) + ENTRY_BYTES, Relaxed);
            self.worth_noting = 4 * search.seen.insert(graph.sequence.state(rows), key) as u64;
        }
    }

    /// Leaves the next rows of at least `from` as a job.
    fn leave(&mut self, from: Row) {
        let path = self.left.clone().expect("the walk has ended");
        let luck = scatter([self.search.resources.seed, from.into()]);
        self.search.bytes.fetch_add(ENTRY_BYTES, Relaxed);
        self.pool.give(Job { length: Reverse(self.front.rows.len()), luck, from, path });
    }

    fn poll(&mut self) -> ControlFlow<Outcome> {
        let search = self.search;
        search.monitor.worked(self.front.work - mem::replace(&mut self.polled, self.front.work));
        let counted = mem::replace(&mut self.bytes, self.front.bytes());
        let grown = self.bytes - counted;
        if search.bytes.fetch_add(grown, Relaxed) + grown > search.resources.memory {
            return Break(Outcome::OutOfMemory);
        }
        if search.monitor.is_stopped() {
            return Break(Outcome::Stopped);
        }
        if self.pool.wants_job()? {
            self.horizon = 0;
        }
        Continue(())
    }
}
