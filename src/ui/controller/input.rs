//! What a terminal or a window tells the controller.

use std::path::PathBuf;

use super::action::Action;
use crate::view::Pixel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    Control(char),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    Left,
    Right,
    Up,
    Down,
    /// An arrow with Shift.
    Leap(i64, i64),
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Main,
    Other,
}

/// Pixels count from the top left of the area that shows cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Key(Key),
    /// From a button or a line of the help.
    Action(Action),
    /// A click on a line of a list.
    Choose(usize),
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

/// Shift takes an arrow this many times as far.
const LEAP: i64 = 10;

impl Key {
    /// The arrows and `hjkl`, with or without Shift.
    pub(crate) fn direction(self) -> Option<(i64, i64)> {
        match self {
            Self::Left | Self::Char('h') => Some((-1, 0)),
            Self::Down | Self::Char('j') => Some((0, 1)),
            Self::Up | Self::Char('k') => Some((0, -1)),
            Self::Right | Self::Char('l') => Some((1, 0)),
            Self::Leap(dx, dy) => Some((dx * LEAP, dy * LEAP)),
            Self::Char(letter @ ('H' | 'J' | 'K' | 'L')) => {
                let (dx, dy) = Self::Char(letter.to_ascii_lowercase()).direction()?;
                Self::Leap(dx, dy).direction()
            }
            _ => None,
        }
    }

    /// The same key with Shift, which a character has taken into account already.
    pub(crate) fn shifted(self) -> Self {
        match (self, self.direction()) {
            (Self::Left | Self::Right | Self::Up | Self::Down, Some((dx, dy))) => {
                Self::Leap(dx, dy)
            }
            _ => self,
        }
    }

    pub(super) fn action(self) -> Option<Action> {
        Some(match self {
            Self::Char(' ') => Action::Play,
            Self::Char('=') => Action::Faster,
            Self::Char('_') => Action::Slower,
            Self::Char(digit @ '1'..='9') => Action::DrawWith(digit as u8 - b'0'),
            Self::Enter => Action::Confirm,
            Self::Escape | Self::Char('q') => Action::Close,
            Self::Delete | Self::Backspace => Action::Delete,
            Self::Char(key) => return Action::on_key(key),
            Self::Control('c') => Action::Copy,
            Self::Control('v') => Action::Paste,
            Self::Control('y') => Action::Redo,
            Self::Control('n') => Action::StartAfresh,
            Self::Control(key @ ('a' | 'o' | 's' | 'x' | 'z' | 'Z')) => return Action::on_key(key),
            _ => return None,
        })
    }
}
