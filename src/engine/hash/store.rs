//! The nodes and leaves of the quadtree, each stored once.

use super::leaf::Leaf;
use super::table::{MAX_VALUES, Table, Value, mix};
use crate::engine::kernel::prefetch_whole;

/// The index of a node or, with [`LEAF_BIT`], of a leaf.
pub(super) type Id = u32;

pub(super) const LEAF_BIT: Id = 1 << 31;

/// Look-ups in flight together; their cache lines must all fit the first cache.
const GROUP: usize = 128;

/// So much memory beside the store is not worth counting.
const UNCOUNTED_BYTES: usize = 4 << 20;

/// Empty space of any level.
pub(super) const EMPTY: Id = 0;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub quarters: Quarters,
    pub result: Id,
    /// Names the step that led to the result; 0 if there is none. Carrying the step means that
    /// a change of step throws nothing away.
    pub result_step: u16,
    /// The result was looked up lately.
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
        let (ours, theirs) = (self.halves(), other.halves());
        (ours.0 ^ theirs.0) | (ours.1 ^ theirs.1) == 0
    }
}

pub(super) struct Store<L> {
    pub nodes: Table<Node>,
    pub leaves: Table<L>,
    /// The engine's limit, and the part of it that the nodes and leaves may take.
    limit: usize,
    pub max_bytes: usize,
    pub collections: usize,
    /// Scratch for a group of look-ups.
    hashes: [u64; GROUP],
}

impl<L: Leaf> Store<L> {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self {
            nodes: Table::new(max_bytes),
            leaves: Table::new(max_bytes),
            limit: max_bytes,
            max_bytes,
            collections: 0,
            hashes: [0; GROUP],
        }
    }

    pub(super) fn bytes_for(nodes: usize, leaves: usize) -> usize {
        if nodes.max(leaves) > MAX_VALUES - (1 << 20) {
            return usize::MAX;
        }
        // Some are added between two checks, and may make a table double.
        let with_slack = |count: usize| count + count / 32 + 128;
        Table::<Node>::bytes_for(with_slack(nodes)) + Table::<L>::bytes_for(with_slack(leaves))
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.nodes.values.len(), self.leaves.values.len())
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes() > self.max_bytes
    }

    pub(super) fn is_full_beside(&self, other_bytes: usize) -> bool {
        self.bytes().saturating_add(other_bytes.saturating_sub(UNCOUNTED_BYTES)) > self.limit
    }

    /// A snapshot takes about twice what the same cells take here.
    pub(super) fn leave_room_for_snapshot(&mut self, live_bytes: usize) {
        let room = live_bytes.saturating_mul(2).saturating_sub(UNCOUNTED_BYTES);
        self.max_bytes = self.limit.saturating_sub(room);
    }

    #[inline(always)]
    pub(super) fn quarters(&self, node: Id) -> Quarters {
        self.nodes.values[node as usize].quarters
    }

    #[inline(always)]
    pub(super) fn cells(&self, leaf: Id) -> &L {
        &self.leaves.values[(leaf & !LEAF_BIT) as usize]
    }

    /// A node may lie across two cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self, node: Id) {
        prefetch_whole(&self.nodes.values, node as usize);
    }

    #[inline(always)]
    pub(super) fn prefetch_leaf(&self, leaf: Id) {
        prefetch_whole(&self.leaves.values, (leaf & !LEAF_BIT) as usize);
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, cells: &L) -> Id {
        let hash = cells.hash();
        match self.leaves.intern(cells, hash, self.leaves.guess(hash)) {
            0 => EMPTY,
            index => index | LEAF_BIT,
        }
    }

    pub(super) fn node(&mut self, quarters: Quarters) -> Id {
        let node = Node::new(quarters);
        self.nodes.intern(&node, node.hash(), EMPTY)
    }

    /// Looks up many nodes at once, so that their cache misses overlap.
    pub(super) fn extend_with_nodes(&mut self, ids: &mut Vec<Id>, wanted: &[Quarters]) {
        let start = ids.len();
        ids.resize(start + wanted.len(), EMPTY);
        for (group, ids) in wanted.chunks(GROUP).zip(ids[start..].chunks_mut(GROUP)) {
            for (&quarters, hash) in group.iter().zip(&mut self.hashes) {
                *hash = Node::new(quarters).hash();
                self.nodes.prefetch_bucket(*hash);
            }
            for (id, &hash) in ids.iter_mut().zip(&self.hashes) {
                *id = self.nodes.guess(hash);
                self.prefetch(*id);
            }
            for ((id, &hash), &quarters) in ids.iter_mut().zip(&self.hashes).zip(group) {
                *id = self.nodes.intern(&Node::new(quarters), hash, *id);
            }
        }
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
