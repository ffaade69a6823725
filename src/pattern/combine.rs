//! Cutting a pattern to another grid, and the set operations built on that.

use rustc_hash::FxHashMap;

use super::tree::{EMPTY, LEAF_LEVEL, NodeId, Quarters, TreeBuilder, quarter_place};
use super::{Pattern, level_to_hold};
use crate::geometry::{Bounds, Point};

impl Pattern {
    /// The cells within the square of `level` at `origin`, in a tree with that root.
    pub(crate) fn reframed(&self, origin: &Point, level: u32) -> Self {
        if (origin, level) == (&self.origin, self.level) {
            return self.clone();
        }
        let offset = origin - &self.origin;
        let nodes = self.nodes_from(&offset, level);
        let mut shift = Shift {
            source: self,
            offset,
            tree: TreeBuilder::default(),
            done: FxHashMap::default(),
        };
        let root = shift.cut(nodes, level);
        Self::from_tree(shift.tree, root, level, origin.clone())
    }

    /// The same cells in the smallest tree that starts at the corner of their `bounds`.
    pub(super) fn fitted(&self, bounds: &Bounds) -> Self {
        self.reframed(&bounds.corner(), level_to_hold(bounds.longer_side()))
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    pub(crate) fn contains(&self, cell: &Point) -> bool {
        let corner = self.reframed(cell, LEAF_LEVEL);
        corner.leaf(corner.root) & 1 == 1
    }

    /// The move that turns this pattern into `other`, cell for cell, if there is one.
    pub(crate) fn offset_to(&self, other: &Self) -> Option<Point> {
        let (ours, theirs) = match (self.bounds(), other.bounds()) {
            (None, None) => return Some(Point::default()),
            (ours, theirs) => (ours?, theirs?),
        };
        let offset = &theirs.corner() - &ours.corner();
        let same_size = (&ours.width, &ours.height) == (&theirs.width, &theirs.height);
        (same_size
            && self.translated(&offset).combine(other, |ours, theirs| ours ^ theirs).is_empty())
        .then_some(offset)
    }

    /// Applies `operation` to each pair of leaves. It must leave empty space empty.
    fn combine(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Self {
        let Some(both) =
            [self.bounds(), other.bounds()].into_iter().flatten().reduce(|a, b| a.union(&b))
        else {
            return Self::default();
        };
        // Keeping to this pattern's grid keeps its nodes shared.
        let (grid, spare) =
            (level_to_hold(both.longer_side()).min(self.level), &both.corner() - &self.origin);
        let origin = &self.origin + &Point::new(spare.x >> grid << grid, spare.y >> grid << grid);
        let size = &both.end() - &origin;
        let level = level_to_hold(&size.x.max(size.y));
        let sides = [self.reframed(&origin, level), other.reframed(&origin, level)];
        let mut merge = Merge {
            sides: &sides,
            operation,
            tree: TreeBuilder::default(),
            done: FxHashMap::default(),
        };
        let root = merge.merge(sides[0].root, sides[1].root, level);
        Self::from_tree(merge.tree, root, level, origin)
    }
}

/// Patterns are equal when the same cells live in the same places.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.offset_to(other) == Some(Point::default())
    }
}

impl Eq for Pattern {}

struct Shift<'a> {
    source: &'a Pattern,
    offset: Point,
    tree: TreeBuilder,
    done: FxHashMap<(Quarters, u32), NodeId>,
}

impl Shift<'_> {
    /// The node that lies over these 2x2 `nodes`, at the offset's remainder in their size.
    fn cut(&mut self, nodes: Quarters, level: u32) -> NodeId {
        if nodes == [EMPTY; 4] {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.cut_leaf(nodes);
        }
        if let Some(&node) = self.done.get(&(nodes, level)) {
            return node;
        }
        let inner = nodes.map(|node| self.source.quarters(node, level));
        let (left, top) = self.offset_bit(level - 1);
        let mut quarters = [EMPTY; 4];
        for (quarter, id) in quarters.iter_mut().enumerate() {
            let (column, row) = quarter_place(quarter);
            let under = [0, 1, 2, 3].map(quarter_place).map(|(x, y)| {
                let (x, y) = (left + column + x, top + row + y);
                inner[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]
            });
            *id = self.cut(under, level - 1);
        }
        let node = self.tree.branch(level, quarters);
        self.done.insert((nodes, level), node);
        node
    }

    fn offset_bit(&self, bit: u32) -> (usize, usize) {
        (self.offset.x.bit(bit.into()).into(), self.offset.y.bit(bit.into()).into())
    }

    fn cut_leaf(&mut self, nodes: Quarters) -> NodeId {
        let (x, y) = (0..LEAF_LEVEL)
            .rev()
            .map(|bit| self.offset_bit(bit))
            .fold((0, 0), |(x, y), bit| (2 * x + bit.0, 2 * y + bit.1));
        let [nw, ne, sw, se] = nodes.map(|node| u128::from(self.source.leaf(node)));
        let (west, east) =
            (((nw | sw << 64) >> (8 * y)) as u64, ((ne | se << 64) >> (8 * y)) as u64);
        let from_west = u64::from_le_bytes([0xff >> x; 8]);
        self.tree.leaf(west >> x & from_west | east << (8 - x) & !from_west)
    }
}

struct Merge<'a> {
    sides: &'a [Pattern; 2],
    operation: fn(u64, u64) -> u64,
    tree: TreeBuilder,
    done: FxHashMap<(NodeId, NodeId, u32), NodeId>,
}

impl Merge<'_> {
    fn merge(&mut self, ours: NodeId, theirs: NodeId, level: u32) -> NodeId {
        if (ours, theirs) == (EMPTY, EMPTY) {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self
                .tree
                .leaf((self.operation)(self.sides[0].leaf(ours), self.sides[1].leaf(theirs)));
        }
        if let Some(&node) = self.done.get(&(ours, theirs, level)) {
            return node;
        }
        let (left, right) =
            (self.sides[0].quarters(ours, level), self.sides[1].quarters(theirs, level));
        let quarters =
            [0, 1, 2, 3].map(|quarter| self.merge(left[quarter], right[quarter], level - 1));
        let node = self.tree.branch(level, quarters);
        self.done.insert((ours, theirs, level), node);
        node
    }
}
