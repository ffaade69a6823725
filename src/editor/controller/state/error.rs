//! Why the editor could not do what was asked. Each message is shown as it is.

use std::path::PathBuf;

use num_bigint::BigUint;
use thiserror::Error;

use crate::engine::RunError;
use crate::format::{ReadError, WriteError};
use crate::picture::film::PictureError;
use crate::rule::RuleError;
use crate::system::{Failure, files};
use crate::text::count::CountError;
use crate::text::quoted;

#[derive(Debug, Error)]
pub(crate) enum EditorError {
    #[error("the first generation is {0}")]
    BeforeFirstGeneration(BigUint),
    #[error("no pattern has that in its name or description")]
    NoSuchPattern,
    #[error("type a file's name, or choose one")]
    NothingToOpen,
    #[error("there is no file {}", quoted(.0))]
    NoSuchFile(String),
    #[error("there is no file {}; did you mean {}?", quoted(.0), .1)]
    MistypedName(String, &'static str),
    #[error("{}: {}", .0.display(), .1)]
    Unreadable(PathBuf, ReadError),
    #[error("type a name for the file")]
    NoNameToSaveAs,
    #[error("end the name in {}", files::EXTENSIONS)]
    UnknownExtension,
    #[error("this saves the cells; for a picture, press Esc and then E")]
    PictureExtension,
    #[error("end the name in .png, .gif or .svg")]
    UnknownPictureExtension,
    #[error("type a size such as 200x100, or a board such as T200,100")]
    NotABoard,
    #[error("one more step would leave no cells")]
    WouldDie,
    #[error(transparent)]
    Count(#[from] CountError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    File(#[from] Failure),
}

#[derive(Debug, Error)]
pub(crate) enum ClipboardError {
    #[error("that is too much for a clipboard")]
    TooManyCells,
    #[error("{:.1} MB is too much for a terminal's clipboard", *.0 as f64 / 1e6)]
    TooManyBytes(usize),
    #[error("y copies; for text, use the terminal's own paste")]
    WriteOnly,
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}
