//! From the trees of a pattern's planes to HashLife's one tree, and back.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::node::{EMPTY, Id};
use super::store::Store;
use crate::engine::EngineError;
use crate::geometry::Point;
use crate::pattern::tree::{self, LEAF_LEVEL, NodeId, TreeBuilder, quadrant_place};
use crate::pattern::{Pattern, stack, table_bytes};
use crate::rule::State;

/// The nodes that lie over each other, one from each plane.
type PlaneNodes = [NodeId; State::BITS as usize];

/// Planes with one origin as a node of `level`, which is at least their own. The planes
/// themselves take `held_bytes` of the memory meanwhile.
pub(super) fn import<L: Leaf>(
    store: &mut Store<L>,
    planes: &[Pattern],
    level: u32,
    held_bytes: usize,
) -> Result<Id, EngineError> {
    let roots = std::array::from_fn(|plane| planes.get(plane).map_or(tree::EMPTY, Pattern::root));
    let mut import = Import { store, planes, held_bytes, memo: FxHashMap::default() };
    stack::for_level(level, || import.node(roots, level))
}

pub(super) fn export<L: Leaf>(
    store: &Store<L>,
    root: Id,
    level: u32,
    plane: usize,
    origin: &Point,
) -> Pattern {
    let (tree, memo) = Default::default();
    let mut export = Export { store, plane, tree, memo };
    let root = stack::for_level(level, || export.node(root, level));
    Pattern::from_tree(export.tree, root, level, origin.clone())
}

/// The column and row of a quadrant of a square, in the grid of half its size.
fn position_within((column, row): (usize, usize), quadrant: usize) -> (usize, usize) {
    let (x, y) = quadrant_place(quadrant);
    (2 * column + x, 2 * row + y)
}

struct Import<'a, L: Leaf> {
    store: &'a mut Store<L>,
    planes: &'a [Pattern],
    held_bytes: usize,
    memo: FxHashMap<(PlaneNodes, u32), Id>,
}

impl<L: Leaf> Import<'_, L> {
    fn node(&mut self, nodes: PlaneNodes, level: u32) -> Result<Id, EngineError> {
        if nodes.iter().all(|&node| node == tree::EMPTY) {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.memo.get(&(nodes, level)) {
            return Ok(id);
        }
        let id = if level == L::LEVEL {
            let mut leaf = L::default();
            for (plane, &node) in nodes.iter().enumerate() {
                self.fill(&mut leaf, plane, node, level, (0, 0));
            }
            self.store.leaf(leaf)?
        } else {
            let mut quadrants = [EMPTY; 4];
            for (quadrant, id) in quadrants.iter_mut().enumerate() {
                let mut inner = nodes;
                for (node, plane) in inner.iter_mut().zip(self.planes) {
                    *node = plane.quadrants(*node, level)[quadrant];
                }
                *id = self.node(inner, level - 1)?;
            }
            self.store.node(quadrants)?
        };
        self.memo.insert((nodes, level), id);
        let scratch = self.held_bytes + table_bytes::<((PlaneNodes, u32), Id)>(self.memo.len());
        if self.store.is_full_beside(scratch) { Err(EngineError::OutOfMemory) } else { Ok(id) }
    }

    fn fill(&self, leaf: &mut L, plane: usize, node: NodeId, level: u32, at: (usize, usize)) {
        if node == tree::EMPTY {
            return;
        }
        if level == LEAF_LEVEL {
            return leaf.add_square(plane, at.0, at.1, self.planes[plane].leaf(node));
        }
        for (quadrant, inner) in self.planes[plane].quadrants(node, level).into_iter().enumerate() {
            self.fill(leaf, plane, inner, level - 1, position_within(at, quadrant));
        }
    }
}

struct Export<'a, L: Leaf> {
    store: &'a Store<L>,
    plane: usize,
    tree: TreeBuilder,
    memo: FxHashMap<Id, NodeId>,
}

impl<L: Leaf> Export<'_, L> {
    fn node(&mut self, id: Id, level: u32) -> NodeId {
        if id == EMPTY {
            return tree::EMPTY;
        }
        if let Some(&node) = self.memo.get(&id) {
            return node;
        }
        let node = if level == L::LEVEL {
            self.part_of_leaf(&self.store.cells(id), level, (0, 0))
        } else {
            let quadrants = self.store.nodes().quadrants(id);
            if level > L::LEVEL + 1 {
                quadrants.iter().for_each(|&quadrant| self.store.nodes().prefetch(quadrant));
            }
            let quadrants = quadrants.map(|quadrant| self.node(quadrant, level - 1));
            self.tree.branch(level, quadrants)
        };
        self.memo.insert(id, node);
        node
    }

    fn part_of_leaf(&mut self, leaf: &L, level: u32, at: (usize, usize)) -> NodeId {
        if level == LEAF_LEVEL {
            return self.tree.leaf(leaf.square(self.plane, at.0, at.1));
        }
        let quadrants = [0, 1, 2, 3]
            .map(|quadrant| self.part_of_leaf(leaf, level - 1, position_within(at, quadrant)));
        self.tree.branch(level, quadrants)
    }
}
