//! What can be said about a pattern.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::Serialize;

use super::object::{pattern_of, velocity};
use super::sweep::Position;
use crate::geometry::{Bounds, Point};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// What a pattern is, or what becomes of it. Generations include the document's own.
///
/// It displays as one line, and with `{:#}` as several that hold every detail. It serializes as
/// `life identify --json` prints it.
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
        /// The period of the whole, unless its objects fly apart.
        period: Option<u64>,
    },
    /// It comes to repeat as a whole: on a board, or where it cannot be taken apart into objects.
    #[non_exhaustive]
    Cycles {
        /// The first generation that comes back.
        settles_at: BigUint,
        /// The generations until it does.
        period: u64,
        /// The live cells at that generation.
        population: BigUint,
        /// The columns that it has moved to the right by then.
        dx: i64,
        /// The rows that it has moved down by then.
        dy: i64,
        /// The objects, commonest first; none unless they keep apart.
        census: Vec<CensusEntry>,
    },
    /// Its population rises steadily. This is observed, not proved.
    #[non_exhaustive]
    Grows {
        /// The fewest generations after which the population's gain repeats.
        period: u64,
        /// The cells added in each period; the fewest, if that depends on the phase.
        growth: u64,
        /// The last generation that was looked at.
        observed_until: BigUint,
        /// What makes it grow, if that is one periodic mechanism.
        mechanism: Option<Mechanism>,
    },
    /// The search ended without an answer.
    #[non_exhaustive]
    Undetermined {
        /// The last generation that was looked at.
        observed_until: BigUint,
        /// The live cells at that generation.
        population: BigUint,
        /// How the population grew with time, unless the search was too short to see.
        exponent: Option<Exponent>,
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
    /// `None` if it is too large for one, has more than two states, or repeats only thanks to its board.
    pub apgcode: Option<String>,
    /// Its name, if it is a well-known object of B3/S23.
    pub name: Option<&'static str>,
    /// Its objects, commonest first; none unless it is several that keep apart.
    pub census: Vec<CensusEntry>,
    /// `None` if it is too large to go through phase by phase.
    pub details: Option<Box<Details>>,
}

/// What a periodic pattern is like over all its phases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// How often a cell changes in one period. [`Periodic::heat`] is the mean of this.
    pub changes: u64,
    /// The live cells of its smallest phase.
    pub population_min: u64,
    /// The live cells of its largest phase.
    pub population_max: u64,
    /// Its mod: the least number of generations after which it is back in any orientation.
    /// `None`, as are the next three, if it may repeat only thanks to its board.
    pub modulus: Option<u64>,
    /// The symmetry of each phase as Catagolue names it, such as `C1`, `C2_4` or `D8_1`.
    pub symmetry: Option<&'static str>,
    /// The least and the greatest rule that it works in, if its own is Life-like or isotropic.
    pub rules: Option<(Rule, Rule)>,
    /// The same among the isotropic rules.
    pub isotropic_rules: Option<(Rule, Rule)>,
    /// For an oscillator.
    pub oscillation: Option<Oscillation>,
}

/// The cells that an oscillator uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Oscillation {
    /// The cells that change at some time.
    pub rotor: u64,
    /// The cells that live and never change.
    pub stator: u64,
    /// The bounds over all phases.
    pub envelope: Bounds,
    /// How many cells of the rotor and the stator have each least period of their own.
    pub cells_by_period: BTreeMap<u64, u64>,
}

/// The part of a growing pattern that comes back, cell for cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mechanism {
    /// Whether it moves, and what it leaves.
    pub kind: MechanismKind,
    /// The least number of generations after which it does.
    pub period: u64,
    /// The columns that it has moved to the right by then.
    pub dx: i64,
    /// The rows that it has moved down by then.
    pub dy: i64,
    /// The objects that it adds in each period, commonest first.
    pub emits: Vec<CensusEntry>,
    /// How often a cell of a gun changes in one period. A ship counts while another cell touches it.
    /// `None`, as is the next, for other kinds and for a gun too large to go through phase by phase.
    pub changes: Option<u64>,
    /// The bounds of a gun over all its phases.
    pub envelope: Option<Bounds>,
}

/// The ways to grow steadily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MechanismKind {
    /// It stays, and emits ships.
    Gun,
    /// It moves, and emits only ships.
    Rake,
    /// It moves, and leaves objects that stay.
    Puffer,
    /// It moves, and draws out one connected trail.
    Wickstretcher,
}

