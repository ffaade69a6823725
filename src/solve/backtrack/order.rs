//! The order in which the cells are decided, and the solutions that it can spare itself.

use rustc_hash::FxHashSet;

use crate::solve::grid::{Cell, Grid};

/// The lines in which a solution is compared with its images.
const FIRST_LINES: usize = 3;
/// The most phases of an oscillator that are compared, since each adds to every cell's work.
const MAX_PHASES: usize = 8;

/// A cell's place, counted from the corner where the search starts.
#[derive(Clone, Copy)]
struct Place {
    line: usize,
    across: usize,
    time: usize,
}

/// The box as lines that are filled one after another.
pub struct Sweep<'a> {
    grid: &'a Grid,
    /// The axis on which the lines follow each other, and the other.
    axes: [usize; 2],
    /// The lines, and the cells of each.
    size: [usize; 2],
    shift: [i32; 2],
}

impl<'a> Sweep<'a> {
    /// Time grows exponentially with the unknowns of a line, but from the front of a ship much
    /// more slowly than from its side.
    pub fn new(grid: &'a Grid) -> Self {
        let sweeps = [[1, 0], [0, 1]].map(|axes| Self {
            grid,
            axes,
            size: axes.map(|axis| [grid.width, grid.height][axis]),
            shift: axes.map(|axis| grid.shift.unwrap_or_default()[axis]),
        });
        let cost = |sweep: &Self| {
            let [ahead, aside] = sweep.shift.map(i32::abs);
            sweep.breadth() * if ahead > aside { 2 } else { 3 }
        };
        sweeps.into_iter().min_by_key(cost).expect("there are two")
    }

    /// For each variable, how many are decided before it.
    pub fn ranks(&self) -> Vec<usize> {
        let mut places: Vec<Place> = self.places().collect();
        let period = self.grid.generations.len();
        let [ahead, aside] = self.shift.map(|shift| shift.unsigned_abs() as usize);
        // A later generation of a ship has moved on, so its line lies further back in the ship.
        // A front that slants by a line for each period of cells was the fastest.
        places.sort_by_key(|&Place { line, across, time }| match ahead {
            0 => [line, period * across + aside * time, time],
            _ => [period * line + ahead * time + across, line, time],
        });
        let mut ranks = vec![usize::MAX; self.grid.variables];
        let variables = places.into_iter().filter_map(|place| self.cell(place).variable());
        for (rank, variable) in variables.enumerate() {
            ranks[variable] = ranks[variable].min(rank);
        }
        ranks
    }

    /// Lists of cells of which one must not be empty, or else the solution could start further on.
    pub fn fronts(&self) -> Vec<Vec<Cell>> {
        let cells = |is_wanted: &dyn Fn(&Place) -> bool| -> Vec<Cell> {
            self.places().filter(is_wanted).map(|place| self.cell(place)).collect()
        };
        let freedom = self.grid.freedom;
        let [ahead, aside] = self.shift.map(|shift| shift.unsigned_abs() as usize);
        let is_moving = self.grid.is_moving();
        let mut fronts = Vec::new();
        if freedom.slide[self.axes[0]] {
            let is_any_phase_first = freedom.phase && !is_moving;
            fronts.push(cells(&|at| at.line == 0 && (at.time == 0 || !is_any_phase_first)));
        }
        if freedom.phase && is_moving {
            // Unless the generation after the last leaves the box, the second could be the first.
            fronts.push(cells(&|at| at.time == 0 && (at.line < ahead || at.across < aside)));
        }
        fronts
    }

    /// For each symmetry that turns solutions into others, the first cells with their images.
    pub fn symmetries(&self) -> Vec<Vec<[Cell; 2]>> {
        let pairs = |image: &dyn Fn(Place) -> Place| {
            let first = self.places().filter(|at| at.line < FIRST_LINES);
            first.map(|at| [self.cell(at), self.cell(image(at))]).collect()
        };
        let (freedom, period) = (self.grid.freedom, self.grid.generations.len());
        let mut symmetries = Vec::new();
        if freedom.flip[self.axes[1]] {
            symmetries.push(pairs(&|at| Place { across: self.size[1] - 1 - at.across, ..at }));
        }
        if freedom.phase && !self.grid.is_moving() {
            for later in 1..period.min(MAX_PHASES) {
                symmetries.push(pairs(&|at| Place { time: (at.time + later) % period, ..at }));
            }
        }
        symmetries
    }

    /// The most variables in a line.
    fn breadth(&self) -> usize {
        let variables = |line| {
            let cells = (0..self.size[1]).map(|across| self.cell(Place { line, across, time: 0 }));
            cells.filter_map(Cell::variable).collect::<FxHashSet<_>>().len()
        };
        (0..self.size[0]).map(variables).max().unwrap_or(0)
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let [lines, cells] = self.size;
        (0..self.grid.generations.len()).flat_map(move |time| {
            (0..lines * cells).map(move |at| Place { line: at / cells, across: at % cells, time })
        })
    }

    fn cell(&self, Place { line, across, time }: Place) -> Cell {
        let mut at = [0; 2];
        for (index, steps) in [line, across].into_iter().enumerate() {
            let is_reversed = self.shift[index] > 0;
            at[self.axes[index]] = if is_reversed { self.size[index] - 1 - steps } else { steps };
        }
        self.grid.generations[time][at[1] * self.grid.width + at[0]]
    }
}
