//! A question that is answered by typing, or by choosing from a list that follows the typing.

use std::path::{Path, PathBuf};

use super::choices::{self, Choice, ChoiceKind};
use super::error::EditorError;
use super::field::TextField;
use super::files::{Draft, typed_path};
use super::list::List;
use crate::editor::controller::input::Key;
use crate::format::{Format, has_extension};
use crate::pattern::Document;
use crate::picture::render::image::ImageFormat;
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
    PictureToSave,
    Rule,
    /// The size to offer until one is typed.
    Board((u64, u64)),
}

pub(crate) struct Prompt {
    pub question: Question,
    pub field: TextField,
    pub choices: List<Choice>,
}

fn is_pattern_file(path: &Path) -> bool {
    files::format_for(path).is_some()
        || ["mcl", "life"].iter().any(|read| has_extension(path, read))
}

fn is_picture_file(path: &Path) -> bool {
    ImageFormat::for_path(path).is_some()
}

impl Prompt {
    pub(crate) fn new(question: Question, field: TextField) -> Self {
        let mut prompt = Self { question, field, choices: List::new(Vec::new()) };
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
            Question::FileToOpen => (choices::files(folder, name, is_pattern_file), false),
            Question::FileToSave { .. } => (choices::files(folder, "", is_pattern_file), false),
            Question::PictureToSave => (choices::files(folder, "", is_picture_file), false),
            Question::Rule => (choices::rules(typed), false),
            Question::Board(usual) => (choices::boards(size.unwrap_or(usual)), size.is_some()),
        };
        let first = choices.iter().position(|choice| choice.label != choices::PARENT);
        self.choices = List::new(choices);
        if let Some(first) = first.filter(|_| chooses_first) {
            self.choices.choose(first);
        }
    }

    /// The cells of the chosen built-in pattern.
    pub(crate) fn preview(&self) -> Option<Document> {
        Some(self.choices.choice()?.pattern?.document())
    }

    /// The whole path of the folder that is listed, if this asks for a file.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        let (Question::FileToOpen | Question::FileToSave { .. } | Question::PictureToSave) =
            self.question
        else {
            return None;
        };
        let typed = Path::new(".").join(typed_path(choices::split_path(self.field.text()).0));
        // Windows starts a canonical path with `\\?\`, and resolves `..` without that.
        let whole = if cfg!(windows) { std::path::absolute(&typed) } else { typed.canonicalize() };
        Some(whole.unwrap_or(typed).components().collect())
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
            (Key::Up, _) => self.choices.move_choice(-1),
            (Key::Down, _) | (Key::Tab, Question::Pattern | Question::Board(_)) => {
                self.choices.move_choice(1)
            }
            (Key::PageUp, _) => self.choices.move_choice(-PAGE),
            (Key::PageDown, _) => self.choices.move_choice(PAGE),
            (Key::Tab, Question::FileToSave { .. }) => self.pick_next_format(),
            (Key::Tab, Question::PictureToSave) => self.pick_next_picture_format(),
            (Key::Tab, _) => self.complete(),
            _ if self.field.press(key) => self.offer(),
            _ => {}
        }
    }

    /// Completes to the longest common prefix; when that adds nothing, goes down the list.
    fn complete(&mut self) {
        let within = self.choices.items.iter().filter(|choice| choice.label != choices::PARENT);
        let mut answers = within.map(|choice| choice.answer.as_str());
        let shared = answers.next().map(|first| answers.fold(first, shared_start));
        match shared.filter(|shared| shared.len() > self.field.text().len()) {
            Some(shared) => self.set_text(&String::from(shared)),
            None => self.choices.move_choice(1),
        }
    }

    /// Goes into the chosen folder, if one is chosen. The name to save under comes along.
    pub(crate) fn enter_folder(&mut self) -> bool {
        let Some(folder) = self.choices.choice().filter(|choice| choice.kind == ChoiceKind::Folder)
        else {
            return false;
        };
        let name = match self.question {
            Question::FileToSave { .. } | Question::PictureToSave => {
                choices::split_path(self.field.text()).1
            }
            _ => "",
        };
        self.set_text(&format!("{}{name}", folder.answer));
        true
    }

    /// The chosen answer, or else the typed one.
    pub(crate) fn answer(&self) -> &str {
        self.choices.choice().map_or(self.field.text(), |choice| &choice.answer).trim()
    }

    /// The answer as a path, with `extension` if it has none.
    fn path_to_save(&self, extension: &str) -> Result<PathBuf, EditorError> {
        let mut path = typed_path(self.answer());
        if choices::split_path(self.answer()).1.is_empty() {
            return Err(EditorError::NoNameToSaveAs);
        }
        if path.extension().is_none() {
            path.set_extension(extension);
        }
        Ok(path)
    }

    pub(crate) fn picture_destination(&self) -> Result<(PathBuf, ImageFormat), EditorError> {
        let path = self.path_to_save("png")?;
        let format = ImageFormat::for_path(&path).ok_or(EditorError::UnknownPictureExtension)?;
        Ok((path, format))
    }

    /// Where a save would go, and in which format. The extension decides the format, and what Tab
    /// picked decides between formats that share one.
    pub(crate) fn destination(&self) -> Result<(PathBuf, Format), EditorError> {
        let path = self.path_to_save("rle")?;
        let named = files::format_for(&path).ok_or(match is_picture_file(&path) {
            true => EditorError::PictureExtension,
            false => EditorError::UnknownExtension,
        })?;
        match self.question {
            Question::FileToSave { picked: Some(picked), .. }
                if picked.extension() == named.extension() =>
            {
                Ok((path, picked))
            }
            _ => Ok((path, named)),
        }
    }

    /// Changes the extension with the format.
    fn pick_next_format(&mut self) {
        let current = self.destination().ok().map(|(_, format)| format);
        let after = Format::all().skip_while(|&format| Some(format) != current).nth(1);
        let next = after.unwrap_or(Format::Coords);
        self.set_extension(next.extension(), current.is_some());
        if let Question::FileToSave { picked, .. } = &mut self.question {
            *picked = Some(next);
        }
    }

    fn pick_next_picture_format(&mut self) {
        let current = self.picture_destination().ok().map(|(_, format)| format);
        let next = match current {
            Some(ImageFormat::Png) => "gif",
            Some(ImageFormat::Gif) => "svg",
            Some(ImageFormat::Svg) | None => "png",
        };
        self.set_extension(next, current.is_some());
    }

    /// An extension that names no format stays, as part of the name.
    fn set_extension(&mut self, extension: &str, has_format: bool) {
        let (folder, name) = choices::split_path(self.field.text());
        let (name, zip) = name.strip_suffix(".gz").map_or((name, ""), |name| (name, ".gz"));
        let stem = name.rsplit_once('.').filter(|_| has_format).map_or(name, |split| split.0);
        let stem = if stem.is_empty() { "pattern" } else { stem };
        self.set_text(&format!("{folder}{stem}.{extension}{zip}"));
    }
}

fn shared_start<'a>(one: &'a str, other: &str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..shared.map(|(c, _)| c.len_utf8()).sum()]
}
