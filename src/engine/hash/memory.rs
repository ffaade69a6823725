//! HashLife's `unsafe`: arrays of atomics in anonymous memory maps, and x86's `movdqa` and `prefetchw`
//! for a bucket.

#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::{MmapMut, MmapRaw};

use crate::engine::EngineError;

pub(super) const PAGE: usize = 4 << 10;
pub(super) const HUGE_PAGE: usize = 2 << 20;
const LARGEST_PAGE: usize = 64 << 10;

/// macOS keeps the contents of pages that are only not needed.
#[cfg(target_os = "macos")]
const RELEASE: memmap2::UncheckedAdvice = memmap2::UncheckedAdvice::Free;
#[cfg(all(unix, not(target_os = "macos")))]
const RELEASE: memmap2::UncheckedAdvice = memmap2::UncheckedAdvice::DontNeed;

/// A region starts with so much address space, and then grows to a size that is worth huge pages.
const FIRST_BYTES: usize = HUGE_PAGE / 4;
const ROOMY_BYTES: usize = 8 * HUGE_PAGE;

/// Eight slots of a hash table.
#[repr(align(32))]
pub(super) struct Bucket(pub [AtomicU32; 8]);

/// # Safety
///
/// The type is made of atomic integers and nothing else.
pub(in crate::engine) unsafe trait Atomics: Send + Sync {}

// SAFETY: an array has nothing but its items.
unsafe impl<const N: usize> Atomics for [AtomicU64; N] {}

// SAFETY: eight of them, with no padding.
unsafe impl Atomics for Bucket {}

/// An array that starts as zeroes, and takes memory only where it is touched.
pub(super) struct Region<T> {
    map: MmapRaw,
    length: usize,
    /// The items that it is expected to need at most.
    most: usize,
    items: PhantomData<T>,
}

impl<T: Atomics> Region<T> {
    pub(super) fn new(most: usize) -> Result<Self, EngineError> {
        let length = most.min(FIRST_BYTES / size_of::<T>());
        let map = MmapMut::map_anon(length * size_of::<T>());
        let map = map.map_err(|_| EngineError::OutOfMemory)?.into();
        Ok(Self { map, length, most, items: PhantomData })
    }

    pub(super) fn most(&self) -> usize {
        self.most
    }

    /// Grows to at least `needed` items. Near `most` it grows all the way, since a
    /// region that moves by copying must do so while there is memory for two.
    pub(super) fn reserve(&mut self, needed: usize) -> Result<(), EngineError> {
        if needed <= self.length {
            return Ok(());
        }
        let ample = (needed * size_of::<T>()).max(ROOMY_BYTES);
        let most = self.most.max(needed) * size_of::<T>();
        // Linux keeps huge pages whole only in a map that is a multiple of them.
        let wanted = if 2 * ample > most { most } else { ample }.next_multiple_of(HUGE_PAGE);
        (self.remap(wanted).or_else(|_| self.remap(needed * size_of::<T>())))
            .map_err(|_| EngineError::OutOfMemory)?;
        self.length = self.map.len() / size_of::<T>();
        Ok(())
    }

    #[cfg(target_os = "linux")]
    fn remap(&mut self, bytes: usize) -> io::Result<()> {
        // SAFETY: no file lies behind the map, and nothing borrows it.
        unsafe { self.map.remap(bytes, memmap2::RemapOptions::new().may_move(true)) }
    }

    #[cfg(not(target_os = "linux"))]
    fn remap(&mut self, bytes: usize) -> io::Result<()> {
        let mut map = MmapMut::map_anon(bytes)?;
        // SAFETY: the old map is readable, and no other thread has it.
        let old = unsafe { std::slice::from_raw_parts(self.map.as_ptr(), self.map.len()) };
        map[..old.len()].copy_from_slice(old);
        self.map = map.into();
        Ok(())
    }

