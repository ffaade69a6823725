//! Clause learning: a grid becomes a formula for a SAT solver.
//!
//! `template` derives a rule's clauses and `encoding` applies them to each transition. An
//! `instance` runs the `solver` on the result, within the bounds of `population`. A large grid is
//! first tried in `windows`.

mod encoding;
mod formula;
mod instance;
mod population;
mod solver;
mod template;
mod windows;

use std::hash::BuildHasher;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use rustc_hash::FxBuildHasher;

use super::grid::{Cell, Grid};
use super::method::{Monitor, Outcome, Resources};
use crate::rule::State;
use encoding::Encoding;
use instance::Instance;
use windows::Attempt;

pub(super) fn search(
    grid: &Grid,
    resources: &Resources,
    monitor: &dyn Monitor<[State]>,
) -> Outcome {
    let (encoding, hints) = (Encoding::new(grid), hints(grid, resources.seed));
    // Left to themselves, windows on a still life would all stay empty.
    let fills_itself = grid.differences.is_empty() || *monitor.population().start() > 0;
    if windows::are_useful(grid) && fills_itself {
        match windows::solve(grid, &encoding, &hints, resources, monitor) {
            Attempt::Ended(outcome) => return outcome,
            Attempt::Solved(values) if differs(grid, &values) => {
                if monitor.found(&values).is_break() {
                    return Outcome::Stopped;
                }
            }
            Attempt::Solved(_) | Attempt::GaveUp => {}
        }
    }
    let differences = [grid.differences.clone(), edges_to_touch(grid)].concat();
    Instance { differences: &differences, ..whole(grid, &encoding, &hints) }
        .search(resources, monitor)
}

/// Writes the grid with none of the shortcuts of a search, or gives `None` if it needs more memory.
pub(super) fn write_dimacs(
    grid: &Grid,
    population: &RangeInclusive<usize>,
    memory: usize,
    out: &mut impl Write,
) -> Option<io::Result<()>> {
    let (encoding, hints) = (Encoding::new(grid), hints(grid, 0));
    let instance = whole(grid, &encoding, &hints);
    let mut formula = instance.formula(memory, || false)?;
    for bound in instance.population().narrow(population, &mut formula) {
        formula.clause([bound]);
    }
    let mut write = || {
        for (place, &cell) in instance.first.iter().enumerate() {
            let (x, y) = (place % grid.width, place / grid.width);
            for state in encoding.cells.states().skip(1) {
                match encoding.cells.is(cell, state) {
                    formula::FALSE => {}
                    formula::TRUE => writeln!(out, "c cell {x} {y} {state} true")?,
                    literal => writeln!(out, "c cell {x} {y} {state} {literal}")?,
                }
            }
        }
        formula.write_dimacs(out)
    };
    formula.is_whole().then(&mut write)
}

fn whole<'a>(grid: &'a Grid, encoding: &'a Encoding, hints: &'a [State]) -> Instance<'a> {
    let Grid { transitions, differences, generations, .. } = grid;
    Instance {
        encoding,
        hints,
        transitions,
        differences,
        first: &generations[0],
        width: grid.width,
    }
}

/// All dead, or with a seed one in four alive.
fn hints(grid: &Grid, seed: u64) -> Vec<State> {
    let is_alive =
        |variable| seed != 0 && FxBuildHasher.hash_one((seed, variable)).is_multiple_of(4);
    (0..grid.variables).map(|variable| u8::from(is_alive(variable))).collect()
}

fn differs(grid: &Grid, values: &[State]) -> bool {
    let pair_differs = |[one, other]: &[Cell; 2]| one.state(values) != other.state(values);
    grid.differences.iter().all(|pairs| pairs.iter().any(pair_differs))
}

/// What can slide is taken to touch the left edge, or the top one, in some generation.
fn edges_to_touch(grid: &Grid) -> Vec<Vec<[Cell; 2]>> {
    let edges = [(grid.width, grid.height), (1, grid.width)];
    let touches = |(stride, length)| {
        let cells = grid.generations.iter();
        let edge = cells.flat_map(|cells| cells.iter().step_by(stride).take(length));
        edge.map(|&cell| [cell, Cell::DEAD]).collect()
    };
    let sliding = edges.into_iter().zip(grid.freedom.slide).filter(|&(_, slides)| slides);
    sliding.map(|(edge, _)| touches(edge)).collect()
}
