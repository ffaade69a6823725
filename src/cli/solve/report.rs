//! What `life solve` prints: solutions, progress and the verdict.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::analysis::json;
use crate::cli::output::{Output, Sink};
use crate::format::{Format, has_extension};
use crate::pattern::{Document, Pattern};
use crate::rule::Rule;
use crate::solve::{
    Answer, Best, Listing, Problem, Solution, Status, Unfinished, Verdict, bare_rle,
};
use crate::system::interrupt::Catch;
use crate::system::{Failure, files, streams};
use crate::text::{counted, grouped};

/// While it lives, a signal is only noted.
pub(super) struct Printer {
    sink: Sink,
    listing: Listing,
    /// A list's file, once there is a solution for it.
    list: Option<File>,
    /// Saving forgets a Ctrl-C, so that only a second one gives it up.
    had_signal: bool,
    catch: Catch,
}

impl Printer {
    pub(super) fn new(output: &Output, rule: Rule, listing: Listing) -> Result<Self, Failure> {
        let sink = output.open_or_rle()?;
        let is_rle =
            |(path, format): (&Path, _)| format == Format::Rle && !has_extension(path, "gz");
        if listing == Listing::All && !sink.file().is_none_or(is_rle) {
            return Err(Failure::Usage("--all writes to a file only as plain RLE".to_owned()));
        }
        sink.check_loss(&Document::new(Pattern::default(), rule))?;
        Ok(Self { sink, listing, list: None, had_signal: false, catch: Catch::new() })
    }

    pub(super) fn solution(&mut self, solution: &Solution) -> Result<(), Failure> {
        let document = &solution.document;
        match self.sink.file() {
            Some((path, format)) if self.listing == Listing::All => {
                files::extend(&mut self.list, document, format, path)?;
            }
            Some(_) => {
                self.had_signal |= self.catch.has_come();
                self.catch.forget_ctrl_c();
                self.sink.write(document)?;
            }
            None => self.sink.write(document)?,
        }
        self.json(solution)
    }

    pub(super) fn answer(&self, answer: &Answer) -> Result<(), Failure> {
        if let Some(partial) = &answer.partial {
            streams::tell(format!("the longest partial result: {}", bare_rle(partial)));
        }
        // A bare number that is not the whole count would mislead a script.
        if self.listing == Listing::Count && !self.sink.is_json && answer.is_complete() {
            writeln!(io::stdout(), "{}", answer.count)?;
        }
        self.json(answer)
    }

    fn json(&self, value: &impl serde::Serialize) -> Result<(), Failure> {
        if self.sink.is_json {
            writeln!(io::stdout(), "{}", json::line(value))?;
        }
        Ok(())
    }

    pub(super) fn was_interrupted(&self) -> bool {
        self.had_signal || self.catch.has_come()
    }
}

/// `is_late` says whether `--time` has passed.
pub(super) fn verdict(problem: &Problem, answer: &Answer, is_late: bool) -> String {
    let cause = answer.unfinished.map(|cause| match cause {
        Unfinished::Cancelled if is_late => "the time ran out",
        Unfinished::Cancelled => "interrupted",
        Unfinished::OutOfMemory => "the memory ran out; raise --max-memory",
        Unfinished::Endless => "a search row by row leaves out some ships",
        Unfinished::TooBroad => "a search row by row ends at 18 cells across, or 36 with a mirror",
    });
    let (result, mut count) = (answer.result(), grouped(answer.count));
    if let Some(population) = answer.best_population {
        count += &format!(" of {}", counted(population, "cell"));
    }
    let best = match problem.best {
        Some(Best::Fewest) => ", the fewest,",
        Some(Best::Most) => ", the most,",
        None => "",
    };
    match (result, cause) {
        (Verdict::Found, None) => format!("{result}: {count}{best} among {problem}"),
        (Verdict::Found, Some(cause)) => {
            format!("{result}: {count} so far among {problem}; {cause}")
        }
        (_, Some(cause)) => format!("{result}: no verdict on {problem}; {cause}"),
        _ if problem.tests_for_eden() => {
            format!("{result}: a Garden of Eden; there are no {problem}")
        }
        _ => format!("{result}: there are no {problem}"),
    }
}

pub(super) fn status(Status { steps, count, best_population, longest }: Status) -> String {
    let news = match best_population {
        Some(population) => format!("the best so far has {}", counted(population, "cell")),
        None if longest > 0 => format!("the longest partial has {}", counted(longest, "row")),
        None => counted(count, "solution"),
    };
    format!("{}; {news}", counted(steps, "step"))
}