/// One kind of object in what a pattern leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CensusEntry {
    /// The object's canonical apgcode.
    pub apgcode: String,
    /// Its name, if it is a well-known object of B3/S23.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
    /// Its least period.
    pub period: u64,
    /// A ship's speed, as [`Periodic::speed`] gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
}

/// The power of time that a population was seen to follow: 1 for steady growth, 2 for a breeder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exponent {
    pub(super) hundredths: i32,
}

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the pattern is.
    #[serde(flatten)]
    pub identity: Identity,
    /// Its objects in reading order, if they were asked for. The list is empty where none are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<LocatedObject>>,
}

/// An object as it lies at `settles_at`, or at the start for a periodic pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LocatedObject {
    /// Its canonical apgcode.
    pub apgcode: String,
    /// Its name, if it is a well-known object of B3/S23.
    pub name: Option<&'static str>,
    /// The top left of its bounds.
    #[serde(flatten)]
    pub corner: Point,
    /// The columns that it moves to the right in one period of its own.
    pub dx: i64,
    /// The rows that it moves down in that time.
    pub dy: i64,
    /// As seen from the corner.
    #[serde(skip)]
    pub(super) cells: Vec<Position>,
}

impl LocatedObject {
    /// Its cells, where they lie.
    pub fn pattern(&self) -> Pattern {
        pattern_of(self.cells.iter().copied()).translated(&self.corner)
    }
}

impl From<Identity> for Report {
    fn from(identity: Identity) -> Self {
        Self { identity, objects: None }
    }
}

impl Identity {
    /// `still-life`, `oscillator`, `spaceship`, `dies`, `settles`, `cycles`, `grows` or `undetermined`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Periodic(Periodic { period: 1, dx: 0, dy: 0, .. }) => "still-life",
            Self::Periodic(Periodic { dx: 0, dy: 0, .. }) => "oscillator",
            Self::Periodic(_) => "spaceship",
            Self::Dies { .. } => "dies",
            Self::Settles { .. } => "settles",
            Self::Cycles { .. } => "cycles",
            Self::Grows { .. } => "grows",
            Self::Undetermined { .. } => "undetermined",
        }
    }

    /// The speed of a spaceship, of a cycle that moves, or of a mechanism that does.
    pub fn speed(&self) -> Option<String> {
        match self {
            Self::Periodic(Periodic { period, dx, dy, .. })
            | Self::Cycles { period, dx, dy, .. }
            | Self::Grows { mechanism: Some(Mechanism { period, dx, dy, .. }), .. } => {
                speed((*dx, *dy), *period)
            }
            _ => None,
        }
    }
}

impl Periodic {
    /// A spaceship's speed in lowest terms, such as `c/4 diagonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        speed((self.dx, self.dy), self.period)
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> Option<f64> {
        Some(self.details.as_ref()?.changes as f64 / self.period as f64)
    }

    /// The share of an oscillator's rotor and stator that has the full period.
    pub fn strict_volatility(&self) -> Option<f64> {
        let oscillation = self.details.as_ref()?.oscillation.as_ref()?;
        let full = oscillation.cells_by_period.get(&self.period).copied().unwrap_or(0);
        Some(oscillation.per_cell(full as f64))
    }

    /// An oscillator's heat for each cell of its rotor and stator.
    pub fn temperature(&self) -> Option<f64> {
        Some(self.details.as_ref()?.oscillation.as_ref()?.per_cell(self.heat()?))
    }
}

impl Mechanism {
    /// The mean number of a gun's cells that change in a generation.
    pub fn heat(&self) -> Option<f64> {
        Some(self.changes? as f64 / self.period as f64)
    }
}

impl Oscillation {
    /// The rotor's share of all the cells that it uses.
    pub fn volatility(&self) -> f64 {
        self.per_cell(self.rotor as f64)
    }

    fn per_cell(&self, amount: f64) -> f64 {
        amount / (self.rotor + self.stator) as f64
    }
}

impl Exponent {
    /// The power, to two decimals.
    pub fn value(self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }
}

pub(super) fn speed(shift: Position, period: u64) -> Option<String> {
    let ((dx, dy), period) = velocity(shift, period as i64);
    let (major, minor) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
    let cells = if major == 1 { String::new() } else { major.to_string() };
    let per = if period == 1 { String::new() } else { format!("/{period}") };
    match minor {
        _ if major == 0 => None,
        0 => Some(format!("{cells}c{per} orthogonal")),
        _ if minor == major => Some(format!("{cells}c{per} diagonal")),
        _ => Some(format!("({major},{minor})c{per}")),
    }
}
