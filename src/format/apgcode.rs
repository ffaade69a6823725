//! apgcodes, such as `xq4_153`: a kind and a number, then a shape in strips of five rows.
//! A rule may follow a slash, as in Catagolue's addresses: `xq4_153/b3s23`.

use super::error::ReadError;
use super::reader::Reader;
use super::reading::Placement;
use crate::geometry::{Cell, Point, set_bits};

const STRIP_HEIGHT: i64 = 5;

/// The kind's letter, the number and the shape.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (kind, rest) = text.trim().strip_prefix('x')?.split_at_checked(1)?;
    let (number, shape) = rest.split_once('_')?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (["s", "p", "q"].contains(&kind) && is_number && !shape.contains('\n'))
        .then_some((kind, number, shape))
}

/// A code's kind, such as `xp` or `yl`, and the digits of its period or its population.
pub(crate) fn prefix(code: &str) -> Option<(&str, &str)> {
    code.split_once('_')?.0.split_at_checked(2)
}

pub(crate) fn recognises(text: &str) -> bool {
    split(text).is_some()
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    const SHAPE: &str = "a digit or a small letter of an apgcode";
    let (kind, number, shape) =
        split(reader.text).ok_or_else(|| reader.unexpected(reader.text, "an apgcode"))?;
    let (shape, rule) =
        shape.split_once('/').map_or((shape, None), |(shape, rule)| (shape, Some(rule)));
    rule.map_or(Ok(()), |rule| reader.take_rule(rule))?;
    if let Some(at) =
        shape.find(|c| !matches!(c, '0'..='9' | 'a'..='z')).or(shape.is_empty().then_some(0))
    {
        return Err(reader.unexpected_char(&shape[at..], SHAPE));
    }
    let mut builder = reader.builder();
    let (mut x, mut top) = (0, 0);
    let mut values = shape.chars().filter_map(|c| c.to_digit(36)).map(i64::from);
    while let Some(value) = values.next() {
        match value {
            32 | 33 => x += value - 30,
            34 => {
                x += 4 + values
                    .next()
                    .ok_or_else(|| reader.unexpected(&shape[shape.len()..], SHAPE))?
            }
            35 => (x, top) = (0, top + STRIP_HEIGHT),
            column => {
                set_bits(column as u64)
                    .for_each(|row| builder.add_bits(x, top + i64::from(row), 1));
                x += 1;
            }
        }
    }
    let pattern = builder.finish().moved_to(&Point::default());
    reader.spend(0)?;
    if kind == "s" && number.parse() != Ok(pattern.population()) {
        return Err(reader.unexpected(
            number,
            &format!("{}, the number of cells in the shape", pattern.population()),
        ));
    }
    reader.set_cells(pattern, Placement::Loose(None));
    Ok(())
}

/// The shape part of an apgcode for these cells as they lie.
pub(crate) fn encode_shape(cells: impl Iterator<Item = Cell> + Clone) -> String {
    let left = cells.clone().map(|cell| i64::from(cell.0)).min().unwrap_or(0);
    let top = cells.clone().map(|cell| i64::from(cell.1)).min().unwrap_or(0);
    let mut places: Vec<(i64, i64, u32)> = cells
        .map(|(x, y)| (i64::from(x) - left, i64::from(y) - top))
        .map(|(x, y)| (y / STRIP_HEIGHT, x, 1 << (y % STRIP_HEIGHT)))
        .collect();
    places.sort_unstable();

    let digit = |value: u32| char::from_digit(value, 36).unwrap_or('0');
    let mut shape = String::new();
    let (mut strip, mut next_x) = (0, 0);
    for column in places.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            shape.push('z');
            (strip, next_x) = (strip + 1, 0);
        }
        let mut zeros = column[0].1 - next_x;
        while zeros > 39 {
            shape.push_str("yz");
            zeros -= 39;
        }
        match zeros {
            0..=3 => shape.push_str(["", "0", "w", "x"][zeros as usize]),
            _ => shape.extend(['y', digit(zeros as u32 - 4)]),
        }
        shape.push(digit(column.iter().map(|place| place.2).sum()));
        next_x = column[0].1 + 1;
    }
    shape
}
