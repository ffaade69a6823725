//! `life render`: a PNG, an SVG or a GIF.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use clap::{ArgAction, Args, ValueHint};
use num_bigint::BigUint;

use super::machine::Machine;
use super::progress::{self, Progress};
use super::source::{PATTERN_HELP, SourceOptions};
use super::values;
use crate::document::Document;
use crate::engine::{EngineKind, Resources};
use crate::film::{Film, FilmError, Fit, Sheet};
use crate::geometry::Bounds;
use crate::render::image::{Image, Kind, MAX_SIDE};
use crate::render::palette::Palette;
use crate::render::theme::Theme;
use crate::simulation::Simulation;
use crate::system::interrupt::Catch;
use crate::system::{Failure, files, streams};
use crate::view::Colouring;

const EXAMPLES: &str = "Examples:
  life render pulsar -o pulsar.gif
  life render acorn -g 5206 --fit core -o acorn.png
  life render gosper --fit core --colours trails --delay 50 -o gun.gif
  life render r-pentomino -g 500 --region -50,-40,100,80 --colours age -o r.png
  life render glider --theme light --scale 40 -o glider.svg";

/// The frames of a GIF that does not loop.
const FRAMES: u64 = 100;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// The picture to write: .png, .svg or .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Advance so many generations before the first frame
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = values::big_count, allow_negative_numbers = true)]
    generations: BigUint,
    /// Frames of a GIF [default: one loop if the pattern repeats, else 100]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=1_000_000u64))]
    frames: Option<u64>,
    /// Generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::interval)]
    step: BigUint,
    /// Milliseconds between frames
    #[arg(long, value_name = "MS", default_value = "100", value_parser = values::count_in(0..=600_000u32))]
    delay: u32,
    /// Pixels a cell [default: fitted, zoomed out if need be]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=MAX_SIDE))]
    scale: Option<usize>,
    /// What the picture holds: core leaves out the ships that fly away
    #[arg(long = "fit", value_name = "FIT", default_value = "all", action = ArgAction::Set, value_parser = values::one_of([("all", false), ("core", true)]))]
    fit_core: bool,
    /// Draw just this rectangle of cells
    #[arg(long, value_name = "X,Y,W,H", conflicts_with = "fit_core", value_parser = values::rectangle, allow_hyphen_values = true)]
    region: Option<Bounds>,
    /// Colour live cells by their age, or let dead ones leave trails
    #[arg(long, alias = "colors", default_value = "plain", value_parser = values::one_of(Colouring::NAMED))]
    colours: Colouring,
    /// The ground, and the colours that suit it
    #[arg(long, default_value = "dark", value_parser = values::one_of(Theme::NAMED))]
    theme: Theme,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn render(arguments: Arguments) -> Result<(), Failure> {
    let (kind, resources) = (arguments.kind()?, arguments.machine.resources()?);
    files::check_writable(&arguments.output)?;
    let document =
        arguments.source.within(resources).require(arguments.pattern.as_deref())?.announced();
    let progress = Progress::new();
    let mut film = arguments.film(document, kind, resources, &progress)?;

    // Measuring is the first half of the work, and drawing the second.
    let report = |work: &str, half: f64, frame: u64, frames: u64| {
        let share = (half + frame as f64 / frames as f64) / 2.0;
        progress.report(|| (share, format!("{work} frame {} of {frames}", frame + 1)));
    };
    let measuring = |frame, frames| report("measuring", 0.0, frame, frames);
    let sheet = Sheet { kind, scale: arguments.scale };
    let framing = match arguments.frames {
        None if kind == Kind::Gif => film.frame_as_loop(sheet, measuring),
        _ => film.framing(sheet, measuring),
    };
    let framing = framing.map_err(advised)?;

    let (title, frames) = (film.start.name().map(str::to_owned), film.frames);
    let image = Image {
        kind,
        size: framing.size,
        palette: Palette::new(arguments.theme, &film.start.rule),
        title: title.as_deref(),
        delay_in_milliseconds: arguments.delay,
    };
    // A run that fails is no fault of the file.
    let (mut failure, mut shows_cells, first_bounds) = (None, false, film.start.bounds());
    let written = files::write_whole(&arguments.output, |out| {
        let interrupt = Catch::new();
        let stop = || interrupt.has_come();
        let scenes = film.scenes(&framing, &stop).zip(0..).map(|(scene, frame)| {
            report("drawing", 1.0, frame, frames);
            shows_cells =
                shows_cells || scene.as_ref().is_ok_and(|scene| scene.cells.lit_area().is_some());
            scene.map_err(|error| failure.insert(advised(error)).to_string().into())
        });
        image.write(scenes, out)
    });
    failure.map_or(written, Err)?;
    if let (Some(region), Some(bounds), false) = (&arguments.region, first_bounds, shows_cells) {
        let generation = &film.start.generation;
        progress.aside(|| streams::tell(format!(
            "warning: --region {region} holds no cells; at generation {generation} they lie in {bounds}"
        )));
    }
    Ok(())
}

fn advised(error: FilmError) -> Failure {
    let advice = match error {
        FilmError::TooLarge { .. } => "give a smaller --scale, or none, or a --region",
        FilmError::OutOfMemory { .. } => "raise --max-memory, or give a smaller --scale",
        FilmError::Run(error) => return error.into(),
        FilmError::Interrupted => return Failure::Interrupted,
    };
    Failure::Failed(format!("{error}; {advice}"))
}

impl Arguments {
    /// Runs the pattern up to the film's start.
    fn film(
        &self,
        document: Document,
        kind: Kind,
        resources: Resources,
        progress: &Progress,
    ) -> Result<Film, Failure> {
        let lead_in = Film::lead_in(self.colours, &self.generations, &self.step);
        let generations = &self.generations - &self.step * lead_in;
        let fit = if self.fit_core { Fit::Core } else { Fit::All };
        Ok(Film {
            start: advanced(document, &generations, resources, progress)?,
            lead_in,
            frames: self.frames.unwrap_or(if kind == Kind::Gif { FRAMES } else { 1 }),
            step: self.step.clone(),
            drift: None,
            fit: self.region.clone().map_or(fit, Fit::Region),
            colouring: self.colours,
            resources,
        })
    }

    fn kind(&self) -> Result<Kind, Failure> {
        match Kind::BY_EXTENSION
            .into_iter()
            .find(|(extension, _)| files::has_extension(&self.output, extension))
        {
            None => Err(Failure::Usage(format!(
                "cannot tell the format of {}: end it in .png, .svg or .gif",
                self.output.display()
            ))),
            Some((extension, kind)) if kind != Kind::Gif && self.frames > Some(1) => {
                Err(Failure::Usage(format!(
                    "a .{extension} holds one frame; write a .gif for --frames"
                )))
            }
            Some((_, kind)) => Ok(kind),
        }
    }
}

fn advanced(
    document: Document,
    generations: &BigUint,
    resources: Resources,
    progress: &Progress,
) -> Result<Document, Failure> {
    let (start, end) = (document.generation.clone(), &document.generation + generations);
    let mut simulation = Simulation::with_resources(document, EngineKind::Auto, resources);
    loop {
        let deadline = Instant::now() + progress::INTERVAL;
        if simulation.advance_to(&end, &|| Instant::now() >= deadline)? {
            return Ok(simulation.document());
        }
        progress.report_run(&simulation, &start, &end);
    }
}
