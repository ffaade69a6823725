//! What to show, and the picture that every renderer draws from.

use crate::geometry::Point;

/// A grid of dots laid over the plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The top left cell of the top left dot.
    pub corner: Point,
    pub width: usize,
    pub height: usize,
    /// A dot stands for a square of 2^`shrink` cells a side.
    pub shrink: u32,
}

/// A shade for each dot: 0 where nothing lives, up to [`Bitmap::FULL`] for the densest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bitmap {
    width: usize,
    shades: Vec<u8>,
}

impl Bitmap {
    pub(crate) const FULL: u8 = u8::MAX;

    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { width, shades: vec![0; width * height] }
    }

    pub(crate) fn from_shades(width: usize, shades: Vec<u8>) -> Self {
        Self { width, shades }
    }

    pub(crate) fn light(&mut self, x: usize, y: usize) {
        self.shades[y * self.width + x] = Self::FULL;
    }

    /// The shade at a dot; 0 beyond the edges.
    pub(crate) fn shade(&self, x: usize, y: usize) -> u8 {
        if x < self.width { self.shades.get(y * self.width + x).copied().unwrap_or(0) } else { 0 }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.shades.chunks(self.width.max(1))
    }
}
