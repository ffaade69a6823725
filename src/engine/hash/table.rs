//! A lock-free hash-consing table: each key is stored once, and is known by its index.
//!
//! Keys lie in one array of *entries* in the order they were made, which keeps those used together
//! close. Each thread fills a chunk of its own. `buckets` of *slots* lead from a hash to an index.
//!
//! # Why it is correct
//!
//! Through `&self`, entries are only added, and a slot changes once, from vacant to filled. Growth
//! and garbage collection take `&mut self`, so joining the workers orders them with everything else.
//!
//! **A thread that has an index sees its whole entry.** An entry's words are relaxed atomics, written
//! by the chunk's owner before any other thread knows the index. An index leaves a thread in three
//! ways, and each is a release that the reader acquires before it looks at the entry:
//!
//! | through | release | acquire |
//! |---|---|---|
//! | a slot | the compare-and-swap in `Vacancy::fill` | the load in `Buckets::search`, or the fence after `Buckets::guess` |
//! | a memo | the store in `Nodes::set_memo` | the fence in `acquire_results` |
//! | a mailbox | the store of `FILLED` in `Mailboxes::send` | the load in `Mailbox::receive` |
//!
//! Happens-before is transitive, so this also holds for an index that is passed on, and for the
//! quadrants of a node: whoever wrote the node had acquired them.
//!
//! **No key gets two indices.** A thread fills only the first vacant slot of the key's probe
//! sequence, after comparing the key with every slot before it. Those never change. So two threads
//! that add one key try the same slot, and only one compare-and-swap succeeds. The loser blanks its
//! entry, which nobody has seen, and searches again. Growth leaves gaps, so a search also compares
//! the slots after the vacancy in its bucket; a key that lay beyond its home bucket gets a new slot.
//!
//! **Chunks do not overlap**, as each comes from one read-modify-write of `len`. That publishes
//! nothing, so it is relaxed.
//!
//! `tests/loom` runs this code, the memos and the mailboxes under loom.

use std::ops::Range;

use crossbeam_utils::CachePadded;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::atomic::Ordering::{Acquire, Relaxed};
use super::atomic::{AtomicUsize, fence};
use super::buckets::{Address, Buckets};
use super::key::Key;
use super::memory::{Bucket, HUGE_PAGE, PAGE, Region};
use crate::engine::EngineError;
use crate::engine::kernel::prefetch_whole;
use crate::geometry::set_bits;

const MIN_BUCKETS: usize = PAGE / size_of::<Bucket>();

/// Up to so many buckets, a table grows so many times at once. Each growth pauses all threads.
const FEW_BUCKETS: usize = 1 << 14;
const EARLY_GROWTH: usize = 8;

/// The slots of a bucket that are filled, on average, when the table must grow.
const MAX_LOAD: usize = 5;

/// Look-ups that go through a stage together.
const GROUP: usize = 32;

/// The most blank entries that a thread takes at a time.
const CHUNK_BYTES: usize = 16 << 10;

/// The buckets that a thread splits at a time.
const SPLIT_CHUNK: usize = 1 << 13;

/// The most keys, so that a slot has a bit to spare.
pub(super) const MAX_KEYS: usize = 1 << 30;

/// The table must grow before it takes another key.
pub(super) struct Crowded;

/// One thread's allocation buffer in a table, and its scratch space.
#[derive(Default)]
pub(super) struct Cursor {
    /// Blank entries that no other thread will fill.
    blank: Range<u32>,
    addresses: Vec<Address>,
}

pub(super) struct Table<K: Key> {
    entries: Region<K::Entry>,
    /// The entries that are filled, or blank and in a cursor.
    len: Box<CachePadded<AtomicUsize>>,
    buckets: Region<Bucket>,
    bucket_count: usize,
}

impl<K: Key> Table<K> {
    const ENTRY_BYTES: usize = size_of::<K::Entry>();

    pub(super) fn new(max_bytes: usize) -> Result<Self, EngineError> {
        let most = (max_bytes / Self::ENTRY_BYTES).clamp(MAX_LOAD * MIN_BUCKETS, MAX_KEYS);
        let mut table = Self {
            entries: Region::new(most)?,
            len: Box::new(AtomicUsize::new(1).into()),
            buckets: Region::new(Self::buckets_for(most))?,
            bucket_count: 0,
        };
        table.rehash()?;
        Ok(table)
    }

