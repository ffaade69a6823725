//! A node: four quadrants, which never change, and a memo of its result.

use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::atomic::{AtomicU64, fence};
use super::key::Key;
use crate::engine::kernel::prefetch_whole;

/// The index of a node or, with [`LEAF_BIT`], of a leaf.
pub(super) type Id = u32;

pub(super) const LEAF_BIT: Id = 1 << 31;

/// Empty space of any level.
pub(super) const EMPTY: Id = 0;

/// North-west, north-east, south-west, south-east.
pub(super) type Quadrants = [Id; 4];

impl Key for Quadrants {
    const WORDS: usize = 2;
    type Entry = [AtomicU64; 3];

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from(self[2 * index]) | u64::from(self[2 * index + 1]) << 32
    }

    #[inline(always)]
    fn set_word(&mut self, index: usize, word: u64) {
        (self[2 * index], self[2 * index + 1]) = (word as Id, (word >> 32) as Id);
    }
}

/// A result, and the number of the step that led to it, so that a change of step throws nothing
/// away. They are one word, so no thread sees one without the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Memo(u64);

impl Memo {
    pub(super) const NONE: Self = Self::new(EMPTY, 0);

    /// A thread has undertaken to find the result.
    pub(super) const CLAIMED: Self = Self::new(EMPTY, u32::MAX >> 1);

    const USEFUL: u64 = 1 << 32;

    /// The number of a step of 2^`exponent` generations. It fits the 31 bits that it has, since the
    /// root has a node at each level up to `exponent` + 3, and a table holds at most 2^30.
    pub(super) fn step_number(exponent: u32, is_odd: bool) -> u32 {
        2 * exponent + u32::from(is_odd) + 1
    }

    #[inline(always)]
    pub(super) const fn new(result: Id, step: u32) -> Self {
        Self(result as u64 | (step as u64) << 33)
    }

    #[inline(always)]
    pub(super) fn result(self) -> Id {
        self.0 as Id
    }

    #[inline(always)]
    pub(super) fn step(self) -> u32 {
        (self.0 >> 33) as u32
    }

    /// The result was looked up lately.
    pub(super) fn is_useful(self) -> bool {
        self.0 & Self::USEFUL != 0
    }

    pub(super) fn useful(self) -> Self {
        Self(self.0 | Self::USEFUL)
    }
}

/// Makes visible the nodes behind all the memos that this thread has read. One fence serves a batch.
#[inline(always)]
pub(super) fn acquire_results() {
    fence(Acquire);
}

/// All the nodes, by id. Loops hold a copy, which stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Nodes<'a>(pub &'a [[AtomicU64; 3]]);

impl Nodes<'_> {
    #[inline(always)]
    pub(super) fn quadrants(self, node: Id) -> Quadrants {
        Quadrants::read(&self.0[node as usize])
    }

    /// A thread that goes on to use the result calls [`acquire_results`] first.
    #[inline(always)]
    pub(super) fn memo(self, node: Id) -> Memo {
        Memo(self.0[node as usize][Quadrants::WORDS].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn set_memo(self, node: Id, memo: Memo) {
        self.0[node as usize][Quadrants::WORDS].store(memo.0, Release);
    }

    #[inline(always)]
    pub(super) fn prefetch(self, node: Id) {
        prefetch_whole(self.0, node as usize);
    }

    /// The quadrants of the node in the middle of four nodes.
    #[inline(always)]
    pub(super) fn middle(self, [nw, ne, sw, se]: Quadrants) -> Quadrants {
        [self.quadrants(nw)[3], self.quadrants(ne)[2], self.quadrants(sw)[1], self.quadrants(se)[0]]
    }

    pub(super) fn is_empty_but_for_middle(self, node: Id) -> bool {
        self.quadrants(node).into_iter().enumerate().all(|(quadrant, child)| {
            self.quadrants(child)
                .into_iter()
                .enumerate()
                .all(|(inner, id)| id == EMPTY || inner == 3 - quadrant)
        })
    }
}
