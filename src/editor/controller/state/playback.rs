//! The generation on the screen, and the way to another: playing, stepping and jumping.

use std::io;
use std::time::Instant;

use num_bigint::BigUint;

use super::frame::Frame;
use super::jobs::Jobs;
use super::speed::Speed;
use super::worker::Worker;
use crate::engine::simulation::replay::EditLog;

/// The scrubber reaches at least this far past the first generation.
const SHORTEST_SCRUBBER: u8 = 100;

pub(crate) struct Playback {
    pub frame: Frame,
    pub jump: Option<Jump>,
    pub speed: Speed,
    /// When to take the next step; `None` while paused.
    next_step: Option<Instant>,
    first: BigUint,
    /// The latest generation that was shown, where the scrubber ends.
    pub furthest: BigUint,
    worker: Worker,
}

/// A generation that the worker is on its way to.
pub(crate) struct Jump {
    pub target: BigUint,
    /// The generation at its last report of progress, which a short jump never makes.
    pub passing: Option<BigUint>,
}

impl Playback {
    pub(crate) fn new(frame: Frame, log: &EditLog, jobs: &Jobs) -> io::Result<Self> {
        let first = frame.document.generation.clone();
        Ok(Self {
            frame,
            jump: None,
            speed: Speed::START,
            next_step: None,
            furthest: &first + SHORTEST_SCRUBBER,
            first,
            worker: Worker::start(log.clone(), jobs)?,
        })
    }

    /// Shows another pattern, paused.
    pub(crate) fn start_on(&mut self, frame: Frame, first: &BigUint) {
        (self.speed, self.next_step) = (Speed::START, None);
        (self.first, self.furthest) = (first.clone(), first + SHORTEST_SCRUBBER);
        self.show(frame);
    }

    pub(crate) fn generation(&self) -> &BigUint {
        &self.frame.document.generation
    }

    pub(crate) fn first_generation(&self) -> &BigUint {
        &self.first
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.next_step.is_some()
    }

    pub(crate) fn toggle_play(&mut self) {
        if self.is_playing() { self.pause() } else { self.next_step = Some(Instant::now()) }
    }

    /// Starts to play after one interval, so that this generation is seen too.
    pub(crate) fn play_soon(&mut self) {
        self.next_step = Some(Instant::now() + self.speed.interval());
    }

    /// Stops at the generation that is on the screen.
    pub(crate) fn pause(&mut self) {
        if self.next_step.take().is_some() {
            self.cancel_jump();
        }
    }

    pub(crate) fn cancel_jump(&mut self) {
        self.worker.cancel();
        self.jump = None;
    }

    /// Whether a jump has taken long enough to report on its way.
    pub(crate) fn is_slow(&self) -> bool {
        self.jump.as_ref().is_some_and(|jump| jump.passing.is_some())
    }

    pub(crate) fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.changed_by(notches);
        if self.is_playing() {
            self.next_step = self.next_step.min(Some(Instant::now() + self.speed.interval()));
            // A step that has become too long must not hold up the shorter ones.
            if notches < 0 && self.is_slow() {
                self.cancel_jump();
            }
        }
    }

    /// When the next step is due, unless one is under way.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.next_step.filter(|_| self.jump.is_none())
    }

    pub(crate) fn play_on(&mut self, log: &EditLog) {
        let now = Instant::now();
        if let Some(due) = self.deadline().filter(|&due| due <= now) {
            self.next_step = Some((due + self.speed.interval()).max(now));
            self.start_jump(log, self.generation() + self.speed.step());
        }
    }

    /// Pauses, and gives the generation that the next move starts from.
    pub(crate) fn pause_for_jump(&mut self) -> BigUint {
        self.pause();
        self.jump.as_ref().map_or(self.generation(), |jump| &jump.target).clone()
    }

    pub(crate) fn go_to(&mut self, log: &EditLog, generation: BigUint) {
        self.pause();
        self.start_jump(log, generation.max(self.first.clone()));
    }

    fn start_jump(&mut self, log: &EditLog, target: BigUint) {
        self.worker.send_to(log, target.clone(), !self.is_playing());
        self.jump = Some(Jump { target, passing: None });
    }

    /// Ends the jump at `frame`, and gives the frame that it replaces.
    pub(crate) fn show(&mut self, frame: Frame) -> Frame {
        self.cancel_jump();
        self.furthest = (&self.furthest).max(&frame.document.generation).clone();
        std::mem::replace(&mut self.frame, frame)
    }
}
