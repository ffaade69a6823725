//! What a table holds: values made of words, which are kept as atomics so that threads can share them.

use super::atomic::AtomicU64;
use super::atomic::Ordering::Relaxed;
use super::memory::Atomics;

/// The default key is all zeroes, and has index 0.
pub(in crate::engine) trait Key: Copy + Default + Send + Sync {
    /// An even number.
    const WORDS: usize;

    /// The key's words, and then any that start as 0 and are the caller's to use.
    type Entry: Atomics + AsRef<[AtomicU64]>;

    fn word(&self, index: usize) -> u64;
    fn set_word(&mut self, index: usize, word: u64);

    #[inline(always)]
    fn read(entry: &Self::Entry) -> Self {
        let mut key = Self::default();
        for (index, word) in entry.as_ref()[..Self::WORDS].iter().enumerate() {
            key.set_word(index, word.load(Relaxed));
        }
        key
    }

    #[inline(always)]
    fn write(&self, entry: &Self::Entry) {
        for (index, word) in entry.as_ref()[..Self::WORDS].iter().enumerate() {
            word.store(self.word(index), Relaxed);
        }
    }

    #[inline(always)]
    fn is_in(&self, entry: &Self::Entry) -> bool {
        let differences = |index: usize| entry.as_ref()[index].load(Relaxed) ^ self.word(index);
        (0..Self::WORDS).fold(0, |all, index| all | differences(index)) == 0
    }

    #[inline(always)]
    fn hash(&self) -> u32 {
        let sum = (0..Self::WORDS / 2).fold(0u64, |sum, pair| {
            sum.rotate_left(23).wrapping_add(mix(self.word(2 * pair), self.word(2 * pair + 1)))
        });
        (if Self::WORDS > 2 { mix(sum, 0) } else { sum }) as u32
    }
}

/// A folded multiply, as in wyhash.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}
