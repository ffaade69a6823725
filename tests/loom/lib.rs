//! HashLife's lock-free modules under loom, which runs a test in many interleavings, and with the
//! stale reads that the memory model allows. It never lets a load see a later store, so it cannot
//! show the need for the release in `Mailbox::ask` and the acquire that pairs with it.
//!
//!     cargo test --manifest-path tests/loom/Cargo.toml --target-dir target/loom
//!
//! The modules are the crate's own files. What they import from the rest of it has stand-ins here.

#![cfg(test)]
#![allow(dead_code)]

#[path = "../../src/engine"]
mod engine {
    #[derive(Debug)]
    pub struct EngineError;

    mod kernel {
        pub fn prefetch<T>(_: &[T], _: usize) {}
        pub use prefetch as prefetch_whole;
    }

    mod hash {
        use loom::sync::atomic;

        mod buckets;
        mod key;
        mod mailbox;
        mod node;
        mod table;

        #[path = "../../../tests/loom/memory.rs"]
        mod memory;
        #[path = "../../../tests/loom/tests.rs"]
        mod tests;
    }
}

mod geometry {
    pub fn set_bits(bits: u64) -> impl Iterator<Item = u32> {
        (0..64).filter(move |bit| bits >> bit & 1 == 1)
    }
}
