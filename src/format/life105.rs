//! Life 1.05: small pictures, each under a `#P x y` line.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::reader::{Placement, Reader};
use super::{ReadError, picture};
use crate::document::Document;
use crate::geometry::Point;
use crate::pattern::PatternBuilder;
use crate::rule::Rule;

pub(super) const SIGNATURE: &str = "#Life 1.05";

/// The format allows lines of 80 characters.
const BLOCK_SIDE: u8 = 80;

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    let mut next_row = (0, 0);
    for line in reader.lines_below(SIGNATURE) {
        let Some(tagged) = line.strip_prefix('#') else {
            picture::read_row(reader, line, &mut builder, next_row)?;
            next_row.1 += 1;
            continue;
        };
        match tagged.split_at_checked(1).unwrap_or(("", tagged)) {
            ("P", position) => {
                let corner = if position.is_empty() {
                    Point::default()
                } else {
                    reader.point(position.trim())?
                };
                next_row = builder.anchor_near(&corner.x, &corner.y);
            }
            ("R", rule) => reader.take_rule(rule.trim())?,
            ("N", "") => {}
            ("D" | "C", comment) => reader.document.notes.add_labelled(comment),
            _ => reader.document.notes.add_tagged(line),
        }
    }
    reader.set_pattern(builder.finish(), Placement::Positioned);
    Ok(())
}

pub(super) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE}")?;
    document
        .notes
        .labelled()
        .try_for_each(|note| writeln!(out, "{}", format!("#D {note}").trim_end()))?;
    if document.rule == Rule::LIFE && document.topology.is_plane() {
        writeln!(out, "#N")?;
    } else {
        writeln!(out, "#R {}", rule_name(document))?;
    }
    let pattern = document.cells_at_golly_origin().live(&document.rule).clone();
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
    match name[1..].split_once("/S") {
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
