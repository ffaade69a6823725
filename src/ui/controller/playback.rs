//! Moving through time: playing, stepping either way, jumping, and following what moves.

use std::time::{Duration, Instant};

use num_bigint::{BigInt, BigUint};

use super::Controller;
use super::speed::Speed;
use super::worker::{Frame, JumpNews, Worker};
use crate::geometry::{Bounds, Point};

/// A key that needs the cells waits this long for a step that was asked for just before.
const PATIENCE: Duration = Duration::from_millis(25);

/// A generation that the worker is on its way to.
pub(super) struct Jump {
    pub target: BigUint,
    /// How far it has come, once it has taken long enough to say.
    pub passing: Option<BigUint>,
}

pub(super) struct Playback {
    /// The generation on the screen.
    pub frame: Frame,
    pub worker: Worker,
    pub jump: Option<Jump>,
    pub speed: Speed,
    /// When to take the next step; `None` while paused.
    pub next_step: Option<Instant>,
}

impl Playback {
    pub(super) fn new(frame: Frame, worker: Worker, is_playing: bool) -> Self {
        let next_step = is_playing.then(|| Instant::now() + Speed::START.interval());
        Self { frame, worker, jump: None, speed: Speed::START, next_step }
    }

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

    /// The generation that the next move starts from.
    pub(super) fn heading_for(&mut self) -> BigUint {
        self.pause();
        self.jump.as_ref().map_or(&self.frame.document.generation, |jump| &jump.target).clone()
    }
}

impl Controller {
    pub(super) fn hold_still(&mut self) {
        self.playback.pause();
        self.catch_up();
    }

    /// Lets a short jump end, so that keys typed in a hurry act in order.
    pub(super) fn catch_up(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while !self.playback.is_playing()
            && self.playback.jump.as_ref().is_some_and(|jump| jump.passing.is_none())
            && let Ok(news) = self
                .playback
                .worker
                .news
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.take_in(news);
        }
    }

    pub(super) fn play_on(&mut self) {
        let now = Instant::now();
        if let Some(due) = self.deadline().filter(|&due| due <= now) {
            self.playback.next_step = Some((due + self.playback.speed.interval()).max(now));
            self.set_out(&self.playback.frame.document.generation + self.playback.speed.step());
        }
    }

    pub(super) fn step_on(&mut self) {
        let target = self.playback.heading_for() + self.playback.speed.step();
        self.go_to(target);
    }

    pub(super) fn step_back(&mut self) {
        let (from, step) = (self.playback.heading_for(), self.playback.speed.step());
        if from == *self.editing.versions.log().first_generation() {
            return self.tell("this is the first generation");
        }
        self.go_to(&from - step.min(from.clone()));
    }

    pub(super) fn go_to(&mut self, generation: BigUint) {
        self.playback.pause();
        self.set_out(generation.max(self.editing.versions.log().first_generation().clone()));
    }

    fn set_out(&mut self, target: BigUint) {
        self.playback.worker.send_to(
            self.editing.versions.log(),
            target.clone(),
            !self.playback.is_playing(),
        );
        self.playback.jump = Some(Jump { target, passing: None });
    }

    pub(super) fn take_in_jump(&mut self, news: JumpNews) {
        let jump = self.playback.jump.take();
        match news {
            JumpNews::Passing(generation) => {
                self.playback.jump = jump.map(|jump| Jump { passing: Some(generation), ..jump })
            }
            JumpNews::Arrived(frame) => self.show(*frame),
            JumpNews::Failed(error) => {
                self.playback.pause();
                self.tell(error);
            }
        }
    }

    fn show(&mut self, frame: Frame) {
        let was_all_in_view = self
            .playback
            .frame
            .bounds
            .as_ref()
            .is_none_or(|bounds| self.sight.camera.shows(bounds));
        self.playback.frame = frame;
        if self.sight.is_following {
            self.follow(was_all_in_view);
        }
    }

    /// Keeps the whole pattern in view if it was, and otherwise the part that is.
    pub(super) fn follow(&mut self, is_whole: bool) {
        let Some(whole) = &self.playback.frame.bounds else { return };
        let part = if is_whole { None } else { self.live_part_in_view() };
        self.sight.camera.centre_on(part.as_ref().unwrap_or(whole));
        if part.is_none() {
            self.sight.camera.zoom_out_to_hold(whole);
        }
    }

    fn live_part_in_view(&self) -> Option<Bounds> {
        let (viewport, _) = self.sight.camera.viewport();
        let (columns, rows) = self.playback.frame.document.pattern().paint(&viewport).lit_area()?;
        let cells = |dots: usize| BigInt::from(dots) << viewport.shrink;
        let corner = &viewport.corner + &Point::new(cells(columns.start), cells(rows.start));
        Some(Bounds::new(corner, cells(columns.len()), cells(rows.len())))
    }
}
