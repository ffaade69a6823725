//! Patterns from files, names and text, and back.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use life::{Format, InputFormat, Loader, ReadError, Reading};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{one_of, within};
use crate::errors::{Error, Result, warn};
use crate::pattern::Pattern;
use crate::work::{Work, released};

/// Load a file, a built-in name, an apgcode, or a soup such as "soup:k_abc0".
///
/// `rule` replaces the pattern's own. The other options are the command's: `from_`, `alive`,
/// `states`, `cell_size`, `invert`, `threads` and `max_memory`.
#[pyfunction]
#[pyo3(signature = (source, **options))]
pub fn load(py: Python, source: PathBuf, options: Option<Bound<PyDict>>) -> Result<Pattern> {
    let loaded = read(py, options, Some(&source), |loader| loader.open(&source));
    loaded.map_err(|error| error.in_file(&source))
}

/// Load text or bytes, in any format. The options are those of `load`.
#[pyfunction]
#[pyo3(signature = (data, **options))]
pub fn loads(py: Python, data: Bound<PyAny>, options: Option<Bound<PyDict>>) -> Result<Pattern> {
    let bytes: std::borrow::Cow<[u8]> = match data.cast::<PyString>() {
        Ok(text) => text.to_str()?.as_bytes().into(),
        Err(_) => data.extract()?,
    };
    read(py, options, None, |loader| loader.read(&bytes))
}

fn read(
    py: Python,
    options: Option<Bound<PyDict>>,
    near: Option<&Path>,
    read: impl FnOnce(Loader) -> std::result::Result<Reading, ReadError> + Send,
) -> Result<Pattern> {
    let (work, options) = Work::among(options)?;
    let (mut loader, mut rule) = (Loader::new(work.limits()), None);
    for (name, value) in options {
        loader = with_option(loader, &mut rule, &name, &value)
            .map_err(|error| error.in_argument(py, &name))?;
    }
    let Reading { document, warnings, .. } = released(py, || {
        Ok(read(if let Some(rule) = rule { loader.rule(&rule, near)? } else { loader })?)
    })?;
    warn(py, warnings)?;
    Ok(Pattern(document))
}

/// A rule may name a file, so it is left to be read without the GIL.
fn with_option(
    loader: Loader,
    rule: &mut Option<String>,
    name: &str,
    value: &Bound<PyAny>,
) -> Result<Loader> {
    Ok(match name {
        "rule" => {
            *rule = value.extract()?;
            loader
        }
        "from_" => loader.format(one_of(name, value.extract()?, InputFormat::NAMED)?),
        "alive" => loader.alive(value.extract()?),
        "states" => loader.states(value.extract()?),
        "cell_size" => {
            let pixels = within(name, value.extract()?, 1..=usize::MAX)?;
            loader.cell_size(NonZeroUsize::new(pixels).unwrap_or(NonZeroUsize::MIN))
        }
        "invert" if value.is_truthy()? => loader.invert(),
        "invert" => loader,
        _ => return Err(Error::Unexpected(name.to_owned())),
    })
}

/// The built-in patterns with `word` in a name or a description, the closest first; or all.
#[pyfunction]
#[pyo3(signature = (word = ""))]
pub fn patterns(py: Python, word: &str) -> Result<Vec<Pattern>> {
    released(py, || {
        Ok(life::patterns(word).into_iter().map(|known| Pattern(known.document())).collect())
    })
}

#[pymethods]
impl Pattern {
    /// The text of a file: "rle", "mc", "cells", "coords", "life105" or "life106".
    #[pyo3(signature = (format = "rle", *, max_memory = None))]
    fn dumps<'py>(
        &self,
        py: Python<'py>,
        format: &str,
        max_memory: Option<i128>,
    ) -> Result<Bound<'py, PyString>> {
        let format = one_of("format", format, Format::NAMED)?;
        let bytes = self.written(py, format, max_memory)?;
        warn(py, self.0.loss_in(format))?;
        Ok(PyString::from_bytes(py, &bytes)?)
    }

    /// Write a file, whole or not at all, in the format of its name or in `format`.
    #[pyo3(signature = (path, format = None))]
    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> Result<()> {
        let format = match format {
            Some(name) => one_of("format", name, Format::NAMED)?,
            None => life::format_for(&path).ok_or_else(|| {
                Error::input("give format, or a name that ends in .rle, .mc, .cells, .txt or .lif")
                    .in_file(&path)
            })?,
        };
        warn(py, self.0.loss_in(format))?;
        released(py, || Ok(self.0.save(format, &path)?)).map_err(|error| error.in_file(&path))
    }

    /// A macrocell file holds all that a pattern does, and stays as small.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.import("life")?.getattr("loads")?, (self.written(py, Format::Macrocell, None)?,)))
    }
}

impl Pattern {
    fn written(&self, py: Python, format: Format, max_memory: Option<i128>) -> Result<Vec<u8>> {
        let (work, mut bytes) = (Work::new(None, max_memory)?, Vec::new());
        work.run(py, |_| Ok(self.0.write(format, work.writer(&mut bytes))?))?;
        Ok(bytes)
    }
}
