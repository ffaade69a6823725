//! A line of progress on standard error, for work that lasts longer than a second.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::engine::Simulation;
use crate::system::streams::{self, Stream};
use crate::text::abbreviated;

const QUIET_TIME: Duration = Duration::from_secs(1);
const STEPS: f64 = 1000.0;

/// How often long work should come back to report.
pub(super) const INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Progress {
    bar: ProgressBar,
    /// `None` if standard error is not a terminal.
    shows_from: Option<Instant>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("[{bar:20}] {elapsed} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(STEPS as u64), ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "));
        Self {
            bar,
            shows_from: streams::is_terminal(Stream::Stderr).then(|| Instant::now() + QUIET_TIME),
        }
    }

    /// `state` gives the share done and a message, and is asked only if they will be shown.
    pub(super) fn report(&self, state: impl FnOnce() -> (f64, String)) {
        if self.shows_from.is_some_and(|time| Instant::now() >= time) {
            let (share, message) = state();
            self.bar.set_position((share * STEPS) as u64);
            self.bar.set_message(message);
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
        }
    }

    pub(super) fn report_run(&self, simulation: &Simulation, start: &BigUint, end: &BigUint) {
        self.report(|| {
            let estimate = simulation.generation_estimate();
            let steps =
                ((&estimate - start) * STEPS as u32 / (end - start)).to_f64().unwrap_or(0.0);
            (steps / STEPS, format!("generation {} of {}", abbreviated(estimate), abbreviated(end)))
        });
    }

    /// Takes the line away while something else is printed.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
