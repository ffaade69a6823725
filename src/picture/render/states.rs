//! The colour of each state of a rule.

use super::theme::{BACKGROUND, Rgb, Theme, contrast, gradient, is_dark, mixed, opposite};
use crate::rule::{Family, Rule, State};

/// The least contrast with the background that a rule file's colour is left with.
const LEGIBLE: f32 = 1.6;

/// The colour of a state other than 0.
pub(super) fn colour(theme: &Theme, rule: &Rule, state: State) -> Rgb {
    let after_first = usize::from(state).wrapping_sub(2);
    match (rule.colour(state), rule.family()) {
        _ if rule.has_marks() && state > 1 => theme.marks[after_first],
        (Some(own), _) => legible(own, rule.colour(0).unwrap_or_default(), theme),
        _ if state == 1 => theme.live,
        (_, Family::File(_)) => legible(golden_angle_hue(state), [0; 3], theme),
        _ => gradient(&theme.dying, after_first, rule.states() - 2),
    }
}

/// Hues a golden angle apart, for states that are in no order.
fn golden_angle_hue(state: State) -> Rgb {
    [0.0, 120.0, 240.0].map(|peak: f32| {
        (160.0 + 90.0 * (f32::from(state) * 137.5 - peak).to_radians().cos()) as u8
    })
}

/// A colour that was chosen for `its_background`, made to show on the theme's. The hue stays.
fn legible(colour: Rgb, its_background: Rgb, theme: &Theme) -> Rgb {
    let colour = if is_dark(its_background) == theme.is_dark() {
        colour
    } else {
        lightness_inverted(colour)
    };
    let extreme = opposite(theme.colour(BACKGROUND));
    (0..=u8::MAX)
        .step_by(5)
        .map(|share| mixed(colour, extreme, share))
        .find(|&colour| contrast(colour, theme.colour(BACKGROUND)) >= LEGIBLE)
        .unwrap_or(extreme)
}

/// As light as it was dark: white turns black, and a pure hue stays as it is.
fn lightness_inverted(colour: Rgb) -> Rgb {
    let [red, green, blue] = colour;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    colour.map(|part| (part - least) + (255 - most))
}
