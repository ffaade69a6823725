//! What the explorer and the window share: the state, and what each key does to it.
//!
//! It knows no terminal and no window. A face feeds it [`Input`], calls [`Controller::update`]
//! when woken or at [`Controller::deadline`], and draws the [`Screen`] that it is given.

mod camera;
mod dialog;
mod edit;
mod input;
mod jobs;
mod keys;
mod playback;
mod saving;
mod screen;
mod speed;
mod versions;
mod worker;

use std::io;
use std::time::Instant;

use crate::document::Document;
use crate::engine::Resources;
use crate::geometry::{Bounds, Point};
use camera::Camera;
pub(crate) use camera::Optics;
use dialog::Dialog;
use edit::Editing;
pub(crate) use input::{Button, Input, Key, Pixel};
use playback::Playback;
use saving::Files;
pub(crate) use screen::Panel;
use versions::Versions;
pub(crate) use worker::Wake;
use worker::{Frame, News, Ticket, Worker};

/// What the command line gives a face to start with.
pub(crate) struct Opening {
    pub document: Document,
    pub is_playing: bool,
    pub message: Option<String>,
    pub resources: Resources,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Quit,
    /// After [`Input::Close`].
    Closed,
}

/// What is looked at.
struct Sight {
    camera: Camera,
    is_following: bool,
    /// Where the pointer was last, while it drags the plane.
    grip: Option<Pixel>,
}

pub(crate) struct Controller {
    playback: Playback,
    editing: Editing,
    sight: Sight,
    files: Files,
    dialog: Option<Dialog>,
    message: Option<String>,
    resources: Resources,
    searches: Ticket,
    exit: Option<Exit>,
}

impl Controller {
    pub(crate) fn new(
        opening: Opening,
        optics: &'static Optics,
        size: Pixel,
        wake: Wake,
    ) -> io::Result<Self> {
        let Opening { document, is_playing, message, resources } = opening;
        let versions = Versions::new(document.clone());
        let worker = Worker::start(versions.log().clone(), resources, wake)?;
        let mut controller = Self {
            playback: Playback::new(Frame::new(document), worker, is_playing),
            editing: Editing { versions, editor: None },
            sight: Sight { camera: Camera::new(optics, size), is_following: false, grip: None },
            files: Files::default(),
            dialog: None,
            message,
            resources,
            searches: Ticket::default(),
            exit: None,
        };
        controller.fit();
        Ok(controller)
    }

    pub(crate) fn resize(&mut self, size: Pixel) {
        let was_in_view = self.subject().is_some_and(|subject| self.sight.camera.shows(&subject));
        self.sight.camera.size = size;
        if was_in_view && self.subject().is_some_and(|subject| !self.sight.camera.shows(&subject)) {
            self.fit();
        }
    }

    /// Takes in what the other threads have done, and keeps the pattern playing.
    pub(crate) fn update(&mut self) {
        while let Ok(news) = self.playback.worker.news.try_recv() {
            self.take_in(news);
        }
        self.play_on();
    }

    fn take_in(&mut self, news: News) {
        match news {
            News::Jump(ticket, news) if ticket.is_valid() => self.take_in_jump(news),
            News::Identity(ticket, text) if ticket.is_valid() => {
                self.dialog = Some(Dialog::Identity(text))
            }
            News::Saved(outcome) => self.finish_saving(outcome),
            News::Copied(outcome) => self.finish_copying(outcome),
            News::Jump(..) | News::Identity(..) => {}
        }
    }

    /// When to call [`Controller::update`] even if nothing wakes the face.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.playback.next_step.filter(|_| self.playback.jump.is_none())
    }

    /// Text for the face to put on the clipboard.
    pub(crate) fn take_clipboard(&mut self) -> Option<String> {
        self.files.clipboard.take()
    }

    /// Whether and why the face is to close. A save under way is waited for.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.exit.filter(|_| self.files.saves_under_way == 0)
    }

    pub(crate) fn tell(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    /// The board, or else the live cells.
    fn subject(&self) -> Option<Bounds> {
        let topology = self.playback.frame.document.topology;
        match &self.playback.frame.bounds {
            None if topology.is_plane() => None,
            bounds => {
                Some(topology.extent(bounds.as_ref().unwrap_or(&Bounds::of_cell(Point::default()))))
            }
        }
    }

    fn fit(&mut self) {
        self.sight.camera.fit(&self.subject().unwrap_or_else(|| Bounds::of_cell(Point::default())));
    }
}

#[cfg(test)]
mod tests;
