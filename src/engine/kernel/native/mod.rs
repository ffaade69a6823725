//! A just-in-time compiler from a circuit to AVX2. An interpreter can do no more than one gate for
//! each store to memory, and code that keeps its values in registers does three or four.
//!
//! `unroll` turns a generation into straight-line code, `allocate` gives its values registers, and
//! `encode` writes the bytes. `encode` also checks that every address lies within one of the
//! function's two arguments, a block and scratch memory.

#![allow(unsafe_code)]

mod allocate;
mod encode;
mod unroll;

use std::mem::MaybeUninit;

use memmap2::{Mmap, MmapMut};

use super::Block;
use super::circuit::Circuit;

#[repr(align(32))]
struct Scratch(#[expect(dead_code)] [[u8; encode::REGISTER_BYTES]; encode::SLOTS]);

type Function = unsafe extern "sysv64" fn(&mut Block, &mut MaybeUninit<Scratch>, u32);

pub(super) struct Native(Mmap);

impl Native {
    /// Gives `None` if the processor has no AVX2, or the system refuses executable memory.
    pub(super) fn new(circuit: &Circuit) -> Option<Self> {
        if !is_x86_feature_detected!("avx2") {
            return None;
        }
        let code = allocate::assemble(&unroll::unroll(circuit))?;
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(&code);
        memory.make_exec().ok().map(Self)
    }

    #[inline]
    pub(super) fn step(&self, block: &mut Block, generations: u32) {
        if generations > 0 {
            // SAFETY: `new` put a function of this type here, in instructions that the processor has.
            // It keeps within its two arguments, and reads only the scratch memory that it has written.
            unsafe {
                let function = std::mem::transmute::<*const u8, Function>(self.0.as_ptr());
                function(block, &mut MaybeUninit::uninit(), generations);
            }
        }
    }
}
