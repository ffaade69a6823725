//! What can go wrong with a pattern file.

use std::{fmt, io};

use thiserror::Error;

/// Why some input is not a pattern. The message gives the line and column where there is one.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct ReadError {
    /// The line and the column, both from 1.
    pub(crate) place: Option<(usize, usize)>,
    pub(crate) cause: String,
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into() }
    }

    /// An error at a byte `offset` of `text`.
    pub(super) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let place = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Self { place: Some(place), cause: cause.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Why a pattern was not written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The pattern is past a limit of the format; the text says which.
    #[error("{0}")]
    TooLarge(String),
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
