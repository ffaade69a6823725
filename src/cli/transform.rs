//! `life transform`: crop, turn, mirror, shift and combine.

use std::ffi::OsString;
use std::time::Instant;

use clap::{Args, ValueHint};
use num_bigint::BigUint;

use super::advice;
use super::machine::Machine;
use super::output::{Output, Sink};
use super::progress::{self, Progress};
use super::source::{PATTERN_HELP, Source, SourceOptions};
use super::steps::{Operand, Step, Steps};
use crate::analysis::workbench::{Comparison, Transform, TransformError, budget_beside};
use crate::engine::{EngineKind, Limits, Resources, Simulation};
use crate::pattern::Document;
use crate::rule::Rule;
use crate::system::interrupt::Catch;
use crate::system::{Failure, streams};

const EXAMPLES: &str = "Examples:
  life transform glider --place 0,0 --add block@10,11 | life identify
  life transform gosper --mirror x --advance 15 -o gun.rle
  life transform big.mc --crop -100,-100,200,200 --place 0,0 --to cells
  life transform synthesis.rle --rewind 100
  life transform before.rle --xor after.rle --json

With none of -o, --to and --json, the result is RLE on standard output.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    steps: Steps,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

/// A step that has all that it needs.
enum Action {
    Change(Box<Transform>),
    Combine(fn(Document) -> Transform, Box<Document>),
    Advance(BigUint),
    Rewind(u64),
}

pub(super) fn transform(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { pattern, output, steps: Steps(steps), source, machine } = arguments;
    let (sink, resources) = (output.open_or_rle()?, machine.resources()?);
    let mut document = source.within(resources).require(pattern.as_deref())?.announced();
    // Every file is read before anything runs, so that a typo in the last step costs no time.
    let (mut actions, mut left) = (Vec::new(), resources);
    for (step, words) in steps {
        let action = prepare(step, &source.within(left.beside(&document.cells)), &document)?;
        if let Action::Combine(_, other) = &action {
            left = left.beside(&other.cells);
        }
        actions.push((action, words));
    }

    for (action, words) in actions {
        let next = match action {
            Action::Change(change) => changed(&document, *change, &words, left)?,
            Action::Combine(combine, other) => {
                left.max_memory += other.cells.bytes();
                changed(&document, combine(*other), &words, left)?
            }
            Action::Advance(generations) => {
                let failure = |cause| Failure::Failed(format!("{words}: {cause}"));
                document.check_board().map_err(|cause| failure(with_advice(&cause.to_string())))?;
                advanced(&document, &generations, left, &sink)?
            }
            Action::Rewind(generations) => rewound(&document, generations, &words, left)?,
        };
        if let Some(bounds) = document.cells.bounds().filter(|_| next.cells.is_empty()) {
            streams::tell(format!(
                "warning: {words} leaves no cells; before it they lay in {bounds}"
            ));
        }
        document = next;
    }
    document.check_board().map_err(|cause| Failure::Failed(with_advice(&cause.to_string())))?;
    sink.check_loss(&document)?;
    let _keeping = sink.has_file.then(Catch::new);
    sink.finish(&document, false)
}

fn changed(
    document: &Document,
    change: Transform,
    words: &str,
    resources: Resources,
) -> Result<Document, Failure> {
    if document.runs_differently_after(&change) {
        let rule = document.rule;
        streams::tell(format!(
            "warning: {rule} is not symmetric under {words}, so the result runs differently"
        ));
    }
    if let Transform::Add(other) = &change
        && let Some(place) = document.contact_with(other, resources)
    {
        streams::tell(format!("warning: {words} touches the other cells, within {place}"));
    }
    document.after_within(change, resources).map_err(|error| match error {
        TransformError::OutOfMemory(error) => error.into(),
        error => Failure::Failed(format!("{words}: {error}")),
    })
}

fn rewound(
    document: &Document,
    generations: u64,
    words: &str,
    resources: Resources,
) -> Result<Document, Failure> {
    let earlier = (document.rewound(generations, &Limits::of(resources.beside(&document.cells))))
        .map_err(|error| {
        Failure::Failed(format!("{words}: {}", advice::for_objects(&error)))
    })?;
    if document.rule.has_marks() && earlier.cells.planes().len() < document.cells.planes().len() {
        streams::tell(format!("warning: {words} drops the marks of {:#}", document.rule));
    }
    Ok(earlier)
}

fn with_advice(off_board: &str) -> String {
    format!("{off_board}; --place or --crop brings it back, and --edges infinite drops the board")
}

fn prepare(step: Step, source: &Source, base: &Document) -> Result<Action, Failure> {
    Ok(match step {
        Step::Ready(change) => Action::Change(change),
        Step::Advance(generations) => Action::Advance(generations),
        Step::Rewind(generations) => Action::Rewind(generations),
        Step::Combine(combine, Operand { name, corner }) => {
            let mut other = source.named(&name)?.announced();
            if let Some(corner) = corner {
                other.cells = other.cells.moved_to(&corner);
            }
            // A pattern that names no rule is read as Life, so Life is no sign of a typo.
            let (name, theirs, ours) = (name.display(), other.rule, base.rule);
            if theirs.without_marks() != ours.without_marks() && theirs != Rule::LIFE {
                streams::tell(format!(
                    "warning: {name} is in {theirs}, but the result is in {ours}"
                ));
            }
            if theirs.has_marks() && !ours.has_marks() && other.cells.planes().len() > 1 {
                streams::tell(format!(
                    "warning: {name}: only the live cells are used, without the marks of {theirs}"
                ));
            }
            Action::Combine(combine, Box::new(other))
        }
    })
}

/// A run that is interrupted is saved as it stands, without the steps that were to follow.
fn advanced(
    start: &Document,
    generations: &BigUint,
    resources: Resources,
    sink: &Sink,
) -> Result<Document, Failure> {
    let (interrupt, progress) = (Catch::new(), Progress::new());
    let mut simulation =
        Simulation::with_resources(start.clone(), EngineKind::Auto, resources.beside(&start.cells));
    let end = &start.generation + generations;
    while *simulation.generation() < end && !interrupt.has_come() {
        let deadline = Instant::now() + progress::INTERVAL;
        simulation.advance_to(&end, &|| interrupt.has_come() || Instant::now() >= deadline)?;
        progress.report_run(&simulation, &start.generation, &end);
    }
    drop(progress);
    let mut document = simulation.into_document();
    let budget = budget_beside(&[start, &document], resources);
    if Comparison::of_cells(&start.cells, &document.cells, &budget).is_none() {
        document.notes = document.notes.credit();
    }
    if !interrupt.has_come() {
        return Ok(document);
    }
    interrupt.forget_ctrl_c();
    streams::tell(format!("interrupted at generation {}", document.generation));
    if let Err(failure) = sink.keep_unfinished(&document) {
        streams::tell(format!("error: {failure}"));
    }
    Err(Failure::Interrupted)
}
