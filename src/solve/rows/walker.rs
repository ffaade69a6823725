//! The search of one strip: its jobs, and the threads that walk them depth first.

use std::cmp::Reverse;
use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::look_ahead::Front;
use super::rule::RowRule;
use super::sequence::Sequence;
use super::set::Row;
use crate::solve::method::{Monitor, Outcome, Resources};
use crate::solve::pool::{Pool, scatter};
use crate::solve::strip::{Mirror, Ship, Strip};

/// The work between two looks at the other threads and the monitor.
const POLL: u64 = 1 << 15;
/// What a job takes besides its rows, with room for the tables that hold it to grow.
const JOB_BYTES: usize = 160;

/// All fronts that start with `length` rows of `path`, and then a row of at least `from`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Job {
    length: Reverse<usize>,
    /// Orders the jobs of one length by the seed.
    luck: u64,
    from: Row,
    path: Arc<[Row]>,
}

/// All that the outcome of a job depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key(Box<[Row]>);

/// What the threads share.
struct Search<'a, const N: usize> {
    strip: &'a Strip,
    resources: &'a Resources,
    monitor: &'a dyn Monitor<Ship>,
    rule: RowRule<N>,
    sequence: Sequence,
    /// Whether the mirror image of a front is another front, which need not be searched too.
    has_twins: bool,
    taken: Mutex<FxHashSet<Key>>,
    bytes: AtomicUsize,
}

/// Searches rows of `width` columns, which fill `N` windows.
pub fn search<const N: usize>(
    strip: &Strip,
    width: usize,
    resources: &Resources,
    monitor: &dyn Monitor<Ship>,
) -> Outcome {
    let lives = &strip.table.lives;
    let mirrored = |block: usize| block & 0o222 | (block & 0o111) << 2 | (block & 0o444) >> 2;
    let search = Search {
        strip,
        resources,
        monitor,
        rule: RowRule::<N>::new(strip, width),
        sequence: Sequence::new(strip),
        has_twins: matches!(strip.mirror, Mirror::None | Mirror::Glide)
            && (0..lives.len()).all(|block| lives[block] == lives[mirrored(block)]),
        taken: Mutex::default(),
        bytes: AtomicUsize::new(RowRule::<N>::BYTES),
    };
    // Any ship can be started in the phase whose first row is not empty.
    let start = search.sequence.start();
    let first = Job { length: Reverse(start), luck: 0, from: 1, path: vec![0; start].into() };
    Pool::run(resources.threads, first, |pool| {
        let front = Front::new(&search.rule, &search.sequence);
        let mut walker =
            Walker { search: &search, pool, front, horizon: 0, left: None, longest: 0, bytes: 0 };
        while let Some(job) = pool.take() {
            walker.work(job)?;
        }
        walker.poll()
    })
}

impl<const N: usize> Search<'_, N> {
    /// The length at which a front is given to one of the shards.
    fn shard_length(&self) -> usize {
        self.sequence.start() + self.sequence.period.max(3)
    }

    /// Whether the rows so far are a front that another one stands for.
    fn is_left_to_another(&self, rows: &[Row]) -> bool {
        let shard = self.resources.shard;
        if rows.len() == self.shard_length() {
            return scatter(rows.iter().map(|&row| row.into())) % shard.count != shard.index;
        }
        let last = rows[rows.len() - 1];
        rows.len() == self.sequence.start() + 1 && self.rule.flip(last, self.has_twins) < last
    }

    /// Notes a job, and says whether none like it was taken before.
    fn is_new(&self, rows: &[Row], from: Row) -> bool {
        // What follows a shorter front also depends on the shard.
        if rows.len() < self.shard_length() {
            return true;
        }
        let mut key = self.sequence.state(rows).to_vec();
        key.extend([from, (rows.len() % self.sequence.period) as Row]);
        key.extend(self.sequence.repeats(rows, &self.rule).into_iter().map(Row::from));
        let bytes = size_of_val(&key[..]) + JOB_BYTES;
        let is_new = self.taken.lock().expect("no thread panics").insert(Key(key.into()));
        self.bytes.fetch_add(if is_new { bytes } else { 0 }, Relaxed);
        is_new
    }

    /// The rows that a walk may add. The fuller the memory, the fewer fronts should get so far.
    fn reach(&self) -> usize {
        let periods = 12 + 20 * self.bytes.load(Relaxed) / self.resources.memory.max(1);
        periods.min(32) * self.sequence.period
    }

    /// The live cells of the generation that has the first row.
    fn cells(&self, rows: &[Row]) -> Vec<[i32; 2]> {
        let [breadth, width] = [self.strip.breadth, self.rule.width].map(|n| n as i32);
        let mut cells = Vec::new();
        for (y, row) in
            (0..).zip(rows[self.sequence.start()..].iter().step_by(self.sequence.period))
        {
            for column in (0..width).filter(|column| row >> column & 1 == 1) {
                let x = column
                    + match self.strip.mirror {
                        Mirror::None | Mirror::Glide => (breadth - width) / 2,
                        Mirror::Plain => breadth / 2,
                        Mirror::Gutter => breadth / 2 + 1,
                    };
                cells.push([x, y]);
                if matches!(self.strip.mirror, Mirror::Plain | Mirror::Gutter) && 2 * x >= breadth {
                    cells.push([breadth - 1 - x, y]);
                }
            }
        }
        cells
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
    /// What the search has counted of the front's memory.
    bytes: usize,
}

impl<const N: usize> Walker<'_, N> {
    fn work(
        &mut self,
        Job { length: Reverse(length), from, path, .. }: Job,
    ) -> ControlFlow<Outcome> {
        let search = self.search;
        self.horizon = length + search.reach();
        self.left = None;
        if search.is_new(&path[..length], from) && self.front.restart(&path[..length], self.horizon)
        {
            self.extend(from)?;
        }
        let freed = if Arc::strong_count(&path) == 1 { size_of_val(&path[..]) } else { 0 };
        search.bytes.fetch_sub(JOB_BYTES + freed, Relaxed);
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
            if self.front.work > POLL {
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
        let (search, rows) = (self.search, &self.front.rows[..]);
        if search.is_left_to_another(rows) {
            return Continue(());
        }
        if search.sequence.state(rows).iter().rev().all(|&row| row == 0) {
            let repeats = search.sequence.repeats(rows, &search.rule);
            if !repeats.contains(&true) {
                return search.monitor.found(&search.cells(rows)).map_break(|()| Outcome::Stopped);
            }
            // Two ships of different shorter periods may have the whole period together.
            if !repeats.contains(&false) {
                return Continue(());
            }
        }
        if rows.len() > self.longest {
            self.longest = rows.len();
            let length = (rows.len() - search.sequence.start()).div_ceil(search.sequence.period);
            search.monitor.partial(length, &search.cells(rows));
        }
        if rows.len() < self.horizon {
            return self.extend(0);
        }
        search.bytes.fetch_add(size_of_val(rows), Relaxed);
        self.left = Some(rows.into());
        self.leave(0);
        Continue(())
    }

    /// Leaves the next rows of at least `from` as a job.
    fn leave(&mut self, from: Row) {
        let path = self.left.clone().expect("the walk has ended");
        let luck = scatter([self.search.resources.seed, from.into()]);
        self.search.bytes.fetch_add(JOB_BYTES, Relaxed);
        self.pool.give(Job { length: Reverse(self.front.rows.len()), luck, from, path });
    }

    fn poll(&mut self) -> ControlFlow<Outcome> {
        let search = self.search;
        search.monitor.worked(mem::take(&mut self.front.work));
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
