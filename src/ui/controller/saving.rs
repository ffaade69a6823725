//! A save that is asked for, and one that is done.

use std::path::PathBuf;

use super::Exit;
use crate::document::Document;
use crate::format::Format;
use crate::simulation::replay::EditLog;

/// What is on its way out of the program.
#[derive(Default)]
pub(super) struct Files {
    pub saves_under_way: usize,
    pub clipboard: Option<String>,
}

pub(super) struct Save {
    pub path: PathBuf,
    pub format: Format,
    /// To quit once it is done.
    pub then: Option<Exit>,
}

pub(super) struct Saved {
    pub save: Save,
    pub log: EditLog,
    pub document: Document,
}
