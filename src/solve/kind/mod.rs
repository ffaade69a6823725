//! Each kind of problem: what it refuses, how it is put to a method, and how the plain stepper
//! checks what comes back.

mod breadth;
mod builder;
mod file;
mod motion;
mod parent;
mod periodic;
mod plan;

use super::error::SolveError;
use super::problem::{Kind, Problem, Space};
use super::symmetry::Symmetry;
pub(super) use plan::{Candidate, Case, Flaw, InBox, InStrip, Plan};

pub(super) fn plan(problem: &Problem) -> Result<Plan<'_>, SolveError> {
    check_options(problem).map_err(SolveError::Contradiction)?;
    let [table, _] = problem.rule.tables().ok_or(SolveError::Rule(problem.rule))?;
    match &problem.kind {
        Kind::Parent { child, generations, region } => {
            parent::plan(problem, child, *generations as usize, region)
        }
        Kind::Ship { speed, space: Space::Breadth(breadth) } => {
            breadth::plan(problem, table, *speed, *breadth as usize)
        }
        Kind::Ship { speed, space } => {
            periodic::plan(problem, speed.period as usize, Some(*speed), space)
        }
        Kind::Oscillator { period, space } => {
            periodic::plan(problem, *period as usize, None, space)
        }
        Kind::Grid(file) => file::plan(problem, file),
    }
}

fn check_options(problem: &Problem) -> Result<(), &'static str> {
    let Problem { kind, symmetry, shard, population, is_single, .. } = problem;
    match kind {
        _ if population.is_empty() => Err("the least population is over the greatest"),
        _ if shard.index >= shard.count => {
            Err("shards count from 0, up to one less than their number")
        }
        _ if shard.count > 1_000_000_000 => Err("there can be up to 1,000,000,000 shards"),
        Kind::Ship { .. } => Ok(()),
        _ if matches!(symmetry, Symmetry::Gutter | Symmetry::Glide) => {
            Err("the symmetries gutter and glide are for ships")
        }
        Kind::Oscillator { period: 0, .. } => Err("a period is at least 1"),
        Kind::Parent { generations: 0, .. } => Err("a parent is at least 1 generation back"),
        Kind::Parent { .. } | Kind::Grid(_) if *is_single => {
            Err("only still lifes, oscillators and ships are told apart into single objects")
        }
        _ => Ok(()),
    }
}
