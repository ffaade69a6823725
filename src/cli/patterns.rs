//! `life patterns`: the built-in patterns.

use std::io::{self, Write};

use clap::Args;

use crate::library;
use crate::system::Failure;
use crate::text::quoted;

#[derive(Args)]
#[command(after_help = "Examples:\n  life patterns\n  life patterns spaceship")]
pub(super) struct Arguments {
    /// Show only the patterns with this in their name or description
    #[arg(default_value = "", hide_default_value = true)]
    word: String,
}

pub(super) fn list(Arguments { word }: Arguments) -> Result<(), Failure> {
    let found = library::search(&word);
    let Some(width) = found.iter().map(|pattern| pattern.key.len()).max() else {
        let nearest = library::nearest(&word).join(", ");
        return Err(Failure::Failed(format!(
            "no built-in pattern matches {}; the nearest names are {nearest}",
            quoted(&word)
        )));
    };
    Ok(found.iter().try_for_each(|pattern| {
        writeln!(io::stdout(), "{:width$}  {}", pattern.key, pattern.description())
    })?)
}
