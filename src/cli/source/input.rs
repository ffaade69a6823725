//! Fetches the bytes that a `PATTERN` argument stands for.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::format::{MAX_BYTES, ReadError, apgcode};
use crate::library;
use crate::system::Failure;

pub(super) struct Input {
    /// What to call it in a message.
    pub label: String,
    pub bytes: Vec<u8>,
    pub is_built_in: bool,
}

impl Input {
    pub(super) fn text(label: &str, bytes: &[u8]) -> Self {
        Self { label: label.to_owned(), bytes: bytes.to_vec(), is_built_in: false }
    }

    pub(super) fn standard() -> Result<Self, Failure> {
        static IS_TAKEN: AtomicBool = AtomicBool::new(false);
        if IS_TAKEN.swap(true, Ordering::Relaxed) {
            let cause = "two patterns cannot both come from standard input; name a file for one";
            return Err(Failure::Usage(cause.to_owned()));
        }
        Self::read("standard input", io::stdin(), 0)
    }

    /// A file, `-`, a built-in name or an apgcode, tried in that order.
    pub(super) fn named(name: &OsStr) -> Result<Self, Failure> {
        let label = name.to_string_lossy();
        let cause = match File::open(name).and_then(|file| Ok((file.metadata()?, file))) {
            Ok((found, file)) if !found.is_dir() => return Self::read(&label, file, found.len()),
            Ok(_) => "this is a folder, not a pattern file".to_owned(),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename
                ) =>
            {
                not_found(name)
            }
            Err(error) => return Err(Failure::Failed(format!("{label}: {error}"))),
        };
        if name == "-" {
            Self::standard()
        } else if let Some(pattern) = library::find(&label) {
            Ok(Self { is_built_in: true, ..Self::text(&label, pattern.text().as_bytes()) })
        } else if apgcode::recognises(&label) {
            Ok(Self::text(&label, label.as_bytes()))
        } else {
            Err(Failure::Failed(format!("{label}: {cause}")))
        }
    }

    fn read(label: &str, from: impl Read, known_size: u64) -> Result<Self, Failure> {
        if known_size > MAX_BYTES {
            return Err(Failure::Failed(format!("{label}: {}", ReadError::too_much_input())));
        }
        let mut bytes = Vec::with_capacity(known_size as usize + 1);
        from.take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Failure::Failed(format!("{label}: {error}")))?;
        Ok(Self { label: label.to_owned(), bytes, is_built_in: false })
    }
}

fn not_found(name: &OsStr) -> String {
    if name.to_str().is_some_and(|name| {
        name.ends_with('!')
            || name.trim_start_matches('-').starts_with(char::is_numeric)
                && name.contains([' ', ','])
    }) {
        return "no such file; to give the cells themselves, put -c before them".to_owned();
    }
    let stem = Path::new(name).file_stem().unwrap_or(name).to_string_lossy();
    let advice = match library::nearest(&stem).join(", ") {
        none if none.is_empty() => none,
        nearest => format!("; the nearest names are {nearest}"),
    };
    format!("no such file or built-in pattern{advice} (see `life patterns`)")
}
