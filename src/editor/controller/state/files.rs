//! The file that is being edited, and the saves on their way to the disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use num_bigint::BigUint;

use super::edits::Edits;
use super::frame::Frame;
use crate::format::Format;
use crate::format::library::BuiltIn;
use crate::system::files;
use crate::text::abbreviated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Quit,
    /// After Ctrl-C or the window's close button.
    Closed,
}

/// A way to leave the pattern, and so its unsaved edits, behind.
#[derive(Clone)]
pub(crate) enum Departure {
    Exit(Exit),
    Open(PathBuf),
    OpenBuiltIn(&'static BuiltIn),
    StartAfresh,
    RandomBoard,
}

/// What is to be saved.
#[derive(Clone)]
pub(crate) struct Draft {
    pub frame: Frame,
    /// Of the generation on the screen and the last that was edited (the drawing), the one that
    /// is not `frame`. `None` if they are the same.
    pub alternative: Option<Frame>,
    /// `None` for a selection.
    pub edits: Option<Edits>,
    /// What to do once it is saved.
    pub then: Option<Departure>,
}

impl Draft {
    fn generation(&self) -> &BigUint {
        &self.frame.document.generation
    }

    fn drawn_generation(&self) -> Option<&BigUint> {
        Some(&self.edits.as_ref()?.to_keep_at(self.generation())?.generation)
    }

    fn is_drawing(&self) -> bool {
        self.drawn_generation() == Some(self.generation())
    }

    pub(crate) fn take_alternative(&mut self) {
        if let Some(other) = &mut self.alternative {
            std::mem::swap(&mut self.frame, other);
        }
    }

    /// `generation 0 as edited, population 5`, for `frame` or its alternative.
    pub(crate) fn describe(&self, frame: &Frame) -> String {
        let generation = &frame.document.generation;
        let (what, how) = match self.edits.as_ref().map(|edits| edits.log.latest()) {
            None => ("the selection at generation", ""),
            Some(_) if self.alternative.is_none() => ("generation", ""),
            Some(edited) if edited.generation == *generation => ("generation", " as edited"),
            Some(_) => ("generation", " as shown"),
        };
        let [generation, population] = [generation, &frame.population].map(abbreviated);
        format!("{what} {generation}{how}, population {population}")
    }

    /// What a file in `format` would lack. It holds one generation, so edits at another are lost.
    pub(crate) fn loss_in(&self, format: Format) -> Option<String> {
        let drawing = self.drawn_generation().filter(|_| !self.is_drawing()).map(|drawn| {
            let [here, there] = [self.generation(), drawn].map(abbreviated);
            format!("the edit at generation {there} is not in a file of generation {here}")
        });
        let losses = drawing.into_iter().chain(self.frame.document.loss_in(format));
        losses.reduce(|one, other| format!("{one}, and {other}"))
    }
}

pub(crate) struct Save {
    pub draft: Draft,
    pub path: PathBuf,
    pub format: Format,
}

#[derive(Default)]
pub(crate) struct Saves {
    pub under_way: usize,
    /// Asked for while a save was under way.
    pub departure: Option<Departure>,
}

/// What a save would replace, that the user must be asked about.
pub(crate) enum Overwritten {
    /// A file that the editor did not write or that has changed since; for a selection, any file.
    File,
    /// Another generation, which the last save left there.
    Generation { at: BigUint, is_drawing: bool },
}

/// Where a pattern came from, or was last saved.
#[derive(Default)]
pub(crate) struct OpenFile {
    path: Option<PathBuf>,
    last_save: Option<LastSave>,
}

struct LastSave {
    modified: Option<SystemTime>,
    format: Format,
    generation: BigUint,
    is_drawing: bool,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

impl OpenFile {
    pub(crate) fn opened(path: Option<PathBuf>) -> Self {
        Self { path, last_save: None }
    }

    pub(crate) fn saved(path: PathBuf, format: Format, draft: &Draft) -> Self {
        let (generation, is_drawing) = (draft.generation().clone(), draft.is_drawing());
        let last_save = LastSave { modified: modified(&path), format, generation, is_drawing };
        Self { path: Some(path), last_save: Some(last_save) }
    }

    /// Where it was last saved, and how.
    pub(crate) fn last_save(&self) -> Option<(PathBuf, Format)> {
        Some((self.path.clone()?, self.last_save.as_ref()?.format))
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn name(&self) -> Option<String> {
        Some(self.path.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    /// Empty for the working folder.
    pub(crate) fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(crate) fn overwritten_by(&self, Save { draft, path, .. }: &Save) -> Option<Overwritten> {
        let is_own = self.path.as_ref() == Some(path) && draft.edits.is_some();
        match &self.last_save {
            Some(last) if is_own && last.modified == modified(path) => {
                let (at, is_drawing) = (last.generation.clone(), last.is_drawing);
                (at != *draft.generation()).then_some(Overwritten::Generation { at, is_drawing })
            }
            _ => path.exists().then_some(Overwritten::File),
        }
    }

    /// The file's own name if it is in a format that can be written, and else a new one.
    pub(crate) fn suggestion_for(&self, draft: &Draft) -> PathBuf {
        let new = match (&self.path, &draft.edits) {
            (_, None) => self.folder().join("selection.rle"),
            (Some(path), _) if files::format_for(path).is_some() => return path.clone(),
            (Some(path), _) => path.with_extension("rle"),
            (None, _) => PathBuf::from("pattern.rle"),
        };
        files::unused_beside(&new, "")
    }

    /// A new name beside the file.
    pub(crate) fn suggestion_for_picture(&self) -> PathBuf {
        files::unused_beside(&self.path().unwrap_or(Path::new("pattern")).with_extension("png"), "")
    }
}

/// A typed name as a path: `~/` is the home folder.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    match (text.trim().strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text.trim()),
    }
}
