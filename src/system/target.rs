//! What a path that is to be written leads to.

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The folders whose entries are this process's open files.
const DESCRIPTOR_FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];

#[derive(PartialEq)]
pub(crate) enum Target {
    /// One of this process's streams, as `/dev/stdout` is. It may end in a file that holds more.
    Stream(c_int),
    /// A device or a pipe, which is written to and not replaced.
    Device,
    /// A file, present or not, behind all links.
    File(PathBuf),
}

impl Target {
    pub(crate) const STDOUT: Self = Self::Stream(1);

    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut last = path.to_owned();
        for _ in 0..MAX_LINKS {
            if let Some(descriptor) = descriptor_named_by(&last) {
                return Ok(Self::Stream(descriptor));
            }
            let Ok(next) = fs::read_link(&last) else { break };
            last = last.with_file_name(next);
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(Self::Device),
            Ok(found) if found.permissions().readonly() => {
                Err(io::Error::other("the file is read-only"))
            }
            Err(_) if is_windows_device(path) => Ok(Self::Device),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(Self::File(last)),
        }
    }
}

/// A name such as `NUL` has no metadata. In full it is `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

fn descriptor_named_by(path: &Path) -> Option<c_int> {
    let descriptor = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(path.with_file_name(".")).ok()?;
    let is_it = |known| fs::canonicalize(known).is_ok_and(|known| known == folder);
    DESCRIPTOR_FOLDERS.into_iter().any(is_it).then_some(descriptor)
}
