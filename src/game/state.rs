//! The game: the sparse engine, a fixed view, and three reasons to stop.

use std::fmt;

use num_bigint::BigUint;

use super::cells::Cells;
use crate::document::Document;
use crate::geometry::Cell;
use crate::rule::{Rule, State};
use crate::simulation::RunError;
use crate::topology::Topology;

/// The characters for the states from 0 up. Any later state is `?`.
const SYMBOLS: &[u8] = b".#+-:~=^!;abcdefghijklmnopqrstuvwxyz";

/// The cells that the game shows.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub left: i64,
    pub top: i64,
    pub width: usize,
    pub height: usize,
}

impl View {
    /// The column and the row in which a cell is shown, if it is.
    fn place_of(&self, (x, y): Cell) -> Option<(usize, usize)> {
        let index = |position: i32, start: i64, size| {
            usize::try_from(i64::from(position) - start).ok().filter(|&index| index < size)
        };
        index(x, self.left, self.width).zip(index(y, self.top, self.height))
    }
}

pub(crate) enum Ending {
    NoChange,
    NothingInView,
    Reached(BigUint),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoChange => write!(f, "No more changes"),
            Self::NothingInView => write!(f, "No more live cells within the boundaries"),
            Self::Reached(generation) => write!(f, "Reached generation {generation}"),
        }?;
        write!(f, ", stopping the game.")
    }
}

pub(crate) struct Game {
    cells: Cells,
    rule: Rule,
    topology: Topology,
    pub view: View,
    pub generation: BigUint,
    last_generation: Option<BigUint>,
    keep_going: bool,
    /// How many steps in a row have changed nothing; `None` before the first.
    quiet_steps: Option<u8>,
}

impl Game {
    pub(crate) fn new(
        document: &Document,
        view: View,
        generations: Option<BigUint>,
        keep_going: bool,
    ) -> Result<Self, RunError> {
        let &Document { rule, topology, ref generation, .. } = document;
        let cells = Cells::of(document)
            .map_err(|cause| RunError { generation: generation.clone(), cause })?;
        let last_generation = generations.map(|generations| generation + generations);
        Ok(Self {
            cells,
            rule,
            topology,
            view,
            generation: generation.clone(),
            last_generation,
            keep_going,
            quiet_steps: None,
        })
    }

    pub(crate) fn step(&mut self) -> Result<(), RunError> {
        let next = (self.cells.next(&self.rule, self.topology, self.generation.bit(0)))
            .map_err(|cause| RunError { generation: self.generation.clone(), cause })?;
        self.quiet_steps =
            Some(if next == self.cells { self.quiet_steps.unwrap_or(0) + 1 } else { 0 });
        self.cells = next;
        self.generation += 1u8;
        Ok(())
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        // Where odd and even generations follow different rules, both must leave the cells alone.
        let enough = if self.rule.alternates() { 2 } else { 1 };
        match self.quiet_steps {
            Some(steps) if steps == enough => Some(Ending::NoChange),
            Some(_) if !self.keep_going && self.out_of_view() == self.population() => {
                Some(Ending::NothingInView)
            }
            _ => (self.last_generation.clone())
                .filter(|last| *last == self.generation)
                .map(Ending::Reached),
        }
    }

    /// The top left `columns` by `rows` of the view: `#` for live and `.` for dead.
    pub(crate) fn frame(&self, columns: usize, rows: usize, line_end: &str) -> String {
        let (width, height) = (self.view.width.min(columns), self.view.height.min(rows));
        let shown = View { width, height, ..self.view };
        let mut frame = (".".repeat(width) + line_end).repeat(height).into_bytes();
        for (cell, state) in self.cells.iter() {
            if let Some((column, row)) = shown.place_of(cell) {
                frame[row * (width + line_end.len()) + column] = self.symbol(state);
            }
        }
        String::from_utf8_lossy(&frame).into_owned()
    }

    fn symbol(&self, state: State) -> u8 {
        let state = if self.rule.has_marks() && self.counts(state) { 1 } else { state };
        SYMBOLS.get(usize::from(state)).copied().unwrap_or(b'?')
    }

    pub(crate) fn population(&self) -> usize {
        self.live().count()
    }

    pub(crate) fn out_of_view(&self) -> usize {
        self.live().filter(|&cell| self.view.place_of(cell).is_none()).count()
    }

    fn live(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().filter(|&(_, state)| self.counts(state)).map(|(cell, _)| cell)
    }

    /// In History and Super rules, an even state is only a mark on a dead cell.
    fn counts(&self, state: State) -> bool {
        !self.rule.has_marks() || state % 2 == 1
    }
}
