//! The nodes and leaves of the quadtree, each stored once.

use super::leaf::Leaf;
use super::table::{MAX_VALUES, Table, Value, mix};
use crate::engine::kernel::prefetch;

/// The index of a node or, with [`LEAF_BIT`], of a leaf.
pub(super) type Id = u32;

pub(super) const LEAF_BIT: Id = 1 << 31;

/// Empty space of any level.
pub(super) const EMPTY: Id = 0;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub quarters: Quarters,
    pub result: Id,
    /// The result is 2^(`result_step` - 1) generations on; 0 if there is none. Carrying the
    /// step means that a change of step throws nothing away.
    pub result_step: u16,
    /// The result was looked up since the last collection.
    pub is_useful: bool,
}

impl Node {
    #[inline(always)]
    fn new(quarters: Quarters) -> Self {
        Self { quarters, ..Self::default() }
    }

    #[inline(always)]
    fn halves(&self) -> (u64, u64) {
        let [nw, ne, sw, se] = self.quarters.map(u64::from);
        (nw | ne << 32, sw | se << 32)
    }
}

impl Value for Node {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let (north, south) = self.halves();
        mix(north, south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.halves() == other.halves()
    }
}

pub(super) struct Store {
    pub nodes: Table<Node>,
    pub leaves: Table<Leaf>,
    pub max_bytes: usize,
    pub collections: usize,
}

impl Store {
    /// More than can be added between two calls of [`Store::is_full`], as far as it matters.
    const SLACK: usize = 1024;

    pub(super) fn new(max_bytes: usize) -> Self {
        Self {
            nodes: Table::new(max_bytes),
            leaves: Table::new(max_bytes),
            max_bytes,
            collections: 0,
        }
    }

    pub(super) fn bytes_for(nodes: usize, leaves: usize) -> usize {
        if nodes.max(leaves) > MAX_VALUES - (1 << 20) {
            return usize::MAX;
        }
        Table::<Node>::bytes_for(nodes + Self::SLACK)
            + Table::<Leaf>::bytes_for(leaves + Self::SLACK / 8)
    }

    pub(super) fn is_full(&self) -> bool {
        Self::bytes_for(self.nodes.values.len(), self.leaves.values.len()) > self.max_bytes
    }

    #[inline(always)]
    pub(super) fn quarters(&self, node: Id) -> Quarters {
        self.nodes.values[node as usize].quarters
    }

    #[inline(always)]
    pub(super) fn cells(&self, leaf: Id) -> &Leaf {
        &self.leaves.values[(leaf & !LEAF_BIT) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: Id) {
        prefetch(&self.nodes.values, node as usize);
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, cells: &Leaf) -> Id {
        if cells.is_same(&Leaf::default()) {
            EMPTY
        } else {
            self.leaves.intern(cells, cells.hash()) | LEAF_BIT
        }
    }

    #[inline(always)]
    pub(super) fn node(&mut self, quarters: Quarters) -> Id {
        let node = Node::new(quarters);
        if node.halves() == (0, 0) { EMPTY } else { self.nodes.intern(&node, node.hash()) }
    }

    /// Several nodes at once, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn nodes<const N: usize>(&mut self, all: [Quarters; N]) -> [Id; N] {
        let hashes = all.map(|quarters| Node::new(quarters).hash());
        hashes.iter().for_each(|&hash| self.nodes.prefetch_slot(hash));
        hashes.iter().for_each(|&hash| self.nodes.prefetch_value(hash));
        let mut ids = [EMPTY; N];
        for index in 0..N {
            let node = Node::new(all[index]);
            if node.halves() != (0, 0) {
                ids[index] = self.nodes.intern(&node, hashes[index]);
            }
        }
        ids
    }

    /// The node in the middle of four nodes.
    pub(super) fn middle(&mut self, [nw, ne, sw, se]: Quarters) -> Id {
        self.node([
            self.quarters(nw)[3],
            self.quarters(ne)[2],
            self.quarters(sw)[1],
            self.quarters(se)[0],
        ])
    }

    pub(super) fn is_empty_but_for_middle(&self, node: Id) -> bool {
        self.quarters(node).into_iter().enumerate().all(|(quarter, child)| {
            self.quarters(child)
                .into_iter()
                .enumerate()
                .all(|(inner, id)| id == EMPTY || inner == 3 - quarter)
        })
    }
}
