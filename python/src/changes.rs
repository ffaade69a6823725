//! Patterns from patterns: moved, turned, cut, combined and replaced.

use life::{Board, Document, Orientation, Point, Rule, Transform};
use pyo3::prelude::*;

use crate::arguments::{Int, one_of, rectangle, rule_and_board, within};
use crate::errors::{Error, Result, warn};
use crate::pattern::Pattern;
use crate::work::{Work, released};

const TURNS: [Orientation; 4] = [
    Orientation::IDENTITY,
    Orientation::TURN_CLOCKWISE,
    Orientation::HALF_TURN,
    Orientation::TURN_ANTICLOCKWISE,
];

const MIRRORS: [(&str, Orientation); 2] = [("x", Orientation::MIRROR), ("y", Orientation::FLIP)];

#[pymethods]
impl Pattern {
    /// Move `dx` columns to the right and `dy` rows down.
    fn shift(&self, py: Python, dx: Int, dy: Int) -> Result<Self> {
        self.changed(py, Transform::Shift(Point::new(dx.0, dy.0)))
    }

    /// Move the top left of the bounds to (x, y).
    fn place(&self, py: Python, x: Int, y: Int) -> Result<Self> {
        self.changed(py, Transform::Place(Point::new(x.0, y.0)))
    }

    /// Turn clockwise by a multiple of 90 degrees. The top left of the bounds stays.
    fn turn(&self, py: Python, degrees: i128) -> Result<Self> {
        if degrees % 90 != 0 {
            return Err(Error::input(format!("degrees must be a multiple of 90, not {degrees}")));
        }
        self.changed(py, Transform::Orient(TURNS[(degrees / 90).rem_euclid(4) as usize]))
    }

    /// Swap left and right ("x"), or top and bottom ("y"). The bounds stay.
    fn mirror(&self, py: Python, axis: &str) -> Result<Self> {
        self.changed(py, Transform::Orient(one_of("axis", axis, &MIRRORS)?))
    }

    /// Keep the cells in a rectangle.
    fn crop(&self, py: Python, x: Int, y: Int, width: Int, height: Int) -> Result<Self> {
        self.changed(py, Transform::Crop(rectangle([x, y, width, height])?))
    }

    /// Remove the cells in a rectangle.
    fn erase(&self, py: Python, x: Int, y: Int, width: Int, height: Int) -> Result<Self> {
        self.changed(py, Transform::Erase(rectangle([x, y, width, height])?))
    }

    /// The same cells in another rule. The board stays, unless the rule has one; ":T0,0" is the plane.
    fn with_rule(&self, py: Python, rule: &str) -> Result<Self> {
        released(py, || {
            let (rule, board) = rule_and_board(rule)?;
            let on_plane = self.0.on(Board::default())?.with_rule(rule)?;
            Ok(Self(on_plane.on(board.unwrap_or(self.0.board()))?))
        })
    }

    /// Put the pattern `new` wherever `find` finds the pattern `old`, in its phase and orientation.
    ///
    /// With two integers, put the cells of the state `old` in the state `new`.
    #[pyo3(signature = (old, new, *, threads = None, max_memory = None))]
    fn replace(
        &self,
        py: Python,
        old: Bound<PyAny>,
        new: Bound<PyAny>,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Self> {
        let work = Work::new(threads, max_memory)?;
        if let Ok(old) = old.cast::<Self>() {
            let (old, new) = (old.get(), new.cast::<Self>().map_err(PyErr::from)?.get());
            return work.run(py, |limits| Ok(Self(self.0.replaced(&old.0, &new.0, limits)?)));
        }
        let (old, new) =
            (within("old", old.extract()?, 1..=255)?, within("new", new.extract()?, 0..=255)?);
        released(py, || Ok(Self(self.0.with_state_replaced(old, new)?)))
    }

    fn __or__(&self, py: Python, other: &Self) -> Result<Self> {
        self.combined(py, Transform::Add, other)
    }

    fn __and__(&self, py: Python, other: &Self) -> Result<Self> {
        self.combined(py, Transform::And, other)
    }

    fn __sub__(&self, py: Python, other: &Self) -> Result<Self> {
        self.combined(py, Transform::Subtract, other)
    }

    fn __xor__(&self, py: Python, other: &Self) -> Result<Self> {
        self.combined(py, Transform::Xor, other)
    }
}

impl Pattern {
    fn changed(&self, py: Python, step: Transform) -> Result<Self> {
        released(py, || Ok(Self(self.0.transformed([step])?)))
    }

    fn combined(&self, py: Python, step: fn(Document) -> Transform, other: &Self) -> Result<Self> {
        let (ours, theirs) = (self.0.rule(), other.0.rule());
        // A pattern that names no rule is read as Life, so Life is no sign of a slip.
        if theirs != ours && theirs != Rule::LIFE {
            warn(py, [format!("the right pattern is in {theirs}, but the result is in {ours}")])?;
        }
        let step = step(other.0.clone());
        Work::new(None, None)?
            .run(py, |limits| Ok(Self(self.0.transformed_within([step], limits)?)))
    }
}
