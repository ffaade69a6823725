//! Population, bounds and fingerprints, in time that follows the nodes and not the cells.

use std::hash::BuildHasher;
use std::iter::Sum;
use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxBuildHasher;

use super::Pattern;
use super::tree::{EMPTY, LEAF_LEVEL, NodeId, quadrant_place};
use crate::geometry::{Area, Bounds, Point};

const FEW_LEAVES: usize = 32;

impl Pattern {
    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        match self.level {
            LEAF_LEVEL => self.leaf(self.root).count_ones().into(),
            _ if self.tree.branches.iter().all(|branch| branch.level < 64) => {
                self.count::<u128>().into()
            }
            _ => self.count(),
        }
    }

    fn count<T: Clone + Default + From<u32> + for<'a> Sum<&'a T>>(&self) -> T {
        let mut counts = self
            .tree
            .fold(|leaf| T::from(leaf.count_ones()), |_, quadrants| quadrants.into_iter().sum());
        counts.swap_remove(self.root as usize)
    }

    /// About how many squares of 64x64 cells hold life.
    pub(crate) fn occupied_squares(&self) -> f32 {
        let join = |level, quadrants: [&f32; 4]| {
            if level <= 6 { 1.0 } else { quadrants.into_iter().sum() }
        };
        if self.level == LEAF_LEVEL {
            1.0
        } else {
            self.tree.fold(|_| 1.0, join)[self.root as usize]
        }
    }

    /// A number that equal patterns share, however their trees lie, and others seldom do.
    pub(super) fn fingerprint(&self) -> u64 {
        let Some(bounds) = self.bounds() else { return 0 };
        let Self { tree, root, level, origin, .. } = self.fitted(&bounds);
        let join = |_, quadrants: [&u64; 4]| FxBuildHasher.hash_one(quadrants.map(|&part| part));
        let parts = if level == LEAF_LEVEL { &tree.leaves } else { &tree.fold(|leaf| leaf, join) };
        FxBuildHasher.hash_one((parts[root as usize], origin))
    }

    /// The smallest rectangle around the live cells, or `None` when nothing lives.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.is_empty() {
            return None;
        }
        if let Some(area) = self.area_of_few_leaves() {
            let corner = &self.origin + &Point::new(area.left, area.top);
            return Some(Bounds::new(corner, area.width(), area.height()));
        }
        let first = Point::new(self.edge(Along::X, 0), self.edge(Along::Y, 0));
        let size = &Point::new(self.edge(Along::X, 1), self.edge(Along::Y, 1)) - &first;
        Some(Bounds::new(&self.origin + &first, size.x + 1, size.y + 1))
    }

    /// The bounds from the origin, if visiting every leaf is quicker than a walk to each edge.
    fn area_of_few_leaves(&self) -> Option<Area> {
        if self.level > 30 {
            return None;
        }
        let (mut all, mut leaves) = (None::<Area>, 0);
        let mut add = |x, y, leaf: u64| {
            let rows = leaf.to_le_bytes();
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            let filled = rows.iter().rev().fold(0, |bits, &row| bits << 1 | u64::from(row != 0));
            let area = Area::around((x as i32, y as i32), columns.into(), filled);
            all = all.into_iter().chain(area).reduce(Area::union);
            leaves += 1;
            if leaves > FEW_LEAVES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.descend(self.root, self.level, 0, 0, &mut add).continue_value().and(all)
    }

    /// The offset of the first (`side` 0) or last (`side` 1) live column or row.
    fn edge(&self, along: Along, side: usize) -> BigInt {
        let mut offset = BigInt::ZERO;
        let mut outermost = vec![self.root];
        for level in (LEAF_LEVEL + 1..=self.level).rev() {
            let outer = self.halves(&outermost, level, along, side);
            let half = if outer.is_empty() { 1 - side } else { side };
            outermost =
                if half == side { outer } else { self.halves(&outermost, level, along, half) };
            offset.set_bit((level - 1).into(), half == 1);
        }
        let rows = outermost.iter().fold(0, |cells, &leaf| cells | self.leaf(leaf)).to_le_bytes();
        let occupied = match along {
            Along::X => rows.iter().fold(0, |columns, row| columns | row),
            Along::Y => rows.iter().rev().fold(0, |bits, &row| bits << 1 | u8::from(row != 0)),
        };
        offset + if side == 0 { occupied.trailing_zeros() } else { occupied.ilog2() }
    }

    /// The distinct live quadrants that lie in one half of `nodes`.
    fn halves(&self, nodes: &[NodeId], level: u32, along: Along, half: usize) -> Vec<NodeId> {
        let in_half = |quadrant| match along {
            Along::X => quadrant_place(quadrant).0 == half,
            Along::Y => quadrant_place(quadrant).1 == half,
        };
        let mut found: Vec<NodeId> = (nodes.iter())
            .flat_map(|&node| self.quadrants(node, level).into_iter().enumerate())
            .filter_map(|(quadrant, id)| (id != EMPTY && in_half(quadrant)).then_some(id))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

#[derive(Clone, Copy)]
enum Along {
    X,
    Y,
}
