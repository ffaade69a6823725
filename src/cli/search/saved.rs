//! Census files on disk. One is replaced only by a census that holds all its soups.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::search::{Census, Parameters, Ranges};
use crate::system::lock::Lock;
use crate::system::{Failure, files};

const MAX_BYTES: u64 = 1 << 30;

pub(super) fn read(path: &Path) -> Result<Census, Failure> {
    let read = || {
        if fs::metadata(path).map_err(|error| error.to_string())?.len() > MAX_BYTES {
            return Err("the file is over the limit of 1 GiB".to_owned());
        }
        Census::from_json(&fs::read(path).map_err(|error| error.to_string())?)
    };
    read().map_err(|cause| Failure::Failed(format!("{}: {cause}", path.display())))
}

/// Gives `None` for a file that is empty, is not there, or is a stream.
pub(super) fn read_if_any(path: &Path) -> Result<Option<Census>, Failure> {
    let is_there = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let census = is_there.then(|| read(path)).transpose();
    census.map_err(|failure| Failure::Failed(format!("{failure}; it is left as it is")))
}

/// Fails unless a census of these parameters and soups may take the place of the `saved` one.
pub(super) fn check_covers(
    path: &Path,
    saved: &Census,
    parameters: Parameters,
    soups: &Ranges,
) -> Result<(), Failure> {
    let held = match saved.ranges.without(soups).iter().next() {
        _ if saved.parameters != parameters => {
            format!("a search of {}, not of {parameters}", saved.parameters)
        }
        Some(range) => format!("{range}, which this search does not"),
        None => return Ok(()),
    };
    Err(Failure::Failed(format!(
        "{} is from another search, and is left as it is: it holds {held}; repeat that search's options, or give -o another file",
        path.display()
    )))
}

/// Another process may have written the file since the last save. This census then goes beside it.
pub(super) fn save(census: &Census, path: &Path) -> Result<(), Failure> {
    let _turn = Lock::on(path);
    let write = |path| {
        files::write_whole(path, |out: &mut dyn Write| Ok(writeln!(out, "{}", census.to_json())?))
    };
    let is_ours =
        |saved: Census| check_covers(path, &saved, census.parameters, &census.ranges).is_ok();
    if read_if_any(path).is_ok_and(|saved| saved.is_none_or(is_ours)) {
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
