//! What depends on the machine: vector instructions, chosen at run time, and hints about memory.

#![allow(unsafe_code)]

use super::Job;
use super::vector::Portable;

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
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl VectorLevel {
    /// The levels that this machine has, with their names, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("portable", Level::Portable, true),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            ("neon", Level::Neon, true),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Level::Avx2, is_x86_feature_detected!("avx2") && x86::has_bit_instructions()),
            #[cfg(target_arch = "x86_64")]
            (
                "avx512",
                Level::Avx512,
                is_x86_feature_detected!("avx512f") && x86::has_bit_instructions(),
            ),
        ]
        .into_iter()
        .filter_map(|(name, level, is_present)| is_present.then_some((name, Self(level))))
    }

    pub(crate) fn best() -> Self {
        Self::available().last().map_or(Self(Level::Portable), |(_, level)| level)
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) fn has_avx2(self) -> bool {
        self.0 != Level::Portable
    }

    #[inline]
    pub(in crate::engine) fn run(self, job: impl Job) {
        match self.0 {
            Level::Portable => run_portable(job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Level::Neon => super::neon::run_neon(job),
            // SAFETY: this level exists only if its features were detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(job) },
        }
    }
}

#[inline(never)]
fn run_portable(job: impl Job) {
    job.run::<Portable>();
}