    /// The memory that a table of so many keys takes.
    pub(super) fn bytes_for(keys: usize) -> usize {
        keys * Self::ENTRY_BYTES + Self::buckets_for(keys) * size_of::<Bucket>()
    }

    fn buckets_for(keys: usize) -> usize {
        (keys / MAX_LOAD + 1).next_power_of_two().max(MIN_BUCKETS)
    }

    pub(super) fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    fn capacity(&self) -> usize {
        self.entries.len().min(MAX_LOAD * self.bucket_count)
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.len() == self.capacity()
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[K::Entry] {
        &self.entries
    }

    #[inline(always)]
    fn buckets(&self) -> Buckets<'_> {
        Buckets(&self.buckets[..self.bucket_count])
    }

    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> K {
        K::read(&self.entries[index as usize])
    }

    /// The key cannot be found until [`Table::truncate`].
    pub(super) fn set(&mut self, index: u32, key: &K) {
        key.write(&self.entries[index as usize]);
    }

    /// Finds the index of each key, and adds those that are new. `prefetch_new` is called early
    /// for those that look new.
    ///
    /// A look-up waits for its bucket and then for its entry. So groups of keys pass through a
    /// software pipeline: hash, guess the index, check the key. Each stage prefetches for the next.
    #[inline(always)]
    pub(super) fn intern(
        &self,
        cursor: &mut Cursor,
        keys: &[K],
        indices: &mut [u32],
        prefetch_new: impl Fn(&K),
    ) -> Result<(), Crowded> {
        let (buckets, entries, Cursor { blank, addresses }) =
            (self.buckets(), self.entries(), cursor);
        if addresses.len() < keys.len() {
            addresses.resize(keys.len(), Address::default());
        }
        let (addresses, indices) = (&mut addresses[..keys.len()], &mut indices[..keys.len()]);
        let (mut hashed, mut guessed, mut checked) = (0, 0, 0);
        while checked < keys.len() {
            let end = keys.len().min(hashed + GROUP);
            for (key, address) in keys[hashed..end].iter().zip(&mut addresses[hashed..end]) {
                *address = buckets.address(key.hash());
                buckets.prefetch(*address);
            }

            let mut new = 0;
            for (index, &address) in
                indices[guessed..hashed].iter_mut().zip(&addresses[guessed..hashed])
            {
                let is_new;
                (*index, is_new) = buckets.guess(address);
                prefetch_whole(entries, *index as usize);
                new = 2 * new + u64::from(is_new);
            }
            for at in set_bits(new).map(|back| hashed - 1 - back as usize) {
                buckets.prefetch_to_write(addresses[at]);
                prefetch_new(&keys[at]);
            }
            fence(Acquire);

            let mut missed = 0;
            for (&index, key) in indices[checked..guessed].iter().zip(&keys[checked..guessed]).rev()
            {
                missed = 2 * missed + u64::from(!key.is_in(&entries[index as usize]));
            }
            for at in set_bits(missed).map(|bit| checked + bit as usize) {
                indices[at] = self.find_or_add(blank, &keys[at], addresses[at])?;
            }
            (hashed, guessed, checked) = (end, hashed, guessed);
        }
        Ok(())
    }

    #[inline(always)]
    fn find_or_add(
        &self,
        blank: &mut Range<u32>,
        key: &K,
        address: Address,
    ) -> Result<u32, Crowded> {
        loop {
            let vacancy = match self
                .buckets()
                .search(address, |index| key.is_in(&self.entries[index as usize]))
            {
                Ok(index) => return Ok(index),
                Err(vacancy) => vacancy,
            };
            if blank.start == blank.end {
                *blank = self.take_chunk()?;
            }
            let (index, entry) = (blank.start, &self.entries[blank.start as usize]);
            key.write(entry);
            if vacancy.fill(index) {
                blank.start += 1;
                return Ok(index);
            }
            K::default().write(entry);
        }
    }

