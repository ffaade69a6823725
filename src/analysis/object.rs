//! A periodic object: its phases, its apgcode, and where it is at any generation.

use std::rc::Rc;

use num_traits::ToPrimitive;

use crate::engine::{Stop, sparse};
use crate::format::apgcode::encode_shape;
use crate::geometry::{Cell, Orientation, Point};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::topology::Topology;

pub(super) type Place = (i64, i64);

/// The largest object that gets an apgcode: the cells of all its phases together, and its longer side.
const MAX_CELLS: usize = 10_000_000;
const MAX_SIDE: i64 = 100_000;

/// What is the same for an object wherever it lies.
pub(super) struct Shape {
    /// The first has its corner at the origin.
    phases: Vec<Vec<Cell>>,
    /// The move in one period.
    pub step: Place,
}

/// The top left corner of some cells, and the cells in order as seen from there.
pub(super) fn normalised(places: &[Place]) -> Option<(Place, Vec<Cell>)> {
    let (left, top) =
        (places.iter().map(|place| place.0).min()?, places.iter().map(|place| place.1).min()?);
    let near = |offset: i64| (offset < MAX_SIDE).then_some(offset as i32);
    let mut cells = places
        .iter()
        .map(|(x, y)| near(x - left).zip(near(y - top)))
        .collect::<Option<Vec<Cell>>>()?;
    cells.sort_unstable();
    Some(((left, top), cells))
}

fn widened(cells: &[Cell]) -> Vec<Place> {
    cells.iter().map(|&(x, y)| (x.into(), y.into())).collect()
}

impl Shape {
    /// Runs [`normalised`] cells alone on the plane, to see if they come back within `max_period`.
    pub(super) fn find(first: &[Cell], rule: &Rule, max_period: u64, stop: Stop) -> Option<Self> {
        let (mut phases, mut room) = (vec![first.to_vec()], MAX_CELLS);
        let mut live: sparse::Cells = first.iter().copied().collect();
        while phases.len() as u64 <= max_period && !live.is_empty() && !stop() {
            room = room.checked_sub(live.len())?;
            live = sparse::step(&live, rule, Topology::PLANE).ok()?;
            let phase: Vec<Cell> = live.iter().copied().collect();
            if phase.len() == first.len()
                && let Some((step, cells)) = normalised(&widened(&phase))
                && cells == first
            {
                return Some(Self { phases, step });
            }
            phases.push(phase);
        }
        None
    }

    pub(super) fn of_pattern(
        pattern: &Pattern,
        rule: &Rule,
        period: u64,
        stop: Stop,
    ) -> Option<Self> {
        let cells = pattern.moved_to(&Point::default()).cells(MAX_CELLS / period.to_usize()?)?;
        Self::find(&normalised(&widened(&cells))?.1, rule, period, stop)
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub(super) fn apgcode(&self) -> String {
        let shapes = self.phases.iter().flat_map(|phase| {
            Orientation::all()
                .map(|orientation| encode_shape(phase.iter().map(|&cell| orientation.apply(cell))))
        });
        let shape = shapes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
        match (self.period(), self.step) {
            (1, (0, 0)) => format!("xs{}_{shape}", self.phases[0].len()),
            (period, (0, 0)) => format!("xp{period}_{shape}"),
            (period, _) => format!("xq{period}_{shape}"),
        }
    }

    /// Each cell of each phase, with the phase's number.
    pub(super) fn trace(&self) -> impl Iterator<Item = (i64, Place)> {
        (0..).zip(&self.phases).flat_map(|(phase, cells)| {
            cells.iter().map(move |&(x, y)| (phase, (x.into(), y.into())))
        })
    }
}

/// A shape that is in its first phase at `corner` in generation `epoch`.
pub(super) struct Object {
    pub shape: Rc<Shape>,
    pub corner: Place,
    pub epoch: i64,
}

impl Object {
    /// Its cells at any generation, earlier or later, if it were alone.
    pub(super) fn cells_at(&self, generation: i64) -> impl Iterator<Item = Place> {
        let (age, period, step) = (generation - self.epoch, self.shape.period(), self.shape.step);
        let laps = age.div_euclid(period);
        let (left, top) = (self.corner.0 + laps * step.0, self.corner.1 + laps * step.1);
        self.shape.phases[age.rem_euclid(period) as usize]
            .iter()
            .map(move |&(x, y)| (left + i64::from(x), top + i64::from(y)))
    }

    pub(super) fn keeps_pace_with(&self, other: &Self) -> bool {
        let over = |ours: &Shape, theirs: &Shape| {
            (ours.step.0 * theirs.period(), ours.step.1 * theirs.period())
        };
        over(&self.shape, &other.shape) == over(&other.shape, &self.shape)
    }
}
