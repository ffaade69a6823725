//! The parts of the editor. Each keeps its own state, and none knows the controller.

mod camera;
mod choices;
mod clipboard;
mod cutout;
mod dialog;
mod editing;
mod edits;
mod error;
mod field;
mod files;
mod frame;
mod graph;
mod jobs;
mod list;
mod menu;
mod playback;
mod prompt;
mod rule_names;
mod selection;
mod speed;
mod undo;
mod viewer;
mod worker;

pub(crate) use camera::{Camera, ScreenKind};
pub(crate) use choices::{Choice, ChoiceKind, board_in_words};
pub(crate) use clipboard::{Clipboard, Content, SystemClipboard};
pub(crate) use cutout::{Cutout, middle_of};
pub(crate) use dialog::Dialog;
pub(crate) use editing::{Editing, Floating};
pub(crate) use error::{ClipboardError, EditorError};
pub(crate) use field::TextField;
pub(crate) use files::{Departure, Draft, Exit, OpenFile, Overwritten, Save, Saves, typed_path};
pub(crate) use frame::Frame;
pub(crate) use graph::Graph;
pub(crate) use jobs::{
    CopiedText, Finished, JobEvent, Jobs, JumpEvent, PROGRESS_INTERVAL, Reporter, Wake,
};
pub(crate) use list::List;
pub(crate) use menu::{Menu, MenuItem};
pub(crate) use playback::{Jump, Playback};
pub(crate) use prompt::{OTHER_GENERATION, Prompt, Question};
pub(crate) use rule_names::RuleNames;
pub(crate) use selection::Selection;
pub(crate) use undo::{UndoStack, Version};
pub(crate) use viewer::Viewer;
