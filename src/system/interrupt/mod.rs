//! The signals that end the program: Ctrl-C, and terminations such as SIGTERM. They do so at once,
//! unless something with work to keep is catching them.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

pub(crate) use platform::install;

const CTRL_C_STATUS: i32 = 130;

static CATCHES: Mutex<usize> = Mutex::new(0);
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The number of the termination that has come, or 0.
static TERMINATION: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether one of the signals has been caught.
pub(crate) fn has_come() -> bool {
    CTRL_C.load(SeqCst) || TERMINATION.load(SeqCst) != 0
}

/// Ends the program as the signal that was caught would have.
pub(crate) fn exit() -> ! {
    #[cfg(unix)]
    if let signal @ 1.. = TERMINATION.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    std::process::exit(CTRL_C_STATUS)
}

/// Has a thread of its own do `last_work` and end the program, when one of the signals comes.
pub(super) fn on_arrival(last_work: fn()) -> io::Result<Catch> {
    platform::watch(last_work)?;
    Ok(Catch::new())
}

fn exit_after(last_work: fn()) -> ! {
    let interrupt = Catch::new();
    interrupt.forget_ctrl_c();
    last_work();
    exit()
}

/// While one of these lives, the signals are only noted.
pub(crate) struct Catch(());

impl Catch {
    pub(crate) fn new() -> Self {
        count_catches(1);
        Self(())
    }

    pub(crate) fn has_come(&self) -> bool {
        has_come()
    }

    pub(super) fn is_ctrl_c(&self) -> bool {
        CTRL_C.load(SeqCst)
    }

    /// Starts to wait for the next Ctrl-C, which gives up whatever is being saved by then.
    pub(crate) fn forget_ctrl_c(&self) {
        CTRL_C.store(false, SeqCst);
    }

    /// Does work that may block for ever, such as a write to a pipe, without this catch.
    pub(crate) fn lifted<T>(&self, work: impl FnOnce() -> T) -> T {
        count_catches(-1);
        let outcome = work();
        count_catches(1);
        outcome
    }
}

impl Drop for Catch {
    fn drop(&mut self) {
        count_catches(-1);
    }
}

fn count_catches(change: isize) {
    let mut catches = CATCHES.lock().unwrap_or_else(PoisonError::into_inner);
    *catches = catches.saturating_add_signed(change);
    IS_FATAL.store(*catches == 0, SeqCst);
}
