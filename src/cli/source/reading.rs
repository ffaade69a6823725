//! The options that say how to read a file, and the advice to use them.

use clap::Args;

use crate::cli::values;
use crate::format::{Choice, InputFormat, Options, Placement, ReadError, ReadErrorKind, Reading};
use crate::system::Failure;
use crate::text::for_shell;

const FORMATS: [(&str, InputFormat); 9] = [
    ("coords", InputFormat::Coords),
    ("rle", InputFormat::Rle),
    ("cells", InputFormat::Cells),
    ("grid", InputFormat::Grid),
    ("life105", InputFormat::Life105),
    ("life106", InputFormat::Life106),
    ("mc", InputFormat::Macrocell),
    ("mcl", InputFormat::MCell),
    ("image", InputFormat::Image),
];

#[derive(Args, Clone, Default)]
pub(super) struct Hints {
    /// The format to read [default: by the content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::one_of(FORMATS))]
    from: Option<InputFormat>,
    /// A grid's live symbols, such as X, "*o" or 255; any other is dead
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    alive: Option<String>,
    /// An image's light pixels live, not its dark ones
    #[arg(long)]
    invert: bool,
}

impl Hints {
    pub(super) fn added_to(&self, options: Options) -> Options {
        Options { format: self.from, alive: self.alive.clone(), invert: self.invert, ..options }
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
            (self.invert && !is_image, "--invert does nothing, since this is no image"),
            (
                is_image && !self.invert && is_crowded(),
                "most pixels are dark, and so alive; --invert takes the light ones",
            ),
        ];
        warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1.to_owned())
    }
}

/// The error, with the options that get past it.
pub(super) fn failure(label: &str, error: &ReadError) -> Failure {
    let option = |choice: &Choice| match choice {
        Choice::Format(format) => FORMATS
            .iter()
            .find(|known| known.1 == *format)
            .map(|known| format!("--from {}", known.0)),
        Choice::Alive(symbols) => Some(format!("--alive {}", for_shell(symbols))),
    };
    let options = Vec::from_iter(error.choices.iter().filter_map(option));
    Failure::Failed(match error.kind() {
        ReadErrorKind::OutOfMemory => format!("{label}: {error}; raise --max-memory"),
        _ if options.is_empty() => format!("{label}: {error}"),
        _ => format!("{label}: {error} (settle it with {})", options.join(" or ")),
    })
}
