//! Reads macrocell into a tree for each bit of the states.

use super::{MAX_LEVEL, SIGNATURE, root_origin};
use crate::format::embedded;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::reader::Reader;
use crate::format::reading::Placement;
use crate::pattern::tree::{LEAF_LEVEL, NodeId, TreeBuilder, quadrant_place};
use crate::pattern::{Layers, Notes, Pattern};

struct Node {
    level: u16,
    is_used: bool,
}

struct Plane {
    tree: TreeBuilder,
    /// For node 0 and each node of the file: its cells, laid out as in a leaf, up to a leaf's
    /// level; above that, an id in the tree.
    contents: Vec<u64>,
}

pub(in crate::format) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let (mut nodes, mut planes) = (Vec::new(), Vec::new());
    let mut last_line = "";
    for line in reader.lines_below(SIGNATURE) {
        if line.starts_with('#') {
            read_remark(reader, line)?;
            continue;
        }
        if planes.is_empty() {
            let tree = || TreeBuilder::within(reader.options.budget.clone());
            planes.resize_with(reader.planes(), || Plane { tree: tree(), contents: vec![0] });
        }
        reader.spend(size_of::<Node>() + planes.len() * size_of::<u64>())?;
        let level = if line.starts_with(['.', '*', '$']) {
            let mut cells = read_leaf(reader, line)?;
            planes.iter_mut().for_each(|plane| plane.contents.push(std::mem::take(&mut cells)));
            LEAF_LEVEL
        } else {
            read_branch(reader, line, &mut nodes, &mut planes)?
        };
        nodes.push(Node { level: level as u16, is_used: false });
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
    let level = u32::from(root.level);
    let pattern = |Plane { mut tree, contents }| {
        let content = contents[contents.len() - 1];
        let id = if level <= LEAF_LEVEL { tree.leaf(content) } else { content as NodeId };
        Pattern::from_tree(tree, id, level.max(LEAF_LEVEL), root_origin(level))
    };
    reader.set_cells(Layers::from_planes(planes.into_iter().map(pattern)), Placement::Positioned);
    Ok(())
}

fn read_remark<'a>(reader: &mut Reader<'a>, line: &'a str) -> Result<(), ReadError> {
    let is_number =
        |text: &&str| text.starts_with(|c: char| c.is_whitespace() || c.is_ascii_digit());
    if let Some(rule) = reader.rule_in(line, None).or(line.strip_prefix("#R")) {
        reader.offer_rule(rule)?;
    } else if let Some(generation) = line.strip_prefix("#G").filter(is_number) {
        reader.document.generation = reader.count(generation.trim())?;
    } else if line.starts_with("#FRAMES") {
        return Err(reader.error(line, "timelines of several frames are not supported"));
    } else if !line.starts_with(embedded::MARGIN) {
        reader.note(Notes::add_tagged, line);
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

/// Gives the branch's level.
fn read_branch(
    reader: &Reader,
    line: &str,
    nodes: &mut [Node],
    planes: &mut [Plane],
) -> Result<u32, ReadError> {
    let mut fields = line.split_whitespace();
    let [Some(level_field), Some(nw), Some(ne), Some(sw), Some(se), None] =
        [(); 6].map(|()| fields.next())
    else {
        return Err(reader.unexpected(line, "a level and four node numbers"));
    };
    let level = match level_field.parse() {
        Ok(level @ 1..=MAX_LEVEL) => level,
        found => {
            let error = reader.unexpected(level_field, "a level from 1 to the limit of 4,096");
            return Err(if found.is_ok_and(|level| level > 0) {
                error.of_kind(ReadErrorKind::TooLarge)
            } else {
                error
            });
        }
    };
    let mut numbers = [0; 4];
    for (number, field) in numbers.iter_mut().zip([nw, ne, sw, se]) {
        *number = field.parse().map_err(|_| reader.unexpected(field, "a node number"))?;
        if level == 1 && *number >= reader.rule_of_states().states().min(1 << planes.len()) {
            return Err(reader.lacks_state(field, *number));
        } else if level > 1 && *number > 0 {
            let child = nodes
                .get_mut(*number - 1)
                .ok_or_else(|| reader.error(field, format!("node {number} is not defined yet")))?;
            if u32::from(child.level) + 1 != level {
                return Err(reader.error(
                    field,
                    format!("node {number} has level {}, expected {}", child.level, level - 1),
                ));
            }
            child.is_used = true;
        }
    }
    for (bit, plane) in planes.iter_mut().enumerate() {
        let contents =
            numbers.map(
                |number| if level == 1 { number as u64 >> bit & 1 } else { plane.contents[number] },
            );
        plane.add(level, contents);
    }
    Ok(level)
}

impl Plane {
    fn add(&mut self, level: u32, quadrants: [u64; 4]) {
        self.contents.push(if level <= LEAF_LEVEL {
            let shift = |(column, row): (usize, usize)| (column + 8 * row) << (level - 1);
            (0..4).map(|quadrant| quadrants[quadrant] << shift(quadrant_place(quadrant))).sum()
        } else {
            let id = |content| {
                if level == LEAF_LEVEL + 1 { self.tree.leaf(content) } else { content as NodeId }
            };
            let quadrants = quadrants.map(id);
            self.tree.branch(level, quadrants).into()
        });
    }
}
