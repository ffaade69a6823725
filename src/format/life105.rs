//! Life 1.05: small pictures, each under a `#P x y` line.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::error::ReadError;
use super::lines::filled_lines;
use super::picture;
use super::reader::{FileRule, Reader};
use super::reading::Placement;
use crate::geometry::Point;
use crate::pattern::{Document, Notes};
use crate::rule::{Rule, Topology};

pub(super) const SIGNATURE: &str = "#Life 1.05";

/// The format allows lines of 80 characters.
const BLOCK_SIDE: u8 = 80;

/// Whether the text is blocks that lack the signature: a `#P x y` line above the first row.
pub(super) fn is_unsigned(text: &str) -> bool {
    let is_place = |line: &str| {
        let mut numbers = line.strip_prefix("#P").unwrap_or("").split_whitespace();
        numbers.clone().count() == 2 && numbers.all(|number| number.parse::<i64>().is_ok())
    };
    let is_row = |line: &str| line.chars().all(|c| ".*Oo".contains(c));
    filled_lines(text).take_while(|line| line.starts_with('#')).any(is_place)
        && filled_lines(text).find(|line| !line.starts_with('#')).is_some_and(is_row)
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let mut builder = reader.builder();
    let mut next_row = (0, 0);
    for line in reader.lines_below(SIGNATURE) {
        if let Some(position) = line.strip_prefix("#P").map(str::trim) {
            let corner =
                if position.is_empty() { Point::default() } else { reader.point(position)? };
            next_row = builder.anchor_near(&corner.x, &corner.y);
        } else if line.starts_with('#') {
            read_remark(reader, line)?;
        } else {
            picture::read_row(reader, line, &mut builder, next_row)?;
            next_row.1 += 1;
        }
    }
    reader.set_cells(builder.finish(), Placement::Positioned);
    Ok(())
}

/// A `#` line of Life 1.05 or 1.06. The last rule line holds, and `#N` alone is one for Life.
pub(super) fn read_remark<'a>(reader: &mut Reader<'a>, line: &'a str) -> Result<(), ReadError> {
    if let Some(rule) = reader.rule_in(line, Some("#R")) {
        reader.take_rule(rule)?;
    } else if line == "#N" {
        reader.file_rule = FileRule::Known(Rule::LIFE);
        (reader.document.rule, reader.document.topology) = (Rule::LIFE, Topology::PLANE);
    } else if let Some(comment) = line.strip_prefix("#D").or(line.strip_prefix("#C")) {
        reader.note(Notes::add_labelled, comment);
    } else {
        reader.note(Notes::add_tagged, line);
    }
    Ok(())
}

pub(super) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE}")?;
    let pattern = document.cells_at_golly_origin().live(&document.rule).clone();
    let document = &Document { rule: document.rule.without_marks(), ..document.clone() };
    document
        .notes
        .labelled()
        .try_for_each(|note| writeln!(out, "{}", format!("#D {note}").trim_end()))?;
    if document.rule == Rule::LIFE && document.topology.is_plane() {
        writeln!(out, "#N")?;
    } else {
        writeln!(out, "#R {}", rule_name(document))?;
    }
    let Some(bounds) = pattern.bounds() else { return Ok(()) };
    let mut band = Band { top: bounds.y, blocks: BTreeMap::new() };
    pattern.visit_runs(|run| {
        if run.y - &band.top >= BLOCK_SIDE.into() {
            band.write(out)?;
            band.top = run.y.clone();
        }
        for step in 0..run.length {
            let x = &run.x + step;
            let column = (&x - &bounds.x).mod_floor(&BLOCK_SIDE.into());
            band.set(x - &column, &column, run.y);
        }
        io::Result::Ok(())
    })?;
    band.write(out)
}

/// The format's own `survivals/births` where that can say it all.
fn rule_name(document: &Document) -> String {
    let name = document.full_rule();
    match name.strip_prefix('B').and_then(|name| name.split_once("/S")) {
        Some((births, survivals))
            if document.rule.life_like().is_some() && document.topology.is_plane() =>
        {
            format!("{survivals}/{births}")
        }
        _ => name,
    }
}

/// The blocks that lie side by side, by their left edge.
struct Band {
    top: BigInt,
    blocks: BTreeMap<BigInt, Block>,
}

struct Block {
    top: BigInt,
    rows: Vec<u128>,
}

impl Band {
    fn set(&mut self, left: BigInt, column: &BigInt, y: &BigInt) {
        let block =
            self.blocks.entry(left).or_insert_with(|| Block { top: y.clone(), rows: Vec::new() });
        let row = (y - &block.top).to_usize().unwrap_or(0);
        block.rows.resize(row + 1, 0);
        block.rows[row] |= 1 << column.to_u8().unwrap_or(0);
    }

    fn write(&mut self, out: &mut impl Write) -> io::Result<()> {
        for (left, Block { top, rows }) in std::mem::take(&mut self.blocks) {
            writeln!(out, "#P {left} {top}")?;
            for row in rows {
                let cells = (0..=(row | 1).ilog2())
                    .map(|column| if row >> column & 1 == 1 { '*' } else { '.' });
                writeln!(out, "{}", cells.collect::<String>())?;
            }
        }
        Ok(())
    }
}
