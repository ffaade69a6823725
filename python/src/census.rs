//! Soup search, and the class `Census`.

use std::path::PathBuf;

use life::{Board, Rule, Search};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::answers::{Class, json};
use crate::arguments::{rule_and_board, within};
use crate::errors::{Error, Result};
use crate::questions::{MAX_GENERATIONS, documents};
use crate::work::{Work, released};

/// What some soups left. Its attributes are the fields of `life search --json`.
///
/// Censuses of different soups add up with `+` and `sum`. `Census(json)` reads a file's text.
#[pyclass(frozen, module = "life")]
pub struct Census {
    census: life::Census,
    fields: PyOnceLock<Py<PyAny>>,
}

impl From<life::Census> for Census {
    fn from(census: life::Census) -> Self {
        Self { census, fields: PyOnceLock::new() }
    }
}

/// Run Catagolue's soups on all cores, and count what they leave.
///
/// The id of a soup is `seed` and its number, from `first` on. Without a seed, one is drawn.
/// With `stop_if_exploding`, it gives the census so far once most soups are seen not to settle.
#[pyfunction]
#[pyo3(signature = (soups, *, seed = None, rule = "B3/S23", symmetry = "C1", first = 0, max_generations = 100000, stop_if_exploding = false, threads = None, max_memory = None))]
pub fn search(
    py: Python,
    soups: i128,
    seed: Option<String>,
    rule: &str,
    symmetry: &str,
    first: i128,
    max_generations: i128,
    stop_if_exploding: bool,
    threads: Option<i128>,
    max_memory: Option<i128>,
) -> Result<Census> {
    let (first, soups) =
        (within("first", first, 0..=u64::MAX)?, within("soups", soups, 0..=u64::MAX)?);
    Work::new(threads, max_memory)?.run_aside(py, |limits| {
        let (rule, board) = rule_and_board(rule)?;
        let mut search = new_search(rule, board.unwrap_or_default(), seed, max_generations)?;
        search.symmetry = symmetry.to_owned();
        search.stop_if_exploding = stop_if_exploding;
        Ok(search.run(first..first.saturating_add(soups), limits)?.into())
    })
}

/// Run one's own patterns, which share a two-state rule, and count what they leave.
///
/// The id of each is `seed` and its index. Without a seed, one is drawn.
#[pyfunction]
#[pyo3(signature = (patterns, *, seed = None, max_generations = 100000, threads = None, max_memory = None))]
pub fn census(
    patterns: Bound<PyAny>,
    seed: Option<String>,
    max_generations: i128,
    threads: Option<i128>,
    max_memory: Option<i128>,
) -> Result<Census> {
    let documents = documents(&patterns)?;
    let world = |document: &life::Document| (document.rule(), document.board());
    let (rule, board) = documents.first().map(world).unwrap_or_default();
    if let Some(index) = documents.iter().position(|other| world(other) != (rule, board)) {
        return Err(Error::input(format!(
            "patterns[{index}] is not in {rule}{board}, as the first is"
        )));
    }
    let search = new_search(rule, board, seed, max_generations)?;
    Work::new(threads, max_memory)?.run_aside(patterns.py(), |limits| {
        let soups = Vec::from_iter(documents.iter().map(|document| document.pattern().clone()));
        Ok(search.run_on(&soups, limits)?.into())
    })
}

fn new_search(
    rule: Rule,
    board: Board,
    seed: Option<String>,
    max_generations: i128,
) -> Result<Search> {
    if board != Board::default() {
        return Err(Error::input(format!("a search runs on the infinite plane, not on {board}")));
    }
    let mut search = Search::new(rule);
    search.seed = seed.unwrap_or(search.seed);
    search.max_generations = within("max_generations", max_generations, 1..=MAX_GENERATIONS)?;
    Ok(search)
}

#[pymethods]
impl Census {
    #[new]
    fn new(py: Python, json: &str) -> Result<Self> {
        released(py, || Ok(life::Census::from_json(json.as_bytes())?.into()))
    }

    /// Read a file that `save` or `life search -o` wrote.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Result<Self> {
        released(py, || Ok(life::Census::load(&path)?.into())).map_err(|error| error.in_file(&path))
    }

    /// Write the file of `life search -o`. One that is there must hold no soups that this lacks.
    fn save(&self, py: Python, path: PathBuf) -> Result<()> {
        released(py, || Ok(self.census.save(&path)?)).map_err(|error| error.in_file(&path))
    }

    /// A dict from each apgcode to its count, commonest first.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.census.counts().into_py_dict(py)
    }

    /// The fields as plain dicts and lists, as the JSON has them.
    fn to_dict<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(self.fields(py)?.call_method0("to_dict")?)
    }

    /// A pandas table with a row for each kind of object: apgcode, name, count, period, speed and
    /// samples.
    fn to_pandas<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let rows = self.to_dict(py)?.get_item("census")?;
        let names = ["apgcode", "name", "count", "period", "speed", "samples"];
        let columns = [("columns", names)].into_py_dict(py)?;
        Ok(py.import("pandas")?.call_method("DataFrame", (rows,), Some(&columns))?)
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> Result<Bound<'py, PyAny>> {
        // Python looks for many of these, and must not get those of the answer.
        if name.starts_with('_') {
            return Err(PyAttributeError::new_err(name.to_owned()).into());
        }
        Ok(self.fields(py)?.getattr(name)?)
    }

    fn __add__(&self, py: Python, other: &Self) -> Result<Self> {
        released(py, || Ok(self.census.clone().merge(vec![other.census.clone()])?.into()))
    }

    /// `sum` starts from 0.
    fn __radd__(this: Bound<Self>, other: i64) -> Py<PyAny> {
        if other == 0 { this.into_any().unbind() } else { this.py().NotImplemented() }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.census == other.census
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Self>(), (json(&self.census)?,)))
    }

    fn __repr__(&self) -> String {
        let (soups, kinds) = (self.census.soups(), self.census.counts().count());
        format!("<life.Census: soups {soups}, kinds of object {kinds}>")
    }
}

impl Census {
    fn fields<'py>(&self, py: Python<'py>) -> Result<&Bound<'py, PyAny>> {
        let parse = || Ok::<_, Error>(Class::named(py, "Answer")?.of(&self.census)?.unbind());
        Ok(self.fields.get_or_try_init(py, parse)?.bind(py))
    }
}
