//! Life 1.06: one `x y` a line.

use std::io::{self, Write};

use super::ReadError;
use super::reader::{Placement, Reader};
use crate::pattern::{Pattern, PatternBuilder};

pub(super) const SIGNATURE: &str = "#Life 1.06";

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    for line in reader.lines_below(SIGNATURE) {
        if let Some(rule) = line.strip_prefix("#R ") {
            reader.take_rule(rule.trim())?;
        } else if line.starts_with('#') {
            reader.document.notes.add_tagged(line);
        } else {
            let cell = reader.point(line)?;
            builder.add_cell(&cell.x, &cell.y);
        }
    }
    reader.set_pattern(builder.finish(), Placement::Positioned);
    Ok(())
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE}")?;
    pattern.visit_runs(|run| {
        (0..run.length).try_for_each(|step| writeln!(out, "{} {}", &run.x + step, run.y))
    })
}
