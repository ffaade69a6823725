//! Saving the pattern, or the selection.

use crate::system::files;
use crate::ui::controller::Controller;
use crate::ui::controller::state::dialog::Dialog;
use crate::ui::controller::state::field::Field;
use crate::ui::controller::state::files::{Departure, Draft, Save};
use crate::ui::controller::state::jobs::News;
use crate::ui::controller::state::prompt::{Prompt, Question};

impl Controller {
    pub(super) fn ask_where_to_save(&mut self, then: Option<Departure>) {
        self.stop_here();
        let (document, log) = (self.document().clone(), Some(self.versions.log().clone()));
        self.ask_for_name(Draft { document, log, then });
    }

    pub(super) fn ask_where_to_save_selection(&mut self) {
        if self.selected_to_change().is_some() {
            self.ask_for_name(Draft { document: self.selected_document(), log: None, then: None });
        }
    }

    fn ask_for_name(&mut self, draft: Draft) {
        let name = self.files.suggestion_for(&draft).display().to_string();
        self.ask(
            Question::FileToSave { draft: Box::new(draft), picked: None },
            Field::suggesting(&name),
        );
    }

    pub(super) fn save_as_typed(&mut self, prompt: &Prompt, draft: &Draft) -> Result<(), String> {
        let (path, format) = prompt.destination()?;
        draft.document.check_format(format).map_err(|error| error.to_string())?;
        files::check_writable(&path).map_err(|failure| failure.to_string())?;
        let save = Box::new(Save { draft: draft.clone(), path, format });
        if self.files.would_overwrite(&save.path) {
            self.dialog = Some(Dialog::Overwrite(save));
        } else {
            self.save(save);
        }
        Ok(())
    }

    pub(super) fn save(&mut self, save: Box<Save>) {
        self.tell(format!("saving {}...", save.path.display()));
        let has_started = self.start(move |reporter| {
            let outcome = files::save(&save.draft.document, save.format, &save.path);
            reporter.report(News::Saved(outcome.map(|()| save).map_err(|error| error.to_string())));
        });
        self.files.saves_under_way += usize::from(has_started);
    }

    /// A file that leaves something out does not count as saved, and nothing is left behind
    /// until the user has seen why.
    pub(crate) fn finish_saving(&mut self, outcome: Result<Box<Save>, String>) {
        self.files.saves_under_way -= 1;
        let wish = self.files.departure.take();
        let Save { draft, path, format } = match outcome {
            Ok(save) => *save,
            Err(error) => return self.tell(error),
        };
        let saved = format!("saved {}", path.display());
        let loss = draft.loss_in(format).map(|loss| format!("{saved}, but {loss}"));
        if let Some(log) = draft.log {
            self.files.note_saved(path);
            if loss.is_none() {
                self.versions.note_saved(log);
            }
        }
        match (wish.or(draft.then), loss) {
            (None, loss) => self.tell(loss.unwrap_or(saved)),
            (Some(departure), None) => self.depart(departure),
            (Some(departure), loss) => {
                self.jobs.awaited.next();
                self.dialog = Some(Dialog::Unsaved { departure, loss });
            }
        }
    }
}
