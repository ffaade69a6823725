//! The part of a table that leads from a hash to an index: open addressing, with linear probing
//! from bucket to bucket.
//!
//! A slot has 32 bits: an index, and in the spare bits a *tag* from the hash, so a search seldom
//! touches a key that it does not want. A vacant slot is 0. Slots fill from the front and never change.

use std::hint::select_unpredictable;

use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::atomic::{AtomicU32, fence};
use super::memory::Bucket;
use crate::engine::kernel::prefetch;

const SLOTS: usize = 8;

/// Where a key belongs: its first bucket, and its tag.
#[derive(Clone, Copy, Default)]
pub(super) struct Address {
    home: u32,
    tag: u32,
}

/// A power of two of buckets.
#[derive(Clone, Copy)]
pub(super) struct Buckets<'a>(pub &'a [Bucket]);

/// The slot that a key would get.
pub(super) struct Vacancy<'a> {
    slot: &'a AtomicU32,
    tag: u32,
}

impl<'a> Buckets<'a> {
    /// The bits of a slot that hold the index.
    #[inline(always)]
    fn index_mask(self) -> u32 {
        (self.0.len() * SLOTS - 1) as u32
    }

    /// A tag is never zero, so that a vacant slot matches nothing.
    #[inline(always)]
    pub(super) fn address(self, hash: u64) -> Address {
        Address {
            home: (hash >> 32) as u32 & (self.0.len() - 1) as u32,
            tag: (hash as u32 | 1 << 31) & !self.index_mask(),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(self, address: Address) {
        prefetch(self.0, address.home as usize);
    }

    #[inline(always)]
    pub(super) fn prefetch_to_write(self, address: Address) {
        self.0[address.home as usize].prefetch_to_write();
    }

    /// The index in the first slot with this tag, or 0 and `true` if the bucket has none. It has no
    /// branches. The caller needs an acquire fence before it reads the entry.
    #[inline(always)]
    pub(super) fn guess(self, Address { home, tag }: Address) -> (u32, bool) {
        let bucket = &self.0[home as usize];
        let at = bucket.position(tag, !self.index_mask());
        let index = bucket.0[at % SLOTS].load(Relaxed) ^ tag;
        (select_unpredictable(at < SLOTS, index, 0), at >= SLOTS)
    }

    /// The index at this address that `is_wanted`, or else the vacancy for it.
    #[inline(always)]
    pub(super) fn search(
        self,
        Address { home, tag }: Address,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Result<u32, Vacancy<'a>> {
        let mut at = home as usize;
        loop {
            // The vacancy is found first, so by coherence the scan sees every slot before it filled.
            let bucket = &self.0[at];
            let filled = bucket.position(0, u32::MAX);
            fence(Acquire);
            for slot in &bucket.0[bucket.position(tag, !self.index_mask())..] {
                let index = slot.load(Acquire) ^ tag;
                if index <= self.index_mask() && is_wanted(index) {
                    return Ok(index);
                }
            }
            match bucket.0.get(filled) {
                Some(slot) => return Err(Vacancy { slot, tag }),
                None => at = (at + 1) & (self.0.len() - 1),
            }
        }
    }

    /// Adds an index whose key is known to have no slot.
    #[inline(always)]
    pub(super) fn add(self, Address { home, tag }: Address, index: u32) {
        let mut at = home as usize;
        loop {
            let bucket = &self.0[at];
            match bucket.0.get(bucket.position(0, u32::MAX)) {
                Some(slot) if (Vacancy { slot, tag }).fill(index) => return,
                Some(_) => {}
                None => at = (at + 1) & (self.0.len() - 1),
            }
        }
    }
}

impl Vacancy<'_> {
    /// Publishes the key at `index`, unless another thread has been quicker.
    #[inline(always)]
    pub(super) fn fill(self, index: u32) -> bool {
        self.slot.compare_exchange(0, self.tag | index, Release, Relaxed).is_ok()
    }
}
