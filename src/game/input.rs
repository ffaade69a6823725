//! The ways in. Each gives text such as `13 11, 13 12, 13 13`, which `format` turns into cells.

use std::ffi::OsStr;
use std::path::Path;

use crate::system::streams::{self, Stream};

pub(crate) enum WayIn<'a> {
    /// `life -c "13 11, 13 12, 13 13"`
    Argument(&'a OsStr),
    /// `cat patterns/glider.txt | life`
    Pipe,
    /// `life`, and then typing.
    Prompt,
    /// `life glider`: a file or a built-in pattern, in place of a pipe.
    Name(&'a OsStr),
}

impl<'a> WayIn<'a> {
    pub(crate) fn choose(cells: Option<&'a OsStr>, name: Option<&'a OsStr>) -> Self {
        match (cells, name) {
            (Some(cells), _) => Self::Argument(cells),
            (_, Some(name)) if name != "-" || Path::new(name).is_file() => Self::Name(name),
            (_, None) if streams::is_terminal(Stream::Stdin) => Self::Prompt,
            _ => Self::Pipe,
        }
    }
}
