//! The camera and how it tracks the pattern, the colouring, and the population graph.

use num_bigint::BigUint;

use super::camera::Camera;
use super::frame::Frame;
use super::graph::Populations;
use crate::geometry::Bounds;
use crate::picture::view::{AgeTracker, Colouring, Pixel};

/// What the camera does when the pattern moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tracking {
    /// Nothing, since the user has panned or zoomed.
    Still,
    /// It moves when the pattern would leave the screen.
    KeepInView {
        has_moved: bool,
    },
    /// It moves only when nothing is left on the screen. A jump has carried some cells out of view.
    KeepSomeInView {
        has_moved: bool,
    },
    Follow,
}

pub(crate) struct Viewer {
    pub camera: Camera,
    tracking: Tracking,
    colouring: Colouring,
    pub age_tracker: AgeTracker,
    pub populations: Populations,
    pub shows_graph: bool,
}

impl Viewer {
    pub(crate) fn new(camera: Camera, colouring: Colouring) -> Self {
        Self {
            camera,
            tracking: Tracking::Still,
            colouring,
            age_tracker: AgeTracker::new(colouring),
            populations: Populations::default(),
            shows_graph: false,
        }
    }

    /// Forgets the pattern that was there before.
    pub(crate) fn start_on(&mut self, frame: &Frame) {
        (self.age_tracker, self.populations) =
            (AgeTracker::new(self.colouring), Default::default());
        self.tracking = Tracking::Still;
        self.record(frame, &BigUint::ONE);
        self.fit(frame);
    }

    /// For every frame that is shown. `step` is the generations between frames.
    pub(crate) fn record(&mut self, frame: &Frame, step: &BigUint) {
        self.camera.adapt_to(&frame.document.rule);
        self.populations.record(frame, step);
    }

    pub(crate) fn colouring(&self) -> Colouring {
        self.colouring
    }

    pub(crate) fn toggle_colouring(&mut self, colouring: Colouring) {
        self.colouring = if self.colouring == colouring { Colouring::Plain } else { colouring };
        self.age_tracker = AgeTracker::new(self.colouring);
    }

    pub(crate) fn fit(&mut self, frame: &Frame) {
        self.camera.fit(&frame.extent());
        if !self.is_following() {
            self.tracking = Tracking::KeepInView { has_moved: false };
        }
    }

    /// A pattern that was fitted, or that no longer shows whole, is fitted to the new size.
    pub(crate) fn resize(&mut self, size: Pixel, frame: &Frame) {
        let (extent, mut fitted) = (frame.extent(), self.camera.clone());
        fitted.fit(&extent);
        let was_fitted = fitted.projection() == self.camera.projection();
        let was_in_view = self.camera.shows(&extent);
        self.camera.size = size;
        if was_fitted || (was_in_view && !self.camera.shows(&extent)) {
            self.camera.fit(&extent);
        }
    }

    /// Shows all of `bounds`, unless the user has set the view or single cells would be lost.
    pub(crate) fn make_room_for(&mut self, bounds: &Bounds) {
        let is_free = !matches!(self.tracking, Tracking::Still | Tracking::Follow);
        if is_free && !self.camera.shows(bounds) {
            let mut wider = self.camera.clone();
            wider.show_all_with_room(bounds);
            if wider.scale() > 1 {
                self.camera = wider;
            }
        }
    }

    pub(crate) fn pan(&mut self, pixels: Pixel) {
        self.tracking = Tracking::Still;
        self.camera.pan(pixels);
    }

    pub(crate) fn zoom_by(&mut self, steps: i32, pivot: Pixel) {
        if steps != 0 && !self.is_following() {
            self.tracking = Tracking::Still;
        }
        self.camera.zoom_by(steps, pivot);
    }

    /// If this hides some of the pattern, tracking stops, as after a zoom by hand.
    pub(crate) fn zoom_in_to_edit(&mut self, frame: &Frame) {
        let scale = self.camera.scale();
        self.camera.zoom_in_to_edit();
        let hides = frame.bounds.as_ref().is_some_and(|bounds| !self.camera.shows(bounds));
        if hides && self.camera.scale() != scale && !self.is_following() {
            self.tracking = Tracking::Still;
        }
    }

    pub(crate) fn is_following(&self) -> bool {
        self.tracking == Tracking::Follow
    }

    pub(crate) fn toggle_following(&mut self, frame: &Frame) {
        if self.is_following() {
            self.tracking = Tracking::Still;
        } else {
            self.tracking = Tracking::Follow;
            self.follow(frame, false);
        }
    }

    /// Moves the camera as time goes from one frame to another. A step or a jump may leave cells
    /// out of view, so that ash stays large while gliders fly off. Cells that were scrolled out of
    /// view while editing are shown again.
    pub(crate) fn track(&mut self, from: &Frame, to: &Frame, is_playing: bool, is_first: bool) {
        let was_whole = from.bounds.as_ref().is_none_or(|bounds| self.camera.shows(bounds));
        let Some(whole) = &to.bounds else { return };
        let (has_moved, wants_whole) = match self.tracking {
            Tracking::Still => return,
            Tracking::Follow => return self.follow(to, was_whole),
            Tracking::KeepInView { has_moved } => (has_moved, is_playing || !was_whole),
            Tracking::KeepSomeInView { has_moved } => (has_moved, false),
        };
        if has_moved && is_first {
            self.fit(to);
        } else if self.camera.shows(whole) {
            self.tracking = Tracking::KeepInView { has_moved };
        } else if wants_whole || self.part_in_view(to).is_none() {
            self.camera.show_all_with_room(&to.extent());
            self.tracking = Tracking::KeepInView { has_moved: true };
        } else {
            self.tracking = Tracking::KeepSomeInView { has_moved };
        }
    }

    /// Keeps the whole pattern in view if it was, and otherwise the part that is.
    fn follow(&mut self, frame: &Frame, is_whole: bool) {
        let Some(whole) = &frame.bounds else { return };
        match if is_whole { None } else { self.part_in_view(frame) } {
            Some(part) => self.camera.centre_on(&part),
            None => self.camera.show_all(whole),
        }
    }

    fn part_in_view(&self, frame: &Frame) -> Option<Bounds> {
        let viewport = self.camera.projection().viewport;
        Some(viewport.bounds_of(frame.document.cells.occupied().paint(&viewport).lit_area()?))
    }
}
