//! A set of values, each stored once and known by its index.
//!
//! Values lie in one array in the order they were made, which keeps those used together close.
//! An open-addressed table of 32-bit slots finds them. A slot holds an index, and in its spare
//! bits some of the hash, so a search seldom touches a value that is not the one it wants.

use crate::engine::kernel::{prefer_huge_pages, prefetch, release_spare_capacity};

const MIN_SLOTS: usize = 1 << 8;

/// Huge pages come 2 MB at a time, which only a table of some size can afford.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// The most values, so that an index leaves a bit of an id free.
pub(super) const MAX_VALUES: usize = 1 << 30;

/// The default value is the empty one. It has index 0 and no slot.
pub(super) trait Value: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

pub(super) struct Table<T> {
    pub values: Vec<T>,
    slots: Vec<u32>,
}

impl<T: Value> Table<T> {
    /// Addresses for `max_bytes` are reserved now, so that values never move; memory is taken only as it fills.
    pub(super) fn new(max_bytes: usize) -> Self {
        let mut values = Vec::new();
        let mut capacity = (max_bytes / size_of::<T>()).min(MAX_VALUES);
        while values.try_reserve_exact(capacity).is_err() {
            capacity /= 4;
        }
        if max_bytes >= 16 * HUGE_PAGE_BYTES {
            prefer_huge_pages(&mut values);
        }
        values.push(T::default());
        Self { values, slots: vec![0; MIN_SLOTS] }
    }

    /// The memory that a table of so many values takes.
    pub(super) fn bytes_for(values: usize) -> usize {
        values * size_of::<T>() + Self::slots_for(values) * size_of::<u32>()
    }

    fn slots_for(values: usize) -> usize {
        (2 * values).next_power_of_two().max(MIN_SLOTS)
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.mask()
    }

    #[inline(always)]
    pub(super) fn prefetch_slot(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    #[inline(always)]
    pub(super) fn prefetch_value(&self, hash: u64) {
        prefetch(&self.values, self.slots[self.home(hash)] as usize & self.mask());
    }

    /// The index of a value that is not the empty one, which is added if it is new.
    #[inline(always)]
    pub(super) fn intern(&mut self, value: &T, hash: u64) -> u32 {
        let mask = self.mask();
        let tag = hash as u32 & !(mask as u32);
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let index = self.slots[at] ^ tag;
            if index as usize <= mask && self.values[index as usize].is_same(value) {
                return index;
            }
            at = (at + 1) & mask;
        }
        let index = self.values.len() as u32;
        self.slots[at] = tag | index;
        self.values.push(*value);
        if 2 * self.values.len() > self.slots.len() {
            self.index();
        }
        index
    }

    /// Takes up the values that a collection has left.
    pub(super) fn reindex(&mut self) {
        release_spare_capacity(&mut self.values);
        self.index();
    }

    #[cold]
    fn index(&mut self) {
        const BATCH: usize = 32;
        let slots = Self::slots_for(self.values.len());
        // The old slots go first, so that both are never held.
        self.slots = Vec::new();
        self.slots.reserve_exact(slots);
        prefer_huge_pages(&mut self.slots);
        self.slots.resize(slots, 0);
        let mask = self.mask();
        for (batch, first) in self.values[1..].chunks(BATCH).zip((1..).step_by(BATCH)) {
            let mut hashes = [0; BATCH];
            for (hash, value) in hashes.iter_mut().zip(batch) {
                *hash = value.hash();
                self.prefetch_slot(*hash);
            }
            for (&hash, index) in hashes[..batch.len()].iter().zip(first..) {
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = (at + 1) & mask;
                }
                self.slots[at] = hash as u32 & !(mask as u32) | index;
            }
        }
    }
}

/// Mixes two words through one wide multiplication.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}
