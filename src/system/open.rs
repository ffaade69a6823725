//! Reading patterns from files and streams, with the rule files that they name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::rule_files::RuleFiles;
use crate::format::{self, MAX_BYTES, Options, ReadError, ReadErrorKind, Reading};

/// The pattern in a file, on its board.
pub(crate) fn file(path: &Path) -> Result<Reading, ReadError> {
    let file = File::open(path).map_err(failure)?;
    let size = file.metadata().map_err(failure)?.len();
    read(&bytes(file, size, usize::MAX)?, Some(path))
}

/// The pattern in a text that comes from no file, on its board.
pub(crate) fn pasted(bytes: &[u8]) -> Result<Reading, ReadError> {
    read(bytes, None)
}

fn read(bytes: &[u8], path: Option<&Path>) -> Result<Reading, ReadError> {
    format::read(bytes, &Options::default(), &|rule| RuleFiles::beside(path).parse_named(rule))?
        .on_board()
}

/// All of a stream, unless it is too long. `known_size` may be 0.
pub(crate) fn bytes(
    from: impl Read,
    known_size: u64,
    max_memory: usize,
) -> Result<Vec<u8>, ReadError> {
    let limit = MAX_BYTES.min(max_memory as u64);
    let check = |size: u64| match size {
        _ if size <= limit => Ok(()),
        _ if size > MAX_BYTES => Err(ReadError::too_much_input()),
        _ => Err(ReadError::out_of_memory()),
    };
    check(known_size)?;
    let mut bytes = Vec::with_capacity(known_size as usize + 1);
    from.take(limit + 1).read_to_end(&mut bytes).map_err(failure)?;
    check(bytes.len() as u64).map(|()| bytes)
}

pub(crate) fn failure(error: io::Error) -> ReadError {
    ReadError::new(ReadErrorKind::Io, error.to_string())
}
