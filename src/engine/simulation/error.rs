//! Why a run could not go on.

use num_bigint::BigUint;
use thiserror::Error;

use crate::engine::EngineError;

/// Why a run could not go on. The message gives the generation reached.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("stopped at generation {generation}: {cause}")]
pub struct RunError {
    pub(crate) generation: BigUint,
    pub(crate) cause: EngineError,
}

/// The kinds of [`RunError`], by what would help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RunErrorKind {
    /// The chosen engine does not run this rule or this board; `Auto` runs them all.
    Unsupported,
    /// The run needs more memory than it may use.
    OutOfMemory,
    /// The cells lie farther apart than the tile engine reaches.
    TooFarApart,
    /// There are more cells, or larger coordinates, than the sparse engine takes.
    SparseLimit,
    /// No run ends so: where a thread cannot start, the work goes on with fewer.
    Threads,
    /// The caller ended it, through [`Limits::cancel_when`](crate::Limits::cancel_when).
    Cancelled,
}

impl RunError {
    /// What kind of thing stopped the run.
    pub fn kind(&self) -> RunErrorKind {
        match self.cause {
            EngineError::NeedsPlane | EngineError::NeedsNearestNeighbours => {
                RunErrorKind::Unsupported
            }
            EngineError::OutOfMemory | EngineError::TableTooLarge(_) => RunErrorKind::OutOfMemory,
            EngineError::TooFarApart => RunErrorKind::TooFarApart,
            EngineError::SparseLimit(_) => RunErrorKind::SparseLimit,
            EngineError::Cancelled => RunErrorKind::Cancelled,
        }
    }
}
