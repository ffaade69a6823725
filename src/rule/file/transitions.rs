//! The transitions of a rule table, of which the first that matches decides.

use rustc_hash::FxHashMap;

use super::tree::Tree;
use crate::geometry::set_bits;
use crate::rule::State;

/// In words of a set: the work after which a tree is given up on as too large.
const MAX_TREE_WORK: usize = 30_000_000;

/// Some transitions, a bit each.
type Set = Vec<u64>;

#[derive(Debug)]
pub(super) struct Transitions {
    /// The place in the 3x3 block of each input. The first is the centre.
    pub places: Vec<usize>,
    /// For each input and each state, the transitions that allow it.
    allowing: Vec<Vec<Set>>,
    outputs: Vec<State>,
}

impl Transitions {
    pub(super) fn new(places: Vec<usize>, states: usize) -> Self {
        Self { allowing: vec![vec![Set::new(); states]; places.len()], places, outputs: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.outputs.len()
    }

    pub(super) fn push<'a>(&mut self, inputs: impl Iterator<Item = &'a [State]>, output: State) {
        let (word, bit) = (self.len() / 64, self.len() % 64);
        if bit == 0 {
            self.allowing.iter_mut().flatten().for_each(|set| set.push(0));
        }
        for (sets, states) in self.allowing.iter_mut().zip(inputs) {
            states.iter().for_each(|&state| sets[usize::from(state)][word] |= 1 << bit);
        }
        self.outputs.push(output);
    }

    /// A cell that nothing matches stays as it is.
    pub(super) fn next(&self, around: &[State; 9]) -> State {
        let matches = (0..self.len().div_ceil(64)).map(|word| {
            let inputs = self.allowing.iter().zip(&self.places);
            inputs
                .fold(u64::MAX, |all, (sets, &place)| all & sets[usize::from(around[place])][word])
        });
        self.first_output(matches).unwrap_or(around[self.places[0]])
    }

    fn first_output(&self, set: impl Iterator<Item = u64>) -> Option<State> {
        let mut members = set
            .enumerate()
            .flat_map(|(word, bits)| set_bits(bits).map(move |bit| 64 * word + bit as usize));
        members.next().map(|first| self.outputs[first])
    }

    /// The same rule at one look-up an input, unless that tree is too large. A node is the set of
    /// transitions that the answers so far have left, and the centre is asked about last.
    pub(super) fn to_tree(&self) -> Option<Tree> {
        let (states, words) = (self.allowing[0].len(), self.len().div_ceil(64));
        let (mut level, mut entries, mut work) = (vec![vec![u64::MAX; words]], Vec::new(), 0);
        for (input, sets) in self.allowing.iter().enumerate().rev() {
            work += level.len() * states * (words + 8);
            if work > MAX_TREE_WORK {
                return None;
            }
            let (next_start, mut next_level) =
                (entries.len() + level.len() * states, FxHashMap::default());
            for (left, (state, allowing)) in
                level.iter().flat_map(|left| sets.iter().enumerate().map(move |set| (left, set)))
            {
                let left = left.iter().zip(allowing).map(|(left, allowing)| left & allowing);
                entries.push(if input == 0 {
                    self.first_output(left).map_or(state, usize::from)
                } else {
                    let fresh = next_start + next_level.len() * states;
                    *next_level.entry(Set::from_iter(left)).or_insert(fresh)
                } as u32);
            }
            let mut nodes = Vec::from_iter(next_level);
            nodes.sort_unstable_by_key(|&(_, start)| start);
            level = nodes.into_iter().map(|(set, _)| set).collect();
        }
        Some(Tree { places: self.places.iter().rev().copied().collect(), entries, root: 0 })
    }
}
