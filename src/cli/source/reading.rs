//! The options that say how to read a file, and the advice to use them.

use std::num::NonZeroUsize;

use clap::Args;

use crate::cli::values;
use crate::format::{
    Choice, InputFormat, Loader, Options, Placement, ReadError, ReadErrorKind, Reading,
    fault_in_states,
};
use crate::system::Failure;
use crate::text::{for_shell, name_in, quoted};

#[derive(Args, Clone, Default)]
pub(super) struct ReadOptions {
    /// The format to read [default: by the content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::one_of(InputFormat::NAMED))]
    from: Option<InputFormat>,
    /// A grid's live symbols, such as X, "*o" or 255; any other is dead
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    alive: Option<String>,
    /// A grid's symbols for the states from 0 up, such as ".Ht#" for WireWorld
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, conflicts_with = "alive", value_parser = symbols_of_states)]
    states: Option<String>,
    /// The pixels a side that a cell takes in an image [default: 1]
    #[arg(long, value_name = "N")]
    cell_size: Option<NonZeroUsize>,
    /// An image's light pixels live, not its dark ones
    #[arg(long)]
    invert: bool,
}

fn symbols_of_states(text: &str) -> Result<String, String> {
    fault_in_states(text).map_or_else(|| Ok(text.to_owned()), Err)
}

impl ReadOptions {
    pub(super) fn added_to(&self, mut loader: Loader) -> Loader {
        let Self { from, alive, states, cell_size, invert } = self.clone();
        loader.options =
            Options { format: from, alive, states, cell_size, invert, ..loader.options };
        loader
    }

    /// Names the options that did nothing, and one that may be missing.
    pub(super) fn warnings(
        &self,
        reading: &Reading,
        is_a_name: bool,
    ) -> impl Iterator<Item = String> + use<> {
        let is_image = reading.format == InputFormat::Image;
        let is_crowded = || match &reading.placement {
            Placement::Loose(Some((width, height))) => {
                width * height * 2 < (reading.document.pattern().population() * 3u8).into()
            }
            _ => false,
        };
        let warnings = [
            (self.from.is_some() && is_a_name, "--from does nothing, since this is no file"),
            (
                self.alive.is_some() && reading.format != InputFormat::Grid,
                "--alive does nothing, since this is no grid",
            ),
            (
                self.states.is_some() && reading.format != InputFormat::Grid,
                "--states does nothing, since this is no grid",
            ),
            (
                self.cell_size.is_some() && !is_image,
                "--cell-size does nothing, since this is no image",
            ),
            (self.invert && !is_image, "--invert does nothing, since this is no image"),
            (
                is_image && !self.invert && is_crowded(),
                "most pixels are dark, and so alive; --invert takes the light ones",
            ),
        ];
        warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1.to_owned())
    }
}

/// The reader's own warnings, with the option that mends the first.
pub(super) fn warnings_of(reading: &Reading) -> Vec<String> {
    let mut warnings = reading.warnings.clone();
    if let Some((first, option)) = warnings.first_mut().zip(reading.remedy.as_ref().map(option)) {
        *first += &format!(" (try {option})");
    }
    warnings
}

/// A shell takes `$2` out of `bo$2bo!`, and leaves one row with runs that no program writes.
pub(super) fn lost_dollars(typed: &[u8], format: InputFormat) -> Option<String> {
    if format != InputFormat::Rle || typed.contains(&b'$') {
        return None;
    }
    let row = str::from_utf8(typed).ok()?.split_whitespace().last()?;
    let runs = row.replace(|c: char| c.is_ascii_digit(), "");
    (runs.starts_with('b') || runs.contains("bb") || runs.contains("oo")).then(|| {
        let advice = "if the shell has taken out each `$`, put single quotes around the RLE";
        format!("{} is one row; {advice}", quoted(row))
    })
}

fn option(choice: &Choice) -> String {
    match choice {
        Choice::Format(format) => format!("--from {}", name_in(InputFormat::NAMED, format)),
        Choice::Alive(symbols) => format!("--alive {}", for_shell(symbols)),
        Choice::States => "--states and the symbols in the order of their states".to_owned(),
        Choice::CellSize(side) => format!("--cell-size {side}"),
    }
}

/// The error of this input, with the options that get past it.
pub(super) fn failure(label: &str, error: &ReadError) -> Failure {
    Failure::Failed(format!("{label}: {}", advised(error)))
}

pub(super) fn advised(error: &ReadError) -> String {
    let options = Vec::from_iter(error.choices.iter().map(option));
    match error.kind() {
        ReadErrorKind::OutOfMemory => format!("{error}; raise --max-memory"),
        _ if options.is_empty() => error.to_string(),
        _ => format!("{error} (settle it with {})", options.join(" or ")),
    }
}
