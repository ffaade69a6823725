//! Constraints on bits, each a relation with a table of implications.
//!
//! What is known of a constraint's bits is a number in base 3, its descriptor. The table says for
//! each descriptor which values that forces on the other bits, or that no values will do.

use std::ops::Not;

/// A bit, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u32);

impl Literal {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    /// A number from 0, twice that of the bit and one more for a negation.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The number of its bit.
    pub fn bit(self) -> usize {
        self.index() / 2
    }

    pub fn negated_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition))
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// The most literals of a constraint.
pub const PLACES: usize = 11;

/// Bit `2 * i` says that the literal in place `i` must be true, and the next that it must be false.
pub type Implications = u32;
/// Stands for the implications of a descriptor that breaks its relation.
pub const CONFLICT: Implications = 1 << 31;

/// The descriptor of a constraint of which nothing is known.
#[derive(Clone, Copy)]
pub struct Relation(u32);

/// What a literal takes off the descriptor of a constraint when it becomes true.
#[derive(Clone, Copy)]
pub struct Use {
    pub constraint: u32,
    pub change: u32,
}

impl Use {
    /// Of the first constraint, which always holds.
    pub const NONE: Self = Self { constraint: 0, change: 0 };
}

pub struct Network {
    /// The tables of all relations, end to end.
    pub implications: Vec<Implications>,
    /// For each constraint.
    pub literals: Vec<[Literal; PLACES]>,
    pub descriptors: Vec<u32>,
    /// For each literal.
    pub uses: Vec<Vec<Use>>,
}

impl Network {
    pub fn new() -> Self {
        let uses = vec![Vec::new(); 2];
        let mut network =
            Self { implications: Vec::new(), literals: Vec::new(), descriptors: Vec::new(), uses };
        let always = network.relation(|[]| true);
        network.constrain(always, &[]);
        network
    }

    pub fn bit(&mut self) -> Literal {
        self.uses.extend([Vec::new(), Vec::new()]);
        Literal(self.uses.len() as u32 - 2)
    }

    /// Tabulates a relation. The digits of a descriptor are 0 for false, 1 for true and 2 for
    /// unknown, so those that settle an unknown place come before it.
    pub fn relation<const N: usize>(&mut self, holds: impl Fn([bool; N]) -> bool) -> Relation {
        const HOLDS: u32 = 1 << 30;
        const TRUE_BITS: u32 = 0x5555_5555 >> (32 - 2 * PLACES);
        // The values that each unknown place has in some way to make the relation hold.
        let mut possible: Vec<u32> = Vec::new();
        let mut digits = [0; N];
        for descriptor in 0..3usize.pow(N as u32) {
            possible.push(match digits.iter().position(|&digit| digit == 2) {
                None if holds(digits.map(|digit| digit == 1)) => HOLDS,
                None => 0,
                Some(place) => {
                    let settled =
                        |less: usize| possible[descriptor - less * 3usize.pow(place as u32)];
                    let values = u32::from(settled(1) != 0) | u32::from(settled(2) != 0) << 1;
                    settled(1) | settled(2) | values << (2 * place)
                }
            });
            for digit in &mut digits {
                *digit = (*digit + 1) % 3;
                if *digit != 0 {
                    break;
                }
            }
        }
        self.implications.extend(possible.into_iter().map(|values| {
            let has_one_value = (values ^ values >> 1) & TRUE_BITS;
            if values == 0 { CONFLICT } else { values & (has_one_value * 3) }
        }));
        Relation(self.implications.len() as u32 - 1)
    }

    pub fn demand(&mut self, literal: Literal) {
        let holds = self.relation(|[a, b]| a == b);
        // A constraint is first looked at when one of its literals becomes known.
        self.constrain(holds, &[literal, Literal::TRUE]);
    }

    /// Demands a relation of as many literals as it has places.
    pub fn constrain(&mut self, relation: Relation, literals: &[Literal]) {
        let constraint = self.descriptors.len() as u32;
        for (place, &literal) in (0..).zip(literals) {
            let change = 3u32.pow(place);
            self.uses[literal.index()].push(Use { constraint, change });
            self.uses[(!literal).index()].push(Use { constraint, change: 2 * change });
        }
        let mut padded = [Literal::TRUE; PLACES];
        padded[..literals.len()].copy_from_slice(literals);
        self.literals.push(padded);
        self.descriptors.push(relation.0);
    }
}
