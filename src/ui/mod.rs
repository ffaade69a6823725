//! The faces: whatever shows frames, reads keys or saves what the user made.

pub(crate) mod classic;
pub(crate) mod controller;
pub(crate) mod explorer;
pub(crate) mod files;
pub(crate) mod film;
pub(crate) mod interrupt;
pub(crate) mod prompt;
pub(crate) mod streams;
mod terminal;
#[cfg(feature = "window")]
pub(crate) mod window;

use std::io;

use thiserror::Error;

use crate::simulation::RunError;

/// How a command ends when it does not end well.
#[derive(Debug, Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Usage(String),
    /// Bad input, or a run or a write that failed.
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}
