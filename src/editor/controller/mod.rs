//! The editor that the explorer and the window share. It knows no terminal and no window.
//!
//! A front end feeds it [`Input`], calls [`Controller::update`] when woken or at
//! [`Controller::deadline`], and draws the `Screen` that it is given.
//!
//! - `action.rs` has the table of key bindings.
//! - `state/` has the parts: playback, editing, the selection, undo, files, the camera.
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

use crate::engine::{Resources, RunError};
use crate::pattern::Document;
use crate::picture::render::theme::Theme;
use crate::picture::view::{Colouring, Pixel};
use crate::system::rescue::Unsaved;
#[cfg(any(test, feature = "window"))]
pub(crate) use action::Action;
#[cfg(any(test, feature = "window"))]
pub(crate) use action::Tool;
use commands::Gesture;
pub(crate) use input::{Button, Input, Key};
#[cfg(feature = "window")]
pub(crate) use screen::{Controls, capitalised};
pub(crate) use screen::{Panel, Popups, Room, Shape, Span, Tone};
use state::{
    Camera, Clipboard, Dialog, Editing, Frame, JobEvent, Jobs, OpenFile, Playback, RuleNames,
    Saves, Selection, UndoStack, Viewer,
};
pub(crate) use state::{ClipboardError, Exit, Graph, ScreenKind, SystemClipboard, Wake};

/// What the command line gives a front end to start with.
pub(crate) struct Startup {
    pub document: Document,
    /// The file that it came from.
    pub path: Option<PathBuf>,
    /// Its rule as the user typed it.
    pub rule: Option<String>,
    pub is_playing: bool,
    pub colouring: Colouring,
    /// Of the window, and of the pictures that are saved.
    pub theme: Theme,
    pub message: Option<String>,
    pub resources: Resources,
    /// Puts a failed run into words, with what to do about it.
    pub explain: fn(&RunError) -> String,
}

/// What a front end gives the controller.
pub(crate) struct FrontEnd {
    pub screen: &'static ScreenKind,
    /// Of the area that shows cells.
    pub size: Pixel,
    pub wake: Wake,
    pub clipboard: Box<dyn SystemClipboard>,
}

pub(crate) struct Controller {
    playback: Playback,
    undo_stack: UndoStack,
    editing: Editing,
    selection: Selection,
    clipboard: Clipboard,
    saves: Saves,
    rule_names: RuleNames,
    viewer: Viewer,
    theme: Theme,
    jobs: Jobs,

    /// What the pointer is doing while a button is down.
    gesture: Option<Gesture>,
    dialog: Option<Dialog>,
    message: Option<String>,
    exit: Option<Exit>,
}

impl Controller {
    pub(crate) fn new(startup: Startup, front_end: FrontEnd) -> io::Result<Self> {
        let jobs = Jobs::new(startup.resources, startup.explain, front_end.wake);
        let undo_stack = UndoStack::new(startup.document.clone(), OpenFile::opened(startup.path));
        let mut controller = Self {
            playback: Playback::new(Frame::new(startup.document), undo_stack.log(), &jobs)?,
            undo_stack,
            editing: Editing::new(),
            selection: Selection::default(),
            clipboard: Clipboard::new(front_end.clipboard),
            saves: Saves::default(),
            viewer: Viewer::new(Camera::new(front_end.screen, front_end.size), startup.colouring),
            rule_names: RuleNames::default(),
            theme: startup.theme,
            jobs,
            gesture: None,
            dialog: None,
            message: startup.message,
            exit: None,
        };
        controller.viewer.start_on(&controller.playback.frame);
        controller.reset_tool();
        if let Some(typed) = startup.rule {
            controller.rule_names.remember(controller.document().rule, &typed);
        }
        if startup.is_playing {
            controller.playback.play_soon();
        }
        Ok(controller)
    }

    pub(crate) fn resize(&mut self, size: Pixel) {
        if size != self.viewer.camera.size {
            self.viewer.resize(size, &self.playback.frame);
        }
    }

    /// Handles the events of the other threads, and keeps the pattern playing.
    pub(crate) fn update(&mut self) {
        while let Ok(event) = self.jobs.events.try_recv() {
            self.handle_event(event);
        }
        self.playback.play_on(self.undo_stack.log());
    }

    fn handle_event(&mut self, event: JobEvent) {
        match event {
            JobEvent::Jump(token, event) if token.is_current() => self.handle_jump_event(event),
            JobEvent::Identity(token, text) if token.is_current() => {
                self.dialog = Some(Dialog::Identity(text))
            }
            JobEvent::Finished(token, outcome) if token.is_current() => self.finish_task(outcome),
            JobEvent::Copied(token, copy) if token.is_current() => self.share_copy(copy),
            JobEvent::Saved(outcome) => self.finish_saving(outcome),
            JobEvent::Jump(..)
            | JobEvent::Identity(..)
            | JobEvent::Finished(..)
            | JobEvent::Copied(..) => {}
        }
    }

    /// When to call [`Controller::update`] even if nothing wakes the front end.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.playback.deadline()
    }

    /// Whether and why the front end is to close.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.exit
    }

    /// What would be lost if the program ended now: the last generation that was edited, with
    /// the floating cells put down in it if they fit the board.
    pub(crate) fn unsaved(&self) -> Option<Unsaved> {
        if self.exit.is_some() {
            return None;
        }
        let here = self.document().clone();
        let edited =
            self.undo_stack.has_unsaved_edits().then(|| self.undo_stack.log().latest().clone());
        let is_last = edited.as_ref().is_none_or(|edited| edited.generation <= here.generation);
        match self.editing.stamp().filter(|stamp| is_last && stamp.cutout.fits(here.topology)) {
            Some(stamp) => {
                let (under, over) = (stamp.rest.clone(), stamp.cutout.cells.clone());
                Some(Box::new(move || {
                    here.edited(under.as_ref().unwrap_or(&here.cells).overlaid(&over))
                }))
            }
            None => edited.map(|edited| Box::new(move || edited) as Unsaved),
        }
    }

    /// The front end keeps room for the graph, so it asks before it gives the size.
    pub(crate) fn shows_graph(&self) -> bool {
        self.viewer.shows_graph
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
