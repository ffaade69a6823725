//! All that depends on the machine, and with it all the crate's `unsafe`: vector instructions,
//! chosen at run time, and hints about memory.

#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

use super::logic::Total;
use super::{Job, Logic};

/// Eight lanes of 64 cells.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(lanes: &[u64; 8]) -> Self;
    fn lanes(self) -> [u64; 8];
    /// Moves each lane's bits toward its high end, which is the east.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Moves each lane to the next, and the last to the first.
    fn lanes_down(self) -> Self;
    fn lanes_up(self) -> Self;

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self::load(&[lane; 8])
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        if_clear ^ self & (if_set ^ if_clear)
    }

    /// The sum and the carry of three bits.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (a ^ b ^ c, a & b | (a ^ b) & c)
    }

    /// Life: the total is 3, or it is 4 and the cell is alive.
    #[inline(always)]
    fn life(alive: Self, Total { ones, carry, twos, fours }: Total<Self>) -> Self {
        let is_three_or_four =
            (fours ^ (ones | carry)) & (ones ^ carry ^ twos ^ Self::splat(u64::MAX));
        is_three_or_four & (ones | alive)
    }
}

/// An instruction set that this machine has. Only [`VectorLevel::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VectorLevel(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl VectorLevel {
    /// The levels that this machine has, with their names, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("portable", Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (
                "avx2",
                Level::Avx2,
                is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                "avx512",
                Level::Avx512,
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt"),
            ),
        ]
        .into_iter()
        .filter_map(|(name, level, is_present)| is_present.then_some((name, Self(level))))
    }

    pub(crate) fn best() -> Self {
        Self::available().last().map_or(Self(Level::Portable), |(_, level)| level)
    }

    #[inline]
    pub(super) fn run<L: Logic>(self, job: impl Job, logic: &mut L) {
        match self.0 {
            Level::Portable => run_portable(job, logic),
            // SAFETY: this level exists only if its features were detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(job, logic) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(job, logic) },
        }
    }
}

/// Implements `&`, `|` and `^` for a vector type, given a macro that applies one to two of them.
macro_rules! bit_operators {
    ($vector:ty, $apply:ident, $and:path, $or:path, $xor:path) => {
        bit_operators!($vector, $apply, BitAnd::bitand = $and);
        bit_operators!($vector, $apply, BitOr::bitor = $or);
        bit_operators!($vector, $apply, BitXor::bitxor = $xor);
    };
    ($vector:ty, $apply:ident, $operator:ident::$method:ident = $function:path) => {
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                $apply!($function, self, other)
            }
        }
    };
}

#[inline(never)]
fn run_portable<L: Logic>(job: impl Job, logic: &mut L) {
    job.run::<Portable, L>(logic);
}

/// Plain integers, which the compiler turns into the vectors that every such machine has.
#[derive(Clone, Copy)]
struct Portable([u64; 8]);

macro_rules! each_lane {
    ($function:path, $a:ident, $b:ident) => {
        Portable(std::array::from_fn(|lane| $function($a.0[lane], $b.0[lane])))
    };
}

bit_operators!(Portable, each_lane, u64::bitand, u64::bitor, u64::bitxor);

impl Vector for Portable {
    #[inline(always)]
    fn load(lanes: &[u64; 8]) -> Self {
        Self(*lanes)
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 8] {
        self.0
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] << bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] >> bits))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self(std::array::from_fn(|lane| self.0[(lane + 7) % 8]))
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        Self(std::array::from_fn(|lane| self.0[(lane + 1) % 8]))
    }
}

