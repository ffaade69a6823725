//! A pattern's rule range: from the minimum to the maximum rule in which it does the same.

use rustc_hash::FxHashSet;

use super::table::{CENTRE, Neighbourhood, Neighbours, Table};
use super::two_state::{Notation, TwoState};
use super::{Family, Rule, hensel};

impl Rule {
    /// The minimum and the maximum rule that treat the `used` neighbourhoods as this one does. They
    /// are Life-like if this rule is, and else isotropic; `None` if it is neither, or has B0.
    pub(crate) fn range(&self, used: &Table) -> Option<(Self, Self)> {
        self.range_among(used, false)
    }

    /// As [`Rule::range`], among the isotropic rules even if this one is Life-like.
    pub(crate) fn isotropic_range(&self, used: &Table) -> Option<(Self, Self)> {
        self.range_among(used, true)
    }

    fn range_among(&self, used: &Table, wants_letters: bool) -> Option<(Self, Self)> {
        let Family::TwoState(rule) = self.0 else { return None };
        let has_letters = wants_letters || !rule.written.is_totalistic();
        let condition = |block: Neighbourhood| {
            let ring = block & !CENTRE;
            (block & CENTRE, ring.count_ones(), has_letters.then(|| hensel::letter_of(ring)))
        };
        let conditions = |holds: &dyn Fn(Neighbourhood) -> bool| {
            FxHashSet::from_iter((0..512).filter(|&block| holds(block)).map(condition))
        };
        let living = conditions(&|block| rule.written.lives(block));
        let fixed = conditions(&|block| block == 0 || used.lives(block));
        let with_the_rest = |lives: bool| {
            let written = Table::from_fn(|block| {
                if fixed.contains(&condition(block)) { rule.written.lives(block) } else { lives }
            });
            let notation =
                if written.is_totalistic() { Notation::Counts } else { Notation::Letters };
            Self(Family::TwoState(TwoState { written, notation, ..rule }))
        };
        let is_isotropic = living.is_disjoint(&conditions(&|block| !rule.written.lives(block)));
        (is_isotropic && rule.neighbours == Neighbours::Moore && !rule.has_b0())
            .then(|| (with_the_rest(false), with_the_rest(true)))
    }
}
