//! The command line as people type it. clap reads it; around that, what can only mean one thing is
//! mended, common mistakes are explained, and options that will do nothing are named.

mod idle;
mod mend;
mod mistakes;
mod words;

pub(super) use idle::warnings;
pub(super) use mend::mended;
pub(super) use mistakes::{explained, mistyped_command, printable_error, split_rule};
