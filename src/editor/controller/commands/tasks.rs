//! Work on another thread that the user waits for, and can cancel.

use std::sync::Mutex;
use std::time::Instant;

use crate::analysis::{self, Question};
use crate::editor::controller::Controller;
use crate::editor::controller::state::{
    Dialog, EditorError, Finished, Floating, JobEvent, PROGRESS_INTERVAL, Reporter,
};
use crate::engine::Limits;
use crate::picture::film::PictureError;
use crate::text::grouped;

impl Controller {
    /// Says whether the job has started.
    pub(super) fn start(&mut self, job: impl FnOnce(&Reporter) + Send + 'static) -> bool {
        let started = self.jobs.spawn(job);
        started.inspect_err(|error| self.tell(format!("cannot start a thread: {error}"))).is_ok()
    }

    /// What a cancelled task gives is thrown away.
    pub(super) fn start_task(
        &mut self,
        task: String,
        work: impl FnOnce(&Limits) -> Result<Finished, EditorError> + Send + 'static,
    ) {
        let token = self.jobs.awaited.renew();
        let watched = token.clone();
        let limits = Limits::of(self.jobs.resources).cancel_when(move || !watched.is_current());
        let has_started = self.start(move |reporter| {
            let outcome = work(&limits);
            reporter.report(JobEvent::Finished(token, outcome.map(Box::new)));
        });
        self.dialog = has_started.then(|| Dialog::Waiting { task, held: Vec::new() });
    }

    pub(crate) fn finish_task(&mut self, outcome: Result<Box<Finished>, EditorError>) {
        let Some(Dialog::Waiting { held, .. }) = self.dialog.take() else { return };
        match outcome.map(|finished| *finished) {
            Ok(Finished::Edited { frame, selection }) => self.replace_frame(frame, Some(selection)),
            Ok(Finished::Opened { frame, path, warnings }) => {
                self.message = Some(warnings.join("; ")).filter(|text| !text.is_empty());
                self.start_on(frame, path);
            }
            Ok(Finished::Stepped(cutout)) => {
                if let Some(Floating::Stamp(stamp)) = &mut self.editing.floating {
                    stamp.cutout = cutout;
                }
            }
            Ok(Finished::PictureSaved { path, warning }) => {
                let but = warning.map(|warning| format!(", but {warning}")).unwrap_or_default();
                self.tell(format!("saved {}{but}", path.display()));
            }
            // The held keys were meant for its result, so they are dropped.
            Err(EditorError::Run(error) | EditorError::Picture(PictureError::Run(error))) => {
                return self.tell((self.jobs.explain)(&error));
            }
            Err(error) => return self.tell(error),
        }
        held.into_iter().for_each(|input| self.handle(input));
    }

    pub(super) fn identify(&mut self) {
        self.pause();
        let (token, document) = (self.jobs.awaited.renew(), self.selected_document());
        let (resources, explain) = (self.jobs.resources, self.jobs.explain);
        let has_started = self.start(move |reporter| {
            let say = |text| reporter.report(JobEvent::Identity(token.clone(), text));
            let last_report = Mutex::new(Instant::now());
            let watch = &|generation| {
                if let Some(mut last) =
                    last_report.try_lock().ok().filter(|last| last.elapsed() >= PROGRESS_INTERVAL)
                {
                    *last = Instant::now();
                    say(format!("looking, {} generations on...", grouped(generation)));
                }
                !token.is_current()
            };
            let answer = analysis::examine(
                &document,
                Question::default().watched_by(watch),
                &Limits::of(resources),
            );
            say(answer.map_or_else(|error| explain(&error), |report| report.identity.to_string()));
        });
        self.dialog = has_started.then(|| Dialog::Identity("looking...".to_owned()));
    }
}
