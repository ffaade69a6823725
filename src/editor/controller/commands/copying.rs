//! Copying, cutting and pasting.

use crate::editor::controller::Controller;
use crate::editor::controller::state::{
    ClipboardError, Content, CopiedText, Dialog, EditorError, Frame, JobEvent, Prompt,
};
use crate::engine::Limits;
use crate::format::{Format, Loader};
use crate::pattern::{Document, Layers};
use crate::text::{abbreviated, counted};

/// Clipboards take a few megabytes at most.
const MAX_SHARED_CELLS: u32 = 1_000_000;

impl Controller {
    pub(super) fn copy(&mut self, verb: &'static str) {
        self.finish_short_jump();
        let document = self.selected_document();
        let count = document.cells.occupied().population();
        if document.cells.is_empty() {
            return self.tell(if self.selection.area().is_some() {
                "there are no cells in the selection"
            } else {
                "there are no cells to copy"
            });
        }
        let token = self.clipboard.keep(document.clone());
        if count > MAX_SHARED_CELLS.into() {
            let cells = format!("{} cells", abbreviated(count));
            let text = Err(ClipboardError::TooManyCells);
            return self.share_copy(CopiedText { text, verb, cells });
        }
        self.start(move |reporter| {
            let mut text = Vec::new();
            let written = document
                .write(Format::Rle, &mut text)
                .map_err(|error| ClipboardError::Other(error.into()));
            let text = written.map(|()| String::from_utf8_lossy(&text).into_owned());
            let cells = counted(count, "cell");
            reporter.report(JobEvent::Copied(token, CopiedText { text, verb, cells }));
        });
    }

    /// The text comes from another thread, so a newer message may be showing. If one is, success
    /// goes unsaid, and a failure is added to it.
    pub(crate) fn share_copy(&mut self, CopiedText { text, verb, cells }: CopiedText) {
        let message = match text.and_then(|text| self.clipboard.share(text)) {
            Ok(_) if self.message.is_some() || self.dialog.is_some() => return,
            Ok(remark) => format!("{verb} {cells}{remark}"),
            Err(cause) => {
                format!(
                    "p pastes these {cells}, but other programs cannot: {cause}. Save them instead."
                )
            }
        };
        let newer = self.message.take().map(|newer| newer + "; ").unwrap_or_default();
        self.tell(newer + &message);
    }

    pub(super) fn cut(&mut self) {
        if self.selected_to_change().is_some() {
            self.copy("cut");
            self.change_selected(Layers::erased);
        }
    }

    pub(super) fn paste(&mut self) {
        match self.clipboard.content() {
            Ok(Content::Cells(document)) => self.insert_pattern(*document, true, true),
            Ok(Content::Text(text)) => self.paste_text(&text),
            Err(cause) => self.tell(format!("nothing to paste: {cause}")),
        }
    }

    pub(super) fn paste_text(&mut self, text: &str) {
        match Loader::new(&Limits::of(self.jobs.resources)).read(text.as_bytes()) {
            Ok(pasted) if pasted.document.cells.is_empty() => {
                self.tell("cannot paste: there are no live cells in that")
            }
            Ok(pasted) if self.settle() => {
                self.insert_pattern(pasted.document, pasted.names_rule, false);
                let warning = pasted.warnings.first().map(|warning| format!("warning: {warning}"));
                self.message = warning.or(self.message.take());
            }
            Ok(_) => {}
            Err(error) => self.tell(format!("cannot paste: {error}")),
        }
    }

    /// Floats the pattern that is chosen in the browser, or offers to open one that would not run here.
    pub(super) fn pick_built_in(&mut self, browser: &Prompt) -> Result<(), EditorError> {
        let chosen = browser.choices.choice().and_then(|choice| choice.pattern);
        let (pattern, new) = chosen.zip(browser.preview()).ok_or(EditorError::NoSuchPattern)?;
        let Document { rule, topology, .. } = *self.document();
        let suits_rule = [rule, rule.without_marks()].contains(&new.rule);
        if suits_rule && (new.topology.is_plane() || new.topology == topology) {
            self.insert_pattern(new, false, true);
        } else {
            self.dialog = Some(Dialog::OpenInstead(pattern, Box::new(new)));
        }
        Ok(())
    }

    /// Floats a pattern. Where there are no cells yet, the rule changes to the one that it names.
    /// An empty plane has nothing to line it up with, so there it lands at once unless `floats`.
    pub(super) fn insert_pattern(&mut self, new: Document, names_rule: bool, floats: bool) {
        self.stop_here();
        let here = self.document().clone();
        let takes_rule = names_rule && here.cells.is_empty();
        let rule = if takes_rule { new.rule } else { here.rule };
        let (cells, loss) = super::rules::cells_under(&new, &rule);
        if here.cells.is_empty() && here.topology.is_plane() && !floats {
            let landed = Document { cells, rule, generation: here.generation, ..new };
            self.replace_frame(Frame::new(landed), None);
            if self.editing.is_pencil_offered {
                self.reset_tool();
            }
            return self.viewer.fit(&self.playback.frame);
        }
        if takes_rule && let Err(error) = self.change_to(rule, here.topology) {
            return self.tell(error);
        }
        self.pick_up(cells);
        if let Some(loss) = loss {
            self.tell(loss);
        } else if names_rule && new.rule.without_marks() != rule.without_marks() {
            let [own, other] = [new.rule, rule].map(|rule| self.rule_names.of(rule));
            self.tell(format!("this pattern is for {own}, and will run in {other}"));
        }
    }
}
