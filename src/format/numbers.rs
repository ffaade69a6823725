//! Whole numbers in pattern files.

use num_bigint::BigInt;

use super::error::ReadErrorKind;
use crate::text::count::{CountError, MAX_DIGITS, parse_count};

pub(super) struct Fault {
    pub kind: ReadErrorKind,
    pub expected: &'static str,
}

const WHOLE: Fault = Fault { kind: ReadErrorKind::Malformed, expected: "a whole number" };
const SHORTER: Fault =
    Fault { kind: ReadErrorKind::TooLarge, expected: "a number within the limit of 1,000 digits" };
const UNDOTTED: Fault = Fault {
    kind: ReadErrorKind::Ambiguous,
    expected: "a whole number with no dot, which here may or may not mark thousands",
};

pub(super) fn integer(text: &str) -> Result<BigInt, Fault> {
    if let Ok(small) = text.parse::<i64>() {
        return Ok(small.into());
    }
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        Err(WHOLE)
    } else if digits.len() > MAX_DIGITS {
        Err(SHORTER)
    } else {
        text.parse().map_err(|_| WHOLE)
    }
}

/// Also takes a whole number that a spreadsheet or NumPy wrote as `13.0` or `1.3e+01`.
pub(super) fn exported_integer(text: &str) -> Result<BigInt, Fault> {
    let Some((_, fraction)) = text.split_once('.') else { return integer(text) };
    if fraction.len() == 3 && fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(UNDOTTED);
    }
    let magnitude = text.strip_prefix(['-', '+']).unwrap_or(text);
    // With many digits, an exponent means that the last ones were rounded away.
    let exponent = magnitude.split_once(['e', 'E']).map(|(_, exponent)| exponent.parse::<usize>());
    let written = match exponent {
        None if !fraction.is_empty() => format!("{magnitude}e0"),
        Some(Ok(exponent))
            if fraction.find(['e', 'E']).is_some_and(|digits| exponent <= digits) =>
        {
            magnitude.to_owned()
        }
        _ => return Err(WHOLE),
    };
    match parse_count(&written) {
        Ok(count) if text.starts_with('-') => Ok(-BigInt::from(count)),
        Ok(count) => Ok(count.into()),
        Err(CountError::TooLong) => Err(SHORTER),
        Err(CountError::Malformed) => Err(WHOLE),
    }
}
