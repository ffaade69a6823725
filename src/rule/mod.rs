//! Two-state rules on the eight nearest neighbours.

mod hensel;
mod parse;

use std::fmt;

pub use parse::RuleError;
pub(crate) use parse::RuleSpec;

/// A 3x3 block of cells, row by row from the top left, which is bit 0.
pub(crate) type Neighbourhood = u16;

/// The bit of a [`Neighbourhood`] that is the cell itself.
pub(crate) const CENTRE: Neighbourhood = 1 << 4;

/// Where each bit of a [`Neighbourhood`] lies, seen from its centre.
pub(crate) const OFFSETS: [(i32, i32); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// What a cell holds. State 0 is empty space.
pub(crate) type State = u8;

/// An outer-totalistic or isotropic rule without B0, such as `B3/S23` or `B2-a/S12`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule {
    /// One bit for each of the 512 neighbourhoods.
    table: [u64; 8],
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = {
        let mut rule = Self::BARREN;
        let mut neighbourhood = 0;
        while neighbourhood < 512 {
            let neighbours = (neighbourhood & !CENTRE).count_ones();
            if neighbours == 3 || (neighbours == 2 && neighbourhood & CENTRE != 0) {
                rule.allow(neighbourhood);
            }
            neighbourhood += 1;
        }
        rule
    };

    const BARREN: Self = Self { table: [0; 8] };

    const fn allow(&mut self, neighbourhood: Neighbourhood) {
        self.table[neighbourhood as usize / 64] |= 1 << (neighbourhood % 64);
    }

    /// Whether only the odd states live, and the others are marks on dead cells.
    pub(crate) fn has_marks(&self) -> bool {
        false
    }

    /// Whether the centre of `neighbourhood` is alive in the next generation.
    pub(crate) fn lives(&self, neighbourhood: Neighbourhood) -> bool {
        self.table[usize::from(neighbourhood) / 64] >> (neighbourhood % 64) & 1 == 1
    }

    /// The fate of a cell with so many neighbours, for a totalistic rule.
    pub(crate) fn lives_with(&self, alive: bool, neighbours: u32) -> bool {
        let ring: Neighbourhood = (1 << neighbours) - 1;
        self.lives(ring & 0xf | (ring & 0xf0) << 1 | if alive { CENTRE } else { 0 })
    }

    /// Whether only the number of neighbours matters, and not their places.
    pub(crate) fn is_totalistic(&self) -> bool {
        (0..512)
            .all(|n| self.lives(n) == self.lives_with(n & CENTRE != 0, (n & !CENTRE).count_ones()))
    }

    /// The conditions for birth (`centre` is 0) or survival, in their shortest spelling.
    fn conditions(&self, centre: Neighbourhood) -> String {
        let mut text = String::new();
        for count in 0..=8 {
            let (mut with, mut without) = (String::new(), String::new());
            for (letter, example) in hensel::classes(count) {
                if self.lives(example | centre) { &mut with } else { &mut without }.push(letter);
            }
            if without.is_empty() {
                text += &format!("{count}");
            } else if without.len() + 1 < with.len() {
                text += &format!("{count}-{without}");
            } else if !with.is_empty() {
                text += &format!("{count}{with}");
            }
        }
        text
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}", self.conditions(0), self.conditions(CENTRE))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
impl Rule {
    /// A random rule in which about `share` of the conditions hold.
    pub(crate) fn random(random: &mut crate::random::Random, totalistic: bool, share: f64) -> Self {
        let mut rule = Self::BARREN;
        for (centre, count) in
            (1..=8).map(|count| (0, count)).chain((0..=8).map(|count| (CENTRE, count)))
        {
            let whole_count = random.chance(share);
            for (_, example) in hensel::classes(count) {
                if if totalistic { whole_count } else { random.chance(share) } {
                    hensel::images(example).for_each(|image| rule.allow(image | centre));
                }
            }
        }
        rule
    }
}
