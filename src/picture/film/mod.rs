//! A pattern as a picture or an animation: which generations it shows, and what part of the plane.

mod error;
mod frames;
mod framing;
mod looping;
mod options;
mod outline;
mod periods;
mod scenes;
mod specks;

use std::io::Write;
use std::path::Path;

use crate::engine::Limits;
use crate::pattern::Document;
use crate::picture::render::caption::Caption;
use crate::picture::render::image::{self, GifWriter, ImageFormat};
use crate::picture::render::palette::Palette;
use crate::picture::render::{font, svg};
use crate::picture::view::Colouring;
use crate::system::files;
use crate::text::abbreviated;
pub use error::{PictureError, PictureWarning};
use frames::Film;
pub(crate) use frames::{OnStage, Stage};
use framing::Framing;
pub use options::{Fit, PictureOptions};
use periods::PeriodMap;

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
    caption: Caption,
    warnings: Vec<PictureWarning>,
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
        if options.colours == Colouring::Period {
            let periods = PeriodMap::of(&film.start, limits);
            film.check_cancelled()?;
            film.periods = periods?;
        }
        let mut warnings = Vec::from_iter(missing_character(options));
        let framing = match (options.format, options.frames) {
            (ImageFormat::Gif, None) => film.frame_as_loop(&mut warnings, on_stage),
            _ => film.framing(on_stage),
        }?;
        warnings.extend(film.warning_of_specks(&framing)?);
        film.check_cancelled()?;

        let labels = (0..film.frames).map(|frame| label(&film, frame).len());
        let label_length = options.show_generation.then(|| labels.max()).flatten();
        let caption = Caption::new(framing.size, &options.caption, label_length);
        Ok(Self { film, framing, caption, warnings })
    }

    /// The width and the height in pixels, with the caption.
    pub fn size(&self) -> (usize, usize) {
        self.caption.size()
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

    /// Writes a file, whole or not at all.
    pub fn save(self, path: &Path) -> Result<Vec<PictureWarning>, PictureError> {
        let mut warnings = Vec::new();
        files::write_file(path, |out| self.write(out).map(|found| warnings = found))?;
        Ok(warnings)
    }

    pub(crate) fn write_reporting(
        self,
        out: &mut dyn Write,
        on_stage: OnStage,
    ) -> Result<Vec<PictureWarning>, PictureError> {
        let Self { mut film, framing, caption, mut warnings } = self;
        film.leave_room_for(&framing);
        let Film { start, options, .. } = &film;
        let (size, palette) = (framing.size, Palette::new(options.theme, &start.rule));
        let mut shows_cells = false;
        let mut scenes = film.scenes(&framing, on_stage).inspect(|scene| {
            shows_cells =
                shows_cells || scene.as_ref().is_ok_and(|scene| scene.cells.lit_area().is_some());
        });
        let bands = |scene, frame| {
            let rows = image::bands(scene, size, &palette).map(|rows| caption.widened(rows));
            rows.chain([caption.pixels(&label(&film, frame), &palette)])
        };
        let first = scenes.next().expect("a film has a frame")?;
        match options.format {
            ImageFormat::Png => image::write_png(bands(first, 0), caption.size(), &palette, out)?,
            ImageFormat::Svg => caption.write_svg(&label(&film, 0), &palette, out, |out| {
                svg::write(&first, size, &palette, start.name(), out)
            })?,
            ImageFormat::Gif => {
                let mut gif = GifWriter::new(caption.size(), &palette, options.delay, out)?;
                for (scene, frame) in [Ok(first)].into_iter().chain(&mut scenes).zip(0..) {
                    gif.add(bands(scene?, frame))?;
                }
                gif.finish()?;
            }
        }
        drop(scenes);
        match (&options.fit, start.bounds()) {
            _ if shows_cells => {}
            (Fit::Region(region), Some(cells)) => {
                let (region, generation) = (region.clone(), start.generation.clone());
                warnings.push(PictureWarning::EmptyRegion { region, generation, cells });
            }
            _ if options.generations.bits() > 0 => {
                warnings.push(PictureWarning::Dead { generations: options.generations.clone() });
            }
            _ => {}
        }
        Ok(warnings)
    }
}

fn label(film: &Film, frame: u64) -> String {
    format!("generation {}", abbreviated(film.generation_of(frame)))
}

fn missing_character(options: &PictureOptions) -> Option<PictureWarning> {
    let is_missing = |&character: &char| !character.is_whitespace() && !font::has(character);
    let character = options.caption.chars().find(is_missing)?;
    (options.format != ImageFormat::Svg).then_some(PictureWarning::MissingCharacter { character })
}
