//! Answers go to Python as the command line's JSON, so the two cannot differ.

use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::{Error, Result};

pub fn json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(|error| Error::Other(error.to_string()))
}

/// One of the classes of `life/answers.py`.
pub struct Class<'py>(Bound<'py, PyAny>);

impl<'py> Class<'py> {
    pub fn named(py: Python<'py>, name: &str) -> Result<Self> {
        Ok(Self(py.import("life.answers")?.getattr(name)?))
    }

    pub fn of(&self, answer: &impl Serialize) -> Result<Bound<'py, PyAny>> {
        Ok(self.0.call_method1("from_json", (json(answer)?,))?)
    }
}
