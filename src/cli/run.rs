//! `life run`: jump to a generation, report it, and convert between formats.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Args, ValueHint};
use num_bigint::BigUint;

use super::machine::Machine;
use super::progress::{self, Progress};
use super::source::{PATTERN_HELP, Source};
use super::{json, values};
use crate::document::Document;
use crate::engine::{EngineError, EngineKind};
use crate::format::{Format, WriteError};
use crate::simulation::{RunError, Simulation};
use crate::system::interrupt::Catch;
use crate::system::{Failure, files, streams};
use crate::text::{abbreviated, grouped};

const EXAMPLES: &str = "Examples:
  life run acorn -g 5206 --json
  life run glider -g 1e30
  life run gosper -g 300 --every 30
  life run in.cells -g 1e3 --to rle | life run - -o out.mc.gz";

const ENGINES: [(&str, EngineKind); 4] = [
    ("auto", EngineKind::Auto),
    ("sparse", EngineKind::Sparse),
    ("tile", EngineKind::Tile),
    ("hash", EngineKind::Hash),
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Advance so many generations: 1000000, 1e6, 2^64
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = values::big_count, allow_negative_numbers = true)]
    generations: BigUint,
    /// Write the result: .txt, .rle, .cells, .lif or .mc, each also with .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write; without -o, to standard output
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::one_of(Format::ALL.map(|(format, name, _)| (name, format))))]
    to: Option<Format>,
    /// Give each summary as a line of JSON
    #[arg(long)]
    json: bool,
    /// Give a summary at the start and after each K generations
    #[arg(long, value_name = "K", value_parser = values::interval)]
    every: Option<BigUint>,
    /// The engine; the choice never changes a result
    #[arg(long, default_value = "auto", value_parser = values::one_of(ENGINES))]
    engine: EngineKind,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    machine: Machine,
}

enum Destination<'a> {
    Nowhere,
    Stdout(Format),
    File(&'a Path, Format),
}

impl Arguments {
    fn destination(&self) -> Result<Destination<'_>, Failure> {
        match (self.output.as_deref(), self.to) {
            (None, format) => Ok(format.map_or(Destination::Nowhere, Destination::Stdout)),
            (Some(path), format) if path == Path::new("-") => {
                Ok(Destination::Stdout(format.unwrap_or(Format::Rle)))
            }
            (Some(path), format) => {
                let unknown = || {
                    format!(
                        "cannot tell the format of {}: end it in {}, or use --to",
                        path.display(),
                        files::EXTENSIONS
                    )
                };
                let format = format
                    .or_else(|| files::format_for(path))
                    .ok_or_else(|| Failure::Usage(unknown()))?;
                files::check_writable(path).map(|()| Destination::File(path, format))
            }
        }
    }

    /// A pattern on standard output stands alone, so a summary that was asked for goes to standard error.
    fn summarise(&self, document: &Document, destination: &Destination) -> io::Result<()> {
        let summary = || {
            if self.json { json::summary(document).to_string() } else { plain_summary(document) }
        };
        match destination {
            Destination::Stdout(_) if self.json || self.every.is_some() => streams::tell(summary()),
            Destination::Stdout(_) => {}
            _ => writeln!(io::stdout(), "{}", summary())?,
        }
        Ok(())
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let (destination, resources) = (arguments.destination()?, arguments.machine.resources()?);
    let document = arguments.source.require(arguments.pattern.as_deref())?.announced();
    if arguments.engine == EngineKind::Hash && !document.topology.is_plane() {
        let cause = EngineError::NeedsPlane;
        return Err(RunError { generation: document.generation, cause }.into());
    }
    if let Destination::Stdout(format) | Destination::File(_, format) = destination {
        document.loss_in(format).inspect(|loss| streams::tell(format!("warning: {loss}")));
    }
    let mut simulation = Simulation::with_resources(document, arguments.engine, resources);
    let outcome = advance(&arguments, &mut simulation, &destination);
    let document = simulation.document();
    drop(simulation);
    if let Err(failure) = outcome {
        keep_unfinished(&arguments, &document, &destination, &failure)?;
        return Err(failure);
    }
    match destination {
        Destination::Nowhere => {}
        Destination::File(path, format) => files::save(&document, format, path)?,
        Destination::Stdout(format) => {
            document.write(format, io::stdout()).map_err(|error| match error {
                WriteError::Io(error) => Failure::Output(error),
                error => Failure::Failed(error.to_string()),
            })?
        }
    }
    Ok(arguments.summarise(&document, &destination)?)
}

/// Runs to the end, with every summary but the last.
fn advance(
    arguments: &Arguments,
    simulation: &mut Simulation,
    destination: &Destination,
) -> Result<(), Failure> {
    let (interrupt, progress) = (Catch::new(), Progress::new());
    let start = simulation.generation().clone();
    let end = &start + &arguments.generations;
    let mut is_summary_due = arguments.every.is_some();
    let mut target = start.clone();
    while *simulation.generation() < end {
        if *simulation.generation() == target {
            if is_summary_due {
                progress.aside(|| arguments.summarise(&simulation.document(), destination))?;
            }
            target = arguments
                .every
                .as_ref()
                .map_or(end.clone(), |every| (target + every).min(end.clone()));
        }
        let deadline = Instant::now() + progress::INTERVAL;
        is_summary_due = simulation
            .advance_to(&target, &|| interrupt.has_come() || Instant::now() >= deadline)?;
        if interrupt.has_come() {
            interrupt.reset();
            return Err(Failure::Interrupted);
        }
        progress.report_run(simulation, &start, &end);
    }
    Ok(())
}

/// Reports what a run that was cut short did compute, and saves it beside the target.
fn keep_unfinished(
    arguments: &Arguments,
    document: &Document,
    destination: &Destination,
    failure: &Failure,
) -> Result<(), Failure> {
    if matches!(failure, Failure::Interrupted) {
        streams::tell(format!("interrupted at generation {}", document.generation));
        if let Destination::File(path, format) = *destination {
            let path = unfinished_path(path, &document.generation);
            match files::save(document, format, &path) {
                Ok(()) => streams::tell(format!("saved as {}", path.display())),
                Err(failure) => streams::tell(format!("error: {failure}")),
            }
        }
        // With `--every`, this generation may have had its summary.
        if arguments.every.is_none() {
            arguments.summarise(document, destination).map_err(|_| Failure::Interrupted)?;
        }
    }
    Ok(())
}

/// `out.rle.gz` becomes `out.gen1200.rle.gz`, or `out.gen1200-2.rle.gz` if that is taken.
fn unfinished_path(target: &Path, generation: &BigUint) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let dots = if files::has_extension(target, "gz") { 2 } else { 1 };
    let (stem, extension) =
        name.split_at(name.rmatch_indices('.').take(dots).last().map_or(name.len(), |(at, _)| at));
    let suffixes = (1..).map(|copy| if copy == 1 { String::new() } else { format!("-{copy}") });
    let mut paths = suffixes.map(|suffix| {
        target.with_file_name(format!("{stem}.gen{}{suffix}{extension}", abbreviated(generation)))
    });
    paths.find(|path| !path.exists()).unwrap_or_default()
}

fn plain_summary(document: &Document) -> String {
    let size = document.cells.bounds().map(|bounds| {
        format!(", {}x{} at ({}, {})", bounds.width, bounds.height, bounds.x, bounds.y)
    });
    let (generation, population) =
        (grouped(&document.generation), grouped(document.pattern().population()));
    format!(
        "generation {generation}: population {population}{}, rule {}",
        size.unwrap_or_default(),
        document.full_rule()
    )
}
