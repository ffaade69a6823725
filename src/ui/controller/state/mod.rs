//! The parts of the editor. Each keeps its own state, and none knows the controller.

pub(super) mod camera;
mod choices;
pub(super) mod clipboard;
pub(super) mod dialog;
pub(super) mod editing;
pub(super) mod edits;
pub(super) mod field;
pub(super) mod files;
pub(super) mod frame;
pub(super) mod graph;
pub(super) mod jobs;
pub(super) mod piece;
pub(super) mod playback;
pub(super) mod prompt;
pub(super) mod selection;
pub(super) mod sight;
mod speed;
pub(super) mod versions;
mod worker;
