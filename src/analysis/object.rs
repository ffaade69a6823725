//! A periodic object: its phases, its apgcode, and where it is at any generation.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use num_integer::Integer;

use super::octagon::Octagon;
use super::subject::Subject;
use super::sweep::Position;

use crate::format::apgcode::encode_shape;
use crate::geometry::{Area, Cell, Point, set_bits};
use crate::pattern::{Pattern, PatternBuilder};
use crate::rule::OFFSETS;

/// The largest object that gets an apgcode: the cells of all its phases together, and its longer side.
pub(super) const MAX_CELLS: usize = 10_000_000;
const MAX_SIDE: i64 = 100_000;

/// The cells of a pattern in order, unless they are more than `limit` or too far away.
pub(super) fn positions(pattern: &Pattern, limit: usize) -> Option<Vec<Position>> {
    let mut positions =
        Vec::with_capacity(pattern.population().try_into().ok().filter(|&count| count <= limit)?);
    pattern
        .visit_leaves(&Point::default(), |left, top, leaf| {
            positions.extend(
                set_bits(leaf).map(|bit| (left + i64::from(bit % 8), top + i64::from(bit / 8))),
            );
            ControlFlow::<()>::Continue(())
        })?
        .continue_value()?;
    positions.sort_unstable();
    Some(positions)
}

pub(super) fn pattern_of(positions: impl IntoIterator<Item = Position>) -> Pattern {
    let mut builder = PatternBuilder::default();
    positions.into_iter().for_each(|(x, y)| builder.add_bits(x, y, 1));
    builder.finish()
}

pub(super) fn bounds(positions: impl IntoIterator<Item = Position>) -> Option<Area<i64>> {
    positions.into_iter().map(|position| Area::new(position, 1, 1)).reduce(Area::union)
}

/// The top left corner of some cells, and the cells in order as seen from there.
pub(super) fn normalised(positions: &[Position]) -> Option<(Position, Vec<Cell>)> {
    let area = bounds(positions.iter().copied())?;
    (area.longer_side() <= MAX_SIDE).then(|| {
        let (left, top) = area.corner();
        let near = |&(x, y): &Position| ((x - left) as i32, (y - top) as i32);
        let mut cells = Vec::from_iter(positions.iter().map(near));
        cells.sort_unstable();
        ((left, top), cells)
    })
}

pub(super) fn widened((x, y): Cell) -> Position {
    (x.into(), y.into())
}

/// The phases that an object goes through, wherever it lies.
pub(super) struct Orbit {
    /// The first has its corner at the origin.
    pub phases: Vec<Vec<Cell>>,
    /// The move in one period.
    pub shift: Position,
    /// Around all phases, once it has been asked for.
    octagon: OnceCell<Octagon>,
}

impl Orbit {
    pub(super) fn new(phases: Vec<Vec<Cell>>, shift: Position) -> Self {
        Self { phases, shift, octagon: OnceCell::new() }
    }

    /// The most cells that the phases of all orbits may hold.
    pub(super) fn room(subject: &Subject) -> usize {
        MAX_CELLS.min(subject.room_for(4 * size_of::<Cell>()))
    }

