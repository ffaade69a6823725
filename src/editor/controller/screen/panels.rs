//! The panel that a dialog, or a message too long for its line, shows over the cells.

use super::text::{Line, Panel, Tone, button, joined_to_fit, width_of, wrapped};
use super::{Room, help, prompts};
use crate::editor::controller::Controller;
use crate::editor::controller::input::{Input, Key};
use crate::editor::controller::state::{Departure, Dialog, Overwritten};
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
                    Overwritten::Drawing(at) => {
                        format!("holds generation {} as drawn", abbreviated(at))
                    }
                };
                let (file, new) = (save.path.display(), save.draft.description());
                let question = printable(&format!("{file} {held}. Replace it with {new}?"));
                notice("Overwrite?", &question, vec![answer('y', "yes"), answer('n', "no")], width)
            }
            Some(Dialog::Unsaved { departure, loss }) => {
                let verb = match departure {
                    Departure::Exit(_) => "Quit",
                    Departure::Open(_) | Departure::OpenBuiltIn(_) => "Open it",
                    Departure::StartAfresh => "Start afresh",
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
            Some(Dialog::Waiting { .. }) | None => {
                let long = message.filter(|message| message.chars().count() > room.hint)?;
                notice("Note", long, Vec::new(), width)
            }
        };
        panel.lines.truncate(rows);
        Some(panel)
    }
}
