//! Reading patterns from files and streams, with the rule files that they name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::rule_files::RuleFiles;
use crate::engine::{Resources, prefer_huge_pages};
use crate::format::{self, MAX_BYTES, Options, ReadError, ReadErrorKind, Reading};
use crate::pattern::Budget;

/// What loading may take. It is never very little, so that a small limit is one for the engines alone.
pub(crate) fn memory(resources: &Resources) -> usize {
    resources.max_memory.max(8 << 20)
}

/// For reading one input within these resources.
pub(crate) fn options(resources: &Resources) -> Options {
    let budget = Budget::of(memory(resources));
    Options { budget, threads: resources.threads, ..Options::default() }
}

/// The pattern in a file, on its board.
pub(crate) fn file(path: &Path, resources: &Resources) -> Result<Reading, ReadError> {
    let file = File::open(path).map_err(failure)?;
    let size = file.metadata().map_err(failure)?.len();
    read(&bytes(file, size, memory(resources))?, Some(path), resources)
}

/// The pattern in a text that comes from no file, on its board.
pub(crate) fn pasted(bytes: &[u8], resources: &Resources) -> Result<Reading, ReadError> {
    read(bytes, None, resources)
}

fn read(bytes: &[u8], path: Option<&Path>, resources: &Resources) -> Result<Reading, ReadError> {
    format::read(bytes, &options(resources), &|rule| RuleFiles::beside(path).parse_named(rule))?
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
    prefer_huge_pages(&mut bytes);
    from.take(limit + 1).read_to_end(&mut bytes).map_err(failure)?;
    check(bytes.len() as u64).map(|()| bytes)
}

pub(crate) fn failure(error: io::Error) -> ReadError {
    ReadError::new(ReadErrorKind::Io, error.to_string())
}