    /// Runs [`normalised`] cells of generation `epoch` alone on the plane, to see if they come
    /// back within `max_period` and `room` cells.
    pub(super) fn find(
        first: &[Cell],
        epoch: i64,
        max_period: u64,
        mut room: usize,
        subject: &Subject,
    ) -> Option<Self> {
        let (tables, mut phases) = (subject.tables()?, Vec::new());
        let mut live = Vec::from_iter(first.iter().map(|&cell| (widened(cell), ())));
        for age in 0..max_period {
            room = room.checked_sub(live.len()).filter(|_| !subject.is_stopped())?;
            phases.push(live.iter().map(|&((x, y), ())| (x as i32, y as i32)).collect());
            live = tables.step(&live, epoch + age as i64);
            let (((x, y), ()), (left, top)) = (*live.first()?, widened(first[0]));
            let shift = (x - left, y - top);
            let moved =
                first.iter().map(|&cell| widened(cell)).map(|(x, y)| (x + shift.0, y + shift.1));
            if (age + 1).is_multiple_of(tables.rule_period)
                && live.iter().map(|cell| cell.0).eq(moved)
            {
                return Some(Self::new(phases, shift));
            }
        }
        None
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// The cells of all its phases.
    pub(super) fn size(&self) -> usize {
        self.phases.iter().map(Vec::len).sum()
    }

    /// The move and the generations that it takes, in lowest terms.
    pub(super) fn velocity(&self) -> (Position, i64) {
        velocity(self.shift, self.period())
    }

    /// Each cell of each phase, with the phase's number.
    pub(super) fn trace(&self) -> impl Iterator<Item = (i64, Position)> {
        (0..)
            .zip(&self.phases)
            .flat_map(|(phase, cells)| cells.iter().map(move |&cell| (phase, widened(cell))))
    }
}

pub(super) fn velocity((dx, dy): Position, period: i64) -> (Position, i64) {
    let common = dx.gcd(&dy).gcd(&period);
    ((dx / common, dy / common), period / common)
}

/// An orbit that is in its first phase at `corner` in generation `epoch`.
#[derive(Clone)]
pub(super) struct Object {
    pub orbit: Rc<Orbit>,
    pub corner: Position,
    pub epoch: i64,
}

impl Object {
    /// Its cells at any generation, earlier or later, if it were alone.
    pub(super) fn cells_at(&self, generation: i64) -> impl Iterator<Item = Position> + Clone {
        let (age, period, shift) = (generation - self.epoch, self.orbit.period(), self.orbit.shift);
        let periods = age.div_euclid(period);
        let (left, top) = (self.corner.0 + periods * shift.0, self.corner.1 + periods * shift.1);
        self.orbit.phases[age.rem_euclid(period) as usize]
            .iter()
            .map(move |&(x, y)| (left + i64::from(x), top + i64::from(y)))
    }

    /// Whether it is among these sorted cells of a generation, with no other touching it.
    pub(super) fn stands_apart(&self, generation: i64, cells: &[Position]) -> bool {
        let mut own = Vec::from_iter(self.cells_at(generation));
        own.sort_unstable();
        let around = |&(x, y): &Position| OFFSETS.map(widened).map(|(dx, dy)| (x + dx, y + dy));
        (own.iter().flat_map(around))
            .all(|place| own.binary_search(&place).is_ok() == cells.binary_search(&place).is_ok())
    }

    /// The least octagon of its velocity that it stays within.
    pub(super) fn octagon(&self) -> Octagon {
        let Self { orbit, corner, epoch } = self;
        let around_phases = || Octagon::holding(|| orbit.trace(), orbit.velocity());
        orbit.octagon.get_or_init(around_phases).moved(*corner, *epoch)
    }

    pub(super) fn is_ship(&self) -> bool {
        self.orbit.shift != (0, 0)
    }

    pub(super) fn keeps_pace_with(&self, other: &Self) -> bool {
        self.orbit.velocity() == other.orbit.velocity()
    }

    /// The shortest code over the symmetries of the rule and the phases; under B0, the even ones.
    pub(super) fn apgcode(&self, subject: &Subject) -> String {
        let Orbit { phases, shift, .. } = &*self.orbit;
        let shapes = (phases.iter().zip(self.epoch..))
            .filter(|&(_, generation)| subject.runs_as_generation_zero(generation))
            .flat_map(|(phase, _)| {
                subject
                    .symmetries()
                    .iter()
                    .map(|symmetry| encode_shape(phase.iter().map(|&cell| symmetry.apply(cell))))
            });
        let shape = shapes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
        match (phases.len(), shift) {
            (1, (0, 0)) => format!("xs{}_{shape}", phases[0].len()),
            (period, (0, 0)) => format!("xp{period}_{shape}"),
            (period, _) => format!("xq{period}_{shape}"),
        }
    }
}

/// The pattern that objects make at a generation.
pub(super) fn assemble(objects: &[Object], generation: u64) -> Pattern {
    pattern_of(objects.iter().flat_map(|object| object.cells_at(generation as i64)))
}
