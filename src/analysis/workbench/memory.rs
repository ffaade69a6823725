//! How the work on documents keeps to a memory limit.

use crate::engine::{EngineError, Resources, RunError};
use crate::pattern::{Budget, Document};

/// So little is not worth refusing, which leaves a small limit to the engines alone.
const MIN_BYTES: usize = 4 << 20;

/// A budget for the work on `documents`, out of what they leave of the limit. The rest is for the
/// finished planes of a result, and for an engine.
pub(crate) fn budget_beside(documents: &[&Document], resources: Resources) -> Budget {
    let left = documents.iter().fold(resources, |left, document| left.beside(&document.cells));
    let planes = documents.iter().map(|document| document.cells.planes().len()).max();
    Budget::of((left.max_memory / (planes.unwrap_or(1) + 1)).max(MIN_BYTES))
}

/// Fails if the work on `document` has overdrawn its budget, and so is void.
pub(crate) fn check_budget(budget: &Budget, document: &Document) -> Result<(), RunError> {
    if budget.is_overdrawn() { Err(out_of_memory(document)) } else { Ok(()) }
}

pub(super) fn out_of_memory(document: &Document) -> RunError {
    RunError { generation: document.generation.clone(), cause: EngineError::OutOfMemory }
}

impl Document {
    /// As for a pattern.
    pub(crate) fn budgeted(&self, budget: &Budget) -> Self {
        Self { cells: self.cells.budgeted(budget), ..self.clone() }
    }
}
