//! Identifying, saving and copying, each on a thread of its own.

use std::sync::Mutex;
use std::time::Instant;

use super::Controller;
use super::dialog::Dialog;
use super::saving::{Save, Saved};
use super::worker::{News, PROGRESS_INTERVAL, Reporter};
use crate::analysis::{self, DEFAULT_MAX_GENERATIONS};
use crate::format::Format;
use crate::system::files;
use crate::text::{counted, grouped};

/// Clipboards take a few megabytes at most.
const MAX_COPIED_CELLS: u32 = 1_000_000;

impl Controller {
    /// Says whether the job has started.
    fn start(&mut self, job: impl FnOnce(&Reporter) + Send + 'static) -> bool {
        self.playback
            .worker
            .reporter
            .spawn(job)
            .inspect_err(|error| self.tell(format!("cannot start a thread: {error}")))
            .is_ok()
    }

    pub(super) fn identify(&mut self) {
        self.hold_still();
        let (ticket, document, resources) =
            (self.searches.next(), self.playback.frame.document.clone(), self.resources);
        let has_started = self.start(move |reporter| {
            let say = |text| reporter.report(News::Identity(ticket.clone(), text));
            let last_report = Mutex::new(Instant::now());
            let watch = &|generation| {
                if let Some(mut last) =
                    last_report.try_lock().ok().filter(|last| last.elapsed() >= PROGRESS_INTERVAL)
                {
                    *last = Instant::now();
                    say(format!("looking, {} generations on...", grouped(generation)));
                }
                !ticket.is_valid()
            };
            let answer =
                analysis::identify_with(&document, DEFAULT_MAX_GENERATIONS, resources, watch);
            say(answer.map_or_else(|error| error.to_string(), |identity| identity.to_string()));
        });
        self.dialog = has_started.then(|| Dialog::Identity("looking...".to_owned()));
    }

    pub(super) fn save(&mut self, save: Save) {
        let (log, document) =
            (self.editing.versions.log().clone(), self.playback.frame.document.clone());
        self.tell(format!("saving {}...", save.path.display()));
        let has_started = self.start(move |reporter| {
            let outcome = files::save(&document, save.format, &save.path)
                .map_err(|failure| failure.to_string());
            reporter.report(News::Saved(outcome.map(|()| Box::new(Saved { save, log, document }))));
        });
        self.files.saves_under_way += usize::from(has_started);
    }

    pub(super) fn finish_saving(&mut self, outcome: Result<Box<Saved>, String>) {
        self.files.saves_under_way -= 1;
        let wish_to_quit = self.exit.take();
        let Saved { save, log, document } = match outcome {
            Ok(saved) => *saved,
            Err(error) => return self.tell(error),
        };
        self.editing.versions.note_saved(log, &document);
        let loss = document.loss_in(save.format).map(|loss| format!(", but {loss}"));
        self.tell(format!("saved {}{}", save.path.display(), loss.unwrap_or_default()));
        if let Some(exit) = wish_to_quit.or(save.then) {
            self.quit(exit);
        }
    }

    pub(super) fn copy(&mut self) {
        self.catch_up();
        if self.playback.frame.population > MAX_COPIED_CELLS.into() {
            return self.tell(format!(
                "a copy takes up to {}; save this with s",
                counted(MAX_COPIED_CELLS, "cell")
            ));
        }
        let document = self.playback.frame.document.clone();
        self.start(move |reporter| {
            let mut text = Vec::new();
            let outcome = document.write(Format::Rle, &mut text).map_err(|error| error.to_string());
            reporter.report(News::Copied(
                outcome.map(|()| String::from_utf8_lossy(&text).into_owned()),
            ));
        });
    }

    pub(super) fn finish_copying(&mut self, outcome: Result<String, String>) {
        self.tell(
            outcome.as_ref().map_or_else(
                |error| format!("cannot copy: {error}"),
                |_| "copied as RLE".to_owned(),
            ),
        );
        self.files.clipboard = outcome.ok();
    }
}
