//! What a terminal or a window tells the controller.

/// From the top left of the area that shows cells.
pub(crate) type Pixel = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    Enter,
    Escape,
    Backspace,
    Tab,
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Main,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    Press(Button, Pixel),
    Move(Pixel),
    Release,
    /// Notches toward the cells.
    Wheel(i32, Pixel),
    /// Ctrl-C, or the window's close button: quit, whatever is open.
    Close,
}

impl Key {
    /// The arrows and `hjkl`.
    pub(super) fn direction(self) -> Option<(i64, i64)> {
        match self {
            Self::Left | Self::Char('h') => Some((-1, 0)),
            Self::Down | Self::Char('j') => Some((0, 1)),
            Self::Up | Self::Char('k') => Some((0, -1)),
            Self::Right | Self::Char('l') => Some((1, 0)),
            _ => None,
        }
    }
}
