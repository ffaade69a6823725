//! The part of a table that leads from a hash to an index: open addressing, with linear probing
//! from bucket to bucket.
//!
//! A slot has 32 bits: an index, and in the spare bits a *tag* from the hash, so a search seldom
//! touches a key that it does not want. The tag is the bits above those that chose the *home* bucket,
//! so the buckets can double without a look at the keys. A vacant slot is 0, and may lie anywhere
//! in its bucket.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::atomic::{AtomicU32, fence};
use super::memory::Bucket;
use crate::engine::kernel::prefetch;

const SLOTS: usize = 8;

/// In a tag: the slot is in its home bucket.
const AT_HOME: u32 = 1 << 31;

/// Where a key belongs: its home bucket, and its tag there.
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

    /// This tag is never zero, so no guess is a vacant slot.
    #[inline(always)]
    pub(super) fn address(self, hash: u32) -> Address {
        Address {
            home: (hash / SLOTS as u32) & (self.0.len() - 1) as u32,
            tag: (hash | AT_HOME) & !self.index_mask(),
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
        Address { home, mut tag }: Address,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Result<u32, Vacancy<'a>> {
        let mut at = home as usize;
        loop {
            // The vacancy is found first, so by coherence the scan sees every slot before it as filled.
            let bucket = &self.0[at];
            let vacant = bucket.position(0, u32::MAX);
            fence(Acquire);
            for slot in &bucket.0[bucket.position(tag, !self.index_mask())..] {
                let index = slot.load(Acquire) ^ tag;
                if index <= self.index_mask() && is_wanted(index) {
                    return Ok(index);
                }
            }
            match bucket.0.get(vacant) {
                Some(slot) => return Err(Vacancy { slot, tag }),
                None => (at, tag) = ((at + 1) & (self.0.len() - 1), tag & !AT_HOME),
            }
        }
    }

    /// Adds an index whose key is known to have no slot.
    #[inline(always)]
    pub(super) fn add(self, Address { home, mut tag }: Address, index: u32) {
        let mut at = home as usize;
        loop {
            let bucket = &self.0[at];
            match bucket.0.get(bucket.position(0, u32::MAX)) {
                Some(slot) if (Vacancy { slot, tag }).fill(index) => return,
                Some(_) => {}
                None => (at, tag) = ((at + 1) & (self.0.len() - 1), tag & !AT_HOME),
            }
        }
    }

    /// Shares the slots of some buckets in the first half, which was all there were, with their twins
    /// in the second. Gives the indices that were not at home: they have no slots now.
    pub(super) fn split(self, range: Range<usize>) -> Vec<u32> {
        let (lower, upper) = self.0.split_at(self.0.len() / 2);
        let (new_bit, mut displaced) = (Buckets(lower).index_mask() + 1, Vec::new());
        for (lower, upper) in lower[range.clone()].iter().zip(&upper[range]) {
            for (lower, upper) in lower.0.iter().zip(&upper.0) {
                let mut slot = lower.load(Relaxed);
                if (1..AT_HOME).contains(&slot) {
                    displaced.push(std::mem::take(&mut slot) & (new_bit - 1));
                }
                let moved = select_unpredictable(slot & new_bit != 0, slot, 0);
                lower.store(slot ^ moved, Relaxed);
                upper.store(moved & !new_bit, Relaxed);
            }
        }
        displaced
    }
}

impl Vacancy<'_> {
    /// Publishes the key at `index`, unless another thread has been quicker.
    #[inline(always)]
    pub(super) fn fill(self, index: u32) -> bool {
        self.slot.compare_exchange(0, self.tag | index, Release, Relaxed).is_ok()
    }
}
