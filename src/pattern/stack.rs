//! Room on the stack for walks down a deep tree.
//!
//! A walk recurses once a level. A tree may have thousands, and a caller as little as 256 KiB.

use std::cell::Cell;
use std::thread;

/// A walk from this level fits on any stack.
const SHALLOW_LEVEL: u32 = 96;

/// More than any walk takes, even unoptimised.
const BYTES_PER_LEVEL: usize = 8 << 10;

thread_local! {
    /// The deepest walk that this thread has room for.
    static MAX_LEVEL: Cell<u32> = const { Cell::new(SHALLOW_LEVEL) };
}

/// Runs a walk from `level`: if that is deep, on a thread whose stack is made to fit. Where no
/// thread can start, the caller's stack has to do.
pub(crate) fn for_level<T: Send>(level: u32, mut walk: impl FnMut() -> T + Send) -> T {
    if level <= MAX_LEVEL.get() {
        return walk();
    }
    // There is room to spare for the walks within this one, as a root may rise a little.
    let max_level = level.saturating_add(SHALLOW_LEVEL);
    let builder = thread::Builder::new().stack_size((max_level as usize + 64) * BYTES_PER_LEVEL);
    let with_room = || {
        MAX_LEVEL.set(max_level);
        walk()
    };
    match thread::scope(|scope| builder.spawn_scoped(scope, with_room).map(|walk| walk.join())) {
        Ok(end) => end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => walk(),
    }
}
