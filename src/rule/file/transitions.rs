//! The transitions of a rule table, of which the first that matches decides.

use rustc_hash::FxHashMap;

use super::tree::Tree;
use crate::rule::State;

/// A tree is given up on after work on so many words of sets.
const MAX_TREE_WORK: usize = 30_000_000;

/// Some transitions, a bit each.
type Set = Vec<u64>;

/// The words of a [`Set`] that are not 0, each after its index.
type SparseSet = Vec<(usize, u64)>;

#[derive(Debug)]
pub(crate) struct Transitions {
    /// The place in the 3x3 block of each input. The first is the centre.
    places: Vec<usize>,
    /// Whether the neighbours' states are put in ascending order before they are matched.
    is_sorted: bool,
    /// For each input and each state, the transitions that allow it.
    allowing: Vec<Vec<Set>>,
    outputs: Vec<State>,
}

impl Transitions {
    /// With room for `count` transitions.
    pub(super) fn new(places: Vec<usize>, states: usize, count: usize, is_sorted: bool) -> Self {
        let sets = |_| Vec::from_iter((0..states).map(|_| vec![0; count.div_ceil(64)]));
        let allowing = places.iter().map(sets).collect();
        Self { places, is_sorted, allowing, outputs: Vec::with_capacity(count) }
    }

    pub(super) fn bytes_for(inputs: usize, states: usize, count: usize) -> usize {
        inputs * states * (size_of::<Set>() + 8 * count.div_ceil(64)) + count
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.places.len(), self.allowing[0].len(), self.outputs.len())
    }

    pub(super) fn push<'a>(&mut self, inputs: impl Iterator<Item = &'a [State]>, output: State) {
        let (word, bit) = (self.outputs.len() / 64, self.outputs.len() % 64);
        for (sets, states) in self.allowing.iter_mut().zip(inputs) {
            states.iter().for_each(|&state| sets[usize::from(state)][word] |= 1 << bit);
        }
        self.outputs.push(output);
    }

    /// A cell that nothing matches stays as it is.
    pub(super) fn next(&self, around: &[State; 9]) -> State {
        let mut inputs = [0; 9];
        inputs.iter_mut().zip(&self.places).for_each(|(input, &place)| *input = around[place]);
        if self.is_sorted {
            inputs[1..self.places.len()].sort_unstable();
        }
        let matches = (0..self.outputs.len().div_ceil(64)).map(|word| {
            let sets = self.allowing.iter().zip(inputs);
            (word, sets.fold(u64::MAX, |all, (sets, state)| all & sets[usize::from(state)][word]))
        });
        self.first_output(matches).unwrap_or(inputs[0])
    }

    fn first_output(&self, mut set: impl Iterator<Item = (usize, u64)>) -> Option<State> {
        let (word, bits) = set.find(|&(_, bits)| bits != 0)?;
        Some(self.outputs[64 * word + bits.trailing_zeros() as usize])
    }

    /// The same rule at one look-up an input, unless that tree is too large. A node is the set of
    /// transitions that the answers so far have left, and the centre is asked about last.
    pub(super) fn to_tree(&self, max_bytes: usize) -> Option<Tree> {
        let states = self.allowing[0].len();
        let all = (0..self.outputs.len().div_ceil(64)).map(|word| (word, u64::MAX));
        let (mut level, mut entries, mut work) = (vec![SparseSet::from_iter(all)], Vec::new(), 0);
        let bytes_of = |set: &SparseSet| size_of_val(&set[..]) + 2 * size_of::<SparseSet>();
        for (input, sets) in self.allowing.iter().enumerate().rev() {
            let next_start = entries.len() + level.len() * states;
            let mut bytes =
                next_start * size_of::<u32>() + level.iter().map(bytes_of).sum::<usize>();
            work += level.iter().map(|set| states * (set.len() + 8)).sum::<usize>();
            let (mut next_level, mut left) = (FxHashMap::default(), SparseSet::new());
            for node in level {
                if work > MAX_TREE_WORK || bytes > max_bytes {
                    return None;
                }
                for (state, allowing) in sets.iter().enumerate() {
                    let words = node.iter().map(|&(word, bits)| (word, bits & allowing[word]));
                    if input == 0 {
                        entries.push(self.first_output(words).map_or(state as u32, u32::from));
                        continue;
                    }
                    left.clear();
                    left.extend(words.filter(|&(_, bits)| bits != 0));
                    entries.push(next_level.get(&left).copied().unwrap_or_else(|| {
                        let start = (next_start + next_level.len() * states) as u32;
                        bytes += bytes_of(&left);
                        next_level.insert(left.clone(), start);
                        start
                    }));
                }
                bytes -= bytes_of(&node);
            }
            let mut nodes = Vec::from_iter(next_level);
            nodes.sort_unstable_by_key(|&(_, start)| start);
            level = nodes.into_iter().map(|(set, _)| set).collect();
        }
        let places = self.places.iter().rev().copied().collect();
        Some(Tree { places, entries: entries.into(), root: 0 })
    }
}
