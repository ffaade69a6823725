//! `life run`: jump to a generation, report it, and convert between formats.

use std::ffi::OsString;
use std::time::Instant;

use clap::{Args, ValueHint};
use num_bigint::BigUint;

use super::machine::Machine;
use super::output::{Output, Sink};
use super::plot::{Plot, PlotOptions};
use super::progress::{self, Progress};
use super::source::{PATTERN_HELP, SourceOptions};
use super::values;
use crate::engine::{EngineKind, RunError, Simulation};
use crate::pattern::Document;
use crate::system::interrupt::Catch;
use crate::system::{Failure, streams};

const EXAMPLES: &str = "Examples:
  life run acorn -g 5206 --json
  life run glider -g 1e30
  life run acorn -g 5206 --plot acorn.png
  life run gosper -g 300 --every 30
  life run acorn --until 1e6 --every 1e5 -o 'acorn-{gen}.rle'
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
    /// Run to generation N, wherever the file starts
    #[arg(long, value_name = "N", conflicts_with = "generations", value_parser = values::big_count, allow_negative_numbers = true)]
    until: Option<BigUint>,
    #[command(flatten)]
    output: Output,
    /// Give a summary at the start and after each K generations, and a file too if -o has {gen}
    #[arg(long, value_name = "K", value_parser = values::interval)]
    every: Option<BigUint>,
    #[command(flatten)]
    plot: PlotOptions,
    /// The engine; the choice never changes a result
    #[arg(long, default_value = "auto", value_parser = values::one_of(ENGINES))]
    engine: EngineKind,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let (mut sink, resources) = (arguments.output.open()?, arguments.machine.resources()?);
    let document =
        arguments.source.within(resources).require(arguments.pattern.as_deref())?.announced();
    let end = arguments.end(&document.generation)?;
    if let Err(cause) = arguments.engine.check(&document.rule, document.topology) {
        return Err(RunError { generation: document.generation, cause }.into());
    }
    sink.check_name_at(&end)?;
    let mut plot = arguments.plot.open(arguments.pattern.as_deref(), &document, &end)?;
    sink.has_file |= plot.as_ref().is_some_and(|plot| plot.file.is_some());
    sink.check_loss(&document)?;

    // From here until the file is written, no signal ends the program by itself.
    let _keeping = sink.has_file.then(Catch::new);
    let mut simulation = Simulation::with_resources(document, arguments.engine, resources);
    let outcome = advance(&mut simulation, &end, arguments.every.as_ref(), &mut sink, &mut plot);
    let document = simulation.into_document();
    let (is_cut_short, is_stdout_free) = (outcome.is_err(), sink.is_stdout_free());
    let kept = match outcome {
        Ok(()) => sink.finish(&document, arguments.every.is_some()),
        Err(Failure::Interrupted) => Err(keep_unfinished(&arguments, &document, sink)),
        Err(failure) => return Err(failure),
    };
    match (kept, plot.map(|plot| plot.finish(&document, is_cut_short, is_stdout_free))) {
        (Ok(()) | Err(Failure::Output(_)), Some(Err(failure))) => Err(failure),
        (kept, _) => kept,
    }
}

impl Arguments {
    fn end(&self, start: &BigUint) -> Result<BigUint, Failure> {
        match &self.until {
            None => Ok(start + &self.generations),
            Some(end) if end >= start => Ok(end.clone()),
            Some(end) => Err(Failure::Failed(format!(
                "the pattern is at generation {start}, which is already past --until {end}"
            ))),
        }
    }
}

/// Runs to the end, and gives the sink every stage before it and the plot its samples.
fn advance(
    simulation: &mut Simulation,
    end: &BigUint,
    every: Option<&BigUint>,
    sink: &mut Sink,
    plot: &mut Option<Plot>,
) -> Result<(), Failure> {
    let (interrupt, progress) = (Catch::new(), Progress::new());
    let start = simulation.generation().clone();
    let mut target = start.clone();
    while simulation.generation() < end {
        if interrupt.has_come() {
            return Err(Failure::Interrupted);
        }
        if *simulation.generation() == target {
            target = end.clone();
            if let Some(every) = every.filter(|_| sink.wants_stages()) {
                let document = simulation.document();
                interrupt.lifted(|| progress.aside(|| sink.take_stage(&document)))?;
                target = target.min(document.generation + every);
            }
        }
        let deadline = Instant::now() + progress::INTERVAL;
        let next = plot.as_mut().map_or(&target, |plot| plot.watch(simulation).min(&target));
        simulation.advance_to(next, &|| interrupt.has_come() || Instant::now() >= deadline)?;
        progress.report_run(simulation, &start, end);
    }
    interrupt.forget_ctrl_c();
    Ok(())
}

/// Reports and saves what a run that was cut short did compute.
fn keep_unfinished(arguments: &Arguments, document: &Document, mut sink: Sink) -> Failure {
    Catch::new().forget_ctrl_c();
    streams::tell(format!("interrupted at generation {}", document.generation));
    if let Err(failure) = sink.keep_unfinished(document) {
        streams::tell(format!("error: {failure}"));
    }
    // With `--every`, this generation may have had its summary.
    if arguments.every.is_none() {
        let _ = sink.summarise(document, false);
    }
    Failure::Interrupted
}
