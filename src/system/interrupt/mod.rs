//! The signals that end the program: Ctrl-C, SIGTERM and SIGHUP. They do so at once, unless
//! something with work to keep is catching them. One that was inherited as ignored stays ignored.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::native::is_ignored;

const CTRL_C_STATUS: c_int = 130;

/// The signals that other programs send. They often come twice, so a second changes nothing.
#[cfg(unix)]
const TERMINATIONS: [c_int; 2] = [SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const TERMINATIONS: [c_int; 1] = [SIGTERM];

static CATCHES: Mutex<usize> = Mutex::new(0);
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The one of `TERMINATIONS` that has come, or 0.
static TERMINATION: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Should this fail, the signals keep their usual effect.
pub(crate) fn install() {
    if !is_ignored(SIGINT) {
        let _ = flag::register_conditional_shutdown(SIGINT, CTRL_C_STATUS, Arc::clone(&IS_FATAL));
        let _ = flag::register(SIGINT, Arc::clone(&CTRL_C));
    }
    for signal in TERMINATIONS.into_iter().filter(|&signal| !is_ignored(signal)) {
        let _ = flag::register_conditional_default(signal, Arc::clone(&IS_FATAL));
        let _ = flag::register_usize(signal, Arc::clone(&TERMINATION), signal as usize);
    }
}

/// Whether one of the signals has been caught.
pub(crate) fn has_come() -> bool {
    CTRL_C.load(SeqCst) || TERMINATION.load(SeqCst) != 0
}

/// Ends the program as the signal that was caught would have.
pub(crate) fn exit() -> ! {
    if let signal @ 1.. = TERMINATION.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
    std::process::exit(CTRL_C_STATUS)
}

/// Has a thread of its own do `last_work` and end the program, when one of the signals comes.
#[cfg(unix)]
pub(super) fn on_arrival(last_work: fn()) -> std::io::Result<Catch> {
    let endings = TERMINATIONS.into_iter().chain([SIGINT]).filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(endings)?;
    std::thread::Builder::new().spawn(move || {
        signals.forever().next();
        let interrupt = Catch::new();
        interrupt.forget_ctrl_c();
        last_work();
        exit()
    })?;
    Ok(Catch::new())
}

/// Without Unix's signals there is nothing to wait for.
#[cfg(not(unix))]
pub(super) fn on_arrival(_: fn()) -> std::io::Result<Catch> {
    Ok(Catch::new())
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
