//! `life find`: where does this object lie?

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use clap::{Args, ValueHint};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::machine::Machine;
use super::progress::Progress;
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
  life find herschel conduit.rle --during 1..200";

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
    /// Look in each generation of the pattern from A to B
    #[arg(long, value_name = "A..B", value_parser = generations, allow_hyphen_values = true)]
    during: Option<RangeInclusive<u64>>,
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
    let Arguments { object: name, pattern, phases, during, count, json, source, machine } =
        arguments;
    let limits = Limits::of(machine.resources()?);
    let object = source.within(limits.resources).named(&name)?.announced();
    let source = source.within(limits.resources.beside(&object.cells));
    let pattern = source.require(pattern.as_deref())?.announced();

    let name = name.display();
    let wanted = phases.map_or_else(Phases::default, Phases::First);
    let failure = |error| match error {
        FindError::Run(error) => Failure::Run(error),
        FindError::TooEarly(_) => Failure::Failed(format!("--during: {error}")),
        error => Failure::Failed(format!("{name}: {error}")),
    };
    let note_phases = |places: &Occurrences| {
        if phases.is_none() && !places.has_period {
            let (time, rule) =
                (counted(places.generations_run, "generation"), pattern.rule.without_marks());
            streams::tell(format!(
                "note: {name} does not come back in {time} of {rule:#}, so only the phase given is looked for; --phases N takes more"
            ));
        }
    };
    let listing = Listing { is_count_only: count, json, max_memory: limits.resources.max_memory };
    let Some(during) = during else {
        let places = workbench::find(&object, &pattern, wanted, &limits).map_err(failure)?;
        note_phases(&places);
        listing.total(&places.count())?;
        return Ok(listing.places(&places)?);
    };

    // The places are given as the run goes on, so their number comes last.
    let (progress, mut total, (first, last)) =
        (Progress::new(), BigUint::ZERO, during.clone().into_inner());
    let found = workbench::find_during(&object, &pattern, wanted, during.clone(), &limits);
    for (generation, places) in during.zip(found.map_err(failure)?) {
        let places = places.map_err(failure)?;
        if generation == first {
            note_phases(&places);
        }
        total += places.count();
        progress.aside(|| listing.places(&places))?;
        let share = (generation - first) as f64 / (last - first).max(1) as f64;
        progress.report(|| (share, format!("generation {generation} of {last}")));
    }
    drop(progress);
    Ok(listing.total(&total)?)
}

/// `A..B`, or one generation.
fn generations(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let [first, last] = [first, last].map(|end| values::count_in(0..=u64::MAX)(end).ok());
    (first.zip(last).map(|(first, last)| first..=last).filter(|range| !range.is_empty()))
        .ok_or("expected the first generation and the last, such as 1..200")
}

/// What is printed, and how.
struct Listing {
    is_count_only: bool,
    json: bool,
    max_memory: usize,
}

impl Listing {
    fn total(&self, total: &BigUint) -> io::Result<()> {
        match (self.is_count_only, self.json) {
            (true, true) => writeln!(io::stdout(), r#"{{"count":{total}}}"#),
            (true, false) => writeln!(io::stdout(), "{total}"),
            (false, true) => Ok(()),
            (false, false) => writeln!(io::stdout(), "found in {}", counted(total, "place")),
        }
    }

    fn places(&self, places: &Occurrences) -> io::Result<()> {
        if self.is_count_only {
            return Ok(());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        let write = |place: Occurrence| {
            if self.json {
                writeln!(out, "{}", json::line(&place))
            } else {
                write_words(&mut out, &place)
            }
        };
        if can_sort(places, self.max_memory) {
            places.in_reading_order().into_iter().try_for_each(write)?;
        } else {
            places.iter().try_for_each(write)?;
        }
        out.flush()
    }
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
fn write_words(out: &mut impl Write, place: &Occurrence) -> io::Result<()> {
    write!(out, "{:20} phase {}, {}", place.bounds, place.phase, place.orientation)?;
    if let (Some(dx), Some(dy), Some(period)) = (place.dx, place.dy, place.period)
        && (dx, dy) != (0, 0)
    {
        write!(out, ", moving by ({dx}, {dy}) in {}", counted(period, "generation"))?;
    }
    if let Some(generation) = place.generation {
        write!(out, ", at generation {generation}")?;
    }
    writeln!(out)
}
