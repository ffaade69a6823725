//! Writes macrocell, each distinct node once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{SIGNATURE, root_level, root_origin};
use crate::format::embedded;
use crate::pattern::tree::{Branch, EMPTY, LEAF_LEVEL, NodeId, quadrant_place};
use crate::pattern::{Document, Pattern, stack};
use crate::rule::{Family, State};

pub(in crate::format) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{SIGNATURE} (life {})\n#R {}", env!("CARGO_PKG_VERSION"), document.full_rule())?;
    if document.generation.bits() > 0 {
        writeln!(out, "#G {}", document.generation)?;
    }
    document.notes.tagged().try_for_each(|note| writeln!(out, "{note}"))?;
    embedded::write(&document.rule, embedded::MARGIN, out)?;
    let cells = document.cells_at_golly_origin();
    let Some(level) = cells.bounds().as_ref().map(root_level) else { return Ok(()) };
    let cells = cells.map(|plane| plane.reframed(&root_origin(level), level));
    // Golly runs even a rule file of two states on an engine that knows no pictures.
    let lines = if matches!(document.rule.family(), Family::TwoState(_)) {
        Numbering::<1>::lines(cells.planes(), level)
    } else {
        Numbering::<{ State::BITS as usize }>::lines(cells.planes(), level)
    };
    lines.into_iter().try_for_each(|line| match line {
        Line::Picture(cells) => writeln!(out, "{}", leaf_text(cells)),
        Line::Branch(Branch { level, quadrants: [nw, ne, sw, se] }) => {
            writeln!(out, "{level} {nw} {ne} {sw} {se}")
        }
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Picture(u64),
    Branch(Branch),
}

/// Walks up to `PLANES` trees side by side. With one, leaves are pictures.
struct Numbering<'a, const PLANES: usize> {
    planes: &'a [Pattern],
    visited: FxHashMap<[NodeId; PLANES], u32>,
    /// A pattern's tree may hold equal nodes; the file holds each once.
    numbers: FxHashMap<Line, u32>,
}

impl<'a, const PLANES: usize> Numbering<'a, PLANES> {
    /// The lines of the file, in order.
    fn lines(planes: &'a [Pattern], level: u32) -> Vec<Line> {
        let mut this =
            Self { planes, visited: FxHashMap::default(), numbers: FxHashMap::default() };
        stack::for_level(level, || this.number(this.each(|_, plane| plane.root()), level));
        drop(this.visited);
        let mut lines = vec![Line::Picture(0); this.numbers.len()];
        this.numbers.into_iter().for_each(|(line, number)| lines[number as usize - 1] = line);
        lines
    }

    fn each<T: Default>(&self, of: impl Fn(usize, &Pattern) -> T) -> [T; PLANES] {
        std::array::from_fn(|bit| {
            self.planes.get(bit).map_or_else(T::default, |plane| of(bit, plane))
        })
    }

    /// A node's number in the file.
    fn number(&mut self, node: [NodeId; PLANES], level: u32) -> u32 {
        if node == [EMPTY; PLANES] {
            return 0;
        }
        if level == LEAF_LEVEL {
            let leaves = self.each(|bit, plane| plane.leaf(node[bit]));
            return if PLANES == 1 {
                self.number_of(Line::Picture(leaves[0]))
            } else {
                self.square(&leaves, 0, level)
            };
        }
        if let Some(&number) = self.visited.get(&node) {
            return number;
        }
        let parts = self.each(|bit, plane| plane.quadrants(node[bit], level));
        let mut quadrants = [0; 4];
        for (quadrant, number) in quadrants.iter_mut().enumerate() {
            *number = self.number(parts.map(|part| part[quadrant]), level - 1);
        }
        let number = self.number_of(Line::Branch(Branch { level, quadrants }));
        self.visited.insert(node, number);
        number
    }

    /// The number of the square of `leaves` that starts at this cell; at level 0, the cell's state.
    fn square(&mut self, leaves: &[u64; PLANES], cell: usize, level: u32) -> u32 {
        if level == 0 {
            return leaves
                .iter()
                .rev()
                .fold(0, |state, leaf| state << 1 | (leaf >> cell & 1) as u32);
        }
        let mut quadrants = [0; 4];
        for (quadrant, number) in quadrants.iter_mut().enumerate() {
            let (column, row) = quadrant_place(quadrant);
            *number = self.square(leaves, cell + ((column + 8 * row) << (level - 1)), level - 1);
        }
        if quadrants == [0; 4] {
            0
        } else {
            self.number_of(Line::Branch(Branch { level, quadrants }))
        }
    }

    fn number_of(&mut self, line: Line) -> u32 {
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry(line).or_insert(next)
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
