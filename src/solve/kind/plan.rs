//! A problem that is ready for the methods.

use super::builder::positions;
use crate::engine::plain::{self, States};
use crate::geometry::{Area, Cell as Position, Point};
use crate::pattern::{Document, Layers};
use crate::rule::{Rule, State, Topology};
use crate::solve::grid::{Cell, Grid};
use crate::solve::strip::{Ship, Strip};
use crate::solve::symmetry::{Symmetry, about_middle};

pub(in crate::solve) struct Plan<'a> {
    /// Together they are the whole space. There are several where a ship may go several ways.
    pub cases: Vec<Case<'a>>,
    /// The cells of a case's grid in all its generations, which is what its memory goes by.
    pub size: usize,
    /// A solution without its cells.
    pub blank: Document,
    /// Where the position (0, 0) lies.
    pub origin: Point,
}

pub(in crate::solve) enum Case<'a> {
    Box(Box<dyn InBox + 'a>),
    Strip(Box<dyn InStrip + 'a>),
}

pub(in crate::solve) trait InBox: Sync {
    /// Gives `None` where the known cells leave no solution, or if it is stopped.
    fn grid(&self, is_stopped: &dyn Fn() -> bool) -> Option<Grid>;

    fn check(&self, grid: &Grid, values: &[State]) -> Result<Candidate, Flaw>;

    /// The same problem in the middle of its box, about `side` cells across, if that is less.
    fn shrunk_to(&self, _side: usize) -> Option<Box<dyn InBox + '_>> {
        None
    }
}

pub(in crate::solve) trait InStrip: Sync {
    fn strip(&self) -> &Strip;

    /// A method's cells, turned the way that the ship is to go.
    fn cells(&self, ship: &Ship) -> States;

    fn check(&self, ship: &Ship) -> Result<Candidate, Flaw>;
}

/// A solution that has passed its check.
pub(in crate::solve) struct Candidate {
    /// The first generation, and the others of its period if it has one.
    pub phases: Vec<States>,
    /// How far it moves in a period, if it has one.
    pub shift: Option<Position>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solve) enum Flaw {
    /// Its period is shorter, which a method may leave to the check.
    RepeatsSooner,
    Wrong,
}

impl Plan<'_> {
    pub(in crate::solve) fn document(&self, cells: &States) -> Document {
        let cells = Layers::from_cells(cells.iter().map(|(&position, &state)| (position, state)));
        Document { cells: cells.translated(&self.origin), ..self.blank.clone() }
    }
}

pub(super) fn blank(rule: Rule) -> Document {
    Document { rule, ..Document::default() }
}

/// One generation of a solution.
pub(super) fn states(area: Area, cells: &[Cell], values: &[State]) -> States {
    let states = cells.iter().map(|cell| cell.state(values));
    positions(area).zip(states).filter(|&(_, state)| state != 0).collect()
}

pub(super) fn step(
    cells: &States,
    rule: Rule,
    topology: Topology,
    time: usize,
) -> Result<States, Flaw> {
    plain::step(cells, &rule, topology, time % 2 == 1).map_err(|_| Flaw::Wrong)
}

pub(super) fn mapped(cells: &States, map: impl Fn(Position) -> Position) -> States {
    cells.iter().map(|(&position, &state)| (map(position), state)).collect()
}

pub(super) fn ensure(holds: bool) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(Flaw::Wrong)
}

pub(super) fn ensure_symmetry(cells: &States, symmetry: Symmetry, area: Area) -> Result<(), Flaw> {
    let is_kept = |&it| mapped(cells, |position| about_middle(it, area, position)) == *cells;
    ensure(symmetry.group().iter().skip(1).all(is_kept))
}
