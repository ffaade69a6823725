//! Boards, for callers in Rust.

use std::fmt;
use std::str::FromStr;

use num_traits::ToPrimitive;

use super::transform::TransformError;
use crate::format::ReadError;
use crate::format::rule_files::RuleFiles;
use crate::geometry::{Bounds, Point};
use crate::pattern::{Document, Pattern};
use crate::rule::{Rule, RuleError, RuleSpec, Topology};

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

impl Board {
    /// The top left cell. On an endless axis it is at 0.
    pub fn corner(self) -> Point {
        self.0.corner()
    }
}

impl Rule {
    /// Reads a rule as `--rule` does: it may name a rule file, and have a board after it.
    pub fn open(text: &str) -> Result<(Self, Option<Board>), ReadError> {
        // Finding the folders of rule files takes longer than reading a rule that names none.
        let notation = RuleSpec::recognise(text).filter(|_| !RuleSpec::is_name(text));
        let RuleSpec { rule, board } =
            notation.map_or_else(|| RuleFiles::beside(None).parse(text), Ok)?;
        Ok((rule, board.map(Board)))
    }
}

impl Document {
    /// The surface that the cells live on.
    pub fn board(&self) -> Board {
        Board(self.topology)
    }

    /// The whole board, with any endless side cut to the cells; `None` if that leaves nothing.
    pub fn extent(&self) -> Option<Bounds> {
        let cells = self.bounds().unwrap_or_else(|| Bounds::new(Point::default(), 0, 0));
        Some(self.topology.extent(&cells)).filter(|extent| !extent.is_empty())
    }

    /// As [`Document::on`], but cells that lie beyond a joined edge come round.
    pub(super) fn wrapped_onto(&self, board: Board) -> Result<Self, TransformError> {
        let locate = |cell: &Point| board.0.locate(cell.x.to_i64()?, cell.y.to_i64()?);
        let wrap = |cell: Point| locate(&cell).map_or(cell, |(x, y)| Point::new(x, y));
        let wrapped = |plane: &Pattern| Pattern::from_points(plane.points().into_iter().map(wrap));
        self.on(board)
            .or_else(|_| Self { cells: self.cells.map(wrapped), ..self.clone() }.on(board))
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
