//! Moving through time: playing, stepping either way, jumping, and following what moves.

use std::time::{Duration, Instant};

use num_bigint::{BigInt, BigUint};

use super::Controller;
use super::worker::{Frame, JumpNews};
use crate::geometry::{Bounds, Point};

/// A key that needs the cells waits this long for a step that was asked for just before.
const PATIENCE: Duration = Duration::from_millis(25);

/// A generation that the worker is on its way to.
pub(super) struct Jump {
    pub target: BigUint,
    /// How far it has come, once it has taken long enough to say.
    pub passing: Option<BigUint>,
}

impl Controller {
    pub(super) fn is_playing(&self) -> bool {
        self.next_step.is_some()
    }

    pub(super) fn toggle_play(&mut self) {
        if self.is_playing() { self.pause() } else { self.next_step = Some(Instant::now()) }
    }

    /// Stops at the generation that is on the screen.
    pub(super) fn pause(&mut self) {
        if self.next_step.take().is_some() {
            self.cancel_jump();
        }
    }

    pub(super) fn cancel_jump(&mut self) {
        self.worker.cancel();
        self.jump = None;
    }

    pub(super) fn hold_still(&mut self) {
        self.pause();
        self.catch_up();
    }

    /// Lets a short jump end, so that keys typed in a hurry act in order.
    pub(super) fn catch_up(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while !self.is_playing()
            && self.jump.as_ref().is_some_and(|jump| jump.passing.is_none())
            && let Ok(news) =
                self.worker.news.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.take_in(news);
        }
    }

    pub(super) fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.changed_by(notches);
        if self.is_playing() {
            self.next_step = self.next_step.min(Some(Instant::now() + self.speed.interval()));
            // A step that has become too long must not hold up the shorter ones.
            if notches < 0 && self.jump.as_ref().is_some_and(|jump| jump.passing.is_some()) {
                self.cancel_jump();
            }
        }
    }

    pub(super) fn play_on(&mut self) {
        let now = Instant::now();
        if let Some(due) = self.deadline().filter(|&due| due <= now) {
            self.next_step = Some((due + self.speed.interval()).max(now));
            self.set_out(&self.frame.document.generation + self.speed.step());
        }
    }

    /// The generation that the next move starts from.
    pub(super) fn heading_for(&mut self) -> BigUint {
        self.pause();
        self.jump.as_ref().map_or(&self.frame.document.generation, |jump| &jump.target).clone()
    }

    pub(super) fn step_on(&mut self) {
        let target = self.heading_for() + self.speed.step();
        self.go_to(target);
    }

    pub(super) fn step_back(&mut self) {
        let (from, step) = (self.heading_for(), self.speed.step());
        if from == *self.versions.log().first_generation() {
            return self.tell("this is the first generation");
        }
        self.go_to(&from - step.min(from.clone()));
    }

    pub(super) fn go_to(&mut self, generation: BigUint) {
        self.pause();
        self.set_out(generation.max(self.versions.log().first_generation().clone()));
    }

    fn set_out(&mut self, target: BigUint) {
        self.worker.send_to(self.versions.log(), target.clone(), !self.is_playing());
        self.jump = Some(Jump { target, passing: None });
    }

    pub(super) fn take_in_jump(&mut self, news: JumpNews) {
        let jump = self.jump.take();
        match news {
            JumpNews::Passing(generation) => {
                self.jump = jump.map(|jump| Jump { passing: Some(generation), ..jump })
            }
            JumpNews::Arrived(frame) => self.show(*frame),
            JumpNews::Failed(error) => {
                self.pause();
                self.tell(error);
            }
        }
    }

    fn show(&mut self, frame: Frame) {
        let was_all_in_view =
            self.frame.bounds.as_ref().is_none_or(|bounds| self.camera.shows(bounds));
        self.frame = frame;
        if self.is_following {
            self.follow(was_all_in_view);
        }
    }

    /// Keeps the whole pattern in view if it was, and otherwise the part that is.
    pub(super) fn follow(&mut self, is_whole: bool) {
        let Some(whole) = &self.frame.bounds else { return };
        let part = if is_whole { None } else { self.live_part_in_view() };
        self.camera.centre_on(part.as_ref().unwrap_or(whole));
        if part.is_none() {
            self.camera.zoom_out_to_hold(whole);
        }
    }

    fn live_part_in_view(&self) -> Option<Bounds> {
        let (viewport, _) = self.camera.viewport();
        let (columns, rows) = self.frame.document.pattern().paint(&viewport).lit_area()?;
        let cells = |dots: usize| BigInt::from(dots) << viewport.shrink;
        let corner = &viewport.corner + &Point::new(cells(columns.start), cells(rows.start));
        Some(Bounds::new(corner, cells(columns.len()), cells(rows.len())))
    }
}
