//! What a terminal or a window tells the controller.

use std::path::PathBuf;

use super::action::Action;
pub(crate) use super::key::Key;
use crate::picture::view::Pixel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Main,
    Other,
}

/// Pixels count from the top left of the area that shows cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Key(Key),
    /// From a button, or a line of the help or a submenu.
    Action(Action),
    /// A click on a line of a list.
    Choose(usize),
    /// The pointer has moved onto a line of a list.
    Hover(usize),
    /// From a scrollbar: the line that is to be at the top of its list.
    Scroll {
        first: usize,
        is_submenu: bool,
    },
    Paste(String),
    Press(Button, Pixel),
    Move(Pixel),
    Release,
    /// Notches toward the cells.
    Wheel(i32, Pixel),
    /// A place on the time scrubber, from 0 to 1.
    #[cfg(feature = "window")]
    Scrub(f64),
    DroppedFile(PathBuf),
    /// Ctrl-C, or the window's close button: quit, whatever is open.
    Close,
}
