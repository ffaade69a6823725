//! Writing files whole or not at all, and lists as they grow.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::interrupt::Catch;
use super::target::Target;
use super::{Failure, native};
use crate::format::{Format, WriteError, has_extension};
use crate::pattern::Document;

pub(crate) const EXTENSIONS: &str = ".txt, .rle, .cells, .lif or .mc, each also with .gz";

/// The longest name that common file systems take.
const MAX_NAME_BYTES: usize = 255;

type Outcome = Result<(), Box<dyn Error>>;

/// The format that a file's name asks for, with or without `.gz` at its end.
pub fn format_for(path: &Path) -> Option<Format> {
    let path = if has_extension(path, "gz") { &path.with_extension("") } else { path };
    // Of two formats with one extension, the later is the usual one.
    Format::all().rfind(|format| has_extension(path, format.extension()))
}

impl Document {
    /// Writes a file, whole or not at all, and with gzip if its name ends in `.gz`.
    pub fn save(&self, format: Format, path: &Path) -> Result<(), WriteError> {
        write_file(path, |out| self.write_for(path, format, out))
    }

    fn write_for(
        &self,
        path: &Path,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<(), WriteError> {
        if !has_extension(path, "gz") {
            return self.write(format, out);
        }
        let mut zipped = GzEncoder::new(out, Compression::default());
        self.write(format, &mut zipped)?;
        Ok(zipped.try_finish()?)
    }
}

pub(crate) fn save(document: &Document, format: Format, path: &Path) -> Result<(), Failure> {
    write_whole(path, |out| Ok(document.write_for(path, format, out)?))
}

/// Adds a pattern to a list, which the first one opens. It grows in place, so a kill loses none.
pub(crate) fn extend(
    list: &mut Option<File>,
    document: &Document,
    format: Format,
    path: &Path,
) -> Result<(), Failure> {
    let file = list.take().map_or_else(|| open(path), Ok).map_err(|error| failure(path, &error))?;
    document.write(format, list.insert(file)).map_err(|error| failure(path, &error))
}

/// A name that nothing has yet: with the mark `.gen12`, `out.rle.gz` gives `out.gen12.rle.gz`, or
/// `out.gen12-2.rle.gz` if that is taken.
pub(crate) fn unused_beside(path: &Path, mark: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let dots = if has_extension(path, "gz") { 2 } else { 1 };
    let (stem, extension) =
        name.split_at(name.rmatch_indices('.').take(dots).last().map_or(name.len(), |(at, _)| at));
    let copies = (1..).map(|copy| if copy == 1 { String::new() } else { format!("-{copy}") });
    let mut paths = copies.map(|copy| {
        let (mut stem, ending) = (stem.to_owned(), format!("{mark}{copy}{extension}"));
        while stem.len() + ending.len() > MAX_NAME_BYTES && stem.pop().is_some() {}
        path.with_file_name(stem + &ending)
    });
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Finds out before a long run whether its result could be saved.
pub(crate) fn check_writable(path: &Path) -> Result<(), Failure> {
    let checked = Target::of(path).and_then(|target| match target {
        Target::Stream(descriptor) => native::duplicate(descriptor).map(drop),
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        Target::Device => Ok(()),
        Target::File(file) => AtomicWriteFile::open(staging_path(&file))?.discard(),
    });
    checked.map_err(|error| failure(path, &error))
}

/// Puts what `write` writes in the place of `path`, once all of it is written. A stream or a device
/// is simply written to.
pub(crate) fn write_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    match Target::of(path)? {
        Target::File(file) => replace(&file, write),
        _ => buffered(open(path)?, write),
    }
}

/// Empties a file, but not what a stream leads to.
fn open(path: &Path) -> io::Result<File> {
    match Target::of(path)? {
        Target::Stream(descriptor) => native::duplicate(descriptor),
        Target::Device => File::options().write(true).open(path),
        Target::File(file) => File::create(file),
    }
}

/// [`write_file`] for a command. Ctrl-C gives a file up; another signal lets it finish.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Outcome,
) -> Result<(), Failure> {
    let Ok(Target::File(file)) = Target::of(path) else {
        return write_file(path, write).map_err(|error| failure(path, &error));
    };
    let interrupt = &Catch::new();
    let had_come = interrupt.has_come();
    replace(&file, |file| buffered(Interruptible { file, interrupt }, write)).map_err(|error| {
        let is_given_up = interrupt.is_ctrl_c() || interrupt.has_come() && !had_come;
        if is_given_up { Failure::Interrupted } else { failure(path, &error) }
    })
}

fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let staged = staging_path(path);
    let mut file = AtomicWriteFile::open(&staged)?;
    buffered(&mut file, write)?;
    if staged == path {
        return Ok(file.commit()?);
    }
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    file.commit()?;
    Ok(fs::rename(staged, path)?)
}

/// `AtomicWriteFile` needs room in the name for its own additions, so a long one goes by a short one.
fn staging_path(path: &Path) -> PathBuf {
    if path.file_name().is_some_and(|name| name.len() > MAX_NAME_BYTES / 2) {
        unused_beside(&path.with_file_name("life.part"), &std::process::id().to_string())
    } else {
        path.to_owned()
    }
}

fn buffered<E: From<io::Error>>(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn failure(path: &Path, error: &dyn std::fmt::Display) -> Failure {
    Failure::Failed(format!("cannot write {}: {error}", path.display()))
}

struct Interruptible<'a> {
    file: &'a mut dyn Write,
    interrupt: &'a Catch,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupt.is_ctrl_c() {
            Err(io::Error::other("interrupted"))
        } else {
            self.file.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
