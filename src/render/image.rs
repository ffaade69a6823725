//! Image files.

use std::borrow::Cow;
use std::error::Error;
use std::io::Write;

use super::palette::Palette;
use super::{pixels, svg};
use crate::view::Scene;

pub(crate) const MAX_SIDE: usize = 16_384;

/// A PNG is drawn so many rows of pixels at a time.
const BAND: usize = 64;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Png,
    Svg,
    Gif,
}

pub(crate) struct Image<'a> {
    pub kind: Kind,
    /// In pixels.
    pub size: (usize, usize),
    pub palette: Palette,
    pub title: Option<&'a str>,
    pub delay_in_milliseconds: u32,
}

impl Kind {
    pub(crate) const BY_EXTENSION: [(&'static str, Self); 3] =
        [("png", Self::Png), ("svg", Self::Svg), ("gif", Self::Gif)];

    /// The memory that writing takes, beyond that of a scene.
    pub(crate) fn bytes_to_write(self, (width, height): (usize, usize)) -> usize {
        match self {
            Self::Png | Self::Svg => width * BAND,
            // A whole frame, and that frame packed.
            Self::Gif => width * height * 5 / 4,
        }
    }
}

impl Image<'_> {
    /// A GIF takes each scene as it comes; the others take the first.
    pub(crate) fn write(
        &self,
        mut scenes: impl Iterator<Item = Outcome<Scene>>,
        out: &mut dyn Write,
    ) -> Outcome {
        let first = scenes.next().ok_or("there is no frame to draw")??;
        match self.kind {
            Kind::Png => self.png(first, out),
            Kind::Svg => Ok(svg::write(&first, self.size, &self.palette, self.title, out)?),
            Kind::Gif => self.gif([Ok(first)].into_iter().chain(scenes), out),
        }
    }

    fn png(&self, mut scene: Scene, out: &mut dyn Write) -> Outcome {
        let (width, height) = self.size;
        let mut encoder = png::Encoder::new(out, width.try_into()?, height.try_into()?);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(self.palette.colours().concat());
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        for top in (0..height).step_by(BAND) {
            rows.write_all(&pixels::of(&scene, &self.palette, width, BAND.min(height - top)))?;
            scene.skip.1 += BAND;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    }

    fn gif(&self, scenes: impl Iterator<Item = Outcome<Scene>>, out: &mut dyn Write) -> Outcome {
        let (width, height) = self.size;
        // GIF counts in hundredths of a second, and viewers slow down anything under two.
        let delay = ((self.delay_in_milliseconds + 5) / 10).max(2).try_into()?;
        let blank = gif::Frame {
            width: width.try_into()?,
            height: height.try_into()?,
            delay,
            ..gif::Frame::default()
        };
        let mut encoder =
            gif::Encoder::new(out, blank.width, blank.height, &self.palette.colours().concat())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for scene in scenes {
            encoder.write_frame(&gif::Frame {
                buffer: Cow::Owned(pixels::of(&scene?, &self.palette, width, height)),
                ..blank.clone()
            })?;
        }
        Ok(encoder.into_inner().map(drop)?)
    }
}
