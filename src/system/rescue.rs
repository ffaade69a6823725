//! Keeps unsaved edits when the program ends without the chance to ask: by a signal, with the
//! loss of its terminal or display, or in a panic.

use std::env;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::{Failure, files, streams};
use crate::format::Format;
use crate::pattern::Document;

/// Past this, RLE could take longer to write than a closing session waits.
const MAX_RLE_CELLS: u32 = 1_000_000;

/// Makes the document to save. It is held anew for each frame, so the work waits until it is needed.
pub(crate) type Unsaved = Box<dyn FnOnce() -> Document + Send>;

static UNSAVED: Mutex<Option<Unsaved>> = Mutex::new(None);

/// Says what would be lost if the program ended now: `None` once it is saved or given up.
pub(crate) fn hold(unsaved: Option<Unsaved>) {
    *UNSAVED.lock().unwrap_or_else(PoisonError::into_inner) = unsaved;
}

/// For a face that has no `Terminal`: while the result lives, a signal saves before it ends.
#[cfg(feature = "window")]
pub(crate) fn on_signals() -> std::io::Result<super::interrupt::Catch> {
    super::interrupt::on_arrival(save)
}

/// Writes what is held to a new file, here or else in the temporary folder, and says where.
pub(crate) fn save() {
    // The lock is kept, so that another thread on its way out waits for the file.
    let mut unsaved = UNSAVED.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(document) = unsaved.take().map(|make| make()) else { return };
    match save_in(PathBuf::new(), &document).or_else(|_| save_in(env::temp_dir(), &document)) {
        Ok(path) => streams::tell(format!("the unsaved edits are in {}", path.display())),
        Err(failure) => streams::tell(format!("error: the unsaved edits are lost: {failure}")),
    }
}

fn save_in(folder: PathBuf, document: &Document) -> Result<PathBuf, Failure> {
    let save_as = |name, format| {
        let path = files::unused_beside(&folder.join(name), "");
        files::save(document, format, &path).map(|()| path)
    };
    let macrocell = || save_as("life-unsaved.mc", Format::Macrocell);
    if document.cells.occupied().population() > MAX_RLE_CELLS.into() {
        return macrocell();
    }
    save_as("life-unsaved.rle", Format::Rle).or_else(|_| macrocell())
}
