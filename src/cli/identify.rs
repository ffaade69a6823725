//! `life identify`: say what patterns are, several at a time and in the order given.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use clap::{Args, ValueHint};
use serde::Serialize;

use super::machine::Machine;
use super::progress::{self, Progress};
use super::source::{Loaded, PATTERN_HELP, Source, SourceOptions};
use super::{advice, values};
use crate::analysis::{
    self, DEFAULT_MAX_GENERATIONS, Identity, MAX_GENERATIONS, Question, Report, Watch, json,
};
use crate::engine::{Limits, Resources, cores};
use crate::format::apgcode;
use crate::system::interrupt::Catch;
use crate::system::{Failure, streams};
use crate::text::{counted, printable, quoted};

const EXAMPLES: &str = "Examples:
  life identify gosper
  life identify pulsar --details
  life identify machine.mc --period 2^21
  life identify r-pentomino --objects
  life identify --random --width 16 --height 16
  life identify *.rle --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Vec<OsString>,
    /// Give up after so many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = values::count_in(0..=MAX_GENERATIONS))]
    max_generations: u64,
    /// Test just this period, in one jump, and find the least that divides it
    #[arg(long, value_name = "N", conflicts_with = "max_generations", value_parser = values::count_in(1..=MAX_GENERATIONS))]
    period: Option<u64>,
    /// Say all that is known: heat, symmetry, rules, whole apgcodes
    #[arg(long)]
    details: bool,
    /// List each object, with its place and its move
    #[arg(long)]
    objects: bool,
    /// Give each answer as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

/// Which pattern an answer is about.
#[derive(Clone, Serialize)]
struct Label {
    /// The index of its argument.
    #[serde(skip)]
    argument: usize,
    /// That argument as it was typed.
    pattern: Option<String>,
    #[serde(flatten)]
    part: Option<Part>,
}

/// One pattern in a file of several.
#[derive(Clone, Serialize)]
struct Part {
    /// From 1.
    index: usize,
    title: Option<String>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    label: &'a Label,
}

type Job = (Label, Result<Loaded, Failure>);

struct Answer {
    report: Report,
    notices: Vec<String>,
}

/// What the thread that prints gets for each job, as a worker takes it up.
struct Ticket {
    label: Label,
    generation: Arc<AtomicU64>,
    answer: Receiver<Result<Answer, Failure>>,
}

pub(super) fn identify(arguments: Arguments) -> Result<(), Failure> {
    let mut resources = arguments.machine.resources()?;
    let threads = cores::count(resources.threads);
    let sources = arguments.pattern.len().max(1);
    let at_once = threads.min(sources);
    let (max_memory, each) = (resources.max_memory / at_once, Some(threads / at_once));
    let source = arguments.source.within(Resources { max_memory, threads: each, ..resources });
    let load = |argument| arguments.load(&source, argument);
    let first = load(0);
    let at_least = first.len() + sources - 1;
    let workers = threads.min(at_least).max(1);
    (resources.threads, resources.max_memory) =
        (Some(threads / workers), resources.max_memory / workers);

    let jobs = &Mutex::new(first.into_iter().chain((1..sources).flat_map(load)));
    let (arguments, interrupt, is_over) = (&arguments, &Catch::new(), &AtomicBool::new(false));
    let is_stopped = &|| interrupt.has_come() || is_over.load(Relaxed);
    thread::scope(|scope| {
        let (sender, tickets) = mpsc::channel();
        let work = move |sender| {
            while !is_stopped() && arguments.work(jobs, &sender, resources, is_stopped).is_some() {}
        };
        cores::spawn_all(
            scope,
            vec![sender; workers].into_iter().map(|sender| move || work(sender)),
        );
        let outcome = arguments.print_in_order(tickets, at_least > 1, interrupt);
        is_over.store(true, Relaxed);
        outcome
    })
}

impl Arguments {
    /// The patterns of one argument.
    fn load(&self, source: &Source, argument: usize) -> Vec<Job> {
        let pattern = self.pattern.get(argument).map(OsString::as_os_str);
        let all = source.require_all(pattern).unwrap_or_else(|failure| vec![Err(failure)]);
        let (typed, is_several) =
            (|name: &OsStr| printable(&name.to_string_lossy()), all.len() > 1);
        let job = |(loaded, index): (Result<Loaded, Failure>, usize)| {
            let name = loaded.as_ref().ok().and_then(|loaded| loaded.document.name());
            let part = is_several.then(|| Part { index, title: name.map(str::to_owned) });
            (Label { argument, pattern: pattern.map(typed), part }, loaded)
        };
        all.into_iter().zip(1..).map(job).collect()
    }

