//! The panel that a dialog, or a message too long for its line, shows over the cells.

use super::text::{Line, Panel, Tone, button, joined_to_fit, width_of, wrapped};
use super::{Room, help, prompts};
use crate::editor::controller::Controller;
use crate::editor::controller::input::{Input, Key};
use crate::editor::controller::state::{Departure, Dialog, Overwritten, board_in_words};
use crate::text::{abbreviated, printable};

/// Longer lines are hard to read.
const MAX_WIDTH: usize = 74;

fn answer(key: char, label: &str) -> Line {
    button(&key.to_string(), label, Some(Input::Key(Key::Char(key))))
}

fn notice(title: &'static str, text: &str, buttons: Vec<Line>, width: usize) -> Panel {
    let (lines, buttons) = (wrapped(text, Tone::Plain, width), joined_to_fit(buttons, width));
    let width =
        lines.iter().chain([&buttons]).map(|line| width_of(line)).fold(title.len(), usize::max);
    Panel { title, width, lines, buttons, preview: None }
}

impl Controller {
    pub(super) fn panel(&mut self, message: Option<&str>, room: Room) -> Option<Panel> {
        let (width, rows) = (room.panel.0.clamp(1, MAX_WIDTH), room.panel.1.max(1));
        let close = || vec![button("Esc", "close", Some(Input::Key(Key::Escape)))];
        let yes_or_no = || vec![answer('y', "yes"), answer('n', "no")];
        let mut panel = match &mut self.dialog {
            Some(Dialog::Help { page }) => {
                help::panel(*page, self.viewer.camera.is_text(), (width, rows))
            }
            Some(Dialog::Identity(text)) => notice("What it is", text, close(), width),
            Some(Dialog::Prompt(prompt)) => {
                prompts::panel(prompt, message, &self.viewer.camera, (width, rows))
            }
            Some(Dialog::Overwrite(save, overwritten)) => {
                let held = match overwritten {
                    Overwritten::File => "exists".to_owned(),
                    Overwritten::Generation { at, is_drawing } => {
                        let how = if *is_drawing { " as edited" } else { "" };
                        format!("holds generation {}{how}", abbreviated(at))
                    }
                };
                let (file, new) = (save.path.display(), save.draft.describe(&save.draft.frame));
                let question = printable(&format!("{file} {held}. Replace it with {new}?"));
                notice("Overwrite?", &question, yes_or_no(), width)
            }
            Some(Dialog::OverwritePicture(path, _)) => {
                let question = printable(&format!("{} exists. Replace it?", path.display()));
                notice("Overwrite?", &question, yes_or_no(), width)
            }
            Some(Dialog::OpenInstead(pattern, document)) => {
                let here = &self.playback.frame.document;
                let [own, other] = [document.rule, here.rule].map(|rule| self.rule_names.of(rule));
                let (title, needs) = match document.rule == here.rule {
                    true => (
                        "Another board",
                        format!("its own board, {}", board_in_words(document.topology)),
                    ),
                    false => ("Another rule", format!("{own}, and the rule here is {other}")),
                };
                let open = button("Enter", "open it", Some(Input::Key(Key::Enter)));
                let cancel = button("Esc", "cancel", Some(Input::Key(Key::Escape)));
                let buttons = vec![open, answer('p', "place it here"), cancel];
                notice(title, &format!("\"{}\" is for {needs}.", pattern.name()), buttons, width)
            }
            Some(Dialog::Unsaved { departure, loss }) => {
                let verb = match departure {
                    Departure::Exit(_) => "Quit",
                    Departure::Open(_) | Departure::OpenBuiltIn(_) => "Open it",
                    Departure::StartAfresh => "Start afresh",
                    Departure::RandomBoard => "Start on a random board",
                };
                let (question, save) = match loss {
                    Some(loss) => (format!("{}. {verb} anyway?", printable(loss)), "save again"),
                    None => (format!("{verb} without saving?"), "save first"),
                };
                let question = match departure {
                    Departure::Exit(_) => question,
                    _ => format!("{question} z undoes this."),
                };
                let buttons = vec![answer('y', "yes"), answer('n', "no"), answer('s', save)];
                notice("Unsaved edits", &question, buttons, width)
            }
            Some(Dialog::Menu(_)) => return None,
            Some(Dialog::Waiting { .. }) | None => {
                let long = message.filter(|message| message.chars().count() > room.hint)?;
                notice("Note", long, Vec::new(), width)
            }
        };
        panel.lines.truncate(rows);
        Some(panel)
    }
}
