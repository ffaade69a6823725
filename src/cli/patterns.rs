//! `life patterns`: the built-in patterns.

use std::io::{self, Write};

use clap::Args;

use super::advice;
use crate::format::library::{self, BuiltIn};
use crate::system::Failure;
use crate::system::streams::{self, Stream};
use crate::text::quoted;

const WIDTH: usize = 80;

/// A longer name pushes its own description along, and not every other's.
const MAX_NAME_COLUMN: usize = 20;

/// With more, the closest matches would scroll off the screen.
const MAX_LINES_AT_PROMPT: usize = 15;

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
    let text = if found.is_empty() {
        return Err(Failure::Failed(no_match(&word)));
    } else if word.is_empty() && !all && streams::is_terminal(Stream::Stdout) {
        let (overview, count) = (overview(&found), found.len());
        format!("{overview}`life patterns WORD` searches all {count}, and --all describes each.\n")
    } else {
        lines(&found)
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The answer to `list` at the game's prompt.
pub(super) fn for_prompt(word: &str) -> String {
    let found = library::search(word);
    let (shown, others) = found.split_at(found.len().min(MAX_LINES_AT_PROMPT));
    let advice = "Type a name to add it.";
    if word.is_empty() {
        format!("{}{advice} `list WORD` searches all {}.", overview(&found), found.len())
    } else if found.is_empty() {
        no_match(word)
    } else if others.is_empty() {
        lines(shown) + advice
    } else {
        format!("{}And {} more. {advice}", lines(shown), others.len())
    }
}

fn no_match(word: &str) -> String {
    format!("no built-in pattern matches {}{}", quoted(word), advice::for_name(word))
}

fn lines(patterns: &[&BuiltIn]) -> String {
    let widths = patterns.iter().map(|pattern| pattern.key().len());
    let width = widths.max().unwrap_or(0).min(MAX_NAME_COLUMN);
    let line =
        |pattern: &&BuiltIn| format!("{:width$}  {}\n", pattern.key(), pattern.description());
    patterns.iter().map(line).collect()
}

/// A paragraph for each group, with its best-known names.
fn overview(patterns: &[&BuiltIn]) -> String {
    let layout = textwrap::Options::new(WIDTH)
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let paragraph = |group: &str| {
        let (featured, others): (Vec<&BuiltIn>, Vec<_>) = patterns
            .iter()
            .filter(|pattern| pattern.group() == group)
            .partition(|pattern| pattern.is_featured());
        let mut names = Vec::from_iter(featured.into_iter().map(BuiltIn::key)).join(" ");
        if !others.is_empty() {
            names += &format!(" and {} more", others.len());
        }
        textwrap::fill(&format!("{}: {names}", group.to_uppercase()), &layout) + "\n"
    };
    library::GROUPS.map(paragraph).concat()
}
