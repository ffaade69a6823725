//! Shares the soups out among threads, in rounds. Between two rounds the census is whole, and so
//! can be saved.

use std::collections::{BinaryHeap, VecDeque};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::census::Census;
use super::ids::{Ranges, SoupId, SoupRange};
use super::worker::Worker;
use crate::engine::{Resources, Stop, cores};
use crate::pattern::Pattern;

/// With the time that the last soups and a save take, a round stays within a minute.
const ROUND_TIME: Duration = Duration::from_secs(40);
/// The most soups that a thread takes at once, and how soon it hands in those that it has done.
const BATCH_SOUPS: u64 = 256;
const BATCH_TIME: Duration = Duration::from_millis(200);
/// Past so many soups whose exact lifespan may be needed, a round ends early.
const MAX_CANDIDATES: usize = 500_000;

pub(crate) struct Rounds<'a> {
    pub census: Census,
    pub stops_if_exploding: bool,
    has_exploded: AtomicBool,
    seed: String,
    to_do: Mutex<VecDeque<SoupRange>>,
    workers: Vec<Worker<'a>>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on a thread for each worker, and `watch` on this one with what they send.
fn on_all<T: Send>(
    workers: &mut [Worker],
    work: impl Fn(&mut Worker, &mpsc::Sender<T>) + Sync,
    watch: impl FnMut(T),
) {
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let job = |worker| {
            let (work, sender) = (&work, sender.clone());
            move || work(worker, &sender)
        };
        cores::spawn_all(scope, workers.iter_mut().map(job));
        drop(sender);
        results.into_iter().for_each(watch);
    })
}

impl<'a> Rounds<'a> {
    /// A search for those of the `soups` that the census lacks. Without a symmetry, their numbers
    /// are indices of `given`.
    pub(crate) fn new(
        census: Census,
        soups: SoupRange,
        given: &'a [Pattern],
        resources: Resources,
    ) -> Self {
        let seed = soups.seed.clone();
        let to_do = Ranges::from_iter([soups]).without(&census.ranges).iter().cloned().collect();
        let workers = (0..cores::count(resources.threads))
            .map(|_| Worker::new(census.parameters, given, resources.vectors))
            .collect();
        Self {
            census,
            stops_if_exploding: false,
            has_exploded: AtomicBool::new(false),
            seed,
            to_do: Mutex::new(to_do),
            workers,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        locked(&self.to_do).is_empty()
    }

    /// Whether it has stopped because the rule explodes.
    pub(crate) fn has_exploded(&self) -> bool {
        self.has_exploded.load(Relaxed)
    }

    /// `watch` sees the census, and each part before it is added.
    pub(crate) fn run_one(&mut self, stop: Stop, watch: &mut dyn FnMut(&Census, &Census)) {
        let (end, to_beat) = (Instant::now() + ROUND_TIME, self.census.lifespan_to_beat());
        let candidates = Mutex::new(BinaryHeap::new());
        let stop: Stop = &|| stop() || self.has_exploded.load(Relaxed);
        let count = |worker: &mut Worker, parts: &mpsc::Sender<Census>| {
            while !stop() && locked(&candidates).len() < MAX_CANDIDATES {
                let Some(soups) = take_batch(&mut locked(&self.to_do)) else { break };
                let batch =
                    worker.count(&soups, to_beat, end.min(Instant::now() + BATCH_TIME), stop);
                let left = soups.between(soups.first + batch.census.soups() as u64, soups.end);
                if left.len() > 0 {
                    locked(&self.to_do).push_front(left);
                }
                locked(&candidates).extend(batch.candidates);
                if parts.send(batch.census).is_err() || Instant::now() >= end {
                    break;
                }
            }
        };
        on_all(&mut self.workers, count, |part| {
            watch(&self.census, &part);
            if self.stops_if_exploding && self.census.is_exploding_with(&part) {
                self.has_exploded.store(true, Relaxed);
            }
            self.census.add(part);
        });
        self.find_longest(&candidates)
    }

    /// Finds exact lifespans, in the order of their upper bounds, until no other soup can be among
    /// the longest-lived. A candidate is such a bound and the number of its soup.
    fn find_longest(&mut self, candidates: &Mutex<BinaryHeap<(u64, u64)>>) {
        let census = Mutex::new(&mut self.census);
        let next = || {
            locked(candidates)
                .pop()
                .filter(|&(settled_by, _)| settled_by >= locked(&census).lifespan_to_beat())
        };
        let time = |worker: &mut Worker, _: &mpsc::Sender<()>| {
            while let Some((settled_by, number)) = next() {
                let id = SoupId::new(&self.seed, number);
                if let Some(settles_at) = worker.lifespan(&id, number, settled_by) {
                    locked(&census).add_lifespan(id, settles_at);
                }
            }
        };
        on_all(&mut self.workers, time, drop)
    }
}

fn take_batch(to_do: &mut VecDeque<SoupRange>) -> Option<SoupRange> {
    let rest = to_do.front_mut()?;
    // Batches shrink toward the end, so that all threads finish together.
    let size = (rest.len() / 32).clamp(1, BATCH_SOUPS);
    let batch = rest.between(rest.first, rest.first + size);
    rest.first = batch.end;
    if rest.len() == 0 {
        to_do.pop_front();
    }
    Some(batch)
}
