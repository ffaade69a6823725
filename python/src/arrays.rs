//! To and from numpy, which is imported only once it is needed.

use life::{BigInt, Board, Document, Point, Rule, Transform};
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{Int, one_of, rectangle, rule_and_board};
use crate::errors::{Error, Result};
use crate::pattern::Pattern;
use crate::work::{Work, released};

/// Each kind of edge, with its board as it is written after a rule.
const EDGES: [(&str, &str); 6] = [
    ("wrap", "Tw,h"),
    ("torus", "Tw,h"),
    ("hard", "Pw,h"),
    ("klein", "Kw*,h"),
    ("cross", "Cw,h"),
    ("sphere", "Sw,h"),
];

/// Cells times generations that are soon done, even with an engine for each small board.
const BRIEF_WORK: usize = 1 << 18;

/// What a cell takes on its way to an array, and as Python's own integers.
const BYTES_PER_CELL: usize = 32;
const BYTES_PER_FAR_CELL: usize = 256;

/// Run each board of an array of shape (..., height, width), and give a new array of that shape and type.
///
/// The boards hold states, as bool or as integers. `edges` is "wrap", "hard", "klein", "cross" or "sphere".
#[pyfunction]
#[pyo3(
    signature = (boards, generations = Int(1.into()), rule = "B3/S23", edges = "wrap", *, threads = None, max_memory = None),
    text_signature = "(boards, generations=1, rule='B3/S23', edges='wrap', *, threads=None, max_memory=None)"
)]
pub fn step<'py>(
    boards: Bound<'py, PyAny>,
    generations: Int,
    rule: &str,
    edges: &str,
    threads: Option<i128>,
    max_memory: Option<i128>,
) -> Result<Bound<'py, PyAny>> {
    let (py, work) = (boards.py(), Work::new(threads, max_memory)?);
    let (generations, edges) =
        (generations.at_least(0, "generations")?, one_of("edges", edges, &EDGES)?);
    let (rule, None) = released(py, || rule_and_board(rule))? else {
        return Err(Error::input("rule must have no board; the array and edges give that"));
    };
    let (array, states) = states_of(&boards, "boards", rule)?;
    let (shape, dtype) = (array.shape(), array.dtype());
    let [.., height, width] = shape else {
        return Err(Error::input(format!(
            "boards must have the shape (..., height, width), not {shape:?}"
        )));
    };
    let most_states = match (dtype.kind(), dtype.itemsize()) {
        (b'b', _) => 2,
        (b'i', 1) => 128,
        _ => 256,
    };
    if rule.states() > most_states {
        return Err(Error::input(format!(
            "boards of {dtype} cannot hold the {} states of {rule}; use uint8",
            rule.states()
        )));
    }
    work.check_room(&array.len().into(), dtype.itemsize(), "cells")?;
    let next = from_numpy(py, py.import("numpy")?.call_method1("empty_like", (&states,)))?;
    if !states.is_empty() {
        let board: Board = edges
            .replace('w', &width.to_string())
            .replace('h', &height.to_string())
            .parse()
            .map_err(|cause| {
                Error::from(cause).at(format_args!("edges on boards of {width}x{height}"))
            })?;
        let (from, mut to) =
            (states.readonly(), next.cast::<PyArrayDyn<u8>>().map_err(PyErr::from)?.readwrite());
        let (from, to) =
            (from.as_slice().map_err(PyErr::from)?, to.as_slice_mut().map_err(PyErr::from)?);
        work.run_aside_if(&generations * from.len() > BRIEF_WORK.into(), py, |limits| {
            Ok(life::step_boards(from, to, rule, board, generations, limits)?)
        })?;
    }
    from_numpy(
        py,
        next.call_method1(if dtype.itemsize() == 1 { "view" } else { "astype" }, (dtype,)),
    )
}

#[pymethods]
impl Pattern {
    /// The pattern with the states of a two-dimensional array, row first.
    ///
    /// The first cell lies at (x, y), which by default is (0, 0), or the top left of the rule's board.
    #[staticmethod]
    #[pyo3(signature = (array, rule = "B3/S23", x = None, y = None))]
    fn from_array(
        py: Python,
        array: Bound<PyAny>,
        rule: &str,
        x: Option<Int>,
        y: Option<Int>,
    ) -> Result<Self> {
        let (rule, board) = released(py, || rule_and_board(rule))?;
        let (board, states) =
            (board.unwrap_or_default(), states_of(&array, "array", rule)?.1.readonly());
        let &[_, width] = states.shape() else {
            return Err(Error::input(format!(
                "array must have the shape (height, width), not {:?}",
                states.shape()
            )));
        };
        let states = states.as_slice().map_err(PyErr::from)?;
        released(py, || {
            let corner = board.corner();
            let corner = Point::new(x.map_or(corner.x, |x| x.0), y.map_or(corner.y, |y| y.0));
            let document = Document::from_array(states, width.max(1), rule)?;
            Ok(Self(document.transformed([Transform::Shift(corner)])?.on(board)?))
        })
    }

