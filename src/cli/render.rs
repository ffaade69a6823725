//! `life render`: a PNG, an SVG or a GIF.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueHint};
use num_bigint::BigUint;

use super::machine::Machine;
use super::progress::{self, Progress};
use super::source::{PATTERN_HELP, Source};
use super::values;
use crate::document::Document;
use crate::engine::{EngineKind, Resources};
use crate::film::Film;
use crate::render::image::{Image, Kind, MAX_SIDE};
use crate::render::palette::Palette;
use crate::render::theme::Theme;
use crate::simulation::Simulation;
use crate::system::interrupt::Catch;
use crate::system::{Failure, files};

const EXAMPLES: &str = "Examples:
  life render pulsar -o pulsar.gif
  life render acorn -g 5206 -o acorn.png
  life render gosper -g 60 --frames 60 --delay 50 -o gun.gif
  life render glider --theme light --scale 40 -o glider.svg";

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
    /// The colours
    #[arg(long, default_value = "dark", value_parser = values::one_of(Theme::NAMED))]
    theme: Theme,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn render(arguments: Arguments) -> Result<(), Failure> {
    let (kind, resources) = (arguments.kind()?, arguments.machine.resources()?);
    files::check_writable(&arguments.output)?;
    let document = arguments.source.require(arguments.pattern.as_deref())?.announced();
    let progress = Progress::new();
    let start = advanced(document, &arguments.generations, resources, &progress)?;
    let film = match arguments.frames {
        None if kind == Kind::Gif => Film::looped(start, arguments.step, resources)?,
        frames => Film::new(start, frames.unwrap_or(1), arguments.step, resources),
    };

    let done = Cell::new(0);
    let count_frame = |work: &str| {
        done.set(done.get() + 1);
        let frame = (done.get() - 1) % film.frames + 1;
        progress.report(|| {
            (
                done.get() as f64 / (2 * film.frames) as f64,
                format!("{work} frame {frame} of {}", film.frames),
            )
        });
    };
    let framing = film.framing(arguments.scale, || count_frame("measuring"))?;
    let image = Image {
        kind,
        palette: Palette::new(arguments.theme, &film.start.rule),
        title: film.start.name(),
        delay_in_milliseconds: arguments.delay,
    };
    files::write_whole(&arguments.output, |out| {
        let interrupt = Catch::new();
        let stop = || interrupt.has_come();
        image.write(
            film.scenes(&framing, &stop)
                .inspect(|_| count_frame("drawing"))
                .map(|scene| Ok(scene?)),
            out,
        )
    })
}

impl Arguments {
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
