//! Scenes as PNG and GIF files.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use super::palette::Palette;
use super::pixels;
use crate::picture::view::Scene;

/// In pixels.
pub(crate) const MAX_SIDE: usize = 16_384;

/// A PNG is drawn so many rows of pixels at a time.
const BAND: usize = 64;

/// The kinds of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One frame, as pixels.
    Png,
    /// One frame, as shapes.
    Svg,
    /// An animation that repeats for ever.
    Gif,
}

impl ImageFormat {
    /// The format that a file's extension names, in either case.
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// The memory that writing takes, beyond that of a scene.
    pub(crate) fn bytes_to_write(self, (width, height): (usize, usize)) -> usize {
        match self {
            Self::Png | Self::Svg => width * BAND,
            // A whole frame, and that frame packed.
            Self::Gif => width * height * 5 / 4,
        }
    }
}

pub(crate) fn write_png(
    mut scene: Scene,
    (width, height): (usize, usize),
    palette: &Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(palette.colours().concat());
    let mut writer = encoder.write_header().map_err(png_error)?;
    let mut rows = writer.stream_writer().map_err(png_error)?;
    for top in (0..height).step_by(BAND) {
        rows.write_all(&pixels::of(&scene, palette, width, BAND.min(height - top)))?;
        scene.skip.1 += BAND;
    }
    rows.finish().map_err(png_error)?;
    writer.finish().map_err(png_error)
}

pub(crate) struct GifWriter<'a, W: Write> {
    encoder: gif::Encoder<W>,
    palette: &'a Palette,
    blank: gif::Frame<'a>,
}

impl<'a, W: Write> GifWriter<'a, W> {
    pub(crate) fn new(
        (width, height): (usize, usize),
        palette: &'a Palette,
        milliseconds: u32,
        out: W,
    ) -> io::Result<Self> {
        // GIF counts in hundredths of a second, and viewers slow down anything under two.
        let delay = ((milliseconds + 5) / 10).max(2) as u16;
        let (width, height, colours) = (width as u16, height as u16, palette.colours().concat());
        let mut encoder = gif::Encoder::new(out, width, height, &colours).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        Ok(Self {
            encoder,
            palette,
            blank: gif::Frame { width, height, delay, ..Default::default() },
        })
    }

    pub(crate) fn add(&mut self, scene: &Scene) -> io::Result<()> {
        let gif::Frame { width, height, .. } = self.blank;
        let buffer = Cow::Owned(pixels::of(scene, self.palette, width.into(), height.into()));
        self.encoder.write_frame(&gif::Frame { buffer, ..self.blank.clone() }).map_err(gif_error)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(gif_error)
    }
}

/// Keeps the kind of the writer's own error.
fn png_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
