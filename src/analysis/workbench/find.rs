//! Where an object lies in a pattern, in any orientation and phase.

use std::fmt;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;
use serde::Serialize;
use thiserror::Error;

use super::memory::{budget_beside, check_budget, out_of_memory};
use super::phases::{End, Generations, MAX_CELLS, Phases};
use super::seams::Seams;
use super::transform::TransformError;
use crate::engine::{EngineKind, Limits, RunError, Simulation};
use crate::geometry::{Bounds, Cell, Orientation, Point};
use crate::pattern::{Budget, Document, Layers, Matches, Template};
use crate::rule::{OFFSETS, State};

const MAX_SIDE: u32 = 1_000_000_000;

/// What a cell takes in a [`Phase`], and for a while in the search for islands.
const PHASE_BYTES_PER_CELL: usize = 20;
const ISLAND_BYTES_PER_CELL: usize = 40;

/// Why an object cannot be looked for.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindError {
    /// The object has no cells.
    #[error("there are no live cells to look for")]
    Empty,
    /// The object has more than 2,000,000 cells in the phases asked for, or is over 10^9 across.
    #[error("an object may have 2,000,000 cells in all its phases, and be 1,000,000,000 across")]
    TooLarge,
    /// [`find_during`] was asked for a generation before this one, the pattern's own.
    #[error("the pattern starts at generation {0}")]
    TooEarly(BigUint),
    /// The object has a state that the pattern's rule lacks.
    #[error(transparent)]
    Rule(#[from] TransformError),
    /// The object could not be run through its phases, or the search needs more memory.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// A place where an object lies. Running the object for `phase` generations and turning it to
/// `orientation` gives the cells that are there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Occurrence {
    /// The bounds of those cells. They can reach across the right or bottom edge of a board.
    #[serde(flatten)]
    pub bounds: Bounds,
    /// The simplest orientation that fits.
    pub orientation: Orientation,
    /// The first phase that fits in that orientation.
    pub phase: u64,
    /// The columns that it moves to the right in one period, as it lies here. `None`, as are the
    /// next two, if it does not come back.
    pub dx: Option<i64>,
    /// The rows that it moves down in that time.
    pub dy: Option<i64>,
    /// The generations until it is back.
    pub period: Option<u64>,
    /// The pattern's generation, from [`find_during`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<u64>,
}

/// What [`find`] found. It stays small where a pattern repeats itself.
pub struct Occurrences {
    matches: Matches,
    forms: Vec<Form>,
    seams: Option<Seams>,
    cycle: Option<Cycle>,
    generation: Option<u64>,
    /// How many generations of the object were run.
    pub generations_run: usize,
    /// Whether it came back in them. If not, [`Phases::Cycle`] looks only for the phase given.
    pub has_period: bool,
}

/// An earlier name of [`Occurrence`].
pub type Place = Occurrence;

/// An earlier name of [`Occurrences`].
pub type Places = Occurrences;

/// An object's period, and its move in that time.
type Cycle = (u64, (i64, i64));

/// A phase in an orientation, with its top left at (0, 0).
struct Form {
    orientation: Orientation,
    phase: u64,
    size: Cell,
    /// The cell that a match starts from.
    anchor: Cell,
}

impl Occurrences {
    /// How many places there are.
    pub fn count(&self) -> BigUint {
        match self.seams {
            Some(_) => self.iter().count().into(),
            None => self.matches.count().clone(),
        }
    }

    /// The places, made one by one. Those that lie close together come together.
    pub fn iter(&self) -> impl Iterator<Item = Occurrence> {
        let places = self.matches.iter().map(|(form, found_at)| {
            let Form { orientation, phase, size, anchor } = self.forms[form];
            let corner = &found_at - &Point::new(anchor.0, anchor.1);
            let bounds = Bounds::new(corner, size.0, size.1);
            let (period, shift) = self.cycle.unzip();
            let (dx, dy) = shift.map(|shift| orientation.apply(shift)).unzip();
            Occurrence { bounds, orientation, phase, dx, dy, period, generation: self.generation }
        });
        places.filter(|place| self.seams.as_ref().is_none_or(|seams| seams.owns(&place.bounds)))
    }

    /// All the places at once, by row and then by column. There is no limit, so see the count first.
    pub fn in_reading_order(&self) -> Vec<Occurrence> {
        let mut all = Vec::from_iter(self.iter());
        all.sort_by(|a, b| (&a.bounds.y, &a.bounds.x).cmp(&(&b.bounds.y, &b.bounds.x)));
        all
    }
}

impl fmt::Debug for Occurrences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Occurrences").field("count", &self.count()).finish_non_exhaustive()
    }
}

