//! The kernel's vectors on 64-bit Arm. Left to itself, the compiler does half of the gates there on
//! plain integers.
//!
//! This file is compiled only where the target has NEON, which makes each `unsafe` block sound.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::logic::Sum;
use super::vector::Wide;
use super::{Group, GroupRows, Job, Register, Vector};

#[inline(never)]
pub(super) fn run_neon(job: impl Job) {
    job.run::<Neon>();
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Pair(uint64x2_t);

macro_rules! operators {
    ($($operator:ident::$method:ident = $instruction:path),*) => {$(
        impl $operator for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                unsafe { Self($instruction(self.0, other.0)) }
            }
        }
    )*};
}

operators!(BitAnd::bitand = vandq_u64, BitOr::bitor = vorrq_u64, BitXor::bitxor = veorq_u64);

impl Register for Pair {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        unsafe { Self(vdupq_n_u64(lane)) }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(bits.into()))) }
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))) }
    }

    /// Where two bits differ the third decides the carry, and choosing is one instruction.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> Sum<Self> {
        Sum { ones: a ^ b ^ c, twos: unsafe { Self(vbslq_u64((a ^ b).0, c.0, a.0)) } }
    }
}

impl Group for Wide<Pair, 2> {
    #[inline(always)]
    fn load(rows: &GroupRows) -> Self {
        unsafe { transmute(*rows) }
    }

    #[inline(always)]
    fn rows(self) -> GroupRows {
        unsafe { transmute(self) }
    }
}

type Neon = Wide<Pair, 4>;

/// The second lane of one pair, and the first of the next.
#[inline(always)]
fn between(Pair(one): Pair, Pair(next): Pair) -> Pair {
    unsafe { Pair(vextq_u64::<1>(one, next)) }
}

impl Vector for Neon {
    type Register = Pair;
    type Group = Wide<Pair, 2>;
    type Line = Self::Group;
    const REGISTERS: usize = 4;

    #[inline(always)]
    fn load(lanes: &[u64; 8]) -> Self {
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 8] {
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn register(&mut self, index: usize) -> &mut Pair {
        &mut self.0[index]
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([between(d, a), between(a, b), between(b, c), between(c, d)])
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([between(a, b), between(b, c), between(c, d), between(d, a)])
    }
}
