//! Cutting a pattern to another grid.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::tree::{EMPTY, LEAF_LEVEL, NodeId, Quadrants, TreeBuilder, quadrant_place};
use super::{Pattern, level_to_hold, table_bytes};
use crate::geometry::{Bounds, Point};
use crate::pattern::stack;

impl Pattern {
    /// The cells within the square of `level` at `origin`, in a tree with that root.
    pub(crate) fn reframed(&self, origin: &Point, level: u32) -> Self {
        if (origin, level) == (&self.origin, self.level) {
            return self.clone();
        }
        let offset = origin - &self.origin;
        let nodes = self.nodes_from(&offset, level);
        let bits = |bit| (offset.x.bit(bit).into(), offset.y.bit(bit).into());
        let mut shift = Shift {
            source: self,
            offset_bits: (0..level.into()).map(bits).collect(),
            tree: TreeBuilder::default(),
            memo: FxHashMap::default(),
        };
        let root = stack::for_level(level, || shift.cut(nodes, level));
        Self::from_tree(shift.tree, root, level, origin.clone()).budgeted(&self.budget)
    }

    /// The same cells in the smallest tree that starts at the corner of their `bounds`.
    pub(super) fn fitted(&self, bounds: &Bounds) -> Self {
        self.reframed(&bounds.corner(), level_to_hold(bounds.longer_side()))
    }

    /// The same cells on the same grid, under a root that covers `area`.
    pub(super) fn widened(&self, area: &Bounds) -> Self {
        let covers = |origin: &Point, level: u32| {
            Bounds::new(origin.clone(), BigInt::ONE << level, BigInt::ONE << level).contains(area)
        };
        if covers(&self.origin, self.level) {
            return self.clone();
        }
        if !self.budget.require(self.bytes()) {
            return Self::default();
        }
        let mut tree = TreeBuilder::extending(&self.tree);
        let (mut root, mut level, mut origin) = (self.root, self.level, self.origin.clone());
        while !covers(&origin, level) {
            let (column, row) = (usize::from(area.x < origin.x), usize::from(area.y < origin.y));
            let mut quadrants = [EMPTY; 4];
            quadrants[column + 2 * row] = root;
            origin =
                &origin - &Point::new(BigInt::from(column) << level, BigInt::from(row) << level);
            level += 1;
            root = tree.branch(level, quadrants);
        }
        Self::from_tree(tree, root, level, origin).budgeted(&self.budget)
    }

    /// The same cells on the same grid, under the lowest node that holds them all.
    pub(super) fn narrowed(mut self) -> Self {
        while self.level > LEAF_LEVEL {
            let quadrants = self.quadrants(self.root, self.level);
            let mut live = (0..4).filter(|&quadrant| quadrants[quadrant] != EMPTY);
            let Some(only) = live.next() else { return Self::default() };
            if live.next().is_some() {
                break;
            }
            let (column, row) = quadrant_place(only);
            self.root = quadrants[only];
            self.level -= 1;
            self.origin.x += BigInt::from(column) << self.level;
            self.origin.y += BigInt::from(row) << self.level;
        }
        self
    }

    pub(crate) fn contains(&self, cell: &Point) -> bool {
        let corner = self.reframed(cell, LEAF_LEVEL);
        corner.leaf(corner.root) & 1 == 1
    }
}

struct Shift<'a> {
    source: &'a Pattern,
    /// The bits of the offset's x and y, lowest first.
    offset_bits: Vec<(usize, usize)>,
    tree: TreeBuilder,
    memo: FxHashMap<(Quadrants, u32), NodeId>,
}

impl Shift<'_> {
    /// The node that lies over these 2x2 `nodes`, at the offset's remainder in their size.
    fn cut(&mut self, nodes: Quadrants, level: u32) -> NodeId {
        if nodes == [EMPTY; 4] {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.cut_leaf(nodes);
        }
        if let Some(&node) = self.memo.get(&(nodes, level)) {
            return node;
        }
        let memo_bytes = table_bytes::<(Quadrants, u32, NodeId)>(self.memo.len());
        if !self.source.budget.require(self.tree.bytes() + memo_bytes) {
            return EMPTY;
        }
        let inner = nodes.map(|node| self.source.quadrants(node, level));
        let (left, top) = self.offset_bits[level as usize - 1];
        let mut quadrants = [EMPTY; 4];
        for (quadrant, id) in quadrants.iter_mut().enumerate() {
            let (column, row) = quadrant_place(quadrant);
            let under = [0, 1, 2, 3].map(quadrant_place).map(|(x, y)| {
                let (x, y) = (left + column + x, top + row + y);
                inner[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]
            });
            *id = self.cut(under, level - 1);
        }
        let node = self.tree.branch(level, quadrants);
        self.memo.insert((nodes, level), node);
        node
    }

    fn cut_leaf(&mut self, nodes: Quadrants) -> NodeId {
        let (x, y) = (self.offset_bits[..LEAF_LEVEL as usize].iter().rev())
            .fold((0, 0), |(x, y), bit| (2 * x + bit.0, 2 * y + bit.1));
        self.tree.leaf(leaf_across(nodes.map(|node| self.source.leaf(node)), x, y))
    }
}

/// The 8x8 cells that begin at (x, y) in the first of 2x2 leaves.
pub(super) fn leaf_across(leaves: [u64; 4], x: usize, y: usize) -> u64 {
    let [nw, ne, sw, se] = leaves.map(u128::from);
    let (west, east) = (((nw | sw << 64) >> (8 * y)) as u64, ((ne | se << 64) >> (8 * y)) as u64);
    let from_west = u64::from_le_bytes([0xff >> x; 8]);
    west >> x & from_west | east << (8 - x) & !from_west
}
