//! Writes RLE, in time that follows the live cells and not the bounding box.

use std::fmt::Write as _;
use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::tags;
use crate::format::embedded;
use crate::geometry::{Bounds, Point};
use crate::pattern::Document;
use crate::rule::State;

const LINE_LENGTH: usize = 70;

pub(crate) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    let cells = document.cells_at_golly_origin();
    let bounds = cells.bounds().unwrap_or_else(|| Bounds::new(Point::default(), 0, 0));
    // Golly looks for this line only at the very top.
    write!(out, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    if document.generation.bits() > 0 {
        write!(out, " Gen={}", document.generation)?;
    }
    writeln!(out)?;
    document.notes.tagged().try_for_each(|note| writeln!(out, "{note}"))?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, document.full_rule())?;

    let mut lines = Lines { out, line: String::new() };
    let mut cursor = bounds.corner();
    let tag = |state: State| match document.rule.states() {
        2 => (None, if state == 0 { 'b' } else { 'o' }),
        _ => tags::letters(state),
    };
    cells.visit_runs(|run, state| {
        if *run.y != cursor.y {
            lines.run(&(run.y - &cursor.y), (None, '$'))?;
            cursor = Point::new(bounds.x.clone(), run.y.clone());
        }
        lines.run(&(&run.x - &cursor.x), tag(0))?;
        cursor.x = run.x + run.length;
        lines.run(&run.length.into(), tag(state))
    })?;
    lines.run(&BigInt::ONE, (None, '!'))?;
    writeln!(lines.out, "{}", lines.line)?;
    embedded::write(&document.rule, "", out)
}

struct Lines<'a, W> {
    out: &'a mut W,
    line: String,
}

impl<W: Write> Lines<'_, W> {
    fn run(&mut self, count: &BigInt, (prefix, tag): (Option<char>, char)) -> io::Result<()> {
        let start = self.line.len();
        match count.to_u8() {
            Some(0) => return Ok(()),
            Some(1) => {}
            Some(digit @ 2..=9) => self.line.push((b'0' + digit).into()),
            _ => write!(self.line, "{count}").map_err(io::Error::other)?,
        }
        self.line.extend(prefix);
        self.line.push(tag);
        if self.line.len() > LINE_LENGTH && start > 0 {
            writeln!(self.out, "{}", &self.line[..start])?;
            self.line.drain(..start);
        }
        Ok(())
    }
}
