//! The file that is being edited, and the saves on their way to the disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::document::Document;
use crate::format::Format;
use crate::library::BuiltIn;
use crate::simulation::replay::EditLog;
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
}

/// What is to be saved.
#[derive(Clone)]
pub(crate) struct Draft {
    pub document: Document,
    /// The edits that it holds; `None` for a selection.
    pub log: Option<EditLog>,
    pub then: Option<Departure>,
}

impl Draft {
    /// What a file in `format` would lack. It holds one generation, and so no later edit.
    pub(crate) fn loss_in(&self, format: Format) -> Option<String> {
        let (here, edited) = (&self.document.generation, self.log.as_ref().map(EditLog::latest));
        let later = edited.filter(|edited| edited.generation > *here).map(|edited| {
            let [here, there] = [here, &edited.generation].map(abbreviated);
            format!("the edit at generation {there} is not in a file of generation {here}")
        });
        let losses = later.into_iter().chain(self.document.loss_in(format));
        losses.reduce(|one, other| format!("{one}, and {other}"))
    }
}

pub(crate) struct Save {
    pub draft: Draft,
    pub path: PathBuf,
    pub format: Format,
}

#[derive(Default)]
pub(crate) struct Files {
    path: Option<PathBuf>,
    /// When the last save left the file at `path`.
    written: Option<SystemTime>,
    pub saves_under_way: usize,
    /// Asked for while a save was under way.
    pub departure: Option<Departure>,
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

impl Files {
    pub(crate) fn note_opened(&mut self, path: Option<PathBuf>) {
        (self.path, self.written) = (path, None);
    }

    pub(crate) fn note_saved(&mut self, path: PathBuf) {
        (self.written, self.path) = (modified(&path), Some(path));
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

    /// Whether saving there would replace anything but what the last save wrote.
    pub(crate) fn would_overwrite(&self, path: &Path) -> bool {
        path.exists() && (self.path.as_deref() != Some(path) || modified(path) != self.written)
    }

    /// The file's own name if it is in a format that can be written, and else a new one.
    pub(crate) fn suggestion_for(&self, draft: &Draft) -> PathBuf {
        let new = match (&self.path, &draft.log) {
            (_, None) => self.folder().join("selection.rle"),
            (Some(path), _) if files::format_for(path).is_some() => return path.clone(),
            (Some(path), _) => path.with_extension("rle"),
            (None, _) => PathBuf::from("pattern.rle"),
        };
        files::unused_beside(&new, "")
    }
}

/// A typed name as a path: `~/` is the home folder.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    match (text.trim().strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text.trim()),
    }
}
