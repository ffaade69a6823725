//! Whether two patterns are the same, and what takes one to the other.

use num_bigint::BigUint;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::memory::{budget_beside, check_budget};
use crate::analysis::json::Integer;
use crate::engine::{EngineKind, Invariance, Limits, RunError, Simulation};
use crate::geometry::{Orientation, Point};
use crate::pattern::{Budget, Document, Layers};

/// What takes one pattern to another: run the first, turn it, and shift it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The generations to run the first. If negative, it is the second that has to be run.
    pub generations: i64,
    /// The turn, which keeps the top left of the bounds.
    pub orientation: Orientation,
    /// The move.
    pub shift: Point,
}

/// The ways in which patterns can be the same, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sameness {
    /// Cell for cell, in the same place.
    Exactly,
    /// After a move.
    Shifted,
    /// After a turn or in a mirror.
    Turned,
    /// One becomes the other.
    Later,
}

impl Comparison {
    /// How closely the patterns are the same.
    pub fn sameness(&self) -> Sameness {
        match self {
            Self { generations, .. } if *generations != 0 => Sameness::Later,
            Self { orientation, .. } if *orientation != Orientation::IDENTITY => Sameness::Turned,
            Self { shift, .. } if *shift != Point::default() => Sameness::Shifted,
            _ => Sameness::Exactly,
        }
    }

    /// The simplest turn and move from one set of cells to another, state for state. It may be
    /// missed once `budget` is overdrawn.
    pub(crate) fn of_cells(from: &Layers, to: &Layers, budget: &Budget) -> Option<Self> {
        let (from, to) = (&from.budgeted(budget), &to.budgeted(budget));
        let size = |cells: &Layers| cells.bounds().map(|bounds| (bounds.width, bounds.height));
        let (ours, theirs) = (size(from).unwrap_or_default(), size(to).unwrap_or_default());
        let fits = |orientation: &Orientation| match orientation.swaps_axes() {
            true => (&ours.1, &ours.0) == (&theirs.0, &theirs.1),
            false => ours == theirs,
        };
        Orientation::all().filter(fits).find_map(|orientation| {
            Some(Self {
                generations: 0,
                orientation,
                shift: from.oriented(orientation).offset_to(to)?,
            })
        })
    }
}

/// The fields of `life compare --json`.
impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("same", &self.sameness())?;
        map.serialize_entry("dx", &Integer(&self.shift.x))?;
        map.serialize_entry("dy", &Integer(&self.shift.y))?;
        map.serialize_entry("orientation", &self.orientation)?;
        map.serialize_entry("generations", &self.generations)?;
        map.end()
    }
}

/// Finds the closest way in which two patterns are the same, if there is one.
///
/// Each pattern runs in its own rule for up to `max_generations`: first `a`, to see if it becomes
/// `b`, and then `b`.
///
/// ```
/// use life::{Document, Limits, Sameness, compare};
///
/// let (pre_block, block) = (Document::read(b"2o$o!")?, Document::read(b"2o$2o!")?);
/// let comparison = compare(&pre_block, &block, 100, &Limits::default())?.unwrap();
/// assert_eq!((comparison.sameness(), comparison.generations), (Sameness::Later, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(
    a: &Document,
    b: &Document,
    max_generations: u64,
    limits: &Limits,
) -> Result<Option<Comparison>, RunError> {
    compare_watched(a, b, max_generations, limits, &|_| {})
}

/// Tells `watch` each generation that is tried; those of `b` are negative.
pub(crate) fn compare_watched(
    a: &Document,
    b: &Document,
    max_generations: u64,
    limits: &Limits,
    watch: &dyn Fn(i64),
) -> Result<Option<Comparison>, RunError> {
    let (budget, limits) = (budget_beside(&[a, b], limits.resources), &limits.half_beside(&[a, b]));
    let match_of = |from: &Layers, to: &Layers| {
        let comparison = Comparison::of_cells(from, to, &budget);
        check_budget(&budget, a).map(|()| comparison)
    };
    if let Some(comparison) = match_of(&a.cells, &b.cells)? {
        return Ok(Some(comparison));
    }
    for (start, goal, direction) in [(a, b, 1), (b, a, -1)] {
        let mut simulation = Simulation::with_limits(start.clone(), EngineKind::Auto, limits);
        let population = goal.cells.live(&start.rule).population();
        let mut detector = CycleDetector::new(start);
        for generations in 1..=max_generations.try_into().unwrap_or(i64::MAX) {
            watch(direction * generations);
            simulation.advance(1u8)?;
            if simulation.population() == population {
                let now = simulation.cells();
                let (from, to) = if direction > 0 { (&now, &b.cells) } else { (&a.cells, &now) };
                if let Some(comparison) = match_of(from, to)? {
                    return Ok(Some(Comparison {
                        generations: direction * generations,
                        ..comparison
                    }));
                }
            }
            let repeats = detector.sees_repeat(&mut simulation, &budget);
            check_budget(&budget, start)?;
            if repeats {
                break;
            }
        }
    }
    Ok(None)
}

/// Notices that a run has nothing new to show, by Brent's cycle detection: each generation is
/// compared with the last one whose number was a power of two.
struct CycleDetector {
    invariance: Invariance,
    age: u64,
    /// The age, the population and the cells of that generation.
    kept: (u64, BigUint, Layers),
}

impl CycleDetector {
    fn new(start: &Document) -> Self {
        let kept = (0, start.pattern().population(), start.cells.clone());
        Self { invariance: Invariance::of(&start.rule, start.topology), age: 0, kept }
    }

    /// To be asked after every generation.
    fn sees_repeat(&mut self, simulation: &mut Simulation, budget: &Budget) -> bool {
        self.age += 1;
        let ((then, kept_population, kept), population) = (&self.kept, simulation.population());
        let repeats = population == *kept_population && {
            let [kept, now] = [kept, &simulation.cells()].map(|cells| cells.budgeted(budget));
            self.invariance.shift(&kept, &now, self.age - then).is_some()
        };
        if self.age.is_power_of_two() {
            self.kept = (self.age, population, simulation.cells());
        }
        repeats
    }
}
