//! `life solve`: which pattern does this?

mod options;
mod report;

use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use super::progress::{INTERVAL, Progress};
use crate::engine::Limits;
use crate::solve::{Event, SolveError, Unfinished, Verdict};
use crate::system::{Failure, files, interrupt, streams};
pub(super) use options::Arguments;
use report::Printer;

/// The time that a signal leaves for printing what was found.
const GRACE: Duration = Duration::from_secs(3);

pub(super) fn solve(arguments: Arguments) -> Result<(), Failure> {
    let resources = arguments.machine.resources()?;
    let problem = arguments.problem(&arguments.source.within(resources))?;
    let limits = Limits::of(resources);
    if let Some(path) = &arguments.cnf {
        problem.check_formula().map_err(refusal)?;
        return match path.to_str() {
            Some("-") => problem.write_cnf(&limits, std::io::stdout()).map_err(refusal),
            _ => files::write_whole(path, |out| Ok(problem.write_cnf(&limits, out)?)),
        };
    }

    let mut printer = Printer::new(&arguments.output, problem.rule, arguments.listing())?;
    let (start, time) = (Instant::now(), arguments.time);
    let is_late = move || time.is_some_and(|time| start.elapsed() >= time);
    let limits = limits.cancel_when(move || interrupt::has_come() || is_late());
    thread::Builder::new().spawn(exit_soon_after_a_signal)?;
    let progress = Progress::new();
    let mut printed = Ok(());
    let answer = problem.solve_with(&limits, &mut |event| {
        match event {
            Event::Found(solution) if printed.is_ok() => {
                printed = progress.aside(|| printer.solution(&solution));
            }
            Event::Found(_) => {}
            Event::Working(status) => progress.report(|| {
                let share = time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
                (share, report::status(status))
            }),
        }
        match printed {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(Unfinished::Cancelled),
        }
    });
    drop(progress);
    let answer = printed.and(answer.map_err(refusal))?;
    streams::tell(report::verdict(&problem, &answer, is_late()));
    printer.answer(&answer)?;
    match answer.result() {
        _ if printer.was_interrupted() => Err(Failure::Interrupted),
        Verdict::Unknown => Err(Failure::Undecided),
        Verdict::Found | Verdict::None => Ok(()),
    }
}

/// A reader that has stopped reading would otherwise hold the program for ever.
fn exit_soon_after_a_signal() {
    while !interrupt::has_come() {
        thread::sleep(INTERVAL);
    }
    thread::sleep(GRACE);
    interrupt::exit()
}

fn refusal(error: SolveError) -> Failure {
    match error {
        SolveError::Io(error) => Failure::Output(error),
        SolveError::OutOfMemory => Failure::Failed(format!("{error}; raise --max-memory")),
        SolveError::AsymmetricRule(..)
        | SolveError::AsymmetricSpeed(..)
        | SolveError::NoSquare(..)
        | SolveError::Contradiction(_) => Failure::Usage(error.to_string()),
        _ => Failure::Failed(error.to_string()),
    }
}
