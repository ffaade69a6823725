//! What has been done to one pattern, since it was opened or started.

use num_bigint::BigUint;

use crate::engine::simulation::replay::EditLog;
use crate::pattern::Document;

#[derive(Clone, PartialEq)]
pub(crate) struct Edits {
    start: EditLog,
    pub log: EditLog,
    /// Whether any edit changed cells, and not only the rule or the board.
    pub has_changed_cells: bool,
}

impl Edits {
    pub(crate) fn new(start: Document) -> Self {
        let log = EditLog::new(start);
        Self { start: log.clone(), log, has_changed_cells: false }
    }

    /// The pattern as it was opened.
    pub(crate) fn undone(&self) -> Self {
        Self { start: self.start.clone(), log: self.start.clone(), has_changed_cells: false }
    }

    pub(crate) fn first_generation(&self) -> &BigUint {
        &self.start.latest().generation
    }

    /// The last generation that was edited, unless a file of `generation` keeps the edits as well:
    /// a new rule or board is in every later one.
    pub(crate) fn to_keep_at(&self, generation: &BigUint) -> Option<&Document> {
        let latest = self.log.latest();
        let is_needed = self.has_changed_cells || latest.generation > *generation;
        (self.log != self.start && is_needed).then_some(latest)
    }

    pub(crate) fn is_of_same_pattern(&self, other: &Self) -> bool {
        self.start == other.start
    }
}
