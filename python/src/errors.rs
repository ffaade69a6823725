//! The crate's errors as those of `life/errors.py`, with advice that names Python's arguments.

use std::ffi::CString;
use std::fmt::Display;
use std::io;
use std::path::Path;

use life::solve::SolveError;
use life::{
    CensusError, FindError, ObjectError, PictureError, ReadError, ReadErrorKind, RuleError,
    RunError, RunErrorKind, SearchError, StepError, TransformError, WriteError,
};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

mod classes {
    pyo3::import_exception!(life.errors, Error);
    pyo3::import_exception!(life.errors, InputError);
    pyo3::import_exception!(life.errors, FileError);
    pyo3::import_exception!(life.errors, NotFoundError);
    pyo3::import_exception!(life.errors, OutOfMemoryError);
    pyo3::import_exception!(life.errors, LifeWarning);
}

pub type Result<T> = std::result::Result<T, Error>;

pub enum Error {
    Input(String),
    File(String),
    NotFound(String),
    OutOfMemory(String),
    Other(String),
    /// The name of a keyword argument that the call does not take.
    Unexpected(String),
    Python(PyErr),
}

impl Error {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn out_of_memory(cause: impl Display) -> Self {
        Self::OutOfMemory(format!("{cause}; raise max_memory"))
    }

    pub fn no_room(what: impl Display) -> Self {
        Self::OutOfMemory(format!("the system has no room for {what}"))
    }

    /// Python's refusal of a value, with the name of the argument that had it.
    pub fn in_argument(self, py: Python, name: &str) -> Self {
        let Self::Python(error) = &self else { return self };
        let text = format!("argument {name:?}: {}", error.value(py));
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(text).into()
        } else if error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyOverflowError>(py)
        {
            Self::Input(text)
        } else {
            self
        }
    }

    pub fn in_file(self, path: &Path) -> Self {
        self.at(format_args!("{path:?}"))
    }

    /// The same error, with its place in front.
    pub fn at(mut self, place: impl Display) -> Self {
        use Error::{File, Input, NotFound, Other, OutOfMemory};
        if let Input(text) | File(text) | NotFound(text) | OutOfMemory(text) | Other(text) =
            &mut self
        {
            *text = format!("{place}: {text}");
        }
        self
    }
}

pub fn warn(py: Python, warnings: impl IntoIterator<Item = impl Display>) -> Result<()> {
    for warning in warnings {
        let text = CString::new(warning.to_string()).map_err(PyErr::from)?;
        PyErr::warn(py, &py.get_type::<classes::LifeWarning>(), &text, 1)?;
    }
    Ok(())
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(text) => classes::InputError::new_err(text),
            Error::File(text) => classes::FileError::new_err(text),
            Error::NotFound(text) => classes::NotFoundError::new_err(text),
            Error::OutOfMemory(text) => classes::OutOfMemoryError::new_err(text),
            Error::Other(text) => classes::Error::new_err(text),
            Error::Unexpected(name) => {
                PyTypeError::new_err(format!("unexpected keyword argument {name:?}"))
            }
            Error::Python(error) => error,
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound(error.to_string()),
            io::ErrorKind::OutOfMemory => Self::OutOfMemory(error.to_string()),
            _ => Self::File(error.to_string()),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error.kind() {
            ReadErrorKind::NotFound => Self::NotFound(format!(
                "{error}; life.patterns(word) finds built-in names, and life.loads reads text"
            )),
            ReadErrorKind::Io => Self::File(error.to_string()),
            ReadErrorKind::OutOfMemory => Self::out_of_memory(error),
            ReadErrorKind::Ambiguous => {
                Self::Input(format!("{error} (from_, alive, states or cell_size settles it)"))
            }
            _ => Self::input(error),
        }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error.kind() {
            RunErrorKind::OutOfMemory => Self::out_of_memory(error),
            RunErrorKind::Cancelled => Self::Other(error.to_string()),
            _ => Self::input(error),
        }
    }
}

/// Errors that are about the input, but for the variants that wrap another error.
macro_rules! input_errors {
    ($($name:ident { $($wrapper:ident),* }),* $(,)?) => {$(
        impl From<$name> for Error {
            fn from(error: $name) -> Self {
                match error {
                    $($name::$wrapper(inner) => inner.into(),)*
                    error => Self::input(error),
                }
            }
        }
    )*};
}

input_errors! {
    CensusError { Io },
    FindError { Run },
    ObjectError { Run },
    RuleError {},
    SearchError {},
    SolveError { Io },
    StepError { Run },
    WriteError { Io },
}

impl From<TransformError> for Error {
    fn from(error: TransformError) -> Self {
        match error {
            // An operator has no `max_memory` to raise.
            TransformError::OutOfMemory(_) => Self::OutOfMemory(error.to_string()),
            _ => Self::input(error),
        }
    }
}

impl From<PictureError> for Error {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Run(error) => error.into(),
            PictureError::Write(error) => error.into(),
            PictureError::OutOfMemory { .. } => Self::out_of_memory(error),
            _ => Self::input(error),
        }
    }
}
