//! Hit testing: the places on a screen that can be clicked, as it was last drawn.

use super::controller::{Button, Input};
use crate::geometry::Area;
use crate::picture::view::Pixel;

#[derive(Default)]
pub(super) struct Targets(Vec<(Area<i64>, Option<Input>)>);

impl Targets {
    /// It lies over those before it. Without an input, it only keeps clicks from what is beneath.
    pub(super) fn add(&mut self, area: Area<i64>, input: Option<Input>) {
        self.0.push((area, input));
    }

    /// What a click at `pixel` gives. Where nothing covers the cells, it presses `among_cells`.
    pub(super) fn click(&self, pixel: Pixel, among_cells: Pixel) -> Option<Input> {
        match self.0.iter().rfind(|(area, _)| area.contains(pixel)) {
            Some((_, input)) => input.clone(),
            None => Some(Input::Press(Button::Main, among_cells)),
        }
    }

    /// What a move to `pixel` gives. A held button drags a scrollbar.
    pub(super) fn hover(&self, pixel: Pixel, among_cells: Pixel, is_held: bool) -> Input {
        match self.click(pixel, among_cells) {
            Some(Input::Choose(index)) => Input::Hover(index),
            Some(scroll @ Input::Scroll { .. }) if is_held => scroll,
            _ => Input::Move(among_cells),
        }
    }
}
