//! Makes processes take turns to read a file and replace it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::streams;
use super::target::Target;

/// Each try in vain is another process's turn, unless some other file has the lock's name.
const MAX_TRIES: usize = 10_000;

/// Held until it is dropped, or the process ends.
///
/// A lock on the file itself would be lost when that is replaced, so it is on a hidden one beside
/// it. The holder deletes that and then lengthens it, which tells whoever waited to start again.
pub(crate) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Waits for its turn. Gives `None` for a stream, and with a warning where there is no lock to be had.
    pub(crate) fn on(path: &Path) -> Option<Self> {
        let Ok(Target::File(target)) = Target::of(path) else { return None };
        // Cut short, the name fits whatever its characters.
        let name = format!(".{:.60}.lock", target.file_name()?.to_string_lossy());
        let hidden = target.with_file_name(name);
        let mut cause = io::Error::other("it is not empty");
        for _ in 0..MAX_TRIES {
            match locked(&hidden, path).and_then(|file| Ok((file.metadata()?.len(), file))) {
                Ok((0, file)) => return Some(Self { file, path: hidden }),
                Ok(_) => {}
                Err(error) => {
                    cause = error;
                    break;
                }
            }
        }
        let risk = "another process that saves at the same moment could replace this save";
        streams::tell(format!("warning: cannot lock {}: {cause}; {risk}", hidden.display()));
        None
    }
}

fn locked(hidden: &Path, wanted: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(hidden)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            streams::tell(format!("waiting for another process to save {}", wanted.display()));
            file.lock()?;
        }
        outcome => outcome?,
    }
    Ok(file)
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path).and_then(|()| self.file.set_len(1));
    }
}
