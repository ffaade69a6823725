//! From a pattern's tree to HashLife's, and back.

use rustc_hash::FxHashMap;

use super::leaf::{self, Leaf};
use super::store::{EMPTY, Id, Store};
use crate::engine::EngineError;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::pattern::tree::{self, NodeId, TreeBuilder, quarter_place};

/// The pattern as a node of `level`, which is at least its own.
pub(super) fn import(store: &mut Store, pattern: &Pattern, level: u32) -> Result<Id, EngineError> {
    Import { store, pattern, done: FxHashMap::default() }.node(pattern.root(), level)
}

pub(super) fn export(store: &Store, root: Id, level: u32, origin: Point) -> Pattern {
    let mut export = Export { store, tree: TreeBuilder::default(), done: FxHashMap::default() };
    let root = export.node(root, level);
    Pattern::from_tree(export.tree, root, level, origin)
}

/// The column and row, in 8x8 squares, of a quarter of a quarter of a leaf.
fn square_place(outer: usize, inner: usize) -> (usize, usize) {
    let (outer, inner) = (quarter_place(outer), quarter_place(inner));
    (2 * outer.0 + inner.0, 2 * outer.1 + inner.1)
}

struct Import<'a> {
    store: &'a mut Store,
    pattern: &'a Pattern,
    done: FxHashMap<(NodeId, u32), Id>,
}

impl Import<'_> {
    fn node(&mut self, node: NodeId, level: u32) -> Result<Id, EngineError> {
        if node == tree::EMPTY {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.done.get(&(node, level)) {
            return Ok(id);
        }
        let mut quarters = self.pattern.quarters(node, level);
        let id = if level == leaf::LEVEL {
            let mut cells = Leaf::default();
            for (outer, quarter) in quarters.into_iter().enumerate() {
                for (inner, square) in
                    self.pattern.quarters(quarter, level - 1).into_iter().enumerate()
                {
                    let (column, row) = square_place(outer, inner);
                    cells.set_square(column, row, self.pattern.leaf(square));
                }
            }
            self.store.leaf(&cells)
        } else {
            for quarter in &mut quarters {
                *quarter = self.node(*quarter, level - 1)?;
            }
            self.store.node(quarters)
        };
        self.done.insert((node, level), id);
        if self.store.is_full() { Err(EngineError::OutOfMemory) } else { Ok(id) }
    }
}

struct Export<'a> {
    store: &'a Store,
    tree: TreeBuilder,
    done: FxHashMap<Id, NodeId>,
}

impl Export<'_> {
    fn node(&mut self, id: Id, level: u32) -> NodeId {
        if id == EMPTY {
            return tree::EMPTY;
        }
        if let Some(&node) = self.done.get(&id) {
            return node;
        }
        let quarters = if level == leaf::LEVEL {
            [0, 1, 2, 3].map(|outer| self.quarter_of_leaf(id, outer))
        } else {
            self.store.quarters(id).map(|quarter| self.node(quarter, level - 1))
        };
        let node = self.tree.branch(level, quarters);
        self.done.insert(id, node);
        node
    }

    fn quarter_of_leaf(&mut self, id: Id, outer: usize) -> NodeId {
        let squares = [0, 1, 2, 3].map(|inner| {
            let (column, row) = square_place(outer, inner);
            self.tree.leaf(self.store.cells(id).square(column, row))
        });
        self.tree.branch(leaf::LEVEL - 1, squares)
    }
}
