//! The keys of a terminal or a window.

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

    /// As the table of bindings spells it.
    pub(super) fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".to_owned(),
            Self::Char(key) => key.to_string(),
            Self::Control(key) => format!("^{key}"),
            Self::Escape => "Esc".to_owned(),
            key => format!("{key:?}"),
        }
    }
}
