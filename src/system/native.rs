//! The few questions that only the system's own library answers.

#![allow(unsafe_code)]

use std::ffi::c_int;

/// Whether the signal is set to be ignored, as `nohup` sets SIGHUP.
#[cfg(unix)]
pub(super) fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Has `handler` called for Ctrl-C, Ctrl-Break and the closing of the console.
#[cfg(windows)]
pub(super) fn add_console_handler(handler: extern "system" fn(u32) -> windows_sys::core::BOOL) {
    // SAFETY: the handler is a safe function, which lasts as long as the program.
    unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(handler), 1) };
}

/// Another handle on what this process has open under a number, with the same position.
#[cfg(unix)]
pub(super) fn duplicate(descriptor: c_int) -> std::io::Result<std::fs::File> {
    use std::os::fd::FromRawFd;

    // SAFETY: `fcntl` checks the number, and what it returns belongs to nothing else.
    unsafe {
        match libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0) {
            -1 => Err(std::io::Error::last_os_error()),
            copy => Ok(std::fs::File::from_raw_fd(copy)),
        }
    }
}

#[cfg(not(unix))]
pub(super) fn duplicate(_: c_int) -> std::io::Result<std::fs::File> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// Whether the shared library is installed and sound. It stays loaded.
#[cfg(all(unix, feature = "window"))]
pub(crate) fn can_load(library: &std::ffi::CStr) -> bool {
    // SAFETY: the name is a C string, and names a system library that is about to be loaded anyway.
    unsafe { !libc::dlopen(library.as_ptr(), libc::RTLD_LAZY).is_null() }
}

#[cfg(all(not(unix), feature = "window"))]
pub(crate) fn can_load(_: &std::ffi::CStr) -> bool {
    false
}

/// Has freed blocks of this size and more go back to the system. glibc keeps them up to 32 MB.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) fn return_blocks_from(bytes: c_int) {
    // SAFETY: these only set two thresholds of the allocator, under its lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, bytes);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * bytes);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn return_blocks_from(_: c_int) {}

/// Has threads share so many heaps. glibc gives each its own, with 64 MiB of addresses.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) fn limit_arenas(count: c_int) {
    // SAFETY: this only sets a parameter of the allocator, under its lock.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, count) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn limit_arenas(_: c_int) {}
