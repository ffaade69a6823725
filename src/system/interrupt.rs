//! Ctrl-C. It ends the program at once, unless something with work to keep is catching it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(crate) const EXIT_STATUS: u8 = 130;

static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Should this fail, Ctrl-C keeps its usual effect.
pub(crate) fn install() {
    let _ = flag::register_conditional_shutdown(SIGINT, EXIT_STATUS.into(), Arc::clone(&IS_FATAL));
    let _ = flag::register(SIGINT, Arc::clone(&HAS_COME));
}

/// While this lives, Ctrl-C is only noted.
pub(crate) struct Catch {
    was_fatal: bool,
}

impl Catch {
    pub(crate) fn new() -> Self {
        Self { was_fatal: IS_FATAL.swap(false, Ordering::SeqCst) }
    }

    pub(crate) fn has_come(&self) -> bool {
        HAS_COME.load(Ordering::Relaxed)
    }

    /// Starts to wait for the next Ctrl-C.
    pub(crate) fn reset(&self) {
        HAS_COME.store(false, Ordering::SeqCst);
    }
}

impl Drop for Catch {
    fn drop(&mut self) {
        IS_FATAL.store(self.was_fatal, Ordering::SeqCst);
    }
}
