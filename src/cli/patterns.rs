//! `life patterns`: the built-in patterns.

use std::io::{self, BufWriter, Write};

use clap::Args;

use super::advice;
use crate::format::library::{self, BuiltIn};
use crate::system::Failure;
use crate::system::streams::{self, Stream};
use crate::text::quoted;

const WIDTH: usize = 80;

/// A longer name pushes its own description along, and not every other's.
const MAX_NAME_COLUMN: usize = 20;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  life patterns\n  life patterns guns\n  life patterns 'period 5'\n  life patterns xs7_178c"
)]
pub(super) struct Arguments {
    /// Show only the patterns with this in their name, description or group, or as their apgcode
    #[arg(default_value = "", hide_default_value = true)]
    word: String,
    /// List every pattern, a line each, as is always done in a pipe
    #[arg(short, long)]
    all: bool,
}

pub(super) fn list(Arguments { word, all }: Arguments) -> Result<(), Failure> {
    let found = library::search(&word);
    if found.is_empty() {
        let advice = advice::for_name(&word);
        return Err(Failure::Failed(format!(
            "no built-in pattern matches {}{advice}",
            quoted(&word)
        )));
    }
    let out = &mut BufWriter::new(io::stdout());
    if word.is_empty() && !all && streams::is_terminal(Stream::Stdout) {
        write_overview(&found, out)?;
    } else {
        write_lines(&found, out)?;
    }
    Ok(out.flush()?)
}

fn write_lines(patterns: &[&BuiltIn], out: &mut impl Write) -> io::Result<()> {
    let widths = patterns.iter().map(|pattern| pattern.key().len());
    let width = widths.max().unwrap_or(0).min(MAX_NAME_COLUMN);
    patterns.iter().try_for_each(|pattern| {
        writeln!(out, "{:width$}  {}", pattern.key(), pattern.description())
    })
}

/// A paragraph for each group, with its best-known names.
fn write_overview(patterns: &[&BuiltIn], out: &mut impl Write) -> io::Result<()> {
    let layout = textwrap::Options::new(WIDTH)
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    for group in library::GROUPS {
        let (featured, others): (Vec<&BuiltIn>, Vec<_>) = patterns
            .iter()
            .filter(|pattern| pattern.group() == group)
            .partition(|pattern| pattern.is_featured());
        let mut names = Vec::from_iter(featured.into_iter().map(BuiltIn::key)).join(" ");
        if !others.is_empty() {
            names += &format!(" and {} more", others.len());
        }
        writeln!(
            out,
            "{}",
            textwrap::fill(&format!("{}: {names}", group.to_uppercase()), &layout)
        )?;
    }
    writeln!(out, "`life patterns WORD` searches all {}, and --all describes each.", patterns.len())
}