    #[cold]
    fn take_chunk(&self) -> Result<Range<u32>, Crowded> {
        let capacity = self.capacity();
        let size = capacity.div_ceil(128).min(CHUNK_BYTES / Self::ENTRY_BYTES);
        let next = |len: usize| (len < capacity).then_some(capacity.min(len + size));
        let start = self.len.fetch_update(Relaxed, Relaxed, next).map_err(|_| Crowded)?;
        let end = capacity.min(start + size);
        for entry in &self.entries[start..end] {
            entry.as_ref().iter().for_each(|word| word.store(0, Relaxed));
        }
        // The next huge page is touched early, or every thread would wait while it is cleared.
        let ahead = HUGE_PAGE / 4 / Self::ENTRY_BYTES;
        if let Some([first, .., last]) = self.entries.get(start + ahead..=end + ahead) {
            let page = |entry: &K::Entry| entry.as_ref().as_ptr().addr() / HUGE_PAGE;
            if page(first) != page(last) {
                let _unchanged = last.as_ref()[0].compare_exchange(0, 0, Relaxed, Relaxed);
            }
        }
        Ok(start as u32..end as u32)
    }

    /// Drops all but the first keys, which a collection has rewritten. It invalidates all cursors.
    pub(super) fn truncate(&mut self, len: usize) -> Result<(), EngineError> {
        self.len.store(len, Relaxed);
        self.entries.release_from(len);
        self.buckets.release_from(Self::buckets_for(len));
        self.rehash()
    }

    /// Fills the buckets anew, with room for more keys than there are. The default key goes first,
    /// and so is at home: elsewhere its slot could pass for a vacant one.
    fn rehash(&mut self) -> Result<(), EngineError> {
        self.make_room(Self::buckets_for(self.len()))?;
        let slots = self.buckets().0.iter().flat_map(|bucket| &bucket.0);
        slots.for_each(|slot| slot.store(0, Relaxed));
        self.publish(0..self.len() as u32);
        Ok(())
    }

    /// Makes room for twice the keys, or for more while that takes little memory.
    #[cold]
    pub(super) fn grow(&mut self, pool: Option<&ThreadPool>) -> Result<(), EngineError> {
        let (mut count, mut displaced) = (self.bucket_count, Vec::new());
        let few = FEW_BUCKETS.min(self.buckets.most() / EARLY_GROWTH).min(EARLY_GROWTH * count);
        self.make_room(Self::buckets_for(self.len()).max(few).max(count))?;
        let pool = pool.filter(|_| count > SPLIT_CHUNK);
        while count < self.bucket_count {
            let doubled = Buckets(&self.buckets[..2 * count]);
            let split = |first| doubled.split(first..count.min(first + SPLIT_CHUNK));
            match pool {
                Some(pool) => pool.install(|| {
                    displaced.par_extend((0..count).into_par_iter().step_by(SPLIT_CHUNK).map(split))
                }),
                None => displaced.extend((0..count).step_by(SPLIT_CHUNK).map(split)),
            }
            count *= 2;
        }
        let publish = |indices: Vec<u32>| self.publish(indices.into_iter());
        match pool {
            Some(pool) => pool.install(|| displaced.into_par_iter().for_each(publish)),
            None => displaced.into_iter().for_each(publish),
        }
        Ok(())
    }

    fn make_room(&mut self, bucket_count: usize) -> Result<(), EngineError> {
        let len = self.len();
        // A step may pass the limit a little before it looks.
        let most = self.entries.most().max(len + len / 8);
        self.entries.reserve(most.min(MAX_LOAD * bucket_count))?;
        self.buckets.reserve(bucket_count)?;
        self.bucket_count = bucket_count;
        self.entries.expect_to_use(2 * len);
        self.buckets.expect_to_use(bucket_count);
        Ok(())
    }

    /// Gives each of these entries a slot.
    fn publish(&self, mut indices: impl ExactSizeIterator<Item = u32>) {
        let (buckets, mut group) = (self.buckets(), Vec::new());
        let address = |index| (buckets.address(self.get(index).hash()), index);
        while indices.len() > 0 {
            group.extend(indices.by_ref().take(GROUP).map(address));
            group.iter().for_each(|&(address, _)| buckets.prefetch_to_write(address));
            group.drain(..).for_each(|(address, index)| buckets.add(address, index));
        }
    }
}
