//! Room on the stack for walks down a deep tree.
//!
//! A walk recurses once a level. A tree may have thousands, and a caller as little as 256 KiB.

use std::thread;

/// A walk from this level fits on any stack.
pub(crate) const SHALLOW_LEVEL: u32 = if cfg!(debug_assertions) { 48 } else { 128 };

/// More than any walk takes, even unoptimised.
const BYTES_PER_LEVEL: usize = 4 << 10;

/// Runs a walk from `level`: if that is deep, on a thread whose stack is made to fit. Where no
/// thread can start, the caller's stack has to do.
pub(crate) fn for_level<T: Send>(level: u32, mut walk: impl FnMut() -> T + Send) -> T {
    if level <= SHALLOW_LEVEL {
        return walk();
    }
    let builder = thread::Builder::new().stack_size((level as usize + 64) * BYTES_PER_LEVEL);
    match thread::scope(|scope| builder.spawn_scoped(scope, &mut walk).map(|walk| walk.join())) {
        Ok(end) => end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => walk(),
    }
}
