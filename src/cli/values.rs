//! Parsers for the values of options.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use num_bigint::{BigInt, BigUint};

use crate::geometry::{Bounds, Point};
use crate::text::count::{CountError, parse_count};
use crate::text::grouped;

pub(super) fn big_count(text: &str) -> Result<BigUint, String> {
    parse_count(text).map_err(|error| error.to_string())
}

pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl Into<Vec<(&'static str, T)>>,
) -> impl TypedValueParser<Value = T> {
    let choices = choices.into();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |chosen| {
        let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&chosen));
        found.map(|choice| choice.1).ok_or("unknown value")
    })
}

pub(super) fn interval(text: &str) -> Result<BigUint, String> {
    match parse_count(text) {
        Ok(count) if count.bits() > 0 => Ok(count),
        Err(error @ CountError::TooLong) => Err(error.to_string()),
        _ => Err("expected a whole number from 1 up, such as 1000 or 1e6".to_owned()),
    }
}

/// A count in any of its spellings, within a range.
pub(super) fn count_in<T>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static
where
    T: TryFrom<BigUint> + PartialOrd + std::fmt::Display + Clone + Send + Sync + 'static,
{
    move |text| {
        let count = parse_count(text).ok().and_then(|count| count.try_into().ok());
        count.filter(|count| range.contains(count)).ok_or_else(|| {
            let (least, most) = (grouped(range.start()), grouped(range.end()));
            format!("expected a whole number from {least} to {most}")
        })
    }
}

/// `X,Y`.
pub(super) fn point(text: &str) -> Result<Point, String> {
    let [x, y] = integers(text, "two whole numbers with a comma between them, such as 10,-5")?;
    Ok(Point { x, y })
}

/// `X,Y,W,H`.
pub(super) fn rectangle(text: &str) -> Result<Bounds, String> {
    let [x, y, width, height] =
        integers(text, "the left, top, width and height, such as -10,-5,40,30")?;
    Some(Bounds { x, y, width, height })
        .filter(|area| !area.is_empty())
        .ok_or_else(|| "the width and the height, which come last, must be 1 or more".to_owned())
}

fn integers<const N: usize>(text: &str, expected: &str) -> Result<[BigInt; N], String> {
    let integer = |word: &str| match word.trim().strip_prefix('-') {
        Some(count) => parse_count(count).map(|count| -BigInt::from(count)),
        None => parse_count(word.trim().trim_start_matches('+')).map(BigInt::from),
    };
    let integers: Result<Vec<_>, _> = text.split(',').map(integer).collect();
    match integers.map(<[BigInt; N]>::try_from) {
        Ok(Ok(integers)) => Ok(integers),
        Err(error @ CountError::TooLong) => Err(error.to_string()),
        _ => Err(format!("expected {expected}")),
    }
}

/// `I/N`.
pub(super) fn shard(text: &str) -> Result<(u64, u64), String> {
    let count = count_in(0..=u64::MAX);
    let (index, parts) =
        text.split_once('/').ok_or("expected a part and the number of parts, such as 7/100")?;
    match (count(index)?, count(parts)?) {
        (_, 0) => Err("expected at least one part".to_owned()),
        (index, parts) if index >= parts => {
            Err(format!("the parts count from 0, so the last is {}/{parts}", parts - 1))
        }
        shard => Ok(shard),
    }
}

pub(super) fn density(text: &str) -> Result<f64, String> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let density = number
        .parse()
        .ok()
        .map(|number: f64| number / scale)
        .filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "expected a number from 0 to 1, such as 0.35 or 35%".to_owned())
}

/// `500M`, `4G`, `1.5GiB`; the units are powers of 1,024.
pub(super) fn size(text: &str) -> Result<usize, String> {
    let upper = text.to_uppercase();
    let (number, unit) =
        upper.split_at(upper.find(['K', 'M', 'G', 'T', 'B']).unwrap_or(upper.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&known| known == unit.trim_end_matches('B').trim_end_matches('I'));
    let bytes = number
        .trim()
        .parse()
        .ok()
        .zip(power)
        .map(|(number, power): (f64, _)| number * 1024f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 65536.0)
        .map(|bytes| bytes as usize)
        .ok_or_else(|| "expected a size from 64K up, such as 500M or 4G".to_owned())
}
