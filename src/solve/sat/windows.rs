//! Solves a large grid a window at a time, which is large neighbourhood search.
//!
//! The variables join a tile at a time, in reading order, and a transition counts once all its
//! variables have joined. The values so far always satisfy all that count. To take in a tile, it is
//! solved together with the variables near it, while the rest keep their values. Where that fails
//! the window widens, and if it fails with nothing left outside, so would the whole.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::{FxHashMap, FxHashSet};

use super::encoding::Encoding;
use super::instance::Instance;
use crate::rule::State;
use crate::solve::grid::{Cell, Grid, Transition};
use crate::solve::method::{Monitor, Outcome, Resources, Shard};

const TILE_SIDE: usize = 8;

/// How far the first window reaches beyond its tile, in transitions. Each is two cells.
const FIRST_REACH: usize = 2;

/// A window is given up after so many conflicts times the square of its reach.
const PATIENCE: u64 = 5_000;

pub(super) enum Attempt {
    Solved(Vec<State>),
    /// Only the whole grid can tell.
    GaveUp,
    Ended(Outcome),
}

pub(super) fn are_useful(grid: &Grid) -> bool {
    grid.width * grid.height > 4 * TILE_SIDE * TILE_SIDE
}

/// Heeds the population, but not the grid's differences.
pub(super) fn solve(
    grid: &Grid,
    encoding: &Encoding,
    hints: &[State],
    resources: &Resources,
    monitor: &dyn Monitor<[State]>,
) -> Attempt {
    let mut sweep = Sweep::new(grid, hints, monitor.population());
    let is_alone = resources.shard == Shard::WHOLE;
    for tile in tiles(grid) {
        sweep.join(&tile);
        let mut reach = FIRST_REACH;
        loop {
            let window = sweep.window(&tile, reach);
            // A shard leaves a long proof to the whole grid, of which it has only a part.
            let is_decisive = window.is_closed && !sweep.is_bounded() && is_alone;
            let conflicts = if is_decisive { u64::MAX } else { PATIENCE * reach.pow(2) as u64 };
            let first = First::new(monitor, sweep.quota(&window), conflicts);
            let threads = if reach > 2 * FIRST_REACH { resources.threads } else { 1 };
            let resources = Resources { threads, shard: Shard::WHOLE, ..*resources };
            let outcome = sweep.search(&window, encoding, &resources, &first);
            let is_widest = window.is_closed || outcome == Outcome::OutOfMemory;
            match first.solution.into_inner() {
                Some(values) => break sweep.adopt(&window, &values),
                None if is_decisive || monitor.is_stopped() => return Attempt::Ended(outcome),
                None if is_widest => return Attempt::GaveUp,
                None => reach += (reach / 2).max(FIRST_REACH),
            }
        }
    }
    Attempt::Solved(sweep.values)
}

/// The variables by the tile that they first appear in.
fn tiles(grid: &Grid) -> Vec<Vec<usize>> {
    let across = grid.width.div_ceil(TILE_SIDE);
    let mut tiles = vec![Vec::new(); across * grid.height.div_ceil(TILE_SIDE)];
    let mut is_placed = vec![false; grid.variables];
    for place in 0..grid.width * grid.height {
        let tile = place / grid.width / TILE_SIDE * across + place % grid.width / TILE_SIDE;
        let variables = grid.generations.iter().filter_map(|cells| cells[place].variable());
        tiles[tile]
            .extend(variables.filter(|&index| !std::mem::replace(&mut is_placed[index], true)));
    }
    tiles.retain(|tile| !tile.is_empty());
    tiles
}

fn variables_of(transition: &Transition) -> impl Iterator<Item = usize> {
    transition.block.into_iter().chain([transition.next]).filter_map(Cell::variable)
}

struct Sweep<'a> {
    grid: &'a Grid,
    /// For each variable, the transitions that it is in and its cells in the first generation.
    uses: Vec<(Vec<u32>, Vec<Cell>)>,
    has_joined: Vec<bool>,
    values: Vec<State>,
    wanted: RangeInclusive<usize>,
    /// The cells of the first generation that are known or have joined, and those of them that live.
    cells: usize,
    population: usize,
}

struct Window {
    variables: Vec<usize>,
    /// All that count and hold one of the variables.
    transitions: Vec<u32>,
    /// Whether those hold no other variable.
    is_closed: bool,
}

impl<'a> Sweep<'a> {
    fn new(grid: &'a Grid, hints: &[State], wanted: RangeInclusive<usize>) -> Self {
        let mut uses = vec![(Vec::new(), Vec::new()); grid.variables];
        for (index, transition) in (0..).zip(&grid.transitions) {
            variables_of(transition).for_each(|variable| uses[variable].0.push(index));
        }
        let (mut cells, mut population) = (0, 0);
        for &cell in &grid.generations[0] {
            match cell.variable() {
                Some(variable) => uses[variable].1.push(cell),
                None => {
                    (cells, population) = (cells + 1, population + usize::from(cell != Cell::DEAD))
                }
            }
        }
        let has_joined = vec![false; grid.variables];
        Self { grid, uses, has_joined, values: hints.to_vec(), wanted, cells, population }
    }

