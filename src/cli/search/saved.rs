//! Census files, with errors that name them.

use std::path::Path;

use crate::search::Census;
use crate::system::lock::Lock;
use crate::system::{Failure, files};

pub(super) fn read(path: &Path) -> Result<Census, Failure> {
    Census::load(path).map_err(|error| Failure::Failed(format!("{}: {error}", path.display())))
}

pub(super) fn read_if_any(path: &Path) -> Result<Option<Census>, Failure> {
    Census::load_if_any(path).map_err(|error| {
        Failure::Failed(format!("{}: {error}; it is left as it is", path.display()))
    })
}

/// Another process may have written the file since the last save. This census then goes beside it.
pub(super) fn save(census: &Census, path: &Path) -> Result<(), Failure> {
    let write = |path| files::write_whole(path, |out| Ok(census.write(out)?));
    let _turn = Lock::on(path);
    if census.check_replaces(path).is_ok() {
        return write(path);
    }
    let beside = files::unused_beside(path, ".other");
    write(&beside)?;
    Err(Failure::Failed(format!(
        "something else has written {} meanwhile, and it is left as it is; this census is saved as {}",
        path.display(),
        beside.display()
    )))
}