    /// The states in `region` (x, y, width, height) as uint8, row first.
    ///
    /// By default the region is the whole board if there is one, and else the bounds.
    #[pyo3(signature = (region = None, *, max_memory = None))]
    fn to_array<'py>(
        &self,
        py: Python<'py>,
        region: Option<[Int; 4]>,
        max_memory: Option<i128>,
    ) -> Result<Bound<'py, PyAny>> {
        let nothing = || life::Bounds::new(Point::default(), 0, 0);
        let region =
            region.map(rectangle).transpose()?.or_else(|| self.0.extent()).unwrap_or_else(nothing);
        let cells = (&region.width).max(&BigInt::ONE) * (&region.height).max(&BigInt::ONE);
        Work::new(None, max_memory)?.check_room(cells.magnitude(), 1, "cells")?;
        let refused = || Error::no_room(format!("{cells} cells"));
        let states = released(py, || self.0.to_array(&region).ok_or_else(refused))?;
        Ok(PyArray1::from_vec(py, states)
            .call_method1("reshape", (Int(region.height), Int(region.width)))?)
    }

    /// The live cells in reading order, as n rows of x and y: int64, or Python's own integers if need be.
    #[pyo3(signature = (*, max_memory = None))]
    fn cells<'py>(&self, py: Python<'py>, max_memory: Option<i128>) -> Result<Bound<'py, PyAny>> {
        let (work, live) = (Work::new(None, max_memory)?, self.0.pattern());
        work.check_room(&live.population(), BYTES_PER_CELL, "cells")?;
        let flat = if let Some(near) = released(py, || Ok(live.cells(usize::MAX)))? {
            PyArray1::from_iter(py, near.into_iter().flat_map(|(x, y)| [x, y]).map(i64::from))
                .into_any()
        } else {
            work.check_room(&live.population(), BYTES_PER_FAR_CELL, "cells")?;
            let points = released(py, || Ok(live.points()))?.into_iter();
            let numbers = Vec::from_iter(points.flat_map(|cell| [Int(cell.x), Int(cell.y)]));
            let fit = numbers.iter().all(|number| i64::try_from(&number.0).is_ok());
            py.import("numpy")?
                .call_method1("array", (numbers, if fit { "int64" } else { "object" }))?
        };
        Ok(flat.call_method1("reshape", (-1, 2))?)
    }
}

/// The argument `name` as an array in row order, and as bytes. Neither is a copy unless it has to be.
fn states_of<'py>(
    value: &Bound<'py, PyAny>,
    name: &str,
    rule: Rule,
) -> Result<(Bound<'py, PyUntypedArray>, Bound<'py, PyArrayDyn<u8>>)> {
    let py = value.py();
    let array = from_numpy(py, py.import("numpy")?.call_method1("ascontiguousarray", (value,)))?;
    let array = array.cast_into::<PyUntypedArray>().map_err(PyErr::from)?;
    let dtype = array.dtype();
    let conversion = match (dtype.kind(), dtype.itemsize()) {
        (b'b' | b'u', 1) => "view",
        (b'i' | b'u', _) => {
            for extreme in ["min", "max"].into_iter().filter(|_| !array.is_empty()) {
                let state: i128 = array.call_method0(extreme)?.call_method0("item")?.extract()?;
                if u8::try_from(state).is_err() {
                    return Err(Error::input(format!(
                        "{name} has cells in state {state}, which {rule} does not have"
                    )));
                }
            }
            "astype"
        }
        _ => return Err(Error::input(format!("{name} must hold bool or integers, not {dtype}"))),
    };
    let bytes = from_numpy(py, array.call_method1(conversion, ("uint8",)))?;
    Ok((array, bytes.cast_into().map_err(PyErr::from)?))
}

/// Makes numpy's refusal of an array one of our errors.
fn from_numpy<T>(py: Python, outcome: PyResult<T>) -> Result<T> {
    outcome.map_err(|error| match error.value(py) {
        cause if cause.is_instance_of::<PyMemoryError>() => Error::OutOfMemory(cause.to_string()),
        cause if cause.is_instance_of::<PyValueError>() => Error::input(cause),
        _ => error.into(),
    })
}
