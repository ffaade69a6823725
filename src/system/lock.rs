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
    /// Waits for its turn. Gives `None` for a stream, and where the file system has no locks.
    pub(crate) fn on(path: &Path) -> Option<Self> {
        let Ok(Target::File(target)) = Target::of(path) else { return None };
        // Cut short, the name fits whatever its characters.
        let name = format!(".{:.60}.lock", target.file_name()?.to_string_lossy());
        let hidden = target.with_file_name(name);
        for _ in 0..MAX_TRIES {
            let file = locked(&hidden, path).ok()?;
            if file.metadata().ok()?.len() == 0 {
                return Some(Self { file, path: hidden });
            }
        }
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
