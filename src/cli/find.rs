//! `life find`: where does this object lie?

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use clap::{Args, ValueHint};
use num_traits::ToPrimitive;

use super::machine::Machine;
use super::source::{PATTERN_HELP, SourceOptions};
use super::values;
use crate::analysis::json;
use crate::analysis::workbench::{self, FindError, Occurrence, Occurrences, Phases};
use crate::engine::Limits;
use crate::system::{Failure, streams};
use crate::text::counted;

const EXAMPLES: &str = "Examples:
  life find eater-1 big.mc
  life run acorn -g 5206 --to rle | life find glider --json
  life find xs4_33 big.mc --count
  life find herschel conduit.rle --phases 20";

/// Up to so many places are put in reading order. More are given as they are found.
const MAX_SORTED: u32 = 1_000_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    object: OsString,
    /// The pattern to look in; it may also be piped in
    #[arg(value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Look for the object's first N generations [default: one period, of up to 1,000]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=u64::MAX), allow_negative_numbers = true)]
    phases: Option<u64>,
    /// Give only the number of places
    #[arg(long)]
    count: bool,
    /// Give each place as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

pub(super) fn find(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { object: name, pattern, phases, count, json, source, machine } = arguments;
    let limits = Limits::of(machine.resources()?);
    let object = source.within(limits.resources).named(&name)?.announced();
    let source = source.within(limits.resources.beside(&object.cells));
    let pattern = source.require(pattern.as_deref())?.announced();

    let name = name.display();
    let wanted = phases.map_or_else(Phases::default, Phases::First);
    let places =
        workbench::find(&object, &pattern, wanted, &limits).map_err(|error| match error {
            FindError::Run(error) => Failure::Run(error),
            error => Failure::Failed(format!("{name}: {error}")),
        })?;
    if phases.is_none() && !places.has_period {
        let (time, rule) =
            (counted(places.generations_run, "generation"), pattern.rule.without_marks());
        streams::tell(format!(
            "note: {name} does not come back in {time} of {rule:#}, so only the phase given is looked for; --phases N takes more"
        ));
    }

    let is_sorted = !count && can_sort(&places, limits.resources.max_memory);
    let listed = || -> Box<dyn Iterator<Item = Occurrence>> {
        if is_sorted {
            Box::new(places.in_reading_order().into_iter())
        } else {
            Box::new(places.iter())
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match (count, json) {
        (true, true) => writeln!(out, r#"{{"count":{}}}"#, places.count())?,
        (true, false) => writeln!(out, "{}", places.count())?,
        (false, true) => listed().try_for_each(|place| writeln!(out, "{}", json::line(&place)))?,
        (false, false) => {
            writeln!(out, "found in {}", counted(places.count(), "place"))?;
            listed().try_for_each(|place| write_words(&mut out, &place))?;
        }
    }
    Ok(out.flush()?)
}

/// Sorting may take half of the memory, or the few megabytes that are not worth counting.
fn can_sort(places: &Occurrences, max_memory: usize) -> bool {
    let Some(count) = places.count().to_u32().filter(|&count| count <= MAX_SORTED) else {
        return false;
    };
    let fits = 2 * count as usize * size_of::<Occurrence>() <= (max_memory / 2).max(4 << 20);
    if !fits {
        streams::tell("note: the places are not in reading order; raise --max-memory to sort them");
    }
    fits
}

/// The bounds come first, as `--crop` and `--erase` take them.
fn write_words(
    out: &mut impl Write,
    Occurrence { bounds, orientation, phase }: &Occurrence,
) -> io::Result<()> {
    writeln!(out, "{bounds:20} phase {phase}, {orientation}")
}
