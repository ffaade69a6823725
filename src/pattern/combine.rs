//! Patterns as sets: union, difference and their like, rectangles, and equality.

use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{EMPTY, LEAF_LEVEL, NodeId, TreeBuilder};
use super::{Pattern, level_to_hold, table_bytes};
use crate::geometry::{Bounds, Point};
use crate::pattern::stack;

/// A pattern with this many times fewer nodes than another counts as a small edit of it.
const EDIT_RATIO: usize = 16;

impl Pattern {
    /// The cells that live in either pattern.
    pub(crate) fn union(&self, other: &Self) -> Self {
        self.combine_all(other, |ours, theirs| ours | theirs)
    }

    /// The cells that live in just one of the two patterns.
    pub(crate) fn xor(&self, other: &Self) -> Self {
        self.combine_all(other, |ours, theirs| ours ^ theirs)
    }

    /// The cells that live in both patterns.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    /// The cells that do not live in `other`.
    pub(crate) fn without(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// Every cell of `area`.
    pub(crate) fn filled(area: &Bounds) -> Self {
        if area.is_empty() {
            return Self::default();
        }
        let level = level_to_hold(area.longer_side());
        let mut tree = TreeBuilder::default();
        let leaf = tree.leaf(u64::MAX);
        let root = (LEAF_LEVEL + 1..=level).fold(leaf, |node, level| tree.branch(level, [node; 4]));
        // A rectangle is the overlap of two full squares, set in its opposite corners.
        let square = Self::from_tree(tree, root, level, area.corner());
        let side = BigInt::ONE << level;
        square.intersection(
            &square.translated(&Point::new(&area.width - &side, &area.height - &side)),
        )
    }

    /// The cells inside `area`.
    pub(crate) fn cropped(&self, area: &Bounds) -> Self {
        match self.bounds() {
            Some(bounds) if !area.contains(&bounds) => {
                self.intersection(&Self::filled(&area.intersection(&bounds)))
            }
            _ => self.clone(),
        }
    }

    /// The cells outside `area`.
    pub(crate) fn erased(&self, area: &Bounds) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| {
            self.without(&Self::filled(&area.intersection(&bounds)))
        })
    }

    /// Whether `other` has the same cells as this pattern under this pattern's root.
    fn agrees_with(&self, other: &Self) -> bool {
        let other = other.reframed(&self.origin, self.level);
        let (sides, roots, mut seen) =
            ([self, &other], [self.root, other.root], FxHashSet::default());
        self.has_tree_of(&other)
            || stack::for_level(self.level, || same_cells(sides, roots, self.level, &mut seen))
    }

    fn has_tree_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree) && (self.root, self.level) == (other.root, other.level)
    }

    /// Combines by an `operation` that keeps what only one side has, and treats both sides alike.
    fn combine_all(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Self {
        let (large, small) =
            if self.tree.len() < other.tree.len() { (other, self) } else { (self, other) };
        small
            .bounds()
            .map_or_else(|| large.clone(), |area| large.widened(&area).combine(small, operation))
    }

    /// Applies `operation` to each pair of leaves under this pattern's root, whose grid stays.
    fn combine(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Self {
        let other = other.reframed(&self.origin, self.level);
        let keeps = [operation(1, 0) == 1, operation(0, 1) == 1];
        if keeps[0] && other.is_empty() {
            return self.clone();
        }
        let is_edit = keeps[0] && other.tree.len() * EDIT_RATIO < self.tree.len();
        if is_edit && !self.budget.require(self.bytes()) {
            return Self::default();
        }
        let tree =
            if is_edit { TreeBuilder::extending(&self.tree) } else { TreeBuilder::default() };
        let mut merge = Merge {
            sides: [self, &other],
            operation,
            keeps,
            is_edit,
            tree,
            memo: FxHashMap::default(),
        };
        let root = stack::for_level(self.level, || merge.merge(self.root, other.root, self.level));
        Self::from_tree(merge.tree, root, self.level, self.origin.clone())
            .narrowed()
            .budgeted(&self.budget)
    }
}

/// Patterns are equal when the same cells live in the same places.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.has_tree_of(other) && self.origin == other.origin)
            || (self.bounds() == other.bounds() && self.agrees_with(other))
    }
}

impl Eq for Pattern {}

/// Compares two nodes. A pair that was `seen` before was equal, or the search would have ended.
fn same_cells(
    sides: [&Pattern; 2],
    [ours, theirs]: [NodeId; 2],
    level: u32,
    seen: &mut FxHashSet<(NodeId, NodeId, u32)>,
) -> bool {
    if ours == EMPTY || theirs == EMPTY {
        return ours == theirs;
    }
    if level == LEAF_LEVEL {
        return sides[0].leaf(ours) == sides[1].leaf(theirs);
    }
    if !sides[0].budget.require(sides[1].bytes() + table_bytes::<[u32; 3]>(seen.len())) {
        return false;
    }
    let (left, right) = (sides[0].quadrants(ours, level), sides[1].quadrants(theirs, level));
    !seen.insert((ours, theirs, level))
        || (0..4)
            .all(|quadrant| same_cells(sides, [left[quadrant], right[quadrant]], level - 1, seen))
}

struct Merge<'a> {
    sides: [&'a Pattern; 2],
    operation: fn(u64, u64) -> u64,
    /// Whether each side's cells are kept where the other has none.
    keeps: [bool; 2],
    /// The tree began as a copy of the first side's, so untouched nodes keep their ids.
    is_edit: bool,
    tree: TreeBuilder,
    memo: FxHashMap<(NodeId, NodeId, u32), NodeId>,
}

impl Merge<'_> {
    fn merge(&mut self, ours: NodeId, theirs: NodeId, level: u32) -> NodeId {
        match (ours, theirs) {
            (EMPTY, EMPTY) => return EMPTY,
            (_, EMPTY) if self.is_edit => return ours,
            (_, EMPTY) if !self.keeps[0] => return EMPTY,
            (EMPTY, _) if !self.keeps[1] => return EMPTY,
            _ => {}
        }
        if level == LEAF_LEVEL {
            return self
                .tree
                .leaf((self.operation)(self.sides[0].leaf(ours), self.sides[1].leaf(theirs)));
        }
        if let Some(&node) = self.memo.get(&(ours, theirs, level)) {
            return node;
        }
        let held = self.sides[1].bytes() + self.tree.bytes();
        if !self.sides[0].budget.require(held + table_bytes::<[u32; 4]>(self.memo.len())) {
            return EMPTY;
        }
        let (left, right) =
            (self.sides[0].quadrants(ours, level), self.sides[1].quadrants(theirs, level));
        let quadrants =
            [0, 1, 2, 3].map(|quadrant| self.merge(left[quadrant], right[quadrant], level - 1));
        let node = self.tree.branch(level, quadrants);
        self.memo.insert((ours, theirs, level), node);
        node
    }
}
