//! Ships of a given breadth and of any length.

use super::motion::Motion;
use super::plan::{self, Candidate, Case, Flaw, InStrip, Plan, ensure};
use crate::engine::plain::States;
use crate::geometry::{Orientation, Point};
use crate::rule::{Rule, Table};
use crate::solve::error::SolveError;
use crate::solve::problem::{Listing, Problem};
use crate::solve::speed::Speed;
use crate::solve::strip::{Mirror, Ship, Strip};
use crate::solve::symmetry::Symmetry;

struct Course {
    rule: Rule,
    strip: Strip,
    /// Turns the strip's way, which is up, into the ship's.
    orientation: Orientation,
}

pub(super) fn plan<'a>(
    problem: &Problem,
    table: Table,
    speed: Speed,
    breadth: usize,
) -> Result<Plan<'a>, SolveError> {
    let Problem { rule, symmetry, .. } = *problem;
    check_options(problem, breadth).map_err(SolveError::Contradiction)?;
    let mut courses: Vec<Course> = Vec::new();
    for (x, y) in speed.shifts() {
        let (period, shift) = (speed.period as usize, speed.distance() as usize);
        let mirror = match symmetry {
            _ if x != 0 && y != 0 => {
                return Err(SolveError::Contradiction(
                    "only an orthogonal ship can have any length",
                ));
            }
            Symmetry::None => Mirror::None,
            Symmetry::Mirror if x == 0 => Mirror::Plain,
            Symmetry::Flip if y == 0 => Mirror::Plain,
            Symmetry::Gutter if x == 0 => Mirror::Gutter,
            Symmetry::Glide if period.is_multiple_of(2) && shift.is_multiple_of(2) => Mirror::Glide,
            _ => return Err(SolveError::AsymmetricSpeed(speed, symmetry)),
        };
        let orientation = match (x.signum(), y.signum()) {
            (0, -1) => Orientation::IDENTITY,
            (0, _) => Orientation::FLIP,
            (1, _) => Orientation::TURN_CLOCKWISE,
            _ => Orientation::TURN_ANTICLOCKWISE,
        };
        let table = table.seen_through(orientation);
        if mirror != Mirror::None && table != table.seen_through(Orientation::MIRROR) {
            return Err(SolveError::AsymmetricRule(rule, symmetry));
        }
        if courses.iter().all(|old| old.strip.table != table) {
            let strip = Strip { table, period, shift, breadth, mirror };
            courses.push(Course { rule, strip, orientation });
        }
    }
    let cases = courses.into_iter().map(|course| Case::Strip(Box::new(course))).collect();
    Ok(Plan { cases, size: 0, blank: plan::blank(rule), origin: Point::default() })
}

fn check_options(problem: &Problem, breadth: usize) -> Result<(), &'static str> {
    if problem.rule.states() > 2 || problem.rule.alternates() {
        Err("in a Generations rule, or one with B0 and no S8, a ship needs a box")
    } else if problem.minds_population() || problem.listing == Listing::Count {
        Err("ships of any length have no end, so counts and populations need a box")
    } else if breadth == 0 {
        Err("a breadth is at least 1")
    } else if problem.symmetry == Symmetry::Gutter && breadth.is_multiple_of(2) {
        Err("a gutter needs an odd breadth")
    } else {
        Ok(())
    }
}

impl InStrip for Course {
    fn strip(&self) -> &Strip {
        &self.strip
    }

    fn cells(&self, ship: &Ship) -> States {
        let rows = || ship.iter().map(|cell| cell[1]);
        let end = (self.strip.breadth as i32 - 1, rows().max().unwrap_or(0));
        // The strip's corners are turned too, so that it starts from (0, 0) again.
        let [one, other] =
            [(0, rows().min().unwrap_or(0)), end].map(|at| self.orientation.apply(at));
        let turned = ship.iter().map(|&cell| self.orientation.apply(cell.into()));
        turned.map(|(x, y)| ((x - one.0.min(other.0), y - one.1.min(other.1)), 1)).collect()
    }

    fn check(&self, ship: &Ship) -> Result<Candidate, Flaw> {
        let Strip { period, shift, breadth, .. } = self.strip;
        let shift = self.orientation.apply((0, -(shift as i32)));
        let candidate = Motion { period, shift }.check(self.cells(ship), self.rule)?;
        let across = |&(x, y): &(i32, i32)| if self.orientation.swaps_axes() { y } else { x };
        let mut cells = candidate.phases.iter().flat_map(|phase| phase.keys());
        ensure(cells.all(|at| (0..breadth as i32).contains(&across(at))))?;
        Ok(candidate)
    }
}
