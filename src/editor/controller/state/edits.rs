//! What has been done to one pattern, since it was opened or started.

use num_bigint::BigUint;

use crate::engine::simulation::replay::EditLog;
use crate::pattern::Document;

#[derive(Clone, PartialEq)]
pub(crate) struct Edits {
    start: EditLog,
    pub log: EditLog,
}

impl Edits {
    pub(crate) fn new(start: Document) -> Self {
        let log = EditLog::new(start);
        Self { start: log.clone(), log }
    }

    /// The pattern as it was opened.
    pub(crate) fn undone(&self) -> Self {
        Self { start: self.start.clone(), log: self.start.clone() }
    }

    pub(crate) fn first_generation(&self) -> &BigUint {
        &self.start.latest().generation
    }

    /// The last generation that was edited.
    pub(crate) fn drawing(&self) -> Option<&Document> {
        (self.log != self.start).then(|| self.log.latest())
    }

    pub(crate) fn is_of_same_pattern(&self, other: &Self) -> bool {
        self.start == other.start
    }
}