    fn is_bounded(&self) -> bool {
        *self.wanted.start() > 0 || *self.wanted.end() < self.grid.generations[0].len()
    }

    fn first_cells(&self, variables: &[usize]) -> impl Iterator<Item = Cell> {
        variables.iter().flat_map(|&variable| self.uses[variable].1.iter().copied())
    }

    fn population_of(&self, variables: &[usize]) -> usize {
        self.first_cells(variables).filter(|cell| cell.state(&self.values) != 0).count()
    }

    fn join(&mut self, tile: &[usize]) {
        tile.iter().for_each(|&variable| self.has_joined[variable] = true);
        self.cells += self.first_cells(tile).count();
        self.population += self.population_of(tile);
    }

    /// By breadth-first search, so that it follows symmetries and the edges of a board.
    fn window(&self, tile: &[usize], reach: usize) -> Window {
        let mut window =
            Window { variables: tile.to_vec(), transitions: Vec::new(), is_closed: false };
        let mut variables = FxHashSet::from_iter(tile.iter().copied());
        let (mut transitions, mut latest) = (FxHashSet::default(), tile.to_vec());
        for distance in 0..=reach {
            let mut next = Vec::new();
            for &index in latest.iter().flat_map(|&variable| &self.uses[variable].0) {
                let others = || variables_of(&self.grid.transitions[index as usize]);
                if transitions.insert(index) && others().all(|other| self.has_joined[other]) {
                    window.transitions.push(index);
                    next.extend(others().filter(|&other| variables.insert(other)));
                }
            }
            window.is_closed = next.is_empty();
            if distance < reach {
                window.variables.extend(&next);
            }
            latest = next;
        }
        window.variables.sort_unstable();
        window.transitions.sort_unstable();
        window
    }

    /// The window's population: the least keeps pace with the share of cells that have joined.
    fn quota(&self, window: &Window) -> RangeInclusive<usize> {
        let outside = self.population - self.population_of(&window.variables);
        let least = self.wanted.start().saturating_mul(self.cells) / self.grid.generations[0].len();
        least.saturating_sub(outside)..=self.wanted.end().saturating_sub(outside)
    }

    fn search(
        &self,
        window: &Window,
        encoding: &Encoding,
        resources: &Resources,
        first: &First,
    ) -> Outcome {
        let renumbered = FxHashMap::from_iter(window.variables.iter().copied().zip(0..));
        let local = |cell: Cell| match (cell, cell.variable().and_then(|old| renumbered.get(&old)))
        {
            (_, None) => Cell::Known(cell.state(&self.values)),
            (Cell::Negated(_), Some(&index)) => Cell::Negated(index),
            (_, Some(&index)) => Cell::Variable(index),
        };
        let transitions = window.transitions.iter().map(|&index| {
            let Transition { block, next, table } = self.grid.transitions[index as usize];
            Transition { block: block.map(local), next: local(next), table }
        });
        let instance = Instance {
            encoding,
            hints: &Vec::from_iter(window.variables.iter().map(|&variable| self.values[variable])),
            transitions: &Vec::from_iter(transitions),
            differences: &[],
            width: usize::MAX,
            first: &Vec::from_iter(self.first_cells(&window.variables).map(local)),
        };
        instance.search(resources, first)
    }

    fn adopt(&mut self, window: &Window, values: &[State]) {
        self.population -= self.population_of(&window.variables);
        for (&variable, &value) in window.variables.iter().zip(values) {
            self.values[variable] = value;
        }
        self.population += self.population_of(&window.variables);
    }
}

/// Keeps a window's first solution.
struct First<'a> {
    outer: &'a dyn Monitor<[State]>,
    population: RangeInclusive<usize>,
    conflicts_left: AtomicU64,
    solution: OnceLock<Vec<State>>,
}

impl<'a> First<'a> {
    fn new(
        outer: &'a dyn Monitor<[State]>,
        population: RangeInclusive<usize>,
        conflicts: u64,
    ) -> Self {
        Self { outer, population, conflicts_left: conflicts.into(), solution: OnceLock::new() }
    }
}

impl Monitor<[State]> for First<'_> {
    fn found(&self, values: &[State]) -> ControlFlow<()> {
        self.solution.get_or_init(|| values.to_vec());
        ControlFlow::Break(())
    }

    fn population(&self) -> RangeInclusive<usize> {
        self.population.clone()
    }

    fn is_stopped(&self) -> bool {
        self.solution.get().is_some()
            || self.conflicts_left.load(Relaxed) == 0
            || self.outer.is_stopped()
    }

    fn worked(&self, steps: u64) {
        let less = |left: u64| Some(left.saturating_sub(steps));
        let _ = self.conflicts_left.fetch_update(Relaxed, Relaxed, less);
        self.outer.worked(steps);
    }

    fn partial(&self, _: usize, _: &[State]) {}
}
