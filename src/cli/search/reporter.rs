//! What a search says while it runs: its progress, its finds, and a warning about the rule.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::finds::Kind;
use crate::cli::progress::Progress;
use crate::search::Census;
use crate::search::report::{self, ViewCommands};
use crate::system::streams::{self, Stream};
use crate::text::{counted, grouped};

pub(super) struct Reporter {
    progress: Progress,
    start: Instant,
    soups_at_start: u128,
    /// `None` for a search that runs until it is stopped.
    total: Option<u64>,
    /// What to announce; if none are given, whatever is rare.
    kinds: Vec<Kind>,
    has_warned: bool,
}

impl Reporter {
    pub(super) fn new(census: &Census, total: Option<u64>, kinds: Vec<Kind>) -> Self {
        let soups_at_start = census.soups();
        Self {
            progress: Progress::new(),
            start: Instant::now(),
            soups_at_start,
            total,
            kinds,
            has_warned: false,
        }
    }

    pub(super) fn see(&mut self, census: &Census, part: &Census, commands: &ViewCommands) {
        let is_wanted = |apgcode: &str| match &self.kinds[..] {
            [] => report::is_rare(apgcode, census),
            kinds => kinds.iter().any(|kind| kind.has(apgcode)),
        };
        report::finds(census, part, commands, is_wanted)
            .for_each(|find| self.progress.aside(|| streams::tell(find)));
        let soups = census.soups() + part.soups();
        if census.is_exploding_with(part) && !self.has_warned {
            let unresolved = census.unresolved_count.saturating_add(part.unresolved_count);
            self.has_warned = true;
            let warning = format!(
                "warning: {unresolved} of the first {soups} soups did not settle: {} explodes, or --max-generations is too low",
                census.parameters.rule
            );
            self.progress.aside(|| streams::tell(warning));
        }
        self.progress.report(|| {
            (self.total.map_or(0.0, |total| soups as f64 / total as f64), self.state(soups))
        });
    }

    /// A log file has no line of progress, so it gets one after each round but the last.
    pub(super) fn log(&self, census: &Census, is_done: bool) {
        if !is_done && !streams::is_terminal(Stream::Stderr) {
            streams::tell(self.state(census.soups()));
        }
    }

    pub(super) fn report_stop(&self, census: &Census, file: Option<&Path>) {
        let of_all = self.total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default();
        let saved = file.map(|file| {
            format!("; they are saved in {}, and the same command goes on", file.display())
        });
        let line = format!(
            "stopped after {}{of_all}{}",
            counted(census.soups(), "soup"),
            saved.unwrap_or_default()
        );
        self.progress.aside(|| streams::tell(line));
    }

    fn state(&self, soups: u128) -> String {
        let rate = (soups - self.soups_at_start) as f64 / self.start.elapsed().as_secs_f64();
        let time_left =
            |total| Duration::try_from_secs_f64((u128::from(total) - soups) as f64 / rate).ok();
        let left =
            self.total.and_then(time_left).map(|left| format!(", {} left", HumanDuration(left)));
        let rate = if rate < 10.0 { format!("{rate:.1}") } else { grouped(rate as u64) };
        format!("{}, {rate} a second{}", counted(soups, "soup"), left.unwrap_or_default())
    }
}
