//! The window's scrubber, whose places run from 0 at the first generation to 1 at the furthest.

use num_traits::ToPrimitive;

use crate::editor::controller::Controller;

/// The places that can be told apart.
const NOTCHES: u32 = 1 << 20;

impl Controller {
    pub(super) fn scrub(&mut self, place: f64) {
        let notch = (place.clamp(0.0, 1.0) * f64::from(NOTCHES)).round() as u32;
        let first = self.playback.first_generation();
        let target = first + ((&self.playback.furthest - first) * notch + NOTCHES / 2) / NOTCHES;
        if self.settle() && target != self.playback.pause_for_jump() {
            self.go_to(target);
        }
    }

    /// The handle does not wait for a jump to arrive.
    pub(crate) fn place_in_time(&self) -> f64 {
        let (playback, first) = (&self.playback, self.playback.first_generation());
        let here = playback.jump.as_ref().map_or(playback.generation(), |jump| &jump.target);
        let notch = (here - first) * NOTCHES / (&playback.furthest - first);
        (notch.to_f64().unwrap_or(0.0) / f64::from(NOTCHES)).min(1.0)
    }
}
