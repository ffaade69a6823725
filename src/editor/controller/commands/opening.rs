//! Leaving the pattern for another, or for good.

use std::path::PathBuf;

use super::selecting::FILL_DENSITY;
use crate::editor::controller::Controller;
use crate::editor::controller::state::{
    Departure, Dialog, EditorError, Finished, Floating, Frame, OpenFile, Prompt, Question,
    TextField, Version, typed_path,
};
use crate::format::{Loader, library};
use crate::pattern::Document;
use crate::pattern::random::fresh_seed;

impl Controller {
    pub(super) fn ask_what_to_open(&mut self) {
        let folder = self.undo_stack.file.folder().join("").display().to_string();
        self.ask(Question::FileToOpen, TextField::suggesting(&folder));
    }

    /// A file, a built-in name, or the start of just one file's name.
    pub(super) fn open_typed(&mut self, prompt: &Prompt) -> Result<(), EditorError> {
        let (text, path) = (prompt.answer(), typed_path(prompt.answer()));
        let departure = match (library::find(text), &prompt.choices.items[..]) {
            _ if text.is_empty() => return Err(EditorError::NothingToOpen),
            _ if path.exists() => Departure::Open(path),
            (Some(pattern), _) => Departure::OpenBuiltIn(pattern),
            (None, [only]) => Departure::Open(typed_path(&only.answer)),
            (None, _) => {
                return Err(match library::nearest(text).first() {
                    Some(nearest) => EditorError::MistypedName(text.to_owned(), nearest),
                    None => EditorError::NoSuchFile(text.to_owned()),
                });
            }
        };
        self.depart(departure);
        Ok(())
    }

    /// Asks first if edits would be lost. A save under way is waited for.
    pub(super) fn depart(&mut self, departure: Departure) {
        self.jobs.awaited.renew();
        if matches!(self.editing.floating, Some(Floating::Stroke(_))) {
            self.settle();
        }
        if self.saves.under_way > 0 {
            self.saves.departure = Some(departure);
        } else if self.undo_stack.has_unsaved_edits() {
            self.dialog = Some(Dialog::Unsaved { departure, loss: None });
        } else {
            self.leave(departure);
        }
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        match departure {
            Departure::Exit(exit) => self.exit = Some(exit),
            Departure::Open(path) => {
                self.playback.pause();
                self.start_task(format!("opening {}", path.display()), move |limits| {
                    let opened = Loader::new(limits)
                        .open_file(&path)
                        .map_err(|error| EditorError::Unreadable(path.clone(), error))?;
                    let (frame, warnings) = (Frame::new(opened.document), opened.warnings);
                    Ok(Finished::Opened { frame, path: Some(path), warnings })
                })
            }
            Departure::OpenBuiltIn(pattern) => self.start_on(Frame::new(pattern.document()), None),
            Departure::StartAfresh => {
                let Document { rule, topology, .. } = *self.document();
                self.start_on(Frame::new(Document { rule, topology, ..Document::default() }), None);
            }
            Departure::RandomBoard => self.start_on_random_board(),
        }
    }

    /// Fills the board, or as much of the plane as the screen shows well.
    fn start_on_random_board(&mut self) {
        self.playback.pause();
        let Document { rule, topology, .. } = *self.document();
        let area = topology.extent(&self.viewer.camera.screenful());
        self.start_task("filling the board".to_owned(), move |limits| {
            let soup = Loader::new(limits).random(&area, FILL_DENSITY, fresh_seed())?;
            let frame = Frame::new(Document { rule, topology, ..soup });
            Ok(Finished::Opened { frame, path: None, warnings: Vec::new() })
        });
    }

    /// Puts another pattern in the place of this one. That can be undone.
    pub(super) fn start_on(&mut self, frame: Frame, path: Option<PathBuf>) {
        let (shown, selection) = (self.playback.frame.clone(), self.selection.area().cloned());
        let before = Version { frame: Some(shown), selection };
        self.undo_stack.record_opening(before, frame.clone(), OpenFile::opened(path));
        self.show_another(frame);
    }

    /// Shows a frame of the pattern that `undo_stack` has just changed to.
    pub(super) fn show_another(&mut self, frame: Frame) {
        self.playback.start_on(frame, self.undo_stack.edits().first_generation());
        (self.editing.floating, self.gesture) = (None, None);
        self.selection.set(None);
        self.viewer.start_on(&self.playback.frame);
        self.reset_tool();
    }
}
