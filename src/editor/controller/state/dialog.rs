//! The modal dialogs.

use super::files::{Departure, Overwritten, Save};
use super::prompt::Prompt;
use crate::editor::controller::input::Input;

pub(crate) enum Dialog {
    /// `page` is taken modulo the number of pages, which only the screen knows.
    Help {
        page: isize,
    },
    Identity(String),
    Prompt(Box<Prompt>),
    Overwrite(Box<Save>, Overwritten),
    /// `loss` says what the save before this question left out.
    Unsaved {
        departure: Departure,
        loss: Option<String>,
    },
    /// A task is under way. Input is held back until it ends.
    Waiting {
        task: String,
        held: Vec<Input>,
    },
}
