//! Signals. One that was inherited as ignored stays ignored.

use std::ffi::c_int;
use std::sync::Arc;
use std::{io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::iterator::Signals;

use super::{CTRL_C, CTRL_C_STATUS, IS_FATAL, TERMINATION, exit_after};
use crate::system::native::is_ignored;

/// The signals that other programs send. They often come twice, so a second changes nothing.
const TERMINATIONS: [c_int; 2] = [SIGTERM, SIGHUP];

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

pub(super) fn watch(last_work: fn()) -> io::Result<()> {
    let endings = TERMINATIONS.into_iter().chain([SIGINT]).filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(endings)?;
    thread::Builder::new().spawn(move || {
        signals.forever().next();
        exit_after(last_work)
    })?;
    Ok(())
}