/// The vector types here are private, and reach a job only through the `run_` function that
/// enables their instructions. That is what makes each `unsafe` block below sound.
#[cfg(target_arch = "x86_64")]
#[allow(clippy::undocumented_unsafe_blocks)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr, BitXor};

    use super::Job;
    use crate::engine::kernel::logic::Sum;
    use crate::engine::kernel::vector::{Group, GroupRows, Line, Register, Vector, Wide};

    pub(super) fn has_bit_instructions() -> bool {
        is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
    }

    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2,lzcnt")]
    pub(super) fn run_avx2(job: impl Job) {
        job.run::<Avx2>();
    }

    #[target_feature(enable = "avx512f,popcnt,bmi1,bmi2,lzcnt")]
    pub(super) fn run_avx512(job: impl Job) {
        job.run::<Avx512>();
    }

    macro_rules! operator {
        ($register:ty, $operator:ident::$method:ident, $instruction:path) => {
            impl $operator for $register {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    unsafe { Self($instruction(self.0, other.0)) }
                }
            }
        };
    }

    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub(crate) struct Half(__m256i);

    operator!(Half, BitAnd::bitand, _mm256_and_si256);
    operator!(Half, BitOr::bitor, _mm256_or_si256);
    operator!(Half, BitXor::bitxor, _mm256_xor_si256);

    impl Register for Half {
        #[inline(always)]
        fn splat(lane: u64) -> Self {
            unsafe { transmute([lane; 4]) }
        }

        #[inline(always)]
        fn shift_up(self, bits: u32) -> Self {
            unsafe { Self(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0)) }
        }

        #[inline(always)]
        fn shift_down(self, bits: u32) -> Self {
            unsafe { Self(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0)) }
        }
    }

    impl Group for Half {
        #[inline(always)]
        fn load(rows: &GroupRows) -> Self {
            unsafe { transmute(*rows) }
        }

        #[inline(always)]
        fn rows(self) -> GroupRows {
            unsafe { transmute(self) }
        }

        #[inline(always)]
        fn filled_halves(self) -> u32 {
            unsafe {
                let empty = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
                _mm256_movemask_ps(_mm256_castsi256_ps(empty)) as u32 ^ 0xff
            }
        }

        #[inline(always)]
        fn filled_bytes(self) -> u32 {
            unsafe {
                !_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32
            }
        }

        #[inline(always)]
        fn transposed([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
            unsafe {
                let (upper_ac, upper_bd) = (
                    _mm256_permute2x128_si256::<0x20>(a, c),
                    _mm256_permute2x128_si256::<0x20>(b, d),
                );
                let (lower_ac, lower_bd) = (
                    _mm256_permute2x128_si256::<0x31>(a, c),
                    _mm256_permute2x128_si256::<0x31>(b, d),
                );
                [
                    Self(_mm256_unpacklo_epi64(upper_ac, upper_bd)),
                    Self(_mm256_unpackhi_epi64(upper_ac, upper_bd)),
                    Self(_mm256_unpacklo_epi64(lower_ac, lower_bd)),
                    Self(_mm256_unpackhi_epi64(lower_ac, lower_bd)),
                ]
            }
        }
    }

    type Avx2 = Wide<Half, 2>;

    /// Rotates the lanes of each half by `ORDER`, and swaps the parts in `SWAPPED` between them.
    #[inline(always)]
    fn rotate<const ORDER: i32, const SWAPPED: i32>(Wide([Half(a), Half(b)]): Avx2) -> Avx2 {
        unsafe {
            let (a, b) =
                (_mm256_permute4x64_epi64::<ORDER>(a), _mm256_permute4x64_epi64::<ORDER>(b));
            Wide([
                Half(_mm256_blend_epi32::<SWAPPED>(a, b)),
                Half(_mm256_blend_epi32::<SWAPPED>(b, a)),
            ])
        }
    }

    impl Vector for Avx2 {
        type Register = Half;
        type Group = Half;
        type Line = Half;
        const REGISTERS: usize = 2;

        #[inline(always)]
        fn load(lanes: &[u64; 8]) -> Self {
            unsafe { transmute(*lanes) }
        }

        #[inline(always)]
        fn lanes(self) -> [u64; 8] {
            unsafe { transmute(self) }
        }

        #[inline(always)]
        fn register(&mut self, index: usize) -> &mut Half {
            &mut self.0[index]
        }

        #[inline(always)]
        fn lanes_down(self) -> Self {
            rotate::<0x93, 0x03>(self)
        }

        #[inline(always)]
        fn lanes_up(self) -> Self {
            rotate::<0x39, 0xc0>(self)
        }
    }

    #[derive(Clone, Copy)]
    #[repr(transparent)]
    struct Avx512(__m512i);

    operator!(Avx512, BitAnd::bitand, _mm512_and_si512);
    operator!(Avx512, BitOr::bitor, _mm512_or_si512);
    operator!(Avx512, BitXor::bitxor, _mm512_xor_si512);

    /// `vpternlogq`: any function of three bits; bit `4a + 2b + c` of `TABLE` is its value.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Avx512, b: Avx512, c: Avx512) -> Avx512 {
        unsafe { Avx512(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)) }
    }

    impl Register for Avx512 {
        #[inline(always)]
        fn splat(lane: u64) -> Self {
            Self::load(&[lane; 8])
        }

        #[inline(always)]
        fn shift_up(self, bits: u32) -> Self {
            unsafe { Self(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0)) }
        }

        #[inline(always)]
        fn shift_down(self, bits: u32) -> Self {
            unsafe { Self(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0)) }
        }

        #[inline(always)]
        fn add(a: Self, b: Self, c: Self) -> Sum<Self> {
            Sum { ones: gate::<0x96>(a, b, c), twos: gate::<0xe8>(a, b, c) }
        }

        /// Two adders, and then three gates that were found by trying every such network.
        #[inline(always)]
        fn life(alive: Self, [a, b, c]: [Sum<Self>; 3]) -> Self {
            let Sum { ones, twos: carry } = Self::add(a.ones, b.ones, c.ones);
            let Sum { ones: twos, twos: fours } = Self::add(a.twos, b.twos, c.twos);
            gate::<0x54>(ones, alive, gate::<0xd6>(twos, fours, gate::<0x16>(ones, carry, fours)))
        }
    }

    impl Line for Avx512 {
        const LANES: usize = 8;

        #[inline(always)]
        fn read(rows: &[u64]) -> Self {
            Self::load(&rows.as_chunks().0[0])
        }

        #[inline(always)]
        fn write(self, rows: &mut [u64]) {
            rows.as_chunks_mut().0[0] = self.lanes();
        }
    }

    impl Vector for Avx512 {
        type Register = Self;
        type Group = Half;
        type Line = Self;
        const REGISTERS: usize = 1;

        #[inline(always)]
        fn load(lanes: &[u64; 8]) -> Self {
            unsafe { transmute(*lanes) }
        }

        #[inline(always)]
        fn lanes(self) -> [u64; 8] {
            unsafe { transmute(self) }
        }

        #[inline(always)]
        fn register(&mut self, _: usize) -> &mut Self {
            self
        }

        #[inline(always)]
        fn lanes_down(self) -> Self {
            unsafe { Self(_mm512_alignr_epi64::<7>(self.0, self.0)) }
        }

        #[inline(always)]
        fn lanes_up(self) -> Self {
            unsafe { Self(_mm512_alignr_epi64::<1>(self.0, self.0)) }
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
    // SAFETY: the same holds of this one, which changes no register and no memory.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

/// Asks for the spare capacity to come in huge pages, which spares most TLB misses.
pub(crate) fn prefer_huge_pages<T>(_items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const LARGEST_PAGE: usize = 1 << 16;
        let spare = _items.spare_capacity_mut();
        let start = spare.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGEST_PAGE);
        let length = size_of_val(spare).saturating_sub(skipped) / LARGEST_PAGE * LARGEST_PAGE;
        if length > 0 {
            let advice = rustix::mm::Advice::LinuxHugepage;
            // SAFETY: these whole pages lie within `spare`, and the advice changes no content.
            let _only_a_hint =
                unsafe { rustix::mm::madvise(start.add(skipped).cast(), length, advice) };
        }
    }
}
