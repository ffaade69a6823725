//! With two states any letter is a live cell, so words among the runs would pass for cells.

use num_bigint::BigInt;

use crate::format::error::ReadError;
use crate::format::lines::line_start;
use crate::format::reader::Reader;
use crate::pattern::Layers;
use crate::text::quoted;

/// People mark parts of a pattern with `x`, `y` and `z`. More letters than that spell something.
const MAX_MARKS: u32 = 3;

/// The letters that were read as live cells, other than the usual `o` and `A`.
#[derive(Clone, Copy, Default)]
pub(super) struct OddLetters {
    /// The offset of the first.
    first: Option<usize>,
    /// A bit for each that was met.
    met: u128,
}

impl OddLetters {
    pub(super) fn add(&mut self, letter: u8, offset: usize) {
        if !b"bo.A".contains(&letter) {
            self.first = self.first.or(Some(offset));
            self.met |= 1 << letter;
        }
    }

    /// Such letters are taken on trust while they are few and the cells keep to the stated size.
    pub(super) fn check(
        self,
        reader: &mut Reader,
        cells: &Layers,
        size: Option<&(BigInt, BigInt)>,
    ) -> Result<(), ReadError> {
        let Some(first) = self.first else { return Ok(()) };
        let rest = reader.text[first..].lines().next().unwrap_or_default();
        let line = reader.text[line_start(reader.text, first)..first + rest.len()].trim();
        let end = cells.bounds().map(|bounds| bounds.end()).unwrap_or_default();
        let passed = size
            .filter(|(width, height)| *width > BigInt::ZERO && (end.x > *width || end.y > *height));
        let doubt = match passed {
            Some((width, height)) => format!("as cells, it overruns the header's {width}x{height}"),
            None if self.met.count_ones() > MAX_MARKS => "each letter is read as a cell".to_owned(),
            None => return Ok(()),
        };
        if passed.is_some() && !line.contains('$') {
            return Err(reader.unexpected(line, &format!("runs such as `2bo$`; {doubt}")));
        }
        reader.warn(&format!("{} may be no part of the pattern; {doubt}", quoted(rest)));
        Ok(())
    }
}
