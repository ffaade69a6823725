//! Golly's macrocell format: a quadtree, one node a line, children first.

use std::io::{self, Write};

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::ReadError;
use super::reader::{Placement, Reader};
use crate::document::Document;
use crate::geometry::{Bounds, Point};
use crate::pattern::tree::{Branch, EMPTY, LEAF_LEVEL, NodeId, TreeBuilder, quarter_place};
use crate::pattern::{Pattern, level_to_hold};

pub(super) const SIGNATURE: &str = "[M2]";

pub(super) const MAX_LEVEL: u32 = 4096;

/// Golly's place for a root of this level.
fn root_origin(level: u32) -> Point {
    let half = BigInt::ONE << (level - 1);
    Point::new(-&half, 1 - half)
}

/// The level of the smallest root that holds these bounds.
pub(super) fn root_level(bounds: &Bounds) -> u32 {
    let end = bounds.end();
    let reach = [-&bounds.x, 1 - &bounds.y, end.x, end.y - 1].into_iter().max().unwrap_or_default();
    level_to_hold(&reach) + 1
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// The cells, laid out as in a leaf, up to a leaf's level; above that, an id in the tree.
    content: u64,
    is_used: bool,
}

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let mut tree = TreeBuilder::default();
    let mut nodes: Vec<Node> = Vec::new();
    let mut last_line = "";
    for line in reader.lines_below(SIGNATURE) {
        if line.starts_with('#') {
            read_remark(reader, line)?;
            continue;
        }
        let (level, content) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, read_leaf(reader, line)?)
        } else {
            read_branch(reader, line, &mut nodes, &mut tree)?
        };
        nodes.push(Node { level, content, is_used: false });
        last_line = line;
    }
    let Some(root) = nodes.pop() else { return Ok(()) };
    if nodes.iter().any(|node| node.level >= root.level) {
        return Err(reader
            .error(last_line, "the last node is not the one largest; the file may be cut short"));
    }
    if nodes.iter().any(|node| !node.is_used) {
        reader.warn("some nodes are not part of the pattern; the file may be cut short");
    }
    let id =
        if root.level <= LEAF_LEVEL { tree.leaf(root.content) } else { root.content as NodeId };
    let pattern = Pattern::from_tree(tree, id, root.level.max(LEAF_LEVEL), root_origin(root.level));
    reader.set_pattern(pattern, Placement::Positioned);
    Ok(())
}

fn read_remark(reader: &mut Reader, line: &str) -> Result<(), ReadError> {
    match line.split_once([' ', '\t']) {
        Some(("#R", rule)) => reader.take_rule(rule.trim())?,
        Some(("#G", generation)) => reader.document.generation = reader.count(generation.trim())?,
        Some(("#FRAMES", _)) => {
            return Err(reader.error(line, "timelines of several frames are not supported"));
        }
        _ => reader.document.notes.add_tagged(line),
    }
    Ok(())
}

fn read_leaf(reader: &Reader, line: &str) -> Result<u64, ReadError> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (at, c) in line.char_indices() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return Err(reader.error(&line[at..], "a cell lies outside its 8x8 leaf"));
            }
            '.' | '*' => {
                cells |= u64::from(c == '*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(reader.unexpected_char(&line[at..], "`.`, `*` or `$`")),
        }
    }
    Ok(cells)
}

fn read_branch(
    reader: &Reader,
    line: &str,
    nodes: &mut [Node],
    tree: &mut TreeBuilder,
) -> Result<(u32, u64), ReadError> {
    let fields: Vec<&str> = line.split_whitespace().take(6).collect();
    let [level_field, nw, ne, sw, se] = fields[..] else {
        return Err(reader.unexpected(line, "a level and four node numbers"));
    };
    let level = (level_field.parse().ok().filter(|level| (1..=MAX_LEVEL).contains(level)))
        .ok_or_else(|| reader.unexpected(level_field, "a level from 1 to the limit of 4,096"))?;
    let mut contents = [0; 4];
    for (content, field) in contents.iter_mut().zip([nw, ne, sw, se]) {
        let number: usize = field.parse().map_err(|_| reader.unexpected(field, "a node number"))?;
        if level == 1 {
            *content = reader.state_lives(field, number.try_into().unwrap_or(u8::MAX))?.into();
        } else if number > 0 {
            let child = nodes
                .get_mut(number - 1)
                .ok_or_else(|| reader.error(field, format!("node {number} is not defined yet")))?;
            if child.level + 1 != level {
                return Err(reader.error(
                    field,
                    format!("node {number} has level {}, expected {}", child.level, level - 1),
                ));
            }
            (*content, child.is_used) = (child.content, true);
        }
    }
    if level <= LEAF_LEVEL {
        let shift = |(column, row): (usize, usize)| (column + 8 * row) << (level - 1);
        return Ok((
            level,
            (0..4).map(|quarter| contents[quarter] << shift(quarter_place(quarter))).sum(),
        ));
    }
    let quarters =
        contents.map(
            |content| if level == LEAF_LEVEL + 1 { tree.leaf(content) } else { content as NodeId },
        );
    Ok((level, tree.branch(level, quarters).into()))
}

pub(super) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE} (life {})\n#R {}", env!("CARGO_PKG_VERSION"), document.full_rule())?;
    if document.generation.bits() > 0 {
        writeln!(out, "#G {}", document.generation)?;
    }
    document.notes.tagged().try_for_each(|note| writeln!(out, "{note}"))?;
    let pattern = document.cells_at_golly_origin().live(&document.rule).clone();
    let Some(level) = pattern.bounds().as_ref().map(root_level) else { return Ok(()) };
    let pattern = pattern.reframed(&root_origin(level), level);
    let mut writer = Writer {
        pattern: &pattern,
        out,
        visited: FxHashMap::default(),
        numbers: FxHashMap::default(),
    };
    writer.number(pattern.root(), level).map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Leaf(u64),
    Branch(Branch),
}

struct Writer<'a, W> {
    pattern: &'a Pattern,
    out: &'a mut W,
    visited: FxHashMap<NodeId, u32>,
    /// A pattern's tree may hold equal nodes; the file holds each once.
    numbers: FxHashMap<Line, u32>,
}

impl<W: Write> Writer<'_, W> {
    /// A node's number in the file, which it is written to if it is new.
    fn number(&mut self, node: NodeId, level: u32) -> io::Result<u32> {
        if node == EMPTY {
            return Ok(0);
        }
        if level == LEAF_LEVEL {
            return self.write_once(Line::Leaf(self.pattern.leaf(node)));
        }
        if let Some(&number) = self.visited.get(&node) {
            return Ok(number);
        }
        let mut quarters = self.pattern.quarters(node, level);
        for quarter in &mut quarters {
            *quarter = self.number(*quarter, level - 1)?;
        }
        let number = self.write_once(Line::Branch(Branch { level, quarters }))?;
        self.visited.insert(node, number);
        Ok(number)
    }

    fn write_once(&mut self, line: Line) -> io::Result<u32> {
        let next = self.numbers.len() as u32 + 1;
        let number = *self.numbers.entry(line).or_insert(next);
        match line {
            _ if number != next => {}
            Line::Leaf(cells) => writeln!(self.out, "{}", leaf_text(cells))?,
            Line::Branch(Branch { level, quarters: [nw, ne, sw, se] }) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?
            }
        }
        Ok(number)
    }
}

fn leaf_text(mut cells: u64) -> String {
    let mut text = String::new();
    while cells != 0 {
        let row = cells as u8;
        text.extend(
            (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }),
        );
        text.push('$');
        cells >>= 8;
    }
    text
}
