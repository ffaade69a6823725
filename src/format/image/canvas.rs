//! Turns an image's pixels into cells.

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::reader::Reader;
use crate::pattern::PatternBuilder;

const MAX_SIDE: usize = 16_384;

pub(super) struct Canvas {
    pub builder: PatternBuilder,
    pub width: usize,
    pub height: usize,
    light_lives: bool,
    x: usize,
    y: usize,
    /// The cells of this row since the last multiple of 64.
    word: u64,
}

impl Canvas {
    pub(super) fn new(reader: &Reader, width: usize, height: usize) -> Result<Self, ReadError> {
        if width.max(height) > MAX_SIDE {
            let cause =
                format!("an image of {width}x{height} is over the limit of 16,384 pixels a side");
            return Err(ReadError::new(ReadErrorKind::TooLarge, cause));
        }
        let light_lives = reader.options.invert;
        Ok(Self { builder: reader.builder(), width, height, light_lives, x: 0, y: 0, word: 0 })
    }

    /// Takes the next pixel: grey or red, green and blue, and perhaps its opacity. A clear one is dead.
    #[inline]
    pub(super) fn add(&mut self, pixel: &[u8]) {
        let light = match *pixel {
            [red, green, blue, ..] => {
                (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
            }
            _ => pixel[0].into(),
        };
        let is_opaque = pixel.len() % 2 == 1 || pixel[pixel.len() - 1] >= 128;
        self.word |= u64::from(is_opaque && (light >= 128) == self.light_lives) << (self.x % 64);
        self.x += 1;
        if self.x.is_multiple_of(64) || self.x == self.width {
            self.builder.add_bits(
                (self.x as i64 - 1) & !63,
                self.y as i64,
                std::mem::take(&mut self.word),
            );
        }
        if self.x == self.width {
            (self.x, self.y) = (0, self.y + 1);
        }
    }
}
