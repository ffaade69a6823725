//! Undo and redo, and whether there is anything to save.

use std::collections::VecDeque;

use super::worker::Frame;
use crate::document::Document;
use crate::simulation::replay::EditLog;

/// Past this, the oldest edits can no longer be undone.
const MAX_BYTES: usize = 256 << 20;

/// A log, with the generation that an edit changed as it is in that log.
type Version = (EditLog, Frame);

pub(super) struct Versions {
    current: EditLog,
    saved: EditLog,
    /// Each edit's before and after. The first `done` of them are in force.
    edits: VecDeque<[Version; 2]>,
    done: usize,
}

impl Versions {
    pub(super) fn new(start: Document) -> Self {
        let log = EditLog::new(start);
        Self { current: log.clone(), saved: log, edits: VecDeque::new(), done: 0 }
    }

    pub(super) fn log(&self) -> &EditLog {
        &self.current
    }

    pub(super) fn edit(&mut self, before: Frame, after: Frame) {
        let edited = self.current.with_edit(after.document.clone());
        self.edits.truncate(self.done);
        self.edits.push_back([
            (std::mem::replace(&mut self.current, edited.clone()), before),
            (edited, after),
        ]);
        while self.edits.len() > 1
            && self.edits.iter().map(|[_, after]| after.1.document.cells.bytes()).sum::<usize>()
                > MAX_BYTES
        {
            self.edits.pop_front();
        }
        self.done = self.edits.len();
    }

    pub(super) fn undo(&mut self) -> Option<Frame> {
        self.done = self.done.checked_sub(1)?;
        Some(self.restore(self.edits[self.done][0].clone()))
    }

    pub(super) fn redo(&mut self) -> Option<Frame> {
        let after = self.edits.get(self.done)?[1].clone();
        self.done += 1;
        Some(self.restore(after))
    }

    fn restore(&mut self, (log, frame): Version) -> Frame {
        self.current = log;
        frame
    }

    /// A file holds one generation, and so none of the edits that come after it.
    pub(super) fn note_saved(&mut self, log: EditLog, saved: &Document) {
        if saved.generation >= *log.last_edited_generation() {
            self.saved = log;
        }
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.current.parts_from(&self.saved).is_some()
    }
}
