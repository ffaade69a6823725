//! The places on a screen that can be clicked, as it was last drawn.

use super::controller::{Input, Pixel};
use crate::view::{Area, holds};

#[derive(Default)]
pub(super) struct Targets(Vec<(Area, Option<Input>)>);

impl Targets {
    /// It lies over those before it. Without an input, it only keeps clicks from what is beneath.
    pub(super) fn add(&mut self, area: Area, input: Option<Input>) {
        self.0.push((area, input));
    }

    /// `None` where nothing covers the cells.
    pub(super) fn at(&self, pixel: Pixel) -> Option<Option<&Input>> {
        self.0.iter().rfind(|(area, _)| holds(area, pixel)).map(|(_, input)| input.as_ref())
    }
}