/// Finds each place where `object` lies in `pattern`, with no other live cell touching it.
///
/// The object runs in the pattern's rule, and is tried in every orientation that the rule is
/// symmetric under. States must match, but the marks of History and Super rules are passed over.
///
/// ```
/// use life::{Document, EngineKind, Limits, Phases, Simulation, find};
///
/// let mut r_pentomino = Simulation::new(Document::read(b"b2o$2o$bo!")?, EngineKind::Auto);
/// r_pentomino.advance(1103u32)?;
/// let glider = Document::read(b"bo$2bo$3o!")?;
/// let places = find(&glider, &r_pentomino.document(), Phases::default(), &Limits::default())?;
/// assert_eq!(places.count(), 6u8.into());
/// assert!(places.iter().all(|place| place.bounds.width == 3.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(
    object: &Document,
    pattern: &Document,
    phases: Phases,
    limits: &Limits,
) -> Result<Occurrences, FindError> {
    Sought::new(object, pattern, phases, limits)?.find_in(pattern, limits)
}

/// As [`find`], in each of these generations of the pattern in turn.
///
/// ```
/// use life::{Document, Limits, Phases, find_during};
///
/// let (glider, r_pentomino) = (Document::read(b"bo$2bo$3o!")?, Document::read(b"b2o$2o$bo!")?);
/// let limits = Limits::default();
/// let mut found = find_during(&glider, &r_pentomino, Phases::default(), 0..=100, &limits)?;
/// let first = found.find_map(|places| places.unwrap().iter().next()).unwrap();
/// assert_eq!((first.generation, first.period), (Some(63), Some(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_during(
    object: &Document,
    pattern: &Document,
    phases: Phases,
    generations: RangeInclusive<u64>,
    limits: &Limits,
) -> Result<impl Iterator<Item = Result<Occurrences, FindError>> + use<>, FindError> {
    if pattern.generation > (*generations.start()).into() {
        return Err(FindError::TooEarly(pattern.generation.clone()));
    }
    let sought = Sought::new(object, pattern, phases, limits)?;
    let limits = limits.lowered_to(limits.memory() / 2);
    let mut simulation = Simulation::with_limits(pattern.clone(), EngineKind::Auto, &limits);
    Ok(generations.map(move |generation| {
        simulation.advance(generation - simulation.generation())?;
        let found = sought.find_in(&simulation.document(), &limits)?;
        Ok(Occurrences { generation: Some(generation), ..found })
    }))
}

/// An object that has been run through its phases.
struct Sought {
    /// In the pattern's rule, on the plane.
    alone: Document,
    phases: Vec<Layers>,
    generations_run: usize,
    cycle: Option<Cycle>,
}

impl Sought {
    fn new(
        object: &Document,
        pattern: &Document,
        wanted: Phases,
        limits: &Limits,
    ) -> Result<Self, FindError> {
        let rule = pattern.rule.without_marks();
        let (cells, generation) = (object.cells_in(&rule)?, object.generation.clone());
        if cells.is_empty() {
            return Err(FindError::Empty);
        }
        let alone = Document { cells, rule, generation, ..Document::default() };
        let run = |phases: Phases| {
            let budget = budget_beside(&[object, pattern], limits.resources);
            phases.run(&alone, &limits.half_beside(&[object, pattern]), &budget)
        };
        // `First` does not look whether the object is back, so its cycle takes a run of its own.
        let known_cycle = match wanted {
            Phases::First(_) => run(Phases::default()).ok().as_ref().and_then(period_and_move),
            Phases::Cycle(_) => None,
        };
        let generations = run(wanted)?;
        let cycle = period_and_move(&generations).or(known_cycle);
        let Generations { cells: mut phases, end } = generations;
        let generations_run = phases.len();
        match (wanted, end) {
            (_, End::TooLarge) if generations_run == 0 => return Err(FindError::TooLarge),
            (Phases::First(_), End::TooLarge) => return Err(FindError::TooLarge),
            (Phases::First(_), _) | (_, End::CameBack(_)) => {}
            (Phases::Cycle(_), _) => phases.truncate(1),
        }
        Ok(Self { alone, phases, generations_run, cycle })
    }

