//! Pictures in dots and stars: `.cells` files and frames of the game. Any other is a grid.

use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::error::ReadError;
use super::reader::Reader;
use super::reading::Placement;
use crate::geometry::Bounds;
use crate::pattern::{Document, Notes, PatternBuilder};

const LIVE: [char; 4] = ['O', 'o', '*', '#'];

fn is_cell(c: char) -> bool {
    c == '.' || LIVE.contains(&c)
}

fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('!')
}

/// Whether the text is only comments, and rows of dots and one live symbol.
pub(super) fn recognises(text: &str) -> bool {
    let rows = || {
        text.trim_matches('\n').lines().filter(|line| comment(line).is_none()).map(str::trim_end)
    };
    let live = rows().find_map(|row| row.bytes().find(|&byte| byte != b'.')).unwrap_or(b'O');
    // Without a comment to mark the format, a blank line may be double spacing.
    let is_row = |row: &str| {
        row.bytes().all(|byte| byte == b'.' || byte == live)
            && (!row.is_empty() || comment(text).is_some())
    };
    LIVE.contains(&live.into()) && rows().all(is_row)
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let mut builder = reader.builder();
    let mut y = 0;
    for line in reader.text.lines().map(str::trim_end) {
        if let Some(comment) = comment(line) {
            reader.note(Notes::add_labelled, comment);
        } else if y > 0 || !line.is_empty() {
            read_row(reader, line, &mut builder, (0, y))?;
            y += 1;
        }
    }
    if y == 0 {
        reader.warn("there are comments but no picture; the file may be cut short");
    }
    reader.set_cells(builder.finish(), Placement::Loose(None));
    Ok(())
}

/// Adds a row whose first character is at (x, y) from the builder's anchor.
pub(super) fn read_row(
    reader: &Reader,
    row: &str,
    builder: &mut PatternBuilder,
    (x, y): (i64, i64),
) -> Result<(), ReadError> {
    if let Some(typo) = row.find(|c| !is_cell(c) && c != ' ') {
        return Err(
            reader.unexpected_char(&row[typo..], "`.` for a dead cell or `O` for a live one")
        );
    }
    for (chunk, left) in row.as_bytes().chunks(64).zip((x..).step_by(64)) {
        let bits = chunk
            .iter()
            .rev()
            .fold(0, |bits, &byte| bits << 1 | u64::from(LIVE.contains(&byte.into())));
        builder.add_bits(left, y, bits);
    }
    Ok(())
}

pub(super) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    for note in document.notes.labelled() {
        // A reader takes one space for part of the mark.
        writeln!(out, "{}{note}", if note.starts_with(' ') { "! " } else { "!" })?;
    }
    let Some(Bounds { x: left, y: top, width, .. }) = document.pattern().bounds() else {
        return writeln!(out, ".");
    };
    let small = |length: BigInt| length.to_usize().unwrap_or(usize::MAX);
    let mut row = vec![b'.'; small(width)];
    row.push(b'\n');
    let mut y = 0;
    document.pattern().visit_runs(|run| {
        for _ in std::mem::replace(&mut y, small(run.y - &top))..y {
            out.write_all(&row)?;
            row.iter_mut().filter(|cell| **cell == b'O').for_each(|cell| *cell = b'.');
        }
        row[small(run.x - &left)..][..run.length as usize].fill(b'O');
        io::Result::Ok(())
    })?;
    out.write_all(&row)
}
