//! A question that is answered by typing, or by choosing from a list that follows the typing.

use std::path::PathBuf;

use super::choices::{self, Choice};
use super::error::EditorError;
use super::field::TextField;
use super::files::{Draft, typed_path};
use crate::editor::controller::input::Key;
use crate::format::Format;
use crate::pattern::Document;
use crate::system::files;

/// Page Up and Page Down move by this many lines.
const PAGE: isize = 10;

/// Changes between saving the drawing and the generation on the screen.
pub(crate) const OTHER_GENERATION: Key = Key::Control('g');

pub(crate) enum Question {
    Generation,
    Pattern,
    FileToOpen,
    /// `picked` is the format that Tab last came to.
    FileToSave {
        draft: Box<Draft>,
        picked: Option<Format>,
    },
    Rule,
    /// The size to offer until one is typed.
    Board((u64, u64)),
}

pub(crate) struct Prompt {
    pub question: Question,
    pub field: TextField,
    pub choices: Vec<Choice>,
    pub chosen: Option<usize>,
    /// The first choice that was on the screen last.
    pub first_shown: usize,
    /// The chosen built-in pattern.
    pub preview: Option<Document>,
}

impl Prompt {
    pub(crate) fn new(question: Question, field: TextField) -> Self {
        let mut prompt =
            Self { question, field, choices: vec![], chosen: None, first_shown: 0, preview: None };
        prompt.offer();
        prompt
    }

    fn offer(&mut self) {
        let typed = if self.field.is_suggestion() { "" } else { self.field.text() };
        let ((folder, name), size) =
            (choices::split_path(self.field.text()), choices::size_in(typed));
        let (choices, chooses_first) = match self.question {
            Question::Generation => (Vec::new(), false),
            Question::Pattern => (choices::patterns(typed), true),
            Question::FileToOpen => (choices::files(folder, name), false),
            Question::FileToSave { .. } => (choices::files(folder, ""), false),
            Question::Rule => (choices::rules(typed), false),
            Question::Board(usual) => (choices::boards(size.unwrap_or(usual)), size.is_some()),
        };
        (self.choices, self.first_shown) = (choices, 0);
        self.choose(chooses_first.then_some(0));
    }

    pub(crate) fn choice(&self) -> Option<&Choice> {
        self.choices.get(self.chosen?)
    }

    pub(crate) fn choose(&mut self, index: Option<usize>) {
        self.chosen = index.filter(|&index| index < self.choices.len());
        let text = self.choice().and_then(|choice| Some(choice.pattern?.text()));
        self.preview = text.and_then(|text| Document::read(text.as_bytes()).ok());
    }

    pub(crate) fn move_choice(&mut self, lines: isize) {
        let moved = self.chosen.map_or(0, |index| index.saturating_add_signed(lines));
        self.choose(Some(moved.min(self.choices.len().saturating_sub(1))));
    }

    pub(crate) fn insert(&mut self, text: &str) {
        self.field.insert(text);
        self.offer();
    }

    pub(crate) fn set_text(&mut self, text: &str) {
        self.field = TextField::new(text);
        self.offer();
    }

    /// Takes any key but Enter and Escape.
    pub(crate) fn press(&mut self, key: Key) {
        match (key, &mut self.question) {
            (OTHER_GENERATION, Question::FileToSave { draft, .. }) => draft.take_alternative(),
            (Key::Up, _) => self.move_choice(-1),
            (Key::Down, _) | (Key::Tab, Question::Pattern | Question::Board(_)) => {
                self.move_choice(1)
            }
            (Key::PageUp, _) => self.move_choice(-PAGE),
            (Key::PageDown, _) => self.move_choice(PAGE),
            (Key::Tab, Question::FileToSave { .. }) => self.pick_next_format(),
            (Key::Tab, _) => self.complete(),
            _ if self.field.press(key) => self.offer(),
            _ => {}
        }
    }

    /// Completes to the longest common prefix; when that adds nothing, goes down the list.
    fn complete(&mut self) {
        let within = self.choices.iter().filter(|choice| choice.label != choices::PARENT);
        let mut answers = within.map(|choice| choice.answer.as_str());
        let shared = answers.next().map(|first| answers.fold(first, shared_start));
        match shared.filter(|shared| shared.len() > self.field.text().len()) {
            Some(shared) => self.set_text(&String::from(shared)),
            None => self.move_choice(1),
        }
    }

    /// Goes into the chosen folder, if one is chosen. The name to save under comes along.
    pub(crate) fn enter_folder(&mut self) -> bool {
        let Some(folder) = self.choice().filter(|choice| choice.is_folder) else { return false };
        let name = match self.question {
            Question::FileToSave { .. } => choices::split_path(self.field.text()).1,
            _ => "",
        };
        self.set_text(&format!("{}{name}", folder.answer));
        true
    }

    /// The chosen answer, or else the typed one.
    pub(crate) fn answer(&self) -> &str {
        self.choice().map_or(self.field.text(), |choice| &choice.answer).trim()
    }

    /// Where a save would go, and in which format. The extension decides the format, and what Tab
    /// picked decides between formats that share one.
    pub(crate) fn destination(&self) -> Result<(PathBuf, Format), EditorError> {
        let mut path = typed_path(self.answer());
        if choices::split_path(self.answer()).1.is_empty() {
            return Err(EditorError::NoNameToSaveAs);
        }
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        let named = files::format_for(&path).ok_or(EditorError::UnknownExtension)?;
        match self.question {
            Question::FileToSave { picked: Some(picked), .. }
                if extension_of(picked) == extension_of(named) =>
            {
                Ok((path, picked))
            }
            _ => Ok((path, named)),
        }
    }

    /// Changes the extension with the format.
    fn pick_next_format(&mut self) {
        let current = self.destination().ok().map(|(_, format)| format);
        let formats = Format::ALL.map(|(format, ..)| format);
        let after = formats.into_iter().skip_while(|&format| Some(format) != current).nth(1);
        let next = after.unwrap_or(formats[0]);
        let (folder, name) = choices::split_path(self.field.text());
        let (name, zip) = name.strip_suffix(".gz").map_or((name, ""), |name| (name, ".gz"));
        let stem =
            name.rsplit_once('.').filter(|_| current.is_some()).map_or(name, |split| split.0);
        let stem = if stem.is_empty() { "pattern" } else { stem };
        self.set_text(&format!("{folder}{stem}.{}{zip}", extension_of(next)));
        if let Question::FileToSave { picked, .. } = &mut self.question {
            *picked = Some(next);
        }
    }
}

/// Life 1.05 has no extension of its own, and shares that of Life 1.06.
fn extension_of(format: Format) -> &'static str {
    Format::ALL.iter().find(|known| known.0 == format).and_then(|known| known.2).unwrap_or("lif")
}

fn shared_start<'a>(one: &'a str, other: &str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..shared.map(|(c, _)| c.len_utf8()).sum()]
}