    fn find_in(&self, pattern: &Document, limits: &Limits) -> Result<Occurrences, FindError> {
        let Self { ref alone, ref phases, generations_run, cycle } = *self;
        let (rule, budget) = (alone.rule, &budget_beside(&[alone, pattern], limits.resources));
        // Where odd generations are stored inverted, a phase can show only in generations of its parity.
        let parity = u64::from(alone.generation.bit(0) != pattern.generation.bit(0));
        let can_show = |phase: u64| !rule.alternates() || phases.len() == 1 || phase % 2 == parity;
        let shapes = (0..).zip(phases).filter(|&(phase, _)| can_show(phase));
        let shape = |(phase, cells): (u64, &Layers)| {
            pay_for_phase(cells, budget);
            check_budget(budget, pattern)?;
            Phase::new(phase, &cells.budgeted(budget))
        };
        let shapes: Vec<_> = shapes.map(shape).collect::<Result<_, _>>()?;

        let (mut forms, mut templates, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for orientation in Orientation::all().filter(|&turn| pattern.runs_alike(turn)) {
            for shape in &shapes {
                let (form, cells) = shape.turned(orientation);
                if !seen.contains(&cells) {
                    budget.spend(size_of::<(Form, Template)>() + size_of_val(&cells[..]));
                    let template = Template::new(&cells, form.anchor, budget);
                    templates.push(template.ok_or_else(|| out_of_memory(pattern))?);
                    forms.push(form);
                    seen.insert(cells);
                }
            }
        }
        let longest = forms.iter().map(|form| form.size.0.max(form.size.1)).max().unwrap_or(0);
        let (seams, cells) =
            (Seams::of(pattern.topology), pattern.budgeted(budget).cells_in(&rule)?);
        let cells =
            seams.as_ref().map_or(cells.clone(), |seams| seams.unrolled(&cells, longest.into()));
        let matches = cells.matches(&templates, budget);
        check_budget(budget, pattern)?;
        let (generation, has_period) = (None, cycle.is_some());
        Ok(Occurrences { matches, forms, seams, cycle, generation, generations_run, has_period })
    }
}

fn period_and_move(Generations { cells, end }: &Generations) -> Option<Cycle> {
    let End::CameBack(shift) = end else { return None };
    Some((cells.len() as u64, shift.x.to_i64().zip(shift.y.to_i64())?))
}

fn pay_for_phase(cells: &Layers, budget: &Budget) {
    let count = cells.occupied().population().try_into().unwrap_or(MAX_CELLS).min(MAX_CELLS);
    budget.spend(size_of::<Phase>() + cells.bytes() + count * PHASE_BYTES_PER_CELL);
    budget.require(count * ISLAND_BYTES_PER_CELL);
}

/// A phase, with its top left at (0, 0).
struct Phase {
    phase: u64,
    cells: Vec<(Cell, State)>,
    /// The bottom right of the bounds.
    last: Cell,
    /// Small islands, such as blocks, are common, so a search is quickest from the largest.
    largest_island: Vec<Cell>,
}

impl Phase {
    fn new(phase: u64, cells: &Layers) -> Result<Self, FindError> {
        let cells =
            cells.moved_to(&Point::default()).cells(MAX_CELLS).ok_or(FindError::TooLarge)?;
        let last = cells.iter().fold((0, 0), |last, &((x, y), _)| (x.max(last.0), y.max(last.1)));
        if last.0.max(last.1).unsigned_abs() >= MAX_SIDE {
            return Err(FindError::TooLarge);
        }
        Ok(Self { phase, largest_island: largest_island(&cells), cells, last })
    }

    /// The form, and its cells in order.
    fn turned(&self, orientation: Orientation) -> (Form, Vec<(Cell, State)>) {
        let far = orientation.apply(self.last);
        let turn = |cell| {
            let (x, y) = orientation.apply(cell);
            (x - far.0.min(0), y - far.1.min(0))
        };
        let mut cells = Vec::from_iter(self.cells.iter().map(|&(cell, state)| (turn(cell), state)));
        cells.sort_unstable();
        let island = self.largest_island.iter().map(|&cell| turn(cell));
        let anchor = island.min_by_key(|&(x, y)| (y, x)).unwrap_or_default();
        let size = (far.0.abs() + 1, far.1.abs() + 1);
        (Form { orientation, phase: self.phase, size, anchor }, cells)
    }
}

/// The largest connected component, by flood fill. It only picks where a match starts, so it need
/// not be an object.
fn largest_island(cells: &[(Cell, State)]) -> Vec<Cell> {
    let mut unvisited: FxHashSet<Cell> = cells.iter().map(|entry| entry.0).collect();
    let islands = cells.iter().map(|&(first, _)| {
        let (mut island, mut next) = (Vec::from_iter(unvisited.take(&first)), 0);
        while let Some(&(x, y)) = island.get(next) {
            island.extend(OFFSETS.iter().filter_map(|(dx, dy)| unvisited.take(&(x + dx, y + dy))));
            next += 1;
        }
        island
    });
    islands.max_by_key(Vec::len).unwrap_or_default()
}
