//! Why a problem is refused.

use std::io;

use thiserror::Error;

use super::speed::Speed;
use super::symmetry::Symmetry;
use crate::rule::Rule;
use crate::text::grouped;

/// The most cells that a problem may have, in all its generations together.
pub(super) const MAX_CELLS: usize = 4_000_000;

/// A problem that cannot be taken on. Running out of time or memory is an [`Answer`](super::Answer).
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The rule has more states, or a wider reach, than can be solved.
    #[error("cannot solve in {0}: only two-state and Generations rules on the 3x3 block")]
    Rule(Rule),
    /// The rule lacks the symmetry.
    #[error("the rule {0:#} lacks the symmetry {1}")]
    AsymmetricRule(Rule, Symmetry),
    /// A symmetry turns rows into columns, in a box that is no square.
    #[error("the symmetry {0} needs a square, not {1}x{2}")]
    NoSquare(Symmetry, usize, usize),
    /// The symmetry would turn the ship from its course.
    #[error("no ship of speed {0} can have the symmetry {1}")]
    AsymmetricSpeed(Speed, Symmetry),
    /// Other parts of the problem do not go together.
    #[error("{0}")]
    Contradiction(&'static str),
    /// It has too many cells.
    #[error("the problem is over the limit of {} cells in all its generations", grouped(MAX_CELLS))]
    TooLarge,
    /// A drawing or a grid cannot be read.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// From 1.
        line: usize,
        /// What was found there, and what was expected.
        cause: String,
    },
    /// The formula that was to be written does not fit the memory.
    #[error("the formula needs more memory than the limit")]
    OutOfMemory,
    /// The formula could not be written, or no thread could start.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A method gave a solution that fails the check by the plain stepper.
    #[error("a solution failed its check, which is a bug in life; please report the problem")]
    FailedCheck,
}
