//! The editor that the explorer and the window share. It knows no terminal and no window.
//!
//! A face feeds it [`Input`], calls [`Controller::update`] when woken or at
//! [`Controller::deadline`], and draws the `Screen` that it is given.
//!
//! - `state/` has the parts: playback, editing, the selection, files, the view.
//! - `commands/` turns input into changes of those parts.
//! - `screen/` says what there is to draw.

mod action;
mod commands;
mod input;
mod key;
mod screen;
mod state;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use crate::document::Document;
use crate::engine::Resources;
use crate::simulation::RunError;
use crate::system::rescue::Unsaved;
use crate::view::{Colouring, Pixel};
#[cfg(any(test, feature = "window"))]
pub(crate) use action::{Action, Tool};
use commands::Gesture;
pub(crate) use input::{Button, Input, Key};
#[cfg(feature = "window")]
pub(crate) use screen::Controls;
pub(crate) use screen::{Panel, Room, Span, Tone};
use state::{
    Camera, Clipboard, Dialog, Editing, Frame, Jobs, News, OpenFile, Playback, Saves, Selection,
    Sight, Versions,
};
pub(crate) use state::{ClipboardError, Exit, Graph, Optics, SystemClipboard, Wake};

/// What the command line gives a face to start with.
pub(crate) struct Opening {
    pub document: Document,
    /// The file that it came from.
    pub path: Option<PathBuf>,
    pub is_playing: bool,
    pub colouring: Colouring,
    pub message: Option<String>,
    pub resources: Resources,
    /// Puts a failed run into words, with what to do about it.
    pub explain: fn(&RunError) -> String,
}

/// What a face gives the controller.
pub(crate) struct Host {
    pub optics: &'static Optics,
    /// Of the area that shows cells.
    pub size: Pixel,
    pub wake: Wake,
    pub clipboard: Box<dyn SystemClipboard>,
}

pub(crate) struct Controller {
    playback: Playback,
    versions: Versions,
    editing: Editing,
    selection: Selection,
    clipboard: Clipboard,
    saves: Saves,
    sight: Sight,
    jobs: Jobs,

    /// What the pointer is doing while a button is down.
    gesture: Option<Gesture>,
    dialog: Option<Dialog>,
    message: Option<String>,
    exit: Option<Exit>,
}

impl Controller {
    pub(crate) fn new(opening: Opening, host: Host) -> io::Result<Self> {
        let jobs = Jobs::new(opening.resources, opening.explain, host.wake);
        let versions = Versions::new(opening.document.clone(), OpenFile::opened(opening.path));
        let mut controller = Self {
            playback: Playback::new(Frame::new(opening.document), versions.log(), &jobs)?,
            versions,
            editing: Editing::new(),
            selection: Selection::default(),
            clipboard: Clipboard::new(host.clipboard),
            saves: Saves::default(),
            sight: Sight::new(Camera::new(host.optics, host.size), opening.colouring),
            jobs,
            gesture: None,
            dialog: None,
            message: opening.message,
            exit: None,
        };
        controller.sight.start_on(&controller.playback.frame);
        if opening.is_playing {
            controller.playback.play_soon();
        }
        Ok(controller)
    }

    pub(crate) fn resize(&mut self, size: Pixel) {
        if size != self.sight.camera.size {
            self.sight.resize(size, &self.playback.frame);
        }
    }

    /// Takes in what the other threads have done, and keeps the pattern playing.
    pub(crate) fn update(&mut self) {
        while let Ok(news) = self.jobs.news.try_recv() {
            self.take_in(news);
        }
        self.playback.play_on(self.versions.log());
    }

    fn take_in(&mut self, news: News) {
        match news {
            News::Jump(ticket, news) if ticket.is_valid() => self.take_in_jump(news),
            News::Identity(ticket, text) if ticket.is_valid() => {
                self.dialog = Some(Dialog::Identity(text))
            }
            News::Finished(ticket, outcome) if ticket.is_valid() => self.finish_task(outcome),
            News::Copied(ticket, copy) if ticket.is_valid() => self.share_copy(copy),
            News::Saved(outcome) => self.finish_saving(outcome),
            News::Jump(..) | News::Identity(..) | News::Finished(..) | News::Copied(..) => {}
        }
    }

    /// When to call [`Controller::update`] even if nothing wakes the face.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.playback.deadline()
    }

    /// Whether and why the face is to close.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.exit
    }

    /// What would be lost if the program ended now: the last generation that was edited, with
    /// what floats there put down if the board has room for it.
    pub(crate) fn unsaved(&self) -> Option<Unsaved> {
        if self.exit.is_some() {
            return None;
        }
        let here = self.document().clone();
        let edited =
            self.versions.has_unsaved_edits().then(|| self.versions.log().latest().clone());
        let is_last = edited.as_ref().is_none_or(|edited| edited.generation <= here.generation);
        match self.editing.stamp().filter(|stamp| is_last && stamp.piece.fits(here.topology)) {
            Some(stamp) => {
                let (under, over) = (stamp.rest.clone(), stamp.piece.cells.clone());
                Some(Box::new(move || {
                    here.edited(under.as_ref().unwrap_or(&here.cells).overlaid(&over))
                }))
            }
            None => edited.map(|edited| Box::new(move || edited) as Unsaved),
        }
    }

    /// The face keeps room for the graph, so it asks before it gives the size.
    pub(crate) fn shows_graph(&self) -> bool {
        self.sight.shows_graph
    }

    fn document(&self) -> &Document {
        &self.playback.frame.document
    }

    fn tell(&mut self, message: impl ToString) {
        self.message = Some(message.to_string());
    }
}

#[cfg(test)]
mod tests;
