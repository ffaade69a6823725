//! `life react`: what does this reflector, eater or synthesis do?

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Args, ValueHint};

use super::machine::Machine;
use super::progress::Progress;
use super::source::{PATTERN_HELP, SourceOptions};
use super::{advice, values};
use crate::analysis::{DEFAULT_MAX_GENERATIONS, MAX_GENERATIONS, json, react_watched};
use crate::engine::Limits;
use crate::system::Failure;

const EXAMPLES: &str = "Examples:
  life react snark
  life react synthesis.rle --json
  life transform glider --place 0,0 --add block@14,10 | life react

The inputs are the ships that will meet something. The exit status is 0 whatever the answer.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Give up after so many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = values::count_in(0..=MAX_GENERATIONS))]
    max_generations: u64,
    /// Give the answer as a line of JSON, with the place of each ship
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn react(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { pattern, max_generations, json, source, machine } = arguments;
    let limits = Limits::of(machine.resources()?);
    let document = source.within(limits.resources).require(pattern.as_deref())?.announced();

    let progress = Progress::new();
    let reaction = react_watched(&document, max_generations, &limits, &|done, count| {
        progress.report(|| (done as f64 / count as f64, format!("spacing {done} of {count}")));
    });
    drop(progress);

    let reaction = reaction.map_err(|error| Failure::Failed(advice::for_objects(&error)))?;
    let answer = if json { json::line(&reaction) } else { reaction.to_string() };
    Ok(writeln!(io::stdout(), "{answer}")?)
}
