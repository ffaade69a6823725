//! Generations: a cell that does not survive decays through the higher states, during which it is
//! no neighbour and cannot be born again. `345/2/4`, `B2/S345/C4` and `g4b2s345` are one rule.

use std::fmt;

use super::State;
use super::error::Cause;
use super::two_state::TwoState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generations {
    pub(super) base: TwoState,
    pub(super) last_state: State,
}

/// Cuts a rule in small letters into its two-state part and its number of states, if it has one.
pub(super) fn split(text: &str) -> Option<(String, &str)> {
    let split_digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    if let Some(rest) = text.strip_prefix('g') {
        let (states, conditions) = rest.split_at(split_digits(rest));
        return Some((conditions.to_owned(), states));
    }
    let (conditions, last) =
        text.rsplit_once(['/', '_']).filter(|(conditions, _)| conditions.contains(['/', '_']))?;
    let last = last.strip_prefix(['c', 'g']).unwrap_or(last);
    let (states, neighbours) = last.split_at(split_digits(last));
    Some((format!("{conditions}{neighbours}"), states))
}

impl Generations {
    pub(super) fn new(base: TwoState, states: &str) -> Result<Self, Cause> {
        let last_state = (states.parse().ok().filter(|states| (2..=256).contains(states)))
            .map(|states: u16| (states - 1) as State)
            .ok_or(Cause::malformed("expected a number of states from 2 to 256, as in 345/2/4"))?;
        if base.has_b0() && last_state > 1 {
            return Err(Cause::unsupported("Generations rules with B0"));
        }
        Ok(Self { base, last_state })
    }
}

/// The next state of a cell. `lives` is the fate that it would have with two states.
#[inline(always)]
pub(crate) fn decayed(state: State, lives: bool, last_state: State) -> State {
    match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state >= last_state => 0,
        _ => state + 1,
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = usize::from(self.last_state) + 1;
        match self.base.conditions() {
            Some(([births, survivals], suffix)) => {
                write!(f, "{survivals}/{births}/{states}{suffix}")
            }
            None => write!(f, "{}/{states}", self.base),
        }
    }
}
