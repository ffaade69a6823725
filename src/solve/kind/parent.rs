//! Parents: the generations before a pattern.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::builder::{self, Builder, positions};
use super::plan::{self, Candidate, Case, Flaw, InBox, Plan, ensure};
use crate::engine::plain::States;
use crate::geometry::{Area, Bounds, Cell as Position, Point};
use crate::pattern::{Document, Layers};
use crate::rule::{State, Topology};
use crate::solve::error::{MAX_CELLS, SolveError};
use crate::solve::grid::{Cell, Freedom, Grid};
use crate::solve::problem::{Problem, Region, USUAL_MARGIN};

struct Parent<'a> {
    problem: &'a Problem,
    topology: Topology,
    child: States,
    generations: usize,
    /// Whether the parent's generation is odd, as 1 or 0.
    start: usize,
    area: Area,
    /// The cells that must match, if not all.
    loose: Option<Area>,
}

pub(super) fn plan<'a>(
    problem: &'a Problem,
    child: &Document,
    generations: usize,
    region: &Region,
) -> Result<Plan<'a>, SolveError> {
    let topology = child.topology;
    let cells = if child.rule.has_marks() {
        Layers::from(child.pattern().clone())
    } else {
        child.cells.clone()
    };
    let bounds = bounds_of(region, cells.bounds(), topology, generations)?;
    let origin = if topology.is_plane() { bounds.corner() } else { Point::default() };
    let near = |bounds: &Bounds| area_of(bounds, &origin).ok_or(SolveError::TooLarge);
    let area = near(&bounds)?;
    let size = builder::size(area, generations)?;
    builder::check_symmetry(problem.rule, problem.symmetry, area)?;
    let own_area = cells.bounds().as_ref().map(near).transpose()?;
    let cells = cells.translated(&(&Point::default() - &origin)).cells(MAX_CELLS);
    let start =
        usize::from(problem.rule.alternates() && child.generation.bit(0) != (generations % 2 == 1));
    let parent = Parent {
        problem,
        topology,
        child: cells.ok_or(SolveError::TooLarge)?.into_iter().collect(),
        generations,
        start,
        area,
        loose: own_area.filter(|_| *region == Region::Loose),
    };
    if parent.child.values().any(|&state| usize::from(state) >= problem.rule.states()) {
        return Err(SolveError::Contradiction("the pattern has a state that the rule lacks"));
    }
    let blank = Document { topology, generation: start.into(), ..plan::blank(problem.rule) };
    Ok(Plan { cases: vec![Case::Box(Box::new(parent))], size, blank, origin })
}

/// The box of the first generation.
fn bounds_of(
    region: &Region,
    child: Option<Bounds>,
    topology: Topology,
    generations: usize,
) -> Result<Bounds, SolveError> {
    let grown = |margin: usize| {
        let cause = "an empty pattern has no bounds, so its parents need a region";
        let Bounds { x, y, width, height } =
            child.clone().ok_or(SolveError::Contradiction(cause))?;
        let corner = Point::new(x - margin, y - margin);
        Ok::<_, SolveError>(Bounds::new(corner, width + 2 * margin, height + 2 * margin))
    };
    let bounds = match region {
        Region::Usual if topology.is_finite() => {
            topology.extent(&Bounds::of_cell(Point::default()))
        }
        Region::Usual => topology.extent(&grown(USUAL_MARGIN)?),
        Region::Loose => topology.extent(&grown(generations)?),
        Region::Margin(margin) => grown(*margin as usize)?,
        Region::Within(bounds) => bounds.clone(),
    };
    let on_board = topology.clip(&bounds);
    if on_board.is_empty() {
        return Err(SolveError::Contradiction("the region holds no cell of the board"));
    }
    Ok(on_board)
}

/// Gives `None` unless it lies well within the range of a position.
fn area_of(bounds: &Bounds, origin: &Point) -> Option<Area> {
    let [start, end] = [bounds.corner(), bounds.end()].map(|point| &point - origin);
    let near = |number: &BigInt| number.to_i32().filter(|it| it.unsigned_abs() < 1 << 28);
    Some(Area::spanning(near(&start.x)?..near(&end.x)?, near(&start.y)?..near(&end.y)?))
}

impl Parent<'_> {
    /// The cells of a generation that can reach the child's bounds, if only those matter. Across
    /// the edges of a board, any in the box may.
    fn cone(&self, generation: usize) -> Option<Area> {
        let is_cut = self.topology.is_plane() || generation == self.generations;
        let reach = self.generations - generation;
        self.loose.map(|bounds| if is_cut { bounds.grown(reach) } else { self.area })
    }

    /// The cells that the box can give birth to, in reading order; `None` if the child has others.
    fn reached(&self) -> Option<Vec<Position>> {
        let located = |(x, y): Position| self.topology.locate(x.into(), y.into());
        let places = positions(self.area.grown(1)).filter_map(located);
        let reached = BTreeSet::from_iter(places.map(|(x, y)| (y as i32, x as i32)));
        let holds_child = self.child.keys().all(|&(x, y)| reached.contains(&(y, x)));
        holds_child.then(|| reached.into_iter().map(|(y, x)| (x, y)).collect())
    }
}

impl InBox for Parent<'_> {
    fn grid(&self, is_stopped: &dyn Fn() -> bool) -> Option<Grid> {
        let mut builder = Builder::new(self.problem.rule, self.area, self.topology);
        let matters = |generation, at| self.cone(generation).is_none_or(|cone| cone.contains(at));
        for generation in 0..self.generations {
            builder.push_generation(|at| (!matters(generation, at)).then_some(Cell::DEAD));
        }
        // A board's edges may lack the symmetry, and so may the later generations.
        let symmetric = if self.topology.is_plane() { self.generations } else { 1 };
        builder.impose(self.problem.symmetry, 0..symmetric);
        for at in self.reached()? {
            for later in (1..=self.generations).filter(|&later| matters(later, at)) {
                if is_stopped() {
                    return None;
                }
                let next = match later == self.generations {
                    true => Cell::Known(self.child.get(&at).copied().unwrap_or(0)),
                    false => builder.at(later, at),
                };
                builder.follow(later - 1, self.start + later - 1, at, next);
            }
        }
        builder.finish(None, Freedom::default())
    }

    fn check(&self, grid: &Grid, values: &[State]) -> Result<Candidate, Flaw> {
        let first = plan::states(self.area, &grid.generations[0], values);
        plan::ensure_symmetry(&first, self.problem.symmetry, self.area)?;
        let mut cells = first.clone();
        for time in self.start..self.start + self.generations {
            ensure(self.loose.is_some() || cells.keys().all(|&at| self.area.contains(at)))?;
            cells = plan::step(&cells, self.problem.rule, self.topology, time)?;
        }
        cells.retain(|&at, _| self.loose.is_none_or(|bounds| bounds.contains(at)));
        ensure(cells == self.child)?;
        Ok(Candidate { phases: vec![first], shift: None })
    }
}
