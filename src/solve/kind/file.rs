//! The grid of a Logic Life Search file. All around it is dead, and stays so.

use super::builder::{self, Builder, positions};
use super::plan::{self, Candidate, Case, Flaw, InBox, Plan, ensure};
use crate::geometry::{Area, Cell as Position, Point};
use crate::rule::{State, Topology};
use crate::solve::error::SolveError;
use crate::solve::grid::{Freedom, Grid};
use crate::solve::lls::File;
use crate::solve::problem::Problem;

struct Filling<'a> {
    problem: &'a Problem,
    file: &'a File,
    area: Area,
}

pub(super) fn plan<'a>(problem: &'a Problem, file: &'a File) -> Result<Plan<'a>, SolveError> {
    if problem.rule.states() > 2 {
        return Err(SolveError::Contradiction("the cells of a grid have only two states"));
    }
    let area = Area::new((0, 0), file.width, file.height);
    let size = builder::size(area, file.generations.len())?;
    builder::check_symmetry(problem.rule, problem.symmetry, area)?;
    let cases = vec![Case::Box(Box::new(Filling { problem, file, area }))];
    Ok(Plan { cases, size, blank: plan::blank(problem.rule), origin: Point::default() })
}

impl Filling<'_> {
    fn index(&self, (x, y): Position) -> usize {
        y as usize * self.file.width + x as usize
    }

    /// The cells of a generation that must follow from the one before.
    fn following(&self, generation: usize) -> impl Iterator<Item = Position> {
        let entries = &self.file.generations[generation];
        let is_exempt = move |at| self.area.contains(at) && entries[self.index(at)].is_exempt;
        positions(self.area.grown(1)).filter(move |&at| !is_exempt(at))
    }
}

impl InBox for Filling<'_> {
    fn grid(&self, is_stopped: &dyn Fn() -> bool) -> Option<Grid> {
        let mut builder = Builder::new(self.problem.rule, self.area, Topology::PLANE);
        for _ in 0..self.file.variables {
            builder.variable();
        }
        for entries in &self.file.generations {
            builder.push_generation(|at| Some(entries[self.index(at)].cell));
        }
        builder.impose(self.problem.symmetry, 0..self.file.generations.len());
        for later in 1..self.file.generations.len() {
            for at in self.following(later) {
                if is_stopped() {
                    return None;
                }
                builder.follow(later - 1, later - 1, at, builder.at(later, at));
            }
        }
        builder.finish(None, Freedom::default())
    }

    fn check(&self, grid: &Grid, values: &[State]) -> Result<Candidate, Flaw> {
        let states = |cells: &Vec<_>| plan::states(self.area, cells, values);
        let mut generations = Vec::from_iter(grid.generations.iter().map(states));
        for (time, pair) in generations.windows(2).enumerate() {
            let next = plan::step(&pair[0], self.problem.rule, Topology::PLANE, time)?;
            ensure(self.following(time + 1).all(|at| next.get(&at) == pair[1].get(&at)))?;
        }
        plan::ensure_symmetry(&generations[0], self.problem.symmetry, self.area)?;
        generations.truncate(1);
        Ok(Candidate { phases: generations, shift: None })
    }
}
