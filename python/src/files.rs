//! Patterns from files, names and text, and back.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use life::{Format, InputFormat, Loader, ReadError, Reading};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{one_of, unexpected, within};
use crate::errors::{Error, Result, warn};
use crate::pattern::Pattern;
use crate::work::{Work, released};

const INPUT_FORMATS: [(&str, InputFormat); 9] = [
    ("coords", InputFormat::Coords),
    ("rle", InputFormat::Rle),
    ("cells", InputFormat::Cells),
    ("grid", InputFormat::Grid),
    ("life105", InputFormat::Life105),
    ("life106", InputFormat::Life106),
    ("mc", InputFormat::Macrocell),
    ("mcl", InputFormat::MCell),
    ("image", InputFormat::Image),
];

const FORMATS: [(&str, Format); 6] = [
    ("coords", Format::Coords),
    ("rle", Format::Rle),
    ("cells", Format::Cells),
    ("life105", Format::Life105),
    ("life106", Format::Life106),
    ("mc", Format::Macrocell),
];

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
    let (mut loader, mut rule) = (Loader::new(work.limits()), None::<String>);
    for (name, value) in options {
        match name.as_str() {
            "rule" => rule = value.extract()?,
            "from_" => loader = loader.format(one_of("from_", value.extract()?, &INPUT_FORMATS)?),
            "alive" => loader = loader.alive(value.extract()?),
            "states" => loader = loader.states(value.extract()?),
            "cell_size" => {
                let pixels = within("cell_size", value.extract()?, 1..=usize::MAX)?;
                loader = loader.cell_size(NonZeroUsize::new(pixels).unwrap_or(NonZeroUsize::MIN));
            }
            "invert" if value.is_truthy()? => loader = loader.invert(),
            "invert" => {}
            _ => return Err(unexpected(&name)),
        }
    }
    let Reading { document, warnings, .. } = released(py, || {
        Ok(read(if let Some(rule) = rule { loader.rule(&rule, near)? } else { loader })?)
    })?;
    warn(py, warnings)?;
    Ok(Pattern(document))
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
    #[pyo3(signature = (format = "rle"))]
    fn dumps(&self, py: Python, format: &str) -> Result<String> {
        let format = one_of("format", format, &FORMATS)?;
        let bytes = self.written(py, format)?;
        warn(py, self.0.loss_in(format))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Write a file, whole or not at all, in the format of its name or in `format`.
    #[pyo3(signature = (path, format = None))]
    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> Result<()> {
        let format = match format {
            Some(name) => one_of("format", name, &FORMATS)?,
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
        Ok((py.import("life")?.getattr("loads")?, (self.written(py, Format::Macrocell)?,)))
    }
}

impl Pattern {
    fn written(&self, py: Python, format: Format) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        released(py, || Ok(self.0.write(format, &mut bytes)?))?;
        Ok(bytes)
    }
}
