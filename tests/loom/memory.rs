//! Stands in for `hash/memory.rs`, as loom's atomics cannot lie in a memory map.

use std::ops::Deref;

use loom::sync::atomic::Ordering::Relaxed;
use loom::sync::atomic::{AtomicU32, AtomicU64};

use crate::engine::EngineError;

/// Tiny pages make tiny tables and mailboxes.
pub const PAGE: usize = size_of::<Bucket>();
pub const HUGE_PAGE: usize = 2 << 20;

pub trait Atomics: Default + Send + Sync {}
impl Atomics for [AtomicU64; 3] {}
impl Atomics for Bucket {}

#[derive(Default)]
pub struct Bucket(pub [AtomicU32; 8]);

impl Bucket {
    pub fn position(&self, bits: u32, mask: u32) -> usize {
        self.0.iter().position(|slot| slot.load(Relaxed) & mask == bits).unwrap_or(8)
    }

    pub fn prefetch_to_write(&self) {}
}

/// It has its full size from the start.
pub struct Region<T>(Vec<T>);

impl<T: Atomics> Region<T> {
    pub fn new(most: usize) -> Result<Self, EngineError> {
        Ok(Self((0..most).map(|_| T::default()).collect()))
    }

    pub fn most(&self) -> usize {
        self.0.len()
    }

    pub fn reserve(&mut self, needed: usize) -> Result<(), EngineError> {
        if needed <= self.0.len() { Ok(()) } else { Err(EngineError) }
    }

    pub fn expect_to_use(&self, _: usize) {}
    pub fn release_from(&mut self, _: usize) {}
}

impl<T> Deref for Region<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}
