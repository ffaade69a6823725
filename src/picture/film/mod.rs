//! A pattern as a picture or an animation: which generations it shows, and what part of the plane.

mod error;
mod frames;
mod framing;
mod looping;
mod options;
mod outline;
mod scenes;

use std::io::Write;

use crate::engine::Limits;
use crate::pattern::Document;
use crate::picture::render::image::{self, GifWriter, ImageFormat};
use crate::picture::render::palette::Palette;
use crate::picture::render::svg;
pub use error::{PictureError, PictureWarning};
use frames::Film;
pub(crate) use frames::{OnStage, Stage};
use framing::Framing;
pub use options::{Fit, PictureOptions};

/// A PNG, an SVG or an animated GIF of a pattern, fitted to its frames and ready to be written.
///
/// ```
/// use life::{Document, ImageFormat, Limits, Picture, PictureOptions};
///
/// let mut options = PictureOptions::new(ImageFormat::Gif);
/// options.scale = Some(10);
/// let blinker = Picture::new(Document::read(b"3o!")?, &options, &Limits::default())?;
/// assert_eq!((blinker.size(), blinker.frames()), ((70, 70), 2));
/// let mut gif = Vec::new();
/// blinker.write(&mut gif)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Picture {
    film: Film,
    framing: Framing,
}

impl Picture {
    /// Runs the pattern through all the frames, to find the part of the plane that holds them.
    pub fn new(
        document: Document,
        options: &PictureOptions,
        limits: &Limits,
    ) -> Result<Self, PictureError> {
        Self::new_reporting(document, options, limits, &|_| {})
    }

    pub(crate) fn new_reporting(
        document: Document,
        options: &PictureOptions,
        limits: &Limits,
        on_stage: OnStage,
    ) -> Result<Self, PictureError> {
        options.check()?;
        let mut film = Film::new(document, options, limits, on_stage)?;
        let framing = match (options.format, options.frames) {
            (ImageFormat::Gif, None) => film.frame_as_loop(on_stage),
            _ => film.framing(on_stage),
        }?;
        Ok(Self { film, framing })
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (usize, usize) {
        self.framing.size
    }

    /// The number of frames, which is 1 unless it is a GIF.
    pub fn frames(&self) -> u64 {
        self.film.frames
    }

    /// Runs the pattern again and writes each frame as it comes, so memory does not grow with
    /// their number. The writes are small: put a file behind a `BufWriter`.
    pub fn write(self, mut out: impl Write) -> Result<Vec<PictureWarning>, PictureError> {
        self.write_reporting(&mut out, &|_| {})
    }

    pub(crate) fn write_reporting(
        self,
        out: &mut dyn Write,
        on_stage: OnStage,
    ) -> Result<Vec<PictureWarning>, PictureError> {
        let Self { mut film, framing } = self;
        film.leave_room_for(&framing);
        let Film { start, options, .. } = &film;
        let (size, palette) = (framing.size, Palette::new(options.theme, &start.rule));
        let mut shows_cells = false;
        let mut scenes = film.scenes(&framing, on_stage).inspect(|scene| {
            shows_cells =
                shows_cells || scene.as_ref().is_ok_and(|scene| scene.cells.lit_area().is_some());
        });
        let first = scenes.next().expect("a film has a frame")?;
        match options.format {
            ImageFormat::Png => image::write_png(first, size, &palette, out)?,
            ImageFormat::Svg => svg::write(&first, size, &palette, start.name(), out)?,
            ImageFormat::Gif => {
                let mut gif = GifWriter::new(size, &palette, options.delay, out)?;
                for scene in [Ok(first)].into_iter().chain(&mut scenes) {
                    gif.add(&scene?)?;
                }
                gif.finish()?;
            }
        }
        drop(scenes);
        Ok(match (&options.fit, start.bounds()) {
            (Fit::Region(region), Some(cells)) if !shows_cells => {
                let (region, generation) = (region.clone(), start.generation.clone());
                vec![PictureWarning::EmptyRegion { region, generation, cells }]
            }
            _ => Vec::new(),
        })
    }
}
