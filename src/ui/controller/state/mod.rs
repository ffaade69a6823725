//! The parts of the editor. Each keeps its own state, and none knows the controller.

mod camera;
mod choices;
mod clipboard;
mod dialog;
mod editing;
mod edits;
mod error;
mod field;
mod files;
mod frame;
mod graph;
mod jobs;
mod piece;
mod playback;
mod prompt;
mod selection;
mod sight;
mod speed;
mod versions;
mod worker;

pub(crate) use camera::{Camera, Optics};
pub(crate) use clipboard::{Clipboard, Content, SystemClipboard};
pub(crate) use dialog::Dialog;
pub(crate) use editing::{Editing, Floating};
pub(crate) use error::{ClipboardError, EditorError};
pub(crate) use field::Field;
pub(crate) use files::{Casualty, Departure, Draft, Exit, OpenFile, Save, Saves, typed_path};
pub(crate) use frame::Frame;
pub(crate) use graph::Graph;
pub(crate) use jobs::{
    CopiedText, Finished, Jobs, JumpNews, News, PROGRESS_INTERVAL, Reporter, Wake,
};
pub(crate) use piece::{Piece, middle_of};
pub(crate) use playback::{Jump, Playback};
pub(crate) use prompt::{OTHER_GENERATION, Prompt, Question};
pub(crate) use selection::Selection;
pub(crate) use sight::Sight;
pub(crate) use versions::{Version, Versions};
