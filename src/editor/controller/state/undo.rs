//! Undo and redo, and whether there is anything to save.

use std::collections::VecDeque;
use std::mem;

use super::edits::Edits;
use super::files::OpenFile;
use super::frame::Frame;
use crate::engine::simulation::replay::EditLog;
use crate::geometry::Bounds;
use crate::pattern::Document;

/// Past this, the oldest changes can no longer be undone.
const MAX_BYTES: usize = 256 << 20;

/// The pattern and the selection, before or after a change.
#[derive(Clone)]
pub(crate) struct Version {
    /// The generation that was edited; `None` if only the selection changed.
    pub frame: Option<Frame>,
    pub selection: Option<Bounds>,
}

struct Change {
    /// Before and after.
    sides: [(Edits, Version); 2],
    /// If the change opened another pattern: the saved edits and the file of the one that is not
    /// shown. Undoing and redoing swap them with the stack's own.
    other: Option<(Edits, OpenFile)>,
    bytes: usize,
}

pub(crate) struct UndoStack {
    current: Edits,
    saved: Edits,
    pub file: OpenFile,
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// Of the changes that are done.
    bytes: usize,
}

impl Version {
    fn bytes(&self) -> usize {
        self.frame.as_ref().map_or(0, |frame| frame.document.cells.bytes())
    }
}

impl UndoStack {
    pub(crate) fn new(start: Document, file: OpenFile) -> Self {
        let saved = Edits::new(start);
        Self {
            current: saved.clone(),
            saved,
            file,
            done: VecDeque::new(),
            undone: vec![],
            bytes: 0,
        }
    }

    pub(crate) fn edits(&self) -> &Edits {
        &self.current
    }

    pub(crate) fn log(&self) -> &EditLog {
        &self.current.log
    }

    /// A change of the selection alone is not recorded while edits can be redone, since that would
    /// discard them.
    pub(crate) fn record(&mut self, before: Version, after: Version) {
        let (earlier, bytes) = (self.current.clone(), after.bytes());
        if let Some(Frame { document, .. }) = &after.frame {
            self.current.log = earlier.log.with_edit(document.clone());
            self.current.has_changed_cells |=
                before.frame.as_ref().is_none_or(|old| old.document.cells != document.cells);
        } else if self.undone.iter().any(|change| change.sides[1].1.frame.is_some()) {
            return;
        }
        let sides = [(earlier, before), (self.current.clone(), after)];
        self.add(Change { sides, other: None, bytes });
    }

    /// Records that another pattern has replaced this one.
    pub(crate) fn record_opening(&mut self, before: Version, frame: Frame, file: OpenFile) {
        let edits = Edits::new(frame.document.clone());
        let after = Version { frame: Some(frame), selection: None };
        let bytes = before.bytes() + after.bytes();
        let sides = [(self.current.clone(), before), (edits.clone(), after)];
        let mut change = Change { sides, other: Some((edits, file)), bytes };
        self.restore(&mut change, 1);
        self.add(change);
    }

    fn add(&mut self, mut change: Change) {
        change.bytes += size_of::<Change>();
        self.undone.clear();
        self.push(change);
        while self.bytes > MAX_BYTES && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    fn push(&mut self, change: Change) {
        self.bytes += change.bytes;
        self.done.push_back(change);
    }

    pub(crate) fn undo(&mut self) -> Option<Version> {
        let mut change = self.done.pop_back()?;
        self.bytes -= change.bytes;
        let version = self.restore(&mut change, 0);
        self.undone.push(change);
        Some(version)
    }

    pub(crate) fn redo(&mut self) -> Option<Version> {
        let mut change = self.undone.pop()?;
        let version = self.restore(&mut change, 1);
        self.push(change);
        Some(version)
    }

    fn restore(&mut self, change: &mut Change, side: usize) -> Version {
        if let Some((saved, file)) = &mut change.other {
            mem::swap(&mut self.saved, saved);
            mem::swap(&mut self.file, file);
        }
        let (edits, version) = change.sides[side].clone();
        self.current = edits;
        version
    }

    pub(crate) fn note_saved(&mut self, edits: Edits) {
        self.saved = edits;
    }

    pub(crate) fn has_unsaved_edits(&self) -> bool {
        self.current != self.saved
    }
}
