//! How a selection shows among dense or coloured cells, where an outline alone is lost.

use crate::picture::render::theme::{ACCENT, BACKGROUND, Rgb, Theme, mixed};

/// Out of 255.
const TINT: u8 = 24;
const FADING: u8 = 110;

/// What `colour` becomes while there is a selection: tinted inside it, and faded outside.
pub(super) fn of(colour: Rgb, is_inside: bool, theme: Theme) -> Rgb {
    match is_inside {
        true => mixed(colour, theme.colour(ACCENT), TINT),
        false => mixed(colour, theme.colour(BACKGROUND), FADING),
    }
}
