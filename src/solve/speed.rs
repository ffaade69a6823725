//! The speed of a ship, as it is written.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::geometry::Cell;

/// A move and the period that it takes, not reduced.
///
/// `c/3` and `2c/4` go up or down, `c/4d` goes along either diagonal, and `(2,-1)c/6` goes just
/// so far along x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    shift: Cell,
    pub(super) period: u32,
    is_signed: bool,
}

/// A text that is no [`Speed`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpeedError {
    /// It is not written as one.
    #[error("expected a speed such as c/3, 2c/4, c/4d or (2,1)c/6")]
    Malformed,
    /// It does not move.
    #[error("what does not move is an oscillator")]
    Zero,
    /// It is over one cell a generation.
    #[error("that is past the speed of light, which is one cell a generation")]
    PastLight,
}

impl Speed {
    /// Each move that it may stand for. Those that go down and to the right come first.
    pub(super) fn shifts(self) -> Vec<Cell> {
        let (x, y) = self.shift;
        match x {
            _ if self.is_signed => vec![(x, y)],
            0 => vec![(0, y), (0, -y)],
            _ => vec![(x, y), (-x, -y), (x, -y), (-x, y)],
        }
    }

    pub(super) fn goes_up_or_down(self) -> bool {
        !self.is_signed && self.shift.0 == 0
    }

    /// The cells that it moves in a period, along the faster axis.
    pub(super) fn distance(self) -> u32 {
        self.shift.0.unsigned_abs().max(self.shift.1.unsigned_abs())
    }

    fn parse(text: &str) -> Option<Self> {
        let (cells, period) = text.split_once('c')?;
        let is_diagonal = period.ends_with('d');
        let period = match period.strip_suffix(['d', 'o']).unwrap_or(period) {
            "" => 1,
            period => period.strip_prefix('/')?.parse::<u16>().ok()?.into(),
        };
        if let Some(pair) = cells.strip_prefix('(').filter(|_| !is_diagonal) {
            let (x, y) = pair.strip_suffix(')')?.split_once(',')?;
            let shift = (x.trim().parse().ok()?, y.trim().parse().ok()?);
            return Some(Self { shift, period, is_signed: true });
        }
        let cells = if cells.is_empty() { 1 } else { cells.parse::<u16>().ok()?.into() };
        Some(Self { shift: (if is_diagonal { cells } else { 0 }, cells), period, is_signed: false })
    }
}

impl FromStr for Speed {
    type Err = SpeedError;

    fn from_str(text: &str) -> Result<Self, SpeedError> {
        let text = text.trim().to_lowercase().replace(" diagonal", "d").replace(" orthogonal", "");
        let speed = Self::parse(&text).ok_or(SpeedError::Malformed)?;
        match speed.distance() {
            0 => Err(SpeedError::Zero),
            cells if cells > speed.period => Err(SpeedError::PastLight),
            _ => Ok(speed),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((x, y), period) = (self.shift, self.period);
        let diagonal = if x == 0 { "" } else { "d" };
        match y {
            _ if self.is_signed => write!(f, "({x},{y})c/{period}"),
            1 => write!(f, "c/{period}{diagonal}"),
            _ => write!(f, "{y}c/{period}{diagonal}"),
        }
    }
}
