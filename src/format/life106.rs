//! Life 1.06: one `x y` a line.

use std::io::{self, Write};

use super::error::ReadError;
use super::life105;
use super::reader::Reader;
use super::reading::Placement;
use crate::pattern::Pattern;

pub(super) const SIGNATURE: &str = "#Life 1.06";

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let mut builder = reader.builder();
    for line in reader.lines_below(SIGNATURE) {
        if line.starts_with('#') {
            life105::read_remark(reader, line)?;
        } else {
            let cell = reader.point(line)?;
            builder.add_cell(&cell.x, &cell.y);
        }
    }
    reader.set_cells(builder.finish(), Placement::Positioned);
    Ok(())
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE}")?;
    pattern.visit_runs(|run| {
        (0..run.length).try_for_each(|step| writeln!(out, "{} {}", &run.x + step, run.y))
    })
}
