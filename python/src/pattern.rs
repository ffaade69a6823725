//! The class `Pattern`: making one, reading it, and what makes it a value.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

use life::{Bounds, Document, Loader, Point};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Int, rule_and_board, within};
use crate::errors::{Error, Result};
use crate::work::{Work, released};

/// An immutable value: cells with their states, a rule, a board and a generation.
///
/// `cells` are the (x, y) pairs of the live cells; y grows downward. `rule` is any that the
/// command takes, with its board, as in "B3/S23:T64,64", or the text of a rule file.
///
/// `p[n]` is the pattern n generations on, and `p[x, y]` the state of a cell. Patterns are equal
/// if they have the same cells in the same places, in one rule and on one board. `|`, `&`, `-`
/// and `^` combine them as sets, and keep the rule, the board and the generation of the left.
// As a mapping, it is not taken for an endless sequence of its generations.
#[pyclass(frozen, mapping, module = "life")]
pub struct Pattern(pub Document);

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (cells = None, rule = "B3/S23"))]
    fn new(py: Python, cells: Option<Bound<PyAny>>, rule: &str) -> Result<Self> {
        if cells.as_ref().is_some_and(|cells| cells.is_instance_of::<PyDict>()) {
            let text = "cells is a dict, whose values would be lost; from_array takes states";
            return Err(PyTypeError::new_err(text).into());
        }
        let mut points = Vec::new();
        for cell in cells.map(|cells| cells.try_iter()).transpose()?.into_iter().flatten() {
            let (cell, index) = (cell?, points.len());
            let [x, y]: [Int; 2] = cell.extract().map_err(|cause: PyErr| {
                let advice = "life.loads reads text, and Pattern.from_array an array of states";
                Error::input(format!(
                    "cells[{index}] is no (x, y) pair: {}; {advice}",
                    cause.value(py)
                ))
            })?;
            points.push(Point::new(x.0, y.0));
        }
        released(py, || {
            let (rule, board) = rule_and_board(rule)?;
            let document = Document::new(life::Pattern::from_points(points), rule);
            Ok(Self(document.on(board.unwrap_or_default())?))
        })
    }

    /// The number of live cells.
    #[getter]
    fn population(&self) -> Int {
        Int(self.0.pattern().population().into())
    }

    /// The generation that the cells belong to.
    #[getter]
    fn generation(&self) -> Int {
        Int(self.0.generation().clone().into())
    }

    /// The rule, with the board if there is one.
    #[getter]
    pub fn rule(&self) -> String {
        format!("{}{}", self.0.rule(), self.0.board())
    }

    /// The pattern's name, or None.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// The x, y, width and height of the smallest rectangle around the cells, or None.
    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(Bounds { x, y, width, height }) = self.0.bounds() else { return Ok(None) };
        let class = py.import("life.answers")?.getattr("Bounds")?;
        class.call1((Int(x), Int(y), Int(width), Int(height))).map(Some)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, key: Bound<PyAny>) -> Result<Bound<'py, PyAny>> {
        if !key.is_instance_of::<PyTuple>() {
            return Ok(Bound::new(py, self.advance(py, key.extract()?, None, None)?)?.into_any());
        }
        let (x, y): (Int, Int) = key.extract().map_err(|cause: PyErr| {
            let cause = cause.value(py);
            PyTypeError::new_err(format!(
                "p[x, y] takes two integers, and crop a rectangle: {cause}"
            ))
        })?;
        let state = released(py, || Ok(self.0.state_at(&Point::new(x.0, y.0))))?;
        Ok(Int(state.into()).into_pyobject(py)?)
    }

    fn __bool__(&self) -> bool {
        self.0.bounds().is_some()
    }

    fn __eq__(&self, py: Python, other: &Self) -> Result<bool> {
        released(py, || Ok(self.0.bare() == other.0.bare()))
    }

    fn __hash__(&self, py: Python) -> Result<u64> {
        released(py, || {
            let mut hasher = DefaultHasher::new();
            self.0.bare().hash(&mut hasher);
            Ok(hasher.finish())
        })
    }

    fn __repr__(&self) -> String {
        let name = self.0.name().map(|name| format!(" {name:?}")).unwrap_or_default();
        let (population, generation) = (self.0.pattern().population(), self.0.generation());
        format!(
            "<life.Pattern{name}: population {population}, generation {generation}, {}>",
            self.rule()
        )
    }
}

/// Fill a rectangle with cells that each live with probability `density`.
///
/// Its top left is (0, 0), or that of the rule's board. A seed gives the cells of `--random`.
#[pyfunction]
#[pyo3(signature = (width, height, *, density = 0.5, seed = None, rule = "B3/S23", max_memory = None))]
pub fn random(
    py: Python,
    width: i128,
    height: i128,
    density: f64,
    seed: Option<i128>,
    rule: &str,
    max_memory: Option<i128>,
) -> Result<Pattern> {
    let (width, height) =
        (within("width", width, 1..=u32::MAX)?, within("height", height, 1..=u32::MAX)?);
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::input(format!("density must be from 0 to 1, not {density}")));
    }
    // A forked process has its parent's random state, but not its id.
    let drawn = || Ok(RandomState::new().hash_one(std::process::id()));
    let seed = seed.map_or_else(drawn, |seed| within("seed", seed, 0..=u64::MAX))?;
    Work::new(None, max_memory)?.run(py, |limits| {
        let (rule, board) = rule_and_board(rule)?;
        let board = board.unwrap_or_default();
        let soup = Loader::new(limits).random(
            &Bounds::new(board.corner(), width, height),
            density,
            seed,
        )?;
        Ok(Pattern(Document::new(soup.pattern().clone(), rule).on(board)?))
    })
}
