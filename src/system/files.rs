//! Writing files whole or not at all.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::Failure;
use super::interrupt::Catch;
use crate::document::Document;
use crate::format::Format;

pub(crate) const EXTENSIONS: &str = ".txt, .rle, .cells, .lif or .mc, each also with .gz";

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The format that a file's name asks for.
pub(crate) fn format_for(path: &Path) -> Option<Format> {
    let path = if has_extension(path, "gz") { &path.with_extension("") } else { path };
    Format::ALL
        .into_iter()
        .find_map(|(format, _, extension)| has_extension(path, extension?).then_some(format))
}

pub(crate) fn save(document: &Document, format: Format, path: &Path) -> Result<(), Failure> {
    write_whole(path, |out| {
        if !has_extension(path, "gz") {
            return Ok(document.write(format, out)?);
        }
        let mut zipped = GzEncoder::new(out, Compression::default());
        document.write(format, &mut zipped)?;
        Ok(zipped.try_finish()?)
    })
}

/// Finds out before a long run whether its result could be saved.
pub(crate) fn check_writable(path: &Path) -> Result<(), Failure> {
    if is_special(path) {
        Ok(())
    } else {
        open_atomic(path).and_then(AtomicWriteFile::discard).map_err(|error| failure(path, &error))
    }
}

/// Puts what `write` writes in the place of `path`, once all of it is written.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Box<dyn Error>>,
) -> Result<(), Failure> {
    if is_special(path) {
        let mut device = BufWriter::new(File::create(path).map_err(|error| failure(path, &error))?);
        return write(&mut device)
            .and_then(|()| Ok(device.flush()?))
            .map_err(|error| failure(path, &error));
    }
    let interrupt = Catch::new();
    let written = open_atomic(path).map_err(Box::from).and_then(|mut file| {
        let mut out = BufWriter::new(Interruptible { file: &mut file, interrupt: &interrupt });
        write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(file.commit()?)
    });
    written.map_err(
        |error: Box<dyn Error>| {
            if interrupt.has_come() { Failure::Interrupted } else { failure(path, &error) }
        },
    )
}

fn failure(path: &Path, error: &dyn std::fmt::Display) -> Failure {
    Failure::Failed(format!("cannot write {}: {error}", path.display()))
}

/// A device or a pipe is written to, not replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn open_atomic(path: &Path) -> io::Result<AtomicWriteFile> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::other("the file is read-only"))
        }
        // The file behind a link is replaced, not the link.
        _ => AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| PathBuf::from(path))),
    }
}

struct Interruptible<'a> {
    file: &'a mut AtomicWriteFile,
    interrupt: &'a Catch,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupt.has_come() {
            Err(io::Error::other("interrupted"))
        } else {
            self.file.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
