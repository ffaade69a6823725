//! `life render`: a PNG, an SVG or a GIF.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args, ValueHint};
use num_bigint::BigUint;

use super::machine::Machine;
use super::progress::Progress;
use super::source::{PATTERN_HELP, SourceOptions};
use super::values;
use crate::engine::{Limits, RunErrorKind};
use crate::geometry::Bounds;
use crate::picture::film::{Fit, Picture, PictureError, PictureOptions, Stage};
use crate::picture::render::image::{ImageFormat, MAX_SIDE};
use crate::picture::render::theme::Theme;
use crate::picture::view::Colouring;
use crate::system::interrupt::{self, Catch};
use crate::system::{Failure, files, streams};

const EXAMPLES: &str = "Examples:
  life render pulsar -o pulsar.gif
  life render diehard --caption Diehard --show-generation -o diehard.gif
  life render acorn -g 5206 --fit core -o acorn.png
  life render gosper --fit core --colours trails --delay 50 -o gun.gif
  life render r-pentomino -g 500 --region -50,-40,100,80 --colours age -o r.png
  life render crown --colours period -o crown.png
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
    /// Frames of a GIF [default: one loop, or until the pattern dies or settles, or 100]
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
    /// Colour cells by their age, by their period in an oscillator, or with trails
    #[arg(long, alias = "colors", default_value = "plain", value_parser = values::one_of(Colouring::NAMED))]
    colours: Colouring,
    /// The ground, and the colours that suit it
    #[arg(long, default_value = "dark", value_parser = values::one_of(Theme::NAMED))]
    theme: Theme,
    /// Write this below the picture
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    caption: String,
    /// Write each frame's generation below it
    #[arg(long)]
    show_generation: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn render(arguments: Arguments) -> Result<(), Failure> {
    let (options, resources) = (arguments.options()?, arguments.machine.resources()?);
    files::check_writable(&arguments.output)?;
    let document =
        arguments.source.within(resources).require(arguments.pattern.as_deref())?.announced();
    let (progress, limits) =
        (Progress::new(), Limits::of(resources).cancel_when(interrupt::has_come));
    let on_stage = |stage: Stage| report(&progress, stage);
    let picture =
        Picture::new_reporting(document, &options, &limits, &on_stage).map_err(advised)?;

    let mut outcome = Ok(Vec::new());
    let written = files::write_whole(&arguments.output, |out| {
        let _interrupt = Catch::new();
        outcome = picture.write_reporting(out, &on_stage);
        outcome.as_ref().map(drop).map_err(|error| error.to_string().into())
    });
    match outcome {
        Ok(warnings) if written.is_ok() => progress.aside(|| {
            // A warning starts with the name of its option.
            warnings.iter().for_each(|warning| streams::tell(format!("warning: --{warning}")))
        }),
        // A run that fails is no fault of the file.
        Err(error @ PictureError::Run(_)) => return Err(advised(error)),
        _ => {}
    }
    written
}

/// Measuring is the first half of the work, and drawing the second.
fn report(progress: &Progress, stage: Stage) {
    let (work, half, frame, frames) = match stage {
        Stage::Advancing { simulation, start, end } => {
            return progress.report_run(simulation, start, end);
        }
        Stage::Measuring { frame, frames } => ("measuring", 0.0, frame, frames),
        Stage::Drawing { frame, frames } => ("drawing", 1.0, frame, frames),
    };
    let share = (half + frame as f64 / frames as f64) / 2.0;
    progress.report(|| (share, format!("{work} frame {} of {frames}", frame + 1)));
}

fn advised(error: PictureError) -> Failure {
    let advice = match error {
        PictureError::TooLarge { .. } => "give a smaller --scale, or none, or a --region",
        PictureError::OutOfMemory { .. } => "raise --max-memory, or give a smaller --scale",
        PictureError::Option { .. } => return Failure::Usage(format!("--{error}")),
        PictureError::Run(error) if error.kind() == RunErrorKind::Cancelled => {
            return Failure::Interrupted;
        }
        PictureError::Run(error) => return error.into(),
        PictureError::Write(error) => return error.into(),
    };
    Failure::Failed(format!("{error}; {advice}"))
}

impl Arguments {
    fn options(&self) -> Result<PictureOptions, Failure> {
        let Self { ref output, frames, delay, scale, colours, theme, show_generation, .. } = *self;
        let format = ImageFormat::for_path(output).ok_or_else(|| {
            let advice = "end it in .png, .svg or .gif";
            Failure::Usage(format!("cannot tell the format of {}: {advice}", output.display()))
        })?;
        if format != ImageFormat::Gif && frames > Some(1) {
            let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
            let advice = "write a .gif for --frames";
            return Err(Failure::Usage(format!(
                "a .{} holds one frame; {advice}",
                extension.display()
            )));
        }
        let fit = if self.fit_core { Fit::Core } else { Fit::All };
        let fit = self.region.clone().map_or(fit, Fit::Region);
        Ok(PictureOptions {
            format,
            generations: self.generations.clone(),
            frames,
            step: self.step.clone(),
            delay,
            scale,
            fit,
            colours,
            theme,
            caption: self.caption.clone(),
            show_generation,
        })
    }
}
