//! What can go wrong with a pattern file.

use std::{fmt, io};

use thiserror::Error;

use super::lines::line_start;
use super::options::Choice;
use crate::pattern::BoardError;
use crate::rule::RuleError;

/// Why some input is not a pattern. The message gives the line and column where there is one.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    /// The line and the column, both from 1.
    pub(crate) place: Option<(usize, usize)>,
    cause: String,
    /// Any one of these would get past it.
    pub(crate) choices: Vec<Choice>,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input is damaged, or in no known format.
    Malformed,
    /// The input can be read in more than one way.
    Ambiguous,
    /// The input is past a fixed limit.
    TooLarge,
    /// The pattern needs more memory than it was allowed.
    OutOfMemory,
    /// The rule is unknown or broken, or lacks a state that a cell is in.
    Rule,
    /// Cells lie off the rule's board.
    OffBoard,
    /// A file could not be opened or read.
    Io,
    /// There is no such file, built-in pattern or apgcode.
    NotFound,
}

impl ReadError {
    pub(crate) fn new(kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, place: None, cause: cause.into(), choices: Vec::new() }
    }

    pub(super) fn malformed(cause: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Malformed, cause)
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new(ReadErrorKind::OutOfMemory, "the pattern is over the memory limit")
    }

    /// What went wrong, for a program to act on.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line and the column, both from 1, if the error has a place in a text.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place
    }

    /// The message without its position.
    pub fn message(&self) -> &str {
        &self.cause
    }

    pub(super) fn of_kind(self, kind: ReadErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn settled_by(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { kind: ReadErrorKind::Ambiguous, choices: Vec::from_iter(choices), ..self }
    }

    /// The same error at a byte `offset` of `text`.
    pub(super) fn at(self, text: &str, offset: usize) -> Self {
        let (above, line) = text[..offset].split_at(line_start(text, offset));
        let place = (above.matches('\n').count() + 1, line.chars().count() + 1);
        Self { place: Some(place), ..self }
    }
}

impl From<RuleError> for ReadError {
    fn from(error: RuleError) -> Self {
        Self::new(ReadErrorKind::Rule, error.to_string())
    }
}

impl From<BoardError> for ReadError {
    fn from(error: BoardError) -> Self {
        Self::new(ReadErrorKind::OffBoard, error.to_string())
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
    /// The format has two states and the rule, which the text names, has more.
    #[error("this format has two states, and {0} has more; RLE and macrocell keep them")]
    TooManyStates(String),
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