/// The vector types here are private, and reach a job only through the `run_` function that
/// enables their instructions. That is what makes each `unsafe` block below sound.
#[cfg(target_arch = "x86_64")]
#[allow(clippy::undocumented_unsafe_blocks)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{BitAnd, BitOr, BitXor, Job, Logic, Total, Vector};

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn run_avx2<L: Logic>(job: impl Job, logic: &mut L) {
        job.run::<Avx2, L>(logic);
    }

    #[target_feature(enable = "avx512f,popcnt")]
    pub(super) fn run_avx512<L: Logic>(job: impl Job, logic: &mut L) {
        job.run::<Avx512, L>(logic);
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Avx2(__m256i, __m256i);

    macro_rules! each_half {
        ($function:path, $a:ident, $b:ident) => {
            unsafe { Avx2($function($a.0, $b.0), $function($a.1, $b.1)) }
        };
    }

    bit_operators!(Avx2, each_half, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

    impl Vector for Avx2 {
        #[inline(always)]
        fn load(lanes: &[u64; 8]) -> Self {
            unsafe { transmute(*lanes) }
        }

        #[inline(always)]
        fn lanes(self) -> [u64; 8] {
            unsafe { transmute(self) }
        }

        #[inline(always)]
        fn shift_up(self, bits: u32) -> Self {
            let bits = Self::splat(bits.into());
            each_half!(_mm256_sllv_epi64, self, bits)
        }

        #[inline(always)]
        fn shift_down(self, bits: u32) -> Self {
            let bits = Self::splat(bits.into());
            each_half!(_mm256_srlv_epi64, self, bits)
        }

        #[inline(always)]
        fn lanes_down(self) -> Self {
            unsafe {
                let (a, b) = (
                    _mm256_permute4x64_epi64::<0x93>(self.0),
                    _mm256_permute4x64_epi64::<0x93>(self.1),
                );
                Self(_mm256_blend_epi32::<0x03>(a, b), _mm256_blend_epi32::<0x03>(b, a))
            }
        }

        #[inline(always)]
        fn lanes_up(self) -> Self {
            unsafe {
                let (a, b) = (
                    _mm256_permute4x64_epi64::<0x39>(self.0),
                    _mm256_permute4x64_epi64::<0x39>(self.1),
                );
                Self(_mm256_blend_epi32::<0xc0>(a, b), _mm256_blend_epi32::<0xc0>(b, a))
            }
        }
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Avx512(__m512i);

    macro_rules! whole {
        ($function:path, $a:ident, $b:ident) => {
            unsafe { Avx512($function($a.0, $b.0)) }
        };
    }

    bit_operators!(Avx512, whole, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

    /// Any function of three bits in one instruction; bit `4a + 2b + c` of `TABLE` is its value.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Avx512, b: Avx512, c: Avx512) -> Avx512 {
        unsafe { Avx512(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)) }
    }

    impl Vector for Avx512 {
        #[inline(always)]
        fn load(lanes: &[u64; 8]) -> Self {
            unsafe { transmute(*lanes) }
        }

        #[inline(always)]
        fn lanes(self) -> [u64; 8] {
            unsafe { transmute(self) }
        }

        #[inline(always)]
        fn shift_up(self, bits: u32) -> Self {
            let bits = Self::splat(bits.into());
            whole!(_mm512_sllv_epi64, self, bits)
        }

        #[inline(always)]
        fn shift_down(self, bits: u32) -> Self {
            let bits = Self::splat(bits.into());
            whole!(_mm512_srlv_epi64, self, bits)
        }

        #[inline(always)]
        fn lanes_down(self) -> Self {
            whole!(_mm512_alignr_epi64::<7>, self, self)
        }

        #[inline(always)]
        fn lanes_up(self) -> Self {
            whole!(_mm512_alignr_epi64::<1>, self, self)
        }

        #[inline(always)]
        fn select(self, if_set: Self, if_clear: Self) -> Self {
            gate::<0xca>(self, if_set, if_clear)
        }

        #[inline(always)]
        fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
            (gate::<0x96>(a, b, c), gate::<0xe8>(a, b, c))
        }

        /// Three gates, found by trying every such network.
        #[inline(always)]
        fn life(alive: Self, Total { ones, carry, twos, fours }: Total<Self>) -> Self {
            gate::<0x54>(ones, alive, gate::<0xd6>(twos, fours, gate::<0x16>(ones, carry, fours)))
        }
    }
}

/// Starts to bring the start of `items[index]` into the cache. The index may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_line(items.as_ptr().wrapping_add(index).cast());
}

/// The same for an item that may take up two cache lines.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(items: &[T], index: usize) {
    prefetch(items, index);
    prefetch_line(items.as_ptr().wrapping_add(index + 1).cast::<i8>().wrapping_sub(1));
}

#[inline(always)]
fn prefetch_line(_address: *const i8) {
    // SAFETY: every x86-64 has the instruction, and it never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}

/// Asks for the spare capacity to come in huge pages, which spares most misses in the page table.
pub(crate) fn prefer_huge_pages<T>(_items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    advise(_items.spare_capacity_mut(), rustix::mm::Advice::LinuxHugepage);
}

/// Gives the memory behind the spare capacity back to the system, and keeps the addresses.
pub(crate) fn release_spare_capacity<T>(_items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    advise(_items.spare_capacity_mut(), rustix::mm::Advice::LinuxDontNeed);
}

#[cfg(target_os = "linux")]
fn advise<T>(spare: &mut [std::mem::MaybeUninit<T>], advice: rustix::mm::Advice) {
    const LARGEST_PAGE: usize = 1 << 16;
    let start = spare.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(LARGEST_PAGE);
    let length = size_of_val(spare).saturating_sub(skipped) / LARGEST_PAGE * LARGEST_PAGE;
    if length > 0 {
        // SAFETY: these whole pages lie within `spare`, whose content means nothing.
        let _only_a_hint =
            unsafe { rustix::mm::madvise(start.add(skipped).cast(), length, advice) };
    }
}
