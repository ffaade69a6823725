//! The nodes and leaves of the quadtree, each stored once.

use rayon::ThreadPool;

use super::leaf::Leaf;
use super::node::{EMPTY, Id, LEAF_BIT, Nodes, Quadrants};
use super::table::{Crowded, Cursor, MAX_KEYS, Table};
use crate::engine::EngineError;
use crate::engine::kernel::prefetch_whole;

/// So much memory beside the store is not worth counting.
const UNCOUNTED_BYTES: usize = 4 << 20;

/// One thread's cursors in the two tables.
#[derive(Default)]
pub(super) struct Cursors {
    nodes: Cursor,
    leaves: Cursor,
}

pub(super) struct Store<L: Leaf> {
    pub nodes: Table<Quadrants>,
    pub leaves: Table<L>,
    /// The engine's limit, and the part of it that the nodes and leaves may take.
    limit: usize,
    pub max_bytes: usize,
    pub collections: usize,
    /// For what is added between steps.
    cursors: Cursors,
}

impl<L: Leaf> Store<L> {
    pub(super) fn new(max_bytes: usize) -> Result<Self, EngineError> {
        Ok(Self {
            nodes: Table::new(max_bytes)?,
            leaves: Table::new(max_bytes)?,
            limit: max_bytes,
            max_bytes,
            collections: 0,
            cursors: Cursors::default(),
        })
    }

    pub(super) fn bytes_for(nodes: usize, leaves: usize) -> usize {
        if nodes.max(leaves) > MAX_KEYS - (1 << 20) {
            return usize::MAX;
        }
        // Some are added between two checks, and may make a table double.
        let with_slack = |count: usize| count + count / 32 + 128;
        Table::<Quadrants>::bytes_for(with_slack(nodes)) + Table::<L>::bytes_for(with_slack(leaves))
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.nodes.len(), self.leaves.len())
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

    pub(super) fn is_crowded(&self) -> bool {
        self.nodes.is_crowded() || self.leaves.is_crowded()
    }

    /// Grows each table that is crowded.
    pub(super) fn grow(&mut self, pool: Option<&ThreadPool>) -> Result<(), EngineError> {
        if self.nodes.is_crowded() {
            self.nodes.grow(pool)?;
        }
        if self.leaves.is_crowded() {
            self.leaves.grow(pool)?;
        }
        Ok(())
    }

    /// Keeps so many nodes and leaves, which a collection has moved to the front.
    pub(super) fn truncate(&mut self, nodes: usize, leaves: usize) -> Result<(), EngineError> {
        self.cursors = Cursors::default();
        self.nodes.truncate(nodes)?;
        self.leaves.truncate(leaves)
    }

    #[inline(always)]
    pub(super) fn nodes(&self) -> Nodes<'_> {
        Nodes(self.nodes.entries())
    }

    #[inline(always)]
    pub(super) fn cells(&self, leaf: Id) -> L {
        self.leaves.get(leaf & !LEAF_BIT)
    }

    pub(super) fn leaf(&mut self, cells: L) -> Result<Id, EngineError> {
        self.find_one(|store, cursors, id| store.find_leaves(cursors, &[cells], id))
    }

    pub(super) fn node(&mut self, quadrants: Quadrants) -> Result<Id, EngineError> {
        self.find_one(|store, cursors, id| store.find_nodes(cursors, &[quadrants], id))
    }

    fn find_one(
        &mut self,
        find: impl Fn(&Self, &mut Cursors, &mut [Id]) -> Result<(), Crowded>,
    ) -> Result<Id, EngineError> {
        let (mut cursors, mut id) = (std::mem::take(&mut self.cursors), [EMPTY]);
        while find(self, &mut cursors, &mut id).is_err() {
            self.grow(None)?;
        }
        self.cursors = cursors;
        Ok(id[0])
    }

    /// Finds or adds many nodes at once. A new one is soon looked into, so its quadrants are prefetched.
    #[inline(never)]
    pub(super) fn find_nodes(
        &self,
        cursors: &mut Cursors,
        wanted: &[Quadrants],
        ids: &mut [Id],
    ) -> Result<(), Crowded> {
        let (nodes, leaves) = (self.nodes(), self.leaves.entries());
        self.nodes.intern(&mut cursors.nodes, wanted, ids, |quadrants| {
            if quadrants.iter().fold(0, |bits, id| bits | id) & LEAF_BIT == 0 {
                quadrants.iter().for_each(|&node| nodes.prefetch(node));
            } else {
                quadrants
                    .iter()
                    .for_each(|leaf| prefetch_whole(leaves, (leaf & !LEAF_BIT) as usize));
            }
        })
    }

    #[inline(never)]
    pub(super) fn find_leaves(
        &self,
        cursors: &mut Cursors,
        wanted: &[L],
        ids: &mut [Id],
    ) -> Result<(), Crowded> {
        let outcome = self.leaves.intern(&mut cursors.leaves, wanted, ids, |_| ());
        ids.iter_mut().for_each(|id| *id |= if *id == EMPTY { 0 } else { LEAF_BIT });
        outcome
    }

    #[inline(always)]
    pub(super) fn prefetch_leaf(&self, leaf: Id) {
        prefetch_whole(self.leaves.entries(), (leaf & !LEAF_BIT) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cores;
    use crate::engine::hash::BitLeaf;

    /// A key that lost its slot would be added again, which changes no cells and only costs time.
    #[test]
    fn keys_keep_their_indices_as_a_table_grows_and_after_a_collection() {
        const KEYS: u32 = 400_000;
        for pool in [None, cores::pool(Some(3))] {
            let mut store = Store::<BitLeaf>::new(64 << 20).unwrap();
            for round in 0..3 {
                for index in 0..KEYS {
                    if store.is_crowded() {
                        store.grow(pool.as_ref()).unwrap();
                    }
                    assert_eq!(store.node([index % 700, 0, index / 700, 0]).unwrap(), index);
                }
                if round == 1 {
                    store.truncate(KEYS as usize / 3, 1).unwrap();
                }
            }
        }
    }
}
