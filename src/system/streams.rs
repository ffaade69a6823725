//! The standard streams.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};

pub(crate) use atty::Stream;

use crate::text::printable;

/// The only use of atty, which is unmaintained; `std::io::IsTerminal` is its replacement.
/// atty is unsound on Windows under a custom global allocator, so this crate sets none.
pub(crate) fn is_terminal(stream: Stream) -> bool {
    atty::is(stream)
}

/// Whether standard output is a terminal that knows escape codes.
pub(crate) fn can_draw() -> bool {
    is_terminal(Stream::Stdout) && !is_dumb() && enable_escape_codes()
}

/// The terminal's columns and rows, if it knows them.
pub(crate) fn terminal_size() -> Option<(u16, u16)> {
    crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0)
}

/// A Windows console obeys them only when asked to, and an old one never.
pub(super) fn enable_escape_codes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

pub(super) fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Keys come from the terminal itself when standard input is taken.
pub(crate) fn has_keyboard() -> bool {
    cfg!(windows) || is_terminal(Stream::Stdin) || File::open("/dev/tty").is_ok()
}

pub(crate) fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// With no locale set, as in many containers, the terminal is most likely a modern one.
pub(crate) fn has_unicode() -> bool {
    let mut settings =
        ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    settings
        .find(|locale| !locale.is_empty())
        .is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// Standard output without its line buffer, so that one write is one call.
#[cfg(unix)]
pub(crate) fn unbuffered_stdout() -> io::Result<Box<dyn Write>> {
    let stream = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    Ok(Box::new(File::from(stream)))
}

/// A console takes UTF-16, and only `Stdout` converts to that. Its last line needs a `flush`.
#[cfg(windows)]
pub(crate) fn unbuffered_stdout() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(io::stdout()))
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
