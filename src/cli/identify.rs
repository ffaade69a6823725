//! `life identify`: say what patterns are, several at a time and in the order given.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use clap::{Args, ValueHint};

use super::machine::Machine;
use super::progress::{self, Progress};
use super::source::{PATTERN_HELP, Source};
use super::{advice, json, values};
use crate::analysis::{self, DEFAULT_MAX_GENERATIONS, Identity, Watch};
use crate::engine::{Resources, STACK_BYTES};
use crate::system::{Failure, streams};
use crate::text::printable;

const EXAMPLES: &str = "Examples:
  life identify glider
  life identify r-pentomino
  life identify --random --width 16 --height 16
  life identify *.rle --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Vec<OsString>,
    /// Give up after so many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = values::count_in(0..=10u64.pow(15)))]
    max_generations: u64,
    /// Give each answer as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    machine: Machine,
}

struct Answer {
    identity: Identity,
    notices: Vec<String>,
}

/// What the workers share with the thread that prints.
struct Jobs<'a> {
    patterns: Vec<Option<&'a OsStr>>,
    generations: Vec<AtomicU64>,
    next: AtomicUsize,
    is_cancelled: AtomicBool,
}

pub(super) fn identify(arguments: Arguments) -> Result<(), Failure> {
    let mut patterns: Vec<_> =
        arguments.pattern.iter().map(|pattern| Some(pattern.as_os_str())).collect();
    patterns.resize(patterns.len().max(1), None);
    let mut resources = arguments.machine.resources()?;
    let threads =
        resources.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let workers = threads.min(patterns.len());
    (resources.threads, resources.max_memory) =
        (Some(threads / workers), resources.max_memory / workers);

    let generations = patterns.iter().map(|_| AtomicU64::default()).collect();
    let (arguments, jobs) =
        (&arguments, &Jobs { patterns, generations, next: 0.into(), is_cancelled: false.into() });
    thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        for sender in vec![sender; workers] {
            let work = move || {
                for job in std::iter::repeat_with(|| jobs.next.fetch_add(1, Relaxed))
                    .take_while(|&job| job < jobs.patterns.len())
                {
                    let watch = &|generation| {
                        jobs.generations[job].store(generation, Relaxed);
                        jobs.is_cancelled.load(Relaxed)
                    };
                    if sender
                        .send((job, arguments.answer(jobs.patterns[job], resources, watch)))
                        .is_err()
                    {
                        break;
                    }
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            started.map_err(|error| Failure::Failed(format!("cannot start threads: {error}")))?;
        }
        let outcome = arguments.print_in_order(jobs, answers);
        jobs.is_cancelled.store(true, Relaxed);
        outcome
    })
}

impl Arguments {
    fn answer(
        &self,
        pattern: Option<&OsStr>,
        resources: Resources,
        watch: Watch,
    ) -> Result<Answer, Failure> {
        let loaded = self.source.require(pattern)?;
        let identity =
            analysis::identify_with(&loaded.document, self.max_generations, resources, watch)
                .map_err(|error| match pattern {
                    Some(pattern) => Failure::Failed(format!(
                        "{}: {}",
                        pattern.display(),
                        advice::for_run(&error)
                    )),
                    None => error.into(),
                })?;
        Ok(Answer { identity, notices: loaded.notices })
    }

    fn print_in_order(
        &self,
        jobs: &Jobs,
        answers: Receiver<(usize, Result<Answer, Failure>)>,
    ) -> Result<(), Failure> {
        let (progress, total) = (Progress::new(), jobs.patterns.len());
        let (mut early, mut failed) = (BTreeMap::new(), 0);
        for (job, &pattern) in jobs.patterns.iter().enumerate() {
            let answer = loop {
                if let Some(answer) = early.remove(&job) {
                    break answer;
                }
                match answers.recv_timeout(progress::INTERVAL) {
                    Ok((job, answer)) => drop(early.insert(job, answer)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(Failure::Failed("a search ended without an answer".to_owned()));
                    }
                }
                progress.report(|| {
                    let generation = jobs.generations[job].load(Relaxed).min(self.max_generations);
                    let share = (job as f64
                        + generation as f64 / self.max_generations.max(1) as f64)
                        / total as f64;
                    (
                        share,
                        format!(
                            "{}generation {generation} of {}",
                            self.prefix(pattern),
                            self.max_generations
                        ),
                    )
                });
            };
            match answer {
                Ok(answer) => progress.aside(|| self.print(pattern, &answer))?,
                Err(failure) if total == 1 => return Err(failure),
                Err(failure) => {
                    progress.aside(|| streams::tell(format!("error: {failure}")));
                    failed += 1;
                }
            }
        }
        if failed == 0 {
            Ok(())
        } else {
            Err(Failure::Failed(format!("{failed} of {total} patterns failed")))
        }
    }

    fn print(&self, pattern: Option<&OsStr>, answer: &Answer) -> io::Result<()> {
        answer.notices.iter().for_each(streams::tell);
        if !self.json {
            return writeln!(io::stdout(), "{}{}", self.prefix(pattern), answer.identity);
        }
        let mut fields = json::identity(&answer.identity);
        fields["pattern"] = pattern.map(|pattern| printable(&pattern.to_string_lossy())).into();
        writeln!(io::stdout(), "{fields}")
    }

    /// Names the pattern, if there are several.
    fn prefix(&self, pattern: Option<&OsStr>) -> String {
        pattern
            .filter(|_| self.pattern.len() > 1)
            .map_or_else(String::new, |pattern| printable(&format!("{}: ", pattern.display())))
    }
}
