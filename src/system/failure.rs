//! How a command ends when it does not end well.

use std::io;

use thiserror::Error;

use crate::engine::RunError;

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
    /// A search was stopped before it had a verdict, and has said so.
    #[error("undecided")]
    Undecided,
    #[error("interrupted")]
    Interrupted,
}
