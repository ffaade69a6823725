//! The questions that the controller asks, and what is done with the answers.

use std::path::PathBuf;

use super::input::{Input, Key};
use super::saving::Save;
use super::{Controller, Exit};
use crate::count::parse_count;
use crate::document::Document;
use crate::format::Format;
use crate::library;
use crate::system::files;
use crate::text::printable;

const MAX_TYPED: usize = 4096;

pub(super) enum Dialog {
    Help,
    Identity(String),
    GoTo(String),
    Search {
        text: String,
        selected: usize,
    },
    /// `format` is an index of [`Format::ALL`]; without it the extension decides.
    SaveAs {
        text: String,
        format: Option<usize>,
        then: Option<Exit>,
    },
    Overwrite(Save),
    Unsaved(Exit),
}

impl Dialog {
    fn text(&mut self) -> Option<&mut String> {
        match self {
            Self::GoTo(text) | Self::SaveAs { text, .. } => Some(text),
            Self::Search { text, selected } => {
                *selected = 0;
                Some(text)
            }
            _ => None,
        }
    }

    fn takes_text(&self) -> bool {
        matches!(self, Self::GoTo(_) | Self::SaveAs { .. } | Self::Search { .. })
    }

    fn type_in(&mut self, typed: &str) {
        if let Some(text) = self.text().filter(|text| text.len() + typed.len() <= MAX_TYPED) {
            text.push_str(&printable(typed));
        }
    }
}

impl Controller {
    pub(super) fn answer(&mut self, mut dialog: Dialog, input: Input) {
        match input {
            Input::Key(Key::Char(c)) if dialog.takes_text() => {
                dialog.type_in(c.encode_utf8(&mut [0; 4]))
            }
            Input::Paste(text) => dialog.type_in(text.trim()),
            Input::Key(Key::Backspace) => drop(dialog.text().and_then(String::pop)),
            Input::Key(key) => return self.choose(dialog, key),
            Input::Release => self.sight.grip = None,
            _ => {}
        }
        self.dialog = Some(dialog);
    }

    fn choose(&mut self, dialog: Dialog, key: Key) {
        self.dialog = match (dialog, key) {
            (Dialog::Help | Dialog::Identity(_), key) => {
                self.searches.next();
                if !matches!(key, Key::Escape | Key::Enter | Key::Char('q' | '?')) {
                    self.handle(Input::Key(key));
                }
                return;
            }
            (_, Key::Escape | Key::Char('q' | 'n' | 'N')) => None,
            (Dialog::GoTo(text), Key::Enter) => self.go_to_typed(&text).err().map(|error| {
                self.tell(error);
                Dialog::GoTo(text)
            }),
            (Dialog::Search { text, selected }, key) => self.choose_pattern(text, selected, key),
            (Dialog::SaveAs { text, format, then }, Key::Tab) => Some(Dialog::SaveAs {
                text,
                format: Some(format.map_or(0, |index| index + 1))
                    .filter(|&index| index < Format::ALL.len()),
                then,
            }),
            (Dialog::SaveAs { text, format, then }, Key::Enter) => {
                match self.save_to_typed(&text, format, then) {
                    Ok(question) => question,
                    Err(error) => {
                        self.tell(error);
                        Some(Dialog::SaveAs { text, format, then })
                    }
                }
            }
            (Dialog::Overwrite(save), Key::Char('y' | 'Y')) => return self.save(save),
            (Dialog::Unsaved(exit), Key::Char('y' | 'Y')) => return self.exit = Some(exit),
            (Dialog::Unsaved(exit), Key::Char('s' | 'S')) => {
                return self.ask_where_to_save(Some(exit));
            }
            (dialog, _) => Some(dialog),
        };
    }

    /// `1e9` is that generation; `+100` and `-100` count from this one.
    fn go_to_typed(&mut self, text: &str) -> Result<(), String> {
        let (text, first) = (text.trim(), self.editing.versions.log().first_generation().clone());
        if text.is_empty() {
            return Ok(());
        }
        let count = parse_count(text.strip_prefix(['+', '-']).unwrap_or(text))
            .map_err(|error| error.to_string())?;
        let here = self.playback.heading_for();
        let target = match text.chars().next() {
            Some('+') => Some(here + count),
            Some('-') => (count <= here).then(|| here - count),
            _ => Some(count),
        };
        self.go_to(
            target
                .filter(|target| *target >= first)
                .ok_or(format!("the first generation is {first}"))?,
        );
        Ok(())
    }

    fn choose_pattern(&mut self, text: String, selected: usize, key: Key) -> Option<Dialog> {
        let found = library::search(&text);
        let selected = match key {
            Key::Up => selected.saturating_sub(1),
            Key::Down | Key::Tab => (selected + 1).min(found.len().saturating_sub(1)),
            Key::Enter if selected < found.len() => {
                self.pick_up(Document::read(found[selected].text().as_bytes()).ok()?.pattern());
                return None;
            }
            _ => selected,
        };
        Some(Dialog::Search { text, selected })
    }

    pub(super) fn ask_where_to_save(&mut self, then: Option<Exit>) {
        self.hold_still();
        self.playback.cancel_jump();
        self.dialog = Some(Dialog::SaveAs { text: String::new(), format: None, then });
    }

    /// Gives the next question, if there is one.
    fn save_to_typed(
        &mut self,
        text: &str,
        chosen: Option<usize>,
        then: Option<Exit>,
    ) -> Result<Option<Dialog>, String> {
        let mut path = match (text.trim(), std::env::home_dir()) {
            ("", _) => return Err("type a name for the file".to_owned()),
            (text, Some(home)) if text.starts_with("~/") => home.join(&text[2..]),
            (text, _) => PathBuf::from(text),
        };
        if path.extension().is_none() && chosen.is_none() {
            path.set_extension("rle");
        }
        let format = chosen.map(|index| Format::ALL[index].0).or_else(|| files::format_for(&path));
        let save = Save {
            format: format.ok_or(format!("end the name in {}", files::EXTENSIONS))?,
            path,
            then,
        };
        if save.path.exists() {
            return Ok(Some(Dialog::Overwrite(save)));
        }
        self.save(save);
        Ok(None)
    }
}
