//! Truth tables, as sets of neighbourhoods: those in which a wire is on, and those in which it has to be.

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use crate::rule::Neighbourhood;

/// A bit for each of the 512 neighbourhoods, shuffled so that digests of regular sets still differ.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Cases([u64; 8]);

impl Cases {
    pub(super) const EMPTY_SPACE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    pub(super) fn of(holds: impl Fn(Neighbourhood) -> bool) -> Self {
        let mix = |index: u32| (index % 512) ^ ((index % 512) >> 4);
        let bit = |index: u32| u64::from(holds(mix(109 * mix(181 * index)) as Neighbourhood));
        let word = |first: u32| (0..64).map(|place| bit(first + place) << place).sum();
        Self(std::array::from_fn(|index| word(64 * index as u32)))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(super) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as usize
    }

    /// Equal for equal sets, and that of `a ^ b` is the XOR of theirs.
    pub(super) fn digest(self) -> u64 {
        self.0.iter().fold(0, |all, word| all ^ word)
    }

    /// The bits of a digest to which just one of these cases adds.
    pub(super) fn lone_bits(self) -> u64 {
        let tally = |(once, twice), word| (once | word, twice | once & word);
        let (once, twice) = self.0.into_iter().fold((0, 0), tally);
        once & !twice
    }
}

macro_rules! operator {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Cases {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}

operator!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Cases {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; 8])
    }
}

/// Where a signal has to be on, and where off. The other cases are don't-cares.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub on: Cases,
    pub off: Cases,
}

impl Goal {
    pub(super) fn exactly(on: Cases) -> Self {
        Self { on, off: !on }
    }

    pub(super) fn within(self, cases: Cases) -> Self {
        Self { on: self.on & cases, off: self.off & cases }
    }

    pub(super) fn flipped_in(self, cases: Cases) -> Self {
        let flips = (self.on | self.off) & cases;
        Self { on: self.on ^ flips, off: self.off ^ flips }
    }

    pub(super) fn is_met_by(self, cases: Cases) -> bool {
        (self.on & !cases | self.off & cases).is_empty()
    }

    pub(super) fn counts(self) -> [usize; 2] {
        [self.on.count(), self.off.count()]
    }
}

/// The bits that it takes to say which cases are on and which off: a guess at the gates needed.
pub(super) fn entropy([on, off]: [usize; 2]) -> f32 {
    static N_LOG_N: LazyLock<[f32; 513]> =
        LazyLock::new(|| std::array::from_fn(|n| n as f32 * (n.max(1) as f32).log2()));
    N_LOG_N[on + off] - N_LOG_N[on] - N_LOG_N[off]
}