    /// Huge pages spare most TLB misses. They come whole and take a while to clear,
    /// which only an array of some size can afford.
    pub(super) fn expect_to_use(&self, _length: usize) {
        #[cfg(target_os = "linux")]
        if _length * size_of::<T>() >= HUGE_PAGE / 2 && self.map.len() >= ROOMY_BYTES {
            let _only_a_hint = self.map.advise(memmap2::Advice::HugePage);
        }
    }

    /// Gives the memory behind the items from `first` on back to the system. Until they are
    /// written again, they may hold anything.
    pub(super) fn release_from(&mut self, first: usize) {
        let start = (first * size_of::<T>()).next_multiple_of(LARGEST_PAGE);
        let length = self.map.len().saturating_sub(start) / PAGE * PAGE;
        if length == 0 {
            return;
        }
        // SAFETY: the pages lie in the map, nothing borrows them, and any bytes are valid items.
        let _only_a_hint = unsafe {
            #[cfg(unix)]
            {
                self.map.unchecked_advise_range(RELEASE, start, length)
            }
            #[cfg(windows)]
            {
                use windows_sys::Win32::System::Memory::{MEM_RESET, PAGE_READWRITE, VirtualAlloc};
                VirtualAlloc(self.map.as_ptr().add(start).cast(), length, MEM_RESET, PAGE_READWRITE)
            }
        };
    }
}

impl<T: Atomics> Deref for Region<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is writable and starts at a page, any bytes are valid atomics, and it is
        // never seen as anything else.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.length) }
    }
}

impl Bucket {
    /// The position of the first slot that has `bits` under `mask`, or else 8. The loads are relaxed.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn position(&self, bits: u32, mask: u32) -> usize {
        use std::arch::x86_64::*;

        // SAFETY: every x86-64 has these instructions, and the bucket is aligned. A vector load
        // tears no slot, so it acts as relaxed loads, which the compiler would not merge into one.
        let matches = unsafe {
            let (low, high): (__m128i, __m128i);
            std::arch::asm!(
                "movdqa {low}, [{bucket}]",
                "movdqa {high}, [{bucket} + 16]",
                bucket = in(reg) self,
                low = out(xmm_reg) low,
                high = out(xmm_reg) high,
                options(nostack, readonly, preserves_flags),
            );
            let (bits, mask) = (_mm_set1_epi32(bits as i32), _mm_set1_epi32(mask as i32));
            let low = _mm_cmpeq_epi32(_mm_and_si128(low, mask), bits);
            let high = _mm_cmpeq_epi32(_mm_and_si128(high, mask), bits);
            _mm_movemask_epi8(_mm_packs_epi32(low, high))
        };
        (matches | 1 << 16).trailing_zeros() as usize / 2
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub(super) fn position(&self, bits: u32, mask: u32) -> usize {
        let matches = |at: usize| {
            u32::from(self.0[at].load(std::sync::atomic::Ordering::Relaxed) & mask == bits) << at
        };
        (0..8).map(matches).fold(1 << 8, |all, one| all | one).trailing_zeros() as usize
    }

    /// Starts to fetch the bucket's cache line for exclusive use.
    #[inline(always)]
    pub(super) fn prefetch_to_write(&self) {
        // SAFETY: it is a hint, which processors that lack it ignore.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::asm!("prefetchw [{}]", in(reg) self, options(nostack, readonly, preserves_flags));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    /// Windows commits the whole of a map at once.
    #[test]
    fn a_region_maps_what_it_needs_and_keeps_its_items() {
        let mut region = Region::<[AtomicU64; 1]>::new(usize::MAX >> 8).unwrap();
        assert_eq!(region.map.len(), FIRST_BYTES);
        region.iter().zip(1..).for_each(|([item], value)| item.store(value, Relaxed));

        region.reserve(FIRST_BYTES).unwrap();
        assert_eq!(region.map.len(), ROOMY_BYTES);
        region.release_from(10_000);
        assert!(region.iter().map(|[item]| item.load(Relaxed)).take(10_000).eq(1..=10_000));
    }
}