    /// Does the next job, if there is one. Tickets go out under the lock, and so in order.
    fn work(
        &self,
        jobs: &Mutex<impl Iterator<Item = Job>>,
        tickets: &Sender<Ticket>,
        resources: Resources,
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Option<()> {
        let (reached, (sender, answer)) = (Arc::<AtomicU64>::default(), mpsc::channel());
        let mut jobs = jobs.lock().ok()?;
        let (label, loaded) = jobs.next()?;
        tickets.send(Ticket { label: label.clone(), generation: reached.clone(), answer }).ok()?;
        drop(jobs);
        let watch = &|generation| {
            reached.store(generation, Relaxed);
            is_stopped()
        };
        sender.send(loaded.and_then(|loaded| self.answer(&label, loaded, resources, watch))).ok()
    }

    fn answer(
        &self,
        label: &Label,
        mut loaded: Loaded,
        resources: Resources,
        watch: Watch,
    ) -> Result<Answer, Failure> {
        let question =
            (self.period.map_or(Question::within(self.max_generations), Question::of_period))
                .details(self.details)
                .objects(self.objects);
        match analysis::examine(
            &loaded.document,
            question.watched_by(watch),
            &Limits::of(resources),
        ) {
            Ok(report) => {
                let mut notices = loaded.take_lines();
                notices.extend(match self.period {
                    Some(period) => unmet_period(&loaded, &report.identity, period, label),
                    None => unmet_claim(&loaded, &report.identity),
                });
                Ok(Answer { report, notices })
            }
            Err(error) => Err(Failure::Failed(label.prefix() + &advice::for_run(&error))),
        }
    }

    fn print_in_order(
        &self,
        tickets: Receiver<Ticket>,
        is_several: bool,
        interrupt: &Catch,
    ) -> Result<(), Failure> {
        let (progress, mut total, mut failed) = (Progress::new(), 0, 0);
        // With no ticket in hand, Ctrl-C has nothing to wait for.
        while let Ok(ticket) = interrupt.lifted(|| tickets.recv()) {
            let prefix = if is_several { ticket.label.prefix() } else { String::new() };
            total += 1;
            match self.wait_for(&ticket, &prefix, &progress) {
                Ok(answer) => progress
                    .aside(|| interrupt.lifted(|| self.print(&ticket.label, &prefix, &answer)))?,
                Err(failure) if !is_several => return Err(failure),
                Err(failure) => {
                    let message = advice::for_failure(&failure);
                    progress.aside(|| streams::tell(format!("error: {message}")));
                    failed += 1;
                }
            }
        }
        match failed {
            _ if interrupt.has_come() => Err(Failure::Interrupted),
            0 => Ok(()),
            _ => Err(Failure::Failed(format!("{failed} of {total} patterns failed"))),
        }
    }

    fn wait_for(
        &self,
        ticket: &Ticket,
        prefix: &str,
        progress: &Progress,
    ) -> Result<Answer, Failure> {
        loop {
            match ticket.answer.recv_timeout(progress::INTERVAL) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => progress.report(|| {
                    let last = self.period.unwrap_or(self.max_generations);
                    let generation = ticket.generation.load(Relaxed).min(last);
                    let done =
                        ticket.label.argument as f64 + generation as f64 / last.max(1) as f64;
                    let share = done / self.pattern.len().max(1) as f64;
                    (share, format!("{prefix}generation {generation} of {last}"))
                }),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::Failed(format!(
                        "{prefix}a search ended without an answer"
                    )));
                }
            }
        }
    }

    fn print(&self, label: &Label, prefix: &str, answer: &Answer) -> io::Result<()> {
        answer.notices.iter().for_each(streams::tell);
        let (report, mut out) = (&answer.report, io::BufWriter::new(io::stdout()));
        let (identity, objects) = (&report.identity, report.objects.as_deref().unwrap_or_default());
        if self.objects
            && matches!(identity, Identity::Grows { .. } | Identity::Undetermined { .. })
        {
            streams::tell(format!(
                "note: {prefix}--objects lists none, since the pattern has not settled"
            ));
        }
        if self.json {
            writeln!(out, "{}", json::line(&JsonLine { report, label }))?;
        } else if self.details {
            writeln!(out, "{prefix}{identity:#}")?;
            objects.iter().try_for_each(|object| writeln!(out, "  {object:#}"))?;
        } else {
            writeln!(out, "{prefix}{identity}")?;
            objects.iter().try_for_each(|object| writeln!(out, "  {object}"))?;
        }
        out.flush()
    }
}

/// A note, if the jump of `--period` was made and proved nothing.
fn unmet_period(
    loaded: &Loaded,
    identity: &Identity,
    period: u64,
    label: &Label,
) -> Option<String> {
    let end = &loaded.document.generation + period;
    matches!(identity, Identity::Undetermined { observed_until, .. } if *observed_until == end).then(|| {
        let (prefix, wait) = (label.prefix(), counted(period, "generation"));
        format!("note: {prefix}it is not back after {wait}; leave out --period to learn what becomes of it")
    })
}

/// A warning, if the pattern came as an apgcode and is not what that starts by saying.
fn unmet_claim(loaded: &Loaded, identity: &Identity) -> Option<String> {
    let code = loaded.apgcode.as_deref()?;
    let (kind, number) = apgcode::prefix(code)?;
    let (claim, period) = match kind {
        "xs" => ("a still life".to_owned(), Some(1)),
        "xp" => (format!("an oscillator of period {number}"), number.parse().ok()),
        _ => (format!("a spaceship of period {number}"), number.parse().ok()),
    };
    let is_met = matches!(identity, Identity::Periodic(found) if Some(found.period) == period)
        && identity.speed().is_some() == (kind == "xq");
    let is_untested = matches!(identity, Identity::Undetermined { observed_until, .. } if period.is_some_and(|period| *observed_until < period.into()));
    (!is_met && !is_untested).then(|| {
        let (code, rule) = (quoted(code), loaded.document.full_rule());
        format!("warning: {code} claims {claim}, which was not found in {rule:#}; if it is from another rule, give that with --rule")
    })
}

impl Label {
    /// `glider: ` or `ships.rle #2 (Dart): `; nothing for a pattern without a name.
    fn prefix(&self) -> String {
        let part = self.part.as_ref().map(|Part { index, title }| match title {
            Some(title) => format!("#{index} ({title})"),
            None => format!("#{index}"),
        });
        let words = Vec::from_iter(self.pattern.clone().into_iter().chain(part));
        if words.is_empty() { String::new() } else { format!("{}: ", words.join(" ")) }
    }
}
