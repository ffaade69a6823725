//! What to do about an error. The layers below say what went wrong; only here are options known.

use crate::analysis::ObjectError;
use crate::engine::{RunError, RunErrorKind};
use crate::format::library;
use crate::system::Failure;

/// The failure's message, with the option or the command that gets past it.
pub(super) fn for_failure(failure: &Failure) -> String {
    match failure {
        Failure::Run(error) => for_run(error),
        _ => failure.to_string(),
    }
}

pub(super) fn for_run(error: &RunError) -> String {
    let advice = match error.kind() {
        RunErrorKind::Unsupported => "--engine auto runs every rule and board",
        RunErrorKind::OutOfMemory => "raise --max-memory",
        RunErrorKind::TooFarApart => "--engine hash takes any distance on the infinite plane",
        RunErrorKind::SparseLimit => "`life run` and `life view` go further",
        RunErrorKind::Threads | RunErrorKind::Cancelled => return error.to_string(),
    };
    format!("{error}; {advice}")
}

pub(super) fn for_objects(error: &ObjectError) -> String {
    match error {
        ObjectError::Run(error) => for_run(error),
        ObjectError::Board => format!("{error}; --edges infinite drops the board"),
        ObjectError::Walls => format!("{error}; --rule with the underlying rule drops them"),
        _ => error.to_string(),
    }
}

/// A clause with the built-in names that may have been meant, or nothing.
pub(super) fn for_name(name: &str) -> String {
    match &library::nearest(name)[..] {
        [] => String::new(),
        [only] => format!("; the nearest name is {only}"),
        nearest => format!("; the nearest names are {}", nearest.join(", ")),
    }
}
