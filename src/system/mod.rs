//! What the operating system provides: files, streams, signals and the terminal.

mod console;
mod failure;
pub(crate) mod files;
pub(crate) mod interrupt;
pub(crate) mod lines;
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod native;
pub(crate) mod rescue;
pub(crate) mod streams;
pub(crate) mod target;
pub(crate) mod terminal;

pub(crate) use failure::Failure;
