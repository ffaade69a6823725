//! Mark-and-compact garbage collection. It keeps what the step needs, and as many useful results as fit.

use super::leaf::Leaf;
use super::node::{Id, LEAF_BIT, Memo};
use super::store::Store;
use crate::engine::EngineError;
use crate::geometry::set_bits;

/// What to keep besides the nodes in use, from the most generous to the least.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// Also every node whose result was looked up lately.
    UsefulNodes,
    /// The results of whatever is kept.
    Results,
    Nothing,
}

/// Gives the root's new id; all other ids are invalid afterwards.
pub(super) fn collect<L: Leaf>(
    store: &mut Store<L>,
    root: Id,
    in_use: &[Id],
) -> Result<Id, EngineError> {
    let live = Kept::mark(store, root, &[], Keep::Nothing);
    store.leave_room_for_snapshot(Store::<L>::bytes_for(live.nodes.count, live.leaves.count));
    // A collection that leaves little room is soon followed by another.
    let choices = [(Keep::UsefulNodes, 0.75), (Keep::Results, 0.6), (Keep::Nothing, 0.9)];
    let kept = choices.into_iter().find_map(|(keep, share)| {
        let kept = Kept::mark(store, root, in_use, keep);
        (Store::<L>::bytes_for(kept.nodes.count, kept.leaves.count) as f64
            <= share * store.max_bytes as f64)
            .then_some(kept)
    });
    let mut kept = kept.ok_or(EngineError::OutOfMemory)?;
    kept.nodes.count_ranks();
    kept.leaves.count_ranks();

    for (new, old) in (0..).zip(kept.leaves.iter()) {
        store.leaves.set(new, &store.leaves.get(old));
    }
    for (new, old) in (0..).zip(kept.nodes.iter()) {
        let (quadrants, memo) = (store.nodes().quadrants(old), store.nodes().memo(old));
        store.nodes.set(new, &quadrants.map(|id| kept.new_id(id)));
        let memo = match kept.holds(memo.result()) {
            true => Memo::new(kept.new_id(memo.result()), memo.step()),
            false => Memo::NONE,
        };
        store.nodes().set_memo(new, memo);
    }
    store.truncate(kept.nodes.count, kept.leaves.count)?;
    store.collections += 1;
    Ok(kept.new_id(root))
}

struct Kept {
    nodes: RankSet,
    leaves: RankSet,
}

impl Kept {
    fn mark<L: Leaf>(store: &Store<L>, root: Id, in_use: &[Id], keep: Keep) -> Self {
        let (nodes, leaves) = (store.nodes.len(), store.leaves.len());
        let mut kept = Self { nodes: RankSet::new(nodes), leaves: RankSet::new(leaves) };
        let needed =
            in_use.iter().flat_map(|&id| [id, store.nodes().memo(id).result()]).chain([root]);
        let useful = (0..nodes as Id)
            .filter(|&id| keep == Keep::UsefulNodes && store.nodes().memo(id).is_useful());
        let mut pending = Vec::new();
        for start in needed.chain(useful) {
            kept.reach(start, &mut pending);
            while let Some(id) = pending.pop() {
                store
                    .nodes()
                    .quadrants(id)
                    .into_iter()
                    .for_each(|quadrant| kept.reach(quadrant, &mut pending));
                if keep != Keep::Nothing {
                    kept.reach(store.nodes().memo(id).result(), &mut pending);
                }
            }
        }
        kept
    }

    fn reach(&mut self, id: Id, pending: &mut Vec<Id>) {
        if id & LEAF_BIT != 0 {
            self.leaves.insert(id & !LEAF_BIT);
        } else if self.nodes.insert(id) {
            pending.push(id);
        }
    }

    fn set_for(&self, id: Id) -> &RankSet {
        if id & LEAF_BIT != 0 { &self.leaves } else { &self.nodes }
    }

    fn holds(&self, id: Id) -> bool {
        self.set_for(id).contains(id & !LEAF_BIT)
    }

    fn new_id(&self, id: Id) -> Id {
        self.set_for(id).rank(id & !LEAF_BIT) | id & LEAF_BIT
    }
}

/// A bit set of indices. An index's rank, the number of members before it, is its index after compaction.
struct RankSet {
    words: Vec<u64>,
    before_word: Vec<u32>,
    count: usize,
}

impl RankSet {
    /// Index 0, the empty value, is always kept.
    fn new(length: usize) -> Self {
        let mut set =
            Self { words: vec![0; length.div_ceil(64)], before_word: Vec::new(), count: 0 };
        set.insert(0);
        set
    }

    fn contains(&self, index: u32) -> bool {
        self.words[index as usize / 64] >> (index % 64) & 1 == 1
    }

    fn insert(&mut self, index: u32) -> bool {
        let is_new = !self.contains(index);
        self.words[index as usize / 64] |= 1 << (index % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn count_ranks(&mut self) {
        let mut total = 0;
        self.before_word = self
            .words
            .iter()
            .map(|word| {
                total += word.count_ones();
                total - word.count_ones()
            })
            .collect();
    }

    fn rank(&self, index: u32) -> u32 {
        let word = index as usize / 64;
        self.before_word[word] + (self.words[word] & ((1 << (index % 64)) - 1)).count_ones()
    }

    fn iter(&self) -> impl Iterator<Item = u32> {
        let words = (0..).step_by(64).zip(&self.words);
        words.flat_map(|(first, &word)| set_bits(word).map(move |bit| first + bit))
    }
}
