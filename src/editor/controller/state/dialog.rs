//! The modal dialogs.

use std::path::PathBuf;

use super::files::{Departure, Overwritten, Save};
use super::menu::Menu;
use super::prompt::Prompt;
use crate::editor::controller::input::Input;
use crate::format::library::BuiltIn;
use crate::pattern::Document;
use crate::picture::render::image::ImageFormat;

pub(crate) enum Dialog {
    /// `page` is taken modulo the number of pages, which only the screen knows.
    Help {
        page: isize,
    },
    Menu(Menu),
    Identity(String),
    Prompt(Box<Prompt>),
    Overwrite(Box<Save>, Overwritten),
    OverwritePicture(PathBuf, ImageFormat),
    /// A pattern was picked that needs another rule or board.
    OpenInstead(&'static BuiltIn, Box<Document>),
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
