//! A rule as gates: from the nine cells of a neighbourhood to the fate of its centre.

use std::ops::{BitAnd, BitOr, BitXor};

/// A cell, by its bit in a neighbourhood, or from [`CELLS`] on the result of a gate.
pub(super) type Wire = usize;

pub(super) const CELLS: usize = 9;

/// Each is one instruction on every machine. Empty space stays empty, so no rule needs a negation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Op {
    And,
    Or,
    Xor,
    Without,
}

impl Op {
    #[inline(always)]
    pub(super) fn apply<T>(self, a: T, b: T) -> T
    where
        T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>,
    {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Without => a ^ a & b,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub op: Op,
    pub inputs: [Wire; 2],
}

pub(super) struct Circuit {
    /// Each comes after its inputs.
    pub gates: Vec<Gate>,
    pub output: Wire,
    /// The rule is the same upside down.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub is_flippable: bool,
}
