//! What can be said about a pattern.

use num_bigint::BigUint;
use num_integer::Integer;

/// What a pattern is, or what becomes of it. Generations include the document's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// A still life, an oscillator or a spaceship from the start.
    Periodic(Periodic),
    /// It vanishes.
    #[non_exhaustive]
    Dies {
        /// The first empty generation.
        settles_at: BigUint,
    },
    /// It becomes a fixed set of periodic objects that will never meet.
    #[non_exhaustive]
    Settles {
        /// The first generation at which it is that set.
        settles_at: BigUint,
        /// The live cells at that generation.
        population: BigUint,
        /// The objects, commonest first.
        census: Vec<CensusEntry>,
    },
    /// A bounded board that comes to repeat itself.
    #[non_exhaustive]
    Cycles {
        /// The first generation that comes back.
        settles_at: BigUint,
        /// The generations until it does.
        period: u64,
        /// The live cells at that generation.
        population: BigUint,
    },
    /// Its population rises steadily. This is observed, not proved.
    #[non_exhaustive]
    Grows {
        /// The generations after which the growth repeats.
        period: u64,
        /// The cells added in each period; the fewest, if that depends on the phase.
        growth: u64,
        /// The last generation that was looked at.
        observed_until: BigUint,
    },
    /// The search ended without an answer.
    #[non_exhaustive]
    Undetermined {
        /// The last generation that was looked at.
        observed_until: BigUint,
        /// The live cells at that generation.
        population: BigUint,
    },
}

/// A pattern that comes back, cell for cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Periodic {
    /// The least number of generations after which it does.
    pub period: u64,
    /// The columns that it has moved to the right by then.
    pub dx: i64,
    /// The rows that it has moved down by then.
    pub dy: i64,
    /// `None` if it is too large for one, or repeats only thanks to its board.
    pub apgcode: Option<String>,
    /// Its name, if it is a well-known object of B3/S23.
    pub name: Option<&'static str>,
}

/// One kind of object in what a pattern leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusEntry {
    /// The object's canonical apgcode.
    pub apgcode: String,
    /// Its name, if it is a well-known object of B3/S23.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

impl Periodic {
    /// A spaceship's speed in lowest terms, such as `c/4 diagonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = dx.gcd(&dy).gcd(&self.period);
        let (major, minor, period) =
            (dx.max(dy) / common, dx.min(dy) / common, self.period / common);
        let cells = if major == 1 { String::new() } else { major.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match minor {
            _ if major == 0 => None,
            0 => Some(format!("{cells}c{per} orthogonal")),
            _ if minor == major => Some(format!("{cells}c{per} diagonal")),
            _ => Some(format!("({major},{minor})c{per}")),
        }
    }
}
