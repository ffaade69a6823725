//! Boards, for callers in Rust.

use std::fmt;
use std::str::FromStr;

use super::transform::TransformError;
use crate::pattern::Document;
use crate::rule::{RuleError, RuleSpec, Topology};

/// The surface that cells live on. The default is the infinite plane.
///
/// A board is written as after a rule, and lies around the origin, as in Golly: `:T30,20` is a
/// torus, `:P30,20` has hard edges, and `:K30*,20`, `:C30,20` and `:S30` are twisted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board(Topology);

impl FromStr for Board {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match text.trim().trim_start_matches(':') {
            "" => Ok(Self::default()),
            board => {
                Ok(Self(format!("B3/S23:{board}").parse::<RuleSpec>()?.board.unwrap_or_default()))
            }
        }
    }
}

impl fmt::Display for Board {
    /// Nothing, for the plane.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.suffix())
    }
}

impl Document {
    /// The surface that the cells live on.
    pub fn board(&self) -> Board {
        Board(self.topology)
    }

    /// The same cells in the same places on another board, if they lie on it.
    ///
    /// ```
    /// use life::{Document, EngineKind, Simulation};
    ///
    /// let glider = Document::read(b"bo$2bo$3o!")?.on(":T8,8".parse()?)?;
    /// let mut simulation = Simulation::new(glider.clone(), EngineKind::Auto);
    /// simulation.advance(32u8)?;
    /// assert_eq!(simulation.document().pattern(), glider.pattern());
    /// assert!(glider.on(":T2,2".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on(&self, board: Board) -> Result<Self, TransformError> {
        Self { topology: board.0, ..self.clone() }.transformed([])
    }
}
