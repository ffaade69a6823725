//! Moving through time: stepping either way and jumping.

use std::time::{Duration, Instant};

use num_bigint::BigUint;

use crate::editor::controller::Controller;
use crate::editor::controller::state::{EditorError, Frame, JumpEvent};
use crate::text::count::parse_count;

/// A key that needs the cells waits this long for a step that was asked for just before.
const PATIENCE: Duration = Duration::from_millis(25);

impl Controller {
    pub(super) fn pause(&mut self) {
        self.playback.pause();
        self.finish_short_jump();
    }

    /// Lets a short jump end, so that keys typed in a hurry act in order.
    pub(super) fn finish_short_jump(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while !self.playback.is_playing()
            && self.playback.jump.is_some()
            && !self.playback.is_slow()
            && let Ok(event) =
                self.jobs.events.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.handle_event(event);
        }
    }

    /// Stays at the generation on the screen, whose cells are about to be worked on.
    pub(super) fn stop_here(&mut self) {
        self.pause();
        self.playback.cancel_jump();
    }

    pub(super) fn go_to(&mut self, generation: BigUint) {
        self.playback.go_to(self.undo_stack.log(), generation);
    }

    pub(super) fn step_on(&mut self) {
        let target = self.playback.pause_for_jump() + self.playback.speed.step();
        self.go_to(target);
    }

    pub(super) fn step_back(&mut self) {
        let (from, step) = (self.playback.pause_for_jump(), self.playback.speed.step());
        if from == *self.playback.first_generation() {
            return self.tell("this is the first generation");
        }
        self.go_to(&from - step.min(from.clone()));
    }

    /// `1e9` is that generation; `+100` and `-100` count from this one.
    pub(super) fn go_to_typed(&mut self, text: &str) -> Result<(), EditorError> {
        if text.is_empty() {
            return Ok(());
        }
        let count = parse_count(text.strip_prefix(['+', '-']).unwrap_or(text))?;
        let (here, first) = (self.playback.pause_for_jump(), self.playback.first_generation());
        let target = match text.chars().next() {
            Some('+') => Some(here + count),
            Some('-') => (count <= here).then(|| here - count),
            _ => Some(count),
        };
        let target = target.filter(|target| target >= first);
        self.go_to(target.ok_or(EditorError::BeforeFirstGeneration(first.clone()))?);
        Ok(())
    }

    pub(crate) fn handle_jump_event(&mut self, event: JumpEvent) {
        match event {
            JumpEvent::Passing(generation) => {
                if let Some(jump) = &mut self.playback.jump {
                    jump.passing = Some(generation);
                }
            }
            JumpEvent::Arrived(frame) => {
                let (before, playback) = (self.show(*frame), &self.playback);
                let is_first = playback.generation() == playback.first_generation();
                self.viewer.track(&before, &playback.frame, playback.is_playing(), is_first);
            }
            JumpEvent::Failed(error) => {
                self.playback.cancel_jump();
                self.playback.pause();
                self.tell((self.jobs.explain)(&error));
            }
        }
    }

    /// Gives the frame that this one replaces.
    pub(super) fn show(&mut self, frame: Frame) -> Frame {
        self.viewer.record(&frame, &self.playback.speed.step());
        self.playback.show(frame)
    }
}
