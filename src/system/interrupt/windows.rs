//! A console's control events. Ctrl-Break and the closing of the console count as terminations.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::{io, thread};

use windows_sys::Win32::System::Console::CTRL_C_EVENT;
use windows_sys::core::BOOL;

use super::{CTRL_C, IS_FATAL, TERMINATION, exit, exit_after};
use crate::system::native;

static LAST_WORK: OnceLock<fn()> = OnceLock::new();

/// Should this fail, the events keep their usual effect.
pub(crate) fn install() {
    native::add_console_handler(handle);
}

pub(super) fn watch(last_work: fn()) -> io::Result<()> {
    LAST_WORK.get_or_init(|| last_work);
    Ok(())
}

/// Windows calls this on a new thread for each event.
extern "system" fn handle(event: u32) -> BOOL {
    if IS_FATAL.load(SeqCst) {
        exit();
    }
    match event {
        CTRL_C_EVENT => CTRL_C.store(true, SeqCst),
        _ => TERMINATION.store(event as usize, SeqCst),
    }
    if let Some(&last_work) = LAST_WORK.get() {
        exit_after(last_work);
    }
    // A closing console ends the program when this returns, and otherwise after five seconds.
    loop {
        thread::park();
    }
}
