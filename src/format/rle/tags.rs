//! The letters that stand for states.

use crate::rule::State;

/// `A` to `X` are the states 1 to 24, and each small letter before one adds 24 more.
const CAPITALS: u8 = 24;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Alphabet {
    /// The small letters start at `p`. `b` is state 0, and any other alone is state 1.
    Golly,
    /// The small letters start at `a`.
    MCell,
}

impl Alphabet {
    /// The state that `text` starts with, and the rest.
    pub(super) fn read(self, text: &str, has_states: bool) -> Option<(usize, &str)> {
        let capital = |byte: u8| {
            (b'A'..b'A' + CAPITALS).contains(&byte).then(|| usize::from(byte - b'A') + 1)
        };
        let (first, rest) = (text.bytes().next()?, text.get(1..)?);
        let prefixes = if self == Self::Golly { b'p'..=b'y' } else { b'a'..=b'j' };
        if prefixes.contains(&first) && (has_states || self == Self::MCell) {
            // A line ending may have split the two letters.
            let rest = rest.trim_start();
            if let Some(state) = rest.bytes().next().and_then(capital) {
                let blocks = usize::from(first - prefixes.start()) + 1;
                return Some((blocks * usize::from(CAPITALS) + state, &rest[1..]));
            }
        }
        let state = match (first, self) {
            (b'.', _) | (b'b', Self::Golly) => 0,
            (b'o'..=b'y', Self::Golly) => 1,
            (b'a'..=b'z' | b'Y' | b'Z', Self::Golly) if !has_states => 1,
            _ => capital(first)?,
        };
        Some((state, rest))
    }
}

/// Golly's letters for a state, in a rule with more than two.
pub(super) fn letters(state: State) -> (Option<char>, char) {
    let Some(index) = state.checked_sub(1) else { return (None, '.') };
    let prefix = (index / CAPITALS).checked_sub(1).map(|block| char::from(b'p' + block));
    (prefix, char::from(b'A' + index % CAPITALS))
}
