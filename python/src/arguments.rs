//! Arguments that many calls take: integers, rectangles, rules and choices.

use std::fmt::Display;
use std::ops::RangeInclusive;

use life::{BigInt, BigUint, Board, Bounds, Point, Rule};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::errors::{Error, Result};

/// Twice the levels of a macrocell file. A tree's depth, and so the stack it needs, grows with this.
const MAX_BITS: u64 = 8192;

/// An integer of any size. PyO3's own conversion is for an older `num-bigint`.
pub struct Int(pub BigInt);

impl Int {
    /// The value of the argument `name`, which must be `least` or more.
    pub fn at_least(self, least: u8, name: &str) -> Result<BigUint> {
        let count = BigUint::try_from(self.0).ok().filter(|count| *count >= least.into());
        count.ok_or_else(|| Error::input(format!("{name} must be {least} or more")))
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(small) = object.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let number = object.py().import("operator")?.call_method1("index", (object,))?;
        let bits: u64 = number.call_method0("bit_length")?.extract()?;
        if bits > MAX_BITS {
            return Err(Error::input("an integer is over the limit of 8,192 bits").into());
        }
        let bytes = number.abs()?.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
        let magnitude = BigInt::from(BigUint::from_bytes_le(bytes.extract()?));
        Ok(Self(if number.lt(0)? { -magnitude } else { magnitude }))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(PyInt::new(py, small).into_any());
        }
        let bytes = PyBytes::new(py, &self.0.magnitude().to_bytes_le());
        let magnitude = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
        if self.0 < BigInt::ZERO { magnitude.neg() } else { Ok(magnitude) }
    }
}

pub fn within<T>(name: &str, value: i128, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        Error::input(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))
    })
}

pub fn one_of<T: Clone>(name: &str, value: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|choice| choice.0 == value);
    found.map(|choice| choice.1.clone()).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0));
        Error::input(format!("{name} must be one of {names:?}, not {value:?}"))
    })
}

pub fn rectangle([x, y, width, height]: [Int; 4]) -> Result<Bounds> {
    Ok(Bounds::new(
        Point::new(x.0, y.0),
        width.at_least(0, "width")?,
        height.at_least(0, "height")?,
    ))
}

/// A rule as the command line takes it, with its board if it has one; or the text of a rule file.
pub fn rule_and_board(text: &str) -> Result<(Rule, Option<Board>)> {
    Ok(match text {
        // The default needs no parsing.
        "B3/S23" => (Rule::LIFE, None),
        _ if text.contains("@RULE") => (Rule::from_file(text)?, None),
        _ => Rule::open(text)?,
    })
}
