//! What only the window shows: the toolbar, the scrubber, the pointer's place and the title.

use num_bigint::BigUint;

use super::text;
use crate::editor::controller::Controller;
use crate::editor::controller::action::Tool;
use crate::picture::view::Pixel;

pub(crate) struct Controls {
    pub is_playing: bool,
    pub tool: Tool,
    pub speed: String,
    /// Where the scrubber's handle is, from 0 to 1.
    pub place_in_time: f64,
    /// The generation at the scrubber's end.
    pub furthest: String,
}

/// A count in at most eight characters.
fn brief(count: &BigUint) -> String {
    match count.to_string() {
        digits if digits.len() <= 8 => digits,
        digits => format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1),
    }
}

impl Controller {
    pub(crate) fn controls(&self) -> Controls {
        Controls {
            is_playing: self.playback.is_playing(),
            tool: self.editing.tool,
            speed: self.playback.speed.to_string().trim_start_matches("step ").to_owned(),
            place_in_time: self.place_in_time(),
            furthest: brief(&self.playback.furthest),
        }
    }

    /// The coordinates of the cell under a pixel, if it is among the cells.
    pub(crate) fn coordinates_at(&self, pixel: Pixel) -> Option<String> {
        let camera = &self.viewer.camera;
        camera.covers(pixel).then(|| text::coordinates(&camera.cell_at(pixel)))
    }

    pub(crate) fn title(&self) -> String {
        let star = if self.undo_stack.has_unsaved_edits() { "*" } else { "" };
        self.name().map_or(format!("{star}life"), |name| format!("{star}{name} - life"))
    }
}
