//! Undo and redo, and whether there is anything to save.

use std::collections::VecDeque;

use super::frame::Frame;
use crate::document::Document;
use crate::geometry::Bounds;
use crate::simulation::replay::EditLog;

/// Past this, the oldest changes can no longer be undone.
const MAX_BYTES: usize = 256 << 20;

/// One side of a change.
#[derive(Clone)]
pub(crate) struct Version {
    /// The generation that was edited; `None` if only the selection changed.
    pub frame: Option<Frame>,
    pub selection: Option<Bounds>,
}

struct Change {
    /// Before and after.
    sides: [(EditLog, Version); 2],
    bytes: usize,
}

pub(crate) struct Versions {
    current: EditLog,
    saved: EditLog,
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// Of the changes that are done.
    bytes: usize,
}

impl Versions {
    pub(crate) fn new(start: Document) -> Self {
        let log = EditLog::new(start);
        Self { current: log.clone(), saved: log, done: VecDeque::new(), undone: vec![], bytes: 0 }
    }

    pub(crate) fn log(&self) -> &EditLog {
        &self.current
    }

    /// Selecting never costs the edits that can be redone: while there are any, it is not recorded.
    pub(crate) fn record(&mut self, before: Version, after: Version) {
        let (earlier, mut bytes) = (self.current.clone(), size_of::<Change>());
        if let Some(Frame { document, .. }) = &after.frame {
            self.current = earlier.with_edit(document.clone());
            bytes += document.cells.bytes();
        } else if self.undone.iter().any(|change| change.sides[1].1.frame.is_some()) {
            return;
        }
        self.undone.clear();
        self.push(Change { sides: [(earlier, before), (self.current.clone(), after)], bytes });
        while self.bytes > MAX_BYTES && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    fn push(&mut self, change: Change) {
        self.bytes += change.bytes;
        self.done.push_back(change);
    }

    pub(crate) fn undo(&mut self) -> Option<Version> {
        let change = self.done.pop_back()?;
        self.bytes -= change.bytes;
        let version = self.restore(&change.sides[0]);
        self.undone.push(change);
        Some(version)
    }

    pub(crate) fn redo(&mut self) -> Option<Version> {
        let change = self.undone.pop()?;
        let version = self.restore(&change.sides[1]);
        self.push(change);
        Some(version)
    }

    fn restore(&mut self, (log, version): &(EditLog, Version)) -> Version {
        self.current = log.clone();
        version.clone()
    }

    pub(crate) fn note_saved(&mut self, log: EditLog) {
        self.saved = log;
    }

    pub(crate) fn has_unsaved_edits(&self) -> bool {
        self.current != self.saved
    }
}
