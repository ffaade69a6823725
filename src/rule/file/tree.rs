//! A decision tree that asks about one cell at each level, and the `@TREE` section that lists one.

use std::sync::Arc;

use super::line::Line;
use crate::rule::State;
use crate::rule::error::Cause;

/// The places of the 3x3 block in the order that Golly's trees ask about them.
const MOORE: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];
const VON_NEUMANN: [usize; 5] = [1, 3, 5, 7, 4];

#[derive(Debug)]
pub(crate) struct Tree {
    pub places: Vec<usize>,
    /// A node is a row with an entry for each state: where the next node starts or, at the last
    /// level, the new state.
    pub entries: Arc<[u32]>,
    pub root: u32,
}

impl Tree {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    #[inline]
    pub(super) fn next(&self, around: &[State; 9]) -> State {
        let follow =
            |node: u32, &place: &usize| self.entries[node as usize + usize::from(around[place])];
        self.places.iter().fold(self.root, follow) as State
    }
}

/// Gives the tree and its number of states. `lines` start with the section's heading.
pub(super) fn parse(lines: &[Line]) -> Result<(Tree, usize), Cause> {
    let (settings, nodes): (Vec<Line>, Vec<Line>) =
        lines[1..].iter().partition(|line| line.text.contains('='));
    let setting = |key: &str, range, what| {
        let found = settings.iter().rev().find_map(|line| {
            line.text
                .split_once('=')
                .filter(|(name, _)| name.trim() == key)
                .map(|(_, value)| (*line, value))
        });
        let (line, value) =
            found.ok_or_else(|| lines[0].error(&format!("the tree lacks `{key}=`")))?;
        Ok((line, line.value(value, range, what)?))
    };
    let (_, states) = setting("num_states", 2..=256, "a number of states")?;
    let places = match setting("num_neighbors", 4..=8, "a number of neighbours")? {
        (_, 4) => VON_NEUMANN.to_vec(),
        (_, 8) => MOORE.to_vec(),
        (line, _) => return Err(line.unexpected(line.text, "4 or 8 neighbours")),
    };
    let (count_line, count) = setting("num_nodes", 1..=u32::MAX as usize, "a number of nodes")?;
    if count != nodes.len() {
        return Err(
            count_line.error(&format!("{count} nodes are announced, and {} follow", nodes.len()))
        );
    }

    let (mut entries, mut depths) = (Vec::new(), Vec::new());
    for &line in &nodes {
        let words: Vec<&str> = line.text.split_whitespace().collect();
        if words.len() != 1 + states {
            return Err(line.unexpected(line.text, &format!("a depth and {states} numbers")));
        }
        let depth = line.value(words[0], 1..=places.len(), "a depth")?;
        for word in &words[1..] {
            let is_below = |&node: &usize| depths.get(node) == Some(&(depth - 1));
            entries.push(match word.parse().ok().filter(is_below) {
                _ if depth == 1 => line.value(word, 0..=states - 1, "a state")?,
                Some(node) => node * states,
                None => {
                    return Err(
                        line.unexpected(word, &format!("an earlier node of depth {}", depth - 1))
                    );
                }
            } as u32);
        }
        depths.push(depth);
    }
    if depths[count - 1] != places.len() {
        return Err(nodes[count - 1]
            .error(&format!("the last node is the root, and needs depth {}", places.len())));
    }
    Ok((Tree { places, root: (entries.len() - states) as u32, entries: entries.into() }, states))
}
