//! What is asked of a picture.

use num_bigint::BigUint;

use super::error::PictureError;
use crate::geometry::Bounds;
use crate::picture::render::image::{ImageFormat, MAX_SIDE};
use crate::picture::render::theme::Theme;
use crate::picture::view::Colouring;

const MAX_CAPTION: usize = 500;

/// The options of `life render`, with its names and defaults.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The kind of file.
    pub format: ImageFormat,
    /// Generations to advance before the first frame.
    pub generations: BigUint,
    /// Frames of a GIF, up to a million. `None` gives one loop if the pattern repeats, runs
    /// until it has died or settled if that takes up to 300 frames, and otherwise gives 100.
    pub frames: Option<u64>,
    /// Generations from one frame to the next.
    pub step: BigUint,
    /// Milliseconds between frames, up to 600,000.
    pub delay: u32,
    /// Pixels a cell. `None` fits the picture, and zooms out if need be.
    pub scale: Option<usize>,
    /// What the picture holds.
    pub fit: Fit,
    /// What the colours show.
    pub colours: Colouring,
    /// The background, and the colours that suit it.
    pub theme: Theme,
    /// Text below the picture, of up to 500 characters.
    pub caption: String,
    /// Whether each frame has its generation below it.
    pub show_generation: bool,
}

/// What a picture holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// The whole board, or the pattern over all its frames.
    All,
    /// All but the ships that fly away.
    Core,
    /// Just this rectangle, with no margin.
    Region(Bounds),
}

impl PictureOptions {
    /// The defaults.
    pub fn new(format: ImageFormat) -> Self {
        Self {
            format,
            generations: BigUint::ZERO,
            frames: None,
            step: BigUint::ONE,
            delay: 100,
            scale: None,
            fit: Fit::All,
            colours: Colouring::Plain,
            theme: Theme::DARK,
            caption: String::new(),
            show_generation: false,
        }
    }

    pub(super) fn check(&self) -> Result<(), PictureError> {
        let (frames, scale) = (self.frames.unwrap_or(1), self.scale.unwrap_or(1));
        let (name, expected) = match &self.fit {
            _ if !(1..=1_000_000).contains(&frames) => ("frames", "from 1 to 1,000,000"),
            _ if frames > 1 && self.format != ImageFormat::Gif => ("frames", "1, but for a GIF"),
            _ if self.step == BigUint::ZERO => ("step", "1 or more"),
            _ if self.delay > 600_000 => ("delay", "at most 600,000"),
            _ if !(1..=MAX_SIDE).contains(&scale) => ("scale", "from 1 to 16,384"),
            _ if self.caption.chars().count() > MAX_CAPTION => {
                ("caption", "at most 500 characters")
            }
            Fit::Region(region) if region.is_empty() => ("region", "at least 1 wide and 1 high"),
            _ => return Ok(()),
        };
        Err(PictureError::Option { name, expected })
    }
}
