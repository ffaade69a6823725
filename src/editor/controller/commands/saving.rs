//! Saving the pattern, or the selection.

use crate::editor::controller::Controller;
use crate::editor::controller::state::{
    Departure, Dialog, Draft, EditorError, Frame, JobEvent, OpenFile, Overwritten, Prompt,
    Question, Save, TextField,
};
use crate::system::files;

impl Controller {
    /// The generation on the screen, with the drawing as its alternative.
    fn draft(&mut self, then: Option<Departure>) -> Draft {
        self.stop_here();
        let (frame, edits) = (self.playback.frame.clone(), self.undo_stack.edits());
        let shown = &frame.document.generation;
        let drawing = edits.to_keep_at(shown).filter(|drawn| drawn.generation != *shown);
        Draft {
            alternative: drawing.cloned().map(Frame::new),
            frame,
            edits: Some(edits.clone()),
            then,
        }
    }

    /// The drawing if there is one, so that no edit is lost.
    fn draft_of_drawing(&mut self, then: Option<Departure>) -> Draft {
        let mut draft = self.draft(then);
        draft.take_alternative();
        draft
    }

    pub(super) fn ask_where_to_save(&mut self) {
        let draft = self.draft(None);
        self.ask_for_name(draft);
    }

    pub(super) fn ask_where_to_save_before(&mut self, departure: Departure) {
        let draft = self.draft_of_drawing(Some(departure));
        self.ask_for_name(draft);
    }

    /// Writes to the file of the last save, if there was one.
    pub(super) fn save_again(&mut self) {
        if self.saves.under_way > 0 {
            return self.tell("the last save is still under way");
        }
        let draft = self.draft_of_drawing(None);
        let Some((path, format)) = self.undo_stack.file.last_save() else {
            return self.ask_for_name(draft);
        };
        let save = Save { draft, path, format };
        let overwritten = self.undo_stack.file.overwritten_by(&save);
        if let Err(error) = self.save_or_ask(save, overwritten) {
            self.tell(error);
        }
    }

    pub(super) fn ask_where_to_save_selection(&mut self) {
        if self.selected_to_change().is_some() {
            let frame = Frame::new(self.selected_document());
            self.ask_for_name(Draft { frame, alternative: None, edits: None, then: None });
        }
    }

    fn ask_for_name(&mut self, draft: Draft) {
        let name = self.undo_stack.file.suggestion_for(&draft).display().to_string();
        self.ask(
            Question::FileToSave { draft: Box::new(draft), picked: None },
            TextField::suggesting(&name),
        );
    }

    pub(super) fn save_as_typed(
        &mut self,
        prompt: &Prompt,
        draft: &Draft,
    ) -> Result<(), EditorError> {
        let (path, format) = prompt.destination()?;
        let save = Save { draft: draft.clone(), path, format };
        let overwritten = match self.undo_stack.file.overwritten_by(&save) {
            // The box has named the generation, and no edit is lost.
            Some(Overwritten::Generation { is_drawing: false, .. }) => None,
            overwritten => overwritten,
        };
        self.save_or_ask(save, overwritten)
    }

    /// Refuses at once what the format or the folder would refuse later.
    fn save_or_ask(
        &mut self,
        save: Save,
        overwritten: Option<Overwritten>,
    ) -> Result<(), EditorError> {
        save.draft.frame.document.check_format(save.format)?;
        files::check_writable(&save.path)?;
        let save = Box::new(save);
        match overwritten {
            Some(overwritten) => self.dialog = Some(Dialog::Overwrite(save, overwritten)),
            None => self.save(save),
        }
        Ok(())
    }

    pub(super) fn save(&mut self, save: Box<Save>) {
        self.tell(format!("saving {}...", save.path.display()));
        let has_started = self.start(move |reporter| {
            let outcome = files::save(&save.draft.frame.document, save.format, &save.path);
            reporter.report(JobEvent::Saved(outcome.map(|()| save).map_err(EditorError::File)));
        });
        self.saves.under_way += usize::from(has_started);
    }

    /// A file that leaves something out does not count as saved, and a departure that was waiting
    /// for it must be confirmed again.
    pub(crate) fn finish_saving(&mut self, outcome: Result<Box<Save>, EditorError>) {
        self.saves.under_way -= 1;
        let wish = self.saves.departure.take();
        let Save { draft, path, format } = match outcome {
            Ok(save) => *save,
            Err(error) => return self.tell(error),
        };
        let saved = format!("saved {}", path.display());
        let loss = draft.loss_in(format).map(|loss| format!("{saved}, but {loss}"));
        // Undoing may have brought another pattern back meanwhile.
        if let Some(edits) = &draft.edits
            && edits.is_of_same_pattern(self.undo_stack.edits())
        {
            if loss.is_none() {
                self.undo_stack.note_saved(edits.clone());
            } else if self.undo_stack.file.path() == Some(&path) {
                // It has replaced the file that held the edits.
                self.undo_stack.note_saved(edits.undone());
            }
            self.undo_stack.file = OpenFile::saved(path, format, &draft);
        } else if self.undo_stack.file.path() == Some(&path) {
            // A selection has replaced the file that held the edits.
            self.undo_stack.note_saved(self.undo_stack.edits().undone());
        }
        match (wish.or(draft.then.clone()), loss) {
            (None, Some(loss)) => self.tell(loss),
            (None, None) => self.tell(format!("{saved}: {}", draft.describe(&draft.frame))),
            (Some(departure), None) => self.depart(departure),
            (Some(departure), loss) => {
                self.jobs.awaited.renew();
                self.dialog = Some(Dialog::Unsaved { departure, loss });
            }
        }
    }
}
