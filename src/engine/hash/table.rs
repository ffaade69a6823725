//! A set of values, each stored once and known by its index.
//!
//! Values lie in one array in the order they were made, which keeps those used together close.
//! Buckets of 32-bit slots find them. A slot holds an index, and in its spare bits some of the
//! hash, so a search seldom touches a value that is not the one it wants.

use crate::engine::kernel::{prefer_huge_pages, prefetch, release_spare_capacity};

const MIN_SLOTS: usize = 1 << 8;
const BUCKET_SLOTS: usize = 8;

/// Huge pages come 2 MB at a time and take a while to clear, which only a table of some size can afford.
const MIN_BYTES_FOR_HUGE_PAGES: usize = 1 << 20;

/// The most values, so that a slot has a bit to spare.
pub(super) const MAX_VALUES: usize = 1 << 30;

/// The default value is the empty one. It has index 0 and no slot.
pub(in crate::engine) trait Value: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// Filled from the front, with 0 for a vacant slot. A full one spills into the next.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; BUCKET_SLOTS]);

pub(super) struct Table<T> {
    pub values: Vec<T>,
    buckets: Vec<Bucket>,
    /// The bits of a slot that hold the index.
    index_mask: u32,
}

impl<T: Value> Table<T> {
    /// Addresses for `max_bytes` are reserved now, so that values never move; memory is taken only as it fills.
    pub(super) fn new(max_bytes: usize) -> Self {
        let mut values = Vec::new();
        let mut capacity = (max_bytes / size_of::<T>()).min(MAX_VALUES);
        while values.try_reserve_exact(capacity).is_err() {
            capacity /= 4;
        }
        values.push(T::default());
        let mut table = Self { values, buckets: Vec::new(), index_mask: 0 };
        table.index();
        table
    }

    /// The memory that a table of so many values takes.
    pub(super) fn bytes_for(values: usize) -> usize {
        values * size_of::<T>() + Self::slots_for(values) * size_of::<u32>()
    }

    fn slots_for(values: usize) -> usize {
        (2 * values).next_power_of_two().max(MIN_SLOTS)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.buckets.len() - 1)
    }

    /// Never zero, so that a vacant slot matches nothing.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash as u32 | 1 << 31) & !self.index_mask
    }

    #[inline(always)]
    pub(super) fn prefetch_bucket(&self, hash: u64) {
        prefetch(&self.buckets, self.home(hash));
    }

    /// Nearly always the index of the value with this hash, or 0 if there is none. It has no branches.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let (tag, tag_mask) = (self.tag(hash), !self.index_mask);
        let matches = self.buckets[self.home(hash)]
            .0
            .map(|slot| if slot & tag_mask == tag { slot } else { 0 });
        matches.into_iter().fold(0, |all, slot| all | slot) & self.index_mask
    }

    /// The index of a value, which is added if it is new.
    #[inline(always)]
    pub(super) fn intern(&mut self, value: &T, hash: u64, guess: u32) -> u32 {
        if self.values.get(guess as usize).is_some_and(|found| found.is_same(value)) {
            guess
        } else {
            self.search(value, hash)
        }
    }

    #[inline(always)]
    fn search(&mut self, value: &T, hash: u64) -> u32 {
        let (tag, mut at) = (self.tag(hash), self.home(hash));
        if self.guess(hash) != 0 || self.buckets[at].0[BUCKET_SLOTS - 1] != 0 {
            for slot in std::iter::repeat_with(|| self.next_bucket(&mut at).0)
                .flatten()
                .take_while(|&slot| slot != 0)
            {
                if slot ^ tag <= self.index_mask
                    && self.values[(slot ^ tag) as usize].is_same(value)
                {
                    return slot ^ tag;
                }
            }
        }
        if value.is_same(&T::default()) {
            return 0;
        }
        let index = self.values.len() as u32;
        self.values.push(*value);
        self.place(index, hash);
        if 2 * self.values.len() > self.buckets.len() * BUCKET_SLOTS {
            self.index();
        }
        index
    }

    #[inline(always)]
    fn next_bucket(&self, at: &mut usize) -> &Bucket {
        &self.buckets[std::mem::replace(at, (*at + 1) & (self.buckets.len() - 1))]
    }

    #[inline(always)]
    fn place(&mut self, index: u32, hash: u64) {
        let (slot, mut at) = (self.tag(hash) | index, self.home(hash));
        loop {
            let slots = &mut self.buckets[at].0;
            let filled: u32 = slots.iter().map(|slot| slot >> 31).sum();
            if let Some(vacant) = slots.get_mut(filled as usize) {
                return *vacant = slot;
            }
            self.next_bucket(&mut at);
        }
    }

    /// Takes up the values that a collection has left.
    pub(super) fn reindex(&mut self) {
        release_spare_capacity(&mut self.values);
        self.index();
    }

    #[cold]
    fn index(&mut self) {
        const AHEAD: usize = 32;
        let slots = Self::slots_for(self.values.len());
        // The old buckets go first, so that both are never held.
        self.buckets = Vec::new();
        self.buckets.reserve_exact(slots / BUCKET_SLOTS);
        prefer_huge_pages(&mut self.buckets);
        self.buckets.resize(slots / BUCKET_SLOTS, Bucket::default());
        self.index_mask = (slots - 1) as u32;
        if size_of_val(&self.values[..]) >= MIN_BYTES_FOR_HUGE_PAGES
            && self.values.capacity() * size_of::<T>() >= 32 * MIN_BYTES_FOR_HUGE_PAGES
        {
            prefer_huge_pages(&mut self.values);
        }
        for index in 1..self.values.len() {
            self.values.get(index + AHEAD).inspect(|value| self.prefetch_bucket(value.hash()));
            self.place(index as u32, self.values[index].hash());
        }
    }
}

/// Mixes two words through one wide multiplication.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}
