//! States whose continuations are all searched, or left as jobs.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::set::Row;

const FILTER_WORDS: usize = 1 << 16;

/// An exact set behind a Bloom filter, so that most questions need neither a key nor the lock.
/// A key is the last rows, and whatever else decides what may follow them.
pub struct Seen {
    filter: Vec<AtomicU64>,
    keys: Mutex<FxHashSet<Vec<Row>>>,
}

impl Seen {
    pub const BYTES: usize = FILTER_WORDS * size_of::<u64>();

    pub fn new() -> Self {
        let filter = (0..FILTER_WORDS).map(|_| AtomicU64::new(0)).collect();
        Self { filter, keys: Mutex::default() }
    }

    pub fn contains(&self, state: &[Row], key: impl FnOnce() -> Vec<Row>) -> bool {
        let (word, bits) = self.bits(state);
        word.load(Relaxed) & bits == bits && {
            let key = key();
            self.keys.lock().expect("no thread panics").contains(&key)
        }
    }

    /// Returns the number of states.
    pub fn insert(&self, state: &[Row], key: Vec<Row>) -> usize {
        let (word, bits) = self.bits(state);
        word.fetch_or(bits, Relaxed);
        let mut keys = self.keys.lock().expect("no thread panics");
        keys.insert(key);
        keys.len()
    }

    fn bits(&self, state: &[Row]) -> (&AtomicU64, u64) {
        let hash = FxBuildHasher.hash_one(state);
        (
            &self.filter[(hash >> 12) as usize % FILTER_WORDS],
            1 << (hash % 64) | 1 << ((hash >> 6) % 64),
        )
    }
}
