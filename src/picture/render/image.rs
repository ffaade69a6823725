//! Scenes as PNG and GIF files.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use super::palette::Palette;
use super::pixels;
use super::theme::ColourIndex;
use crate::picture::view::Scene;

/// In pixels.
pub(crate) const MAX_SIDE: usize = 16_384;

/// A frame is drawn so many rows of pixels at a time.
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

/// The pixels of a scene, a few rows at a time.
pub(crate) fn bands(
    mut scene: Scene,
    (width, height): (usize, usize),
    palette: &Palette,
) -> impl Iterator<Item = Vec<ColourIndex>> {
    (0..height).step_by(BAND).map(move |top| {
        let band = pixels::of(&scene, palette, width, BAND.min(height - top));
        scene.skip.1 += BAND;
        band
    })
}

pub(crate) fn write_png(
    mut bands: impl Iterator<Item = Vec<ColourIndex>>,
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
    bands.try_for_each(|band| rows.write_all(&band))?;
    rows.finish().map_err(png_error)?;
    writer.finish().map_err(png_error)
}

pub(crate) struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    blank: gif::Frame<'static>,
}

impl<W: Write> GifWriter<W> {
    pub(crate) fn new(
        (width, height): (usize, usize),
        palette: &Palette,
        milliseconds: u32,
        out: W,
    ) -> io::Result<Self> {
        // GIF counts in hundredths of a second, and viewers slow down anything under two.
        let delay = ((milliseconds + 5) / 10).max(2) as u16;
        let (width, height, colours) = (width as u16, height as u16, palette.colours().concat());
        let mut encoder = gif::Encoder::new(out, width, height, &colours).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        Ok(Self { encoder, blank: gif::Frame { width, height, delay, ..Default::default() } })
    }

    pub(crate) fn add(&mut self, bands: impl Iterator<Item = Vec<ColourIndex>>) -> io::Result<()> {
        let gif::Frame { width, height, .. } = self.blank;
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        bands.for_each(|band| pixels.extend(band));
        let buffer = Cow::Owned(pixels);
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
