//! What the terminal can show, and the styles that follow from that.

use crossterm::style::{Color, ContentStyle as Style, Stylize};

use crate::editor::controller::{Shape, Tone};
use crate::pattern::Bitmap;
use crate::picture::render::palette::Palette;
use crate::picture::render::theme::{Rgb, Theme, distance, opposite};
use crate::picture::view::Ink;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colours {
    None,
    Indexed,
    True,
}

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub is_ascii: bool,
    pub colours: Colours,
    /// Without one, plain cells take the terminal's own colours, and others the dark theme's.
    pub theme: Option<Theme>,
}

impl Look {
    pub(super) fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    pub(super) fn coloured(self, colour: Color) -> Style {
        if self.has_colour() { Style::new().with(colour) } else { Style::new() }
    }

    pub(super) fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }

    pub(super) fn text(self, text: &str) -> String {
        text.chars().map(|c| if self.is_ascii && !c.is_ascii() { '?' } else { c }).collect()
    }

    /// The characters that draw a shape, so many wide.
    pub(super) fn shape(self, shape: Shape, width: usize) -> String {
        match shape {
            Shape::Separator => self.pick("─", "-").repeat(width),
            Shape::Track => format!("{:>width$}", self.pick('│', '|')),
            Shape::Thumb => format!("{:>width$}", self.pick('┃', '#')),
            Shape::On => format!("{:width$}", self.pick('●', '*')),
            Shape::Off => format!("{:width$}", self.pick('○', 'o')),
        }
    }

    pub(super) fn colour(self, rgb @ [r, g, b]: Rgb) -> Color {
        match self.colours {
            Colours::None => Color::Reset,
            Colours::Indexed => Color::AnsiValue(nearest_of_256(rgb)),
            Colours::True => Color::Rgb { r, g, b },
        }
    }

    pub(super) fn style(self, tone: Tone, palette: &Palette) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Faint | Tone::Shape(Shape::Separator | Shape::Track | Shape::Off) => {
                Style::new().dim()
            }
            Tone::Key | Tone::Shape(Shape::Thumb | Shape::On) => self.coloured(Color::DarkMagenta),
            Tone::Heading | Tone::Message => Style::new().bold(),
            Tone::Chosen => Style::new().reverse(),
            Tone::Caret => self.coloured(Color::DarkMagenta).reverse(),
            Tone::Swatch(state) => {
                let background = palette.rgb(Ink::State(state, Bitmap::FULL));
                Style::new().with(self.colour(opposite(background))).on(self.colour(background))
            }
        }
    }
}

/// From the cube of 6x6x6 colours that starts at 16, or the 24 greys after it.
fn nearest_of_256(rgb: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let step = |part: u8| (0..6u8).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(part));
    let steps = rgb.map(|part| step(part).unwrap_or(0));
    let cube =
        (16 + 36 * steps[0] + 6 * steps[1] + steps[2], steps.map(|at| LEVELS[usize::from(at)]));
    let mean = rgb.iter().map(|&part| u32::from(part)).sum::<u32>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    if distance(rgb, [8 + 10 * grey; 3]) < distance(rgb, cube.1) { 232 + grey } else { cube.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_of_xterm_come_back_as_their_own_numbers() {
        let known = [([255, 0, 0], 196), ([0, 135, 175], 31), ([18; 3], 233), ([255; 3], 231)];
        for (rgb, index) in known {
            assert_eq!(nearest_of_256(rgb), index);
        }
    }
}
