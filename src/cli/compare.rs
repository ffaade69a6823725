//! `life compare`: are these the same pattern?

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Args, ValueHint};

use super::machine::Machine;
use super::progress::Progress;
use super::source::{PATTERN_HELP, SourceOptions};
use super::{steps, values};
use crate::analysis::json;
use crate::analysis::workbench::{Comparison, Sameness, budget_beside, compare_watched};
use crate::engine::Limits;
use crate::geometry::Point;
use crate::pattern::{Budget, Document};
use crate::system::{Failure, streams};
use crate::text::counted;

const EXAMPLES: &str = "Examples:
  life compare old.rle new.mc
  life compare synthesis.rle pulsar --json
  life transform gosper --turn 90 --advance 7 | life compare gosper -

The exit status is 0 whatever the answer.";

const NOT_THE_SAME: &str =
    r#"{"same":"no","dx":null,"dy":null,"orientation":null,"generations":null}"#;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(value_name = "A", help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    first: OsString,
    /// The other pattern; it may also be piped in
    #[arg(value_name = "B", value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// How long to run each, to see if it becomes the other
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::count_in(0..=u64::MAX), allow_negative_numbers = true)]
    max_generations: u64,
    /// Give the answer as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn compare(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { first, pattern, max_generations, json, source, machine } = arguments;
    let limits = Limits::of(machine.resources()?);
    let a = source.within(limits.resources).peer(&first)?.announced();
    let source = source.within(limits.resources.beside(&a.cells));
    let b = source.require(pattern.as_deref())?.announced();

    let progress = Progress::new();
    let comparison = compare_watched(&a, &b, max_generations, &limits, &|generation| {
        progress.report(|| {
            let (name, done) = if generation > 0 { ("A", 0.0) } else { ("B", 0.5) };
            let share = done + generation.abs() as f64 / max_generations as f64 / 2.0;
            (share, format!("{name} at generation {}", generation.abs()))
        });
    })?;
    drop(progress);

    let [a_rule, b_rule] = [&a, &b].map(Document::rule_in_words);
    if a_rule != b_rule {
        streams::tell(format!("warning: A is in {a_rule}, and B in {b_rule}"));
    }
    if comparison.as_ref().is_some_and(|comparison| !a.runs_alike(comparison.orientation)) {
        streams::tell(format!(
            "warning: {} is not symmetric under this turn, so A and B run differently",
            a.rule
        ));
    }
    let answer = match &comparison {
        Some(comparison) if json => json::line(comparison),
        None if json => NOT_THE_SAME.to_owned(),
        Some(comparison) => in_words(comparison),
        None => difference(&a, &b, max_generations, &budget_beside(&[&a, &b], limits.resources)),
    };
    Ok(writeln!(io::stdout(), "{answer}")?)
}

/// The answer, with the steps of `life transform` that bear it out.
fn in_words(comparison: &Comparison) -> String {
    let Comparison { generations, orientation, shift } = comparison;
    let mut steps = steps::for_orientation(*orientation);
    if *shift != Point::default() {
        steps += &format!(" --shift {},{}", shift.x, shift.y);
    }
    let (count, time) =
        (generations.unsigned_abs(), counted(generations.unsigned_abs(), "generation"));
    match comparison.sameness() {
        Sameness::Exactly => "the same, cell for cell".to_owned(),
        Sameness::Shifted => format!("the same, shifted: A{steps} gives B"),
        Sameness::Turned if steps.contains("mirror") => {
            format!("the same, mirrored: A{steps} gives B")
        }
        Sameness::Turned => format!("the same, turned: A{steps} gives B"),
        Sameness::Later if *generations > 0 => {
            format!("A becomes B after {time}: A --advance {count}{steps} gives B")
        }
        Sameness::Later => format!("B becomes A after {time}: B --advance {count} gives A{steps}"),
    }
}

fn difference(a: &Document, b: &Document, max_generations: u64, budget: &Budget) -> String {
    let [a_size, b_size] = [a, b].map(|document| {
        let size =
            document.cells.bounds().map(|bounds| format!(" in {}x{}", bounds.width, bounds.height));
        counted(document.cells.occupied().population(), "cell") + &size.unwrap_or_default()
    });
    let [a_live, b_live] = [a, b].map(|document| document.pattern().clone().into());
    let has_one_shape = Comparison::of_cells(&a_live, &b_live, budget).is_some();
    let detail = if has_one_shape && !budget.is_overdrawn() {
        "the live cells have one shape, but states differ".to_owned()
    } else {
        format!("A has {a_size}, and B has {b_size}")
    };
    match max_generations {
        0 => format!("not the same: {detail}"),
        _ => format!(
            "not the same, nor does one become the other within {}: {detail}",
            counted(max_generations, "generation")
        ),
    }
}
