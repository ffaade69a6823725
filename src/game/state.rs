//! The game: the sparse engine, a fixed view, and three reasons to stop.

use std::fmt;

use num_bigint::BigUint;

use crate::document::Document;
use crate::engine::sparse::{self, Cells};
use crate::rule::Rule;
use crate::simulation::RunError;
use crate::topology::Topology;

/// The cells that the game shows.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub left: i64,
    pub top: i64,
    pub width: usize,
    pub height: usize,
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
    live: Cells,
    rule: Rule,
    topology: Topology,
    pub view: View,
    pub generation: BigUint,
    last_generation: Option<BigUint>,
    keep_going: bool,
    /// Whether the last step changed anything; `None` before the first.
    has_changed: Option<bool>,
}

impl Game {
    pub(crate) fn new(
        document: &Document,
        view: View,
        generations: Option<BigUint>,
        keep_going: bool,
    ) -> Result<Self, RunError> {
        let &Document { rule, topology, ref generation, .. } = document;
        let live = sparse::cells_of(document.pattern())
            .map_err(|cause| RunError { generation: generation.clone(), cause })?;
        let last_generation = generations.map(|generations| generation + generations);
        Ok(Self {
            live,
            rule,
            topology,
            view,
            generation: generation.clone(),
            last_generation,
            keep_going,
            has_changed: None,
        })
    }

    pub(crate) fn step(&mut self) -> Result<(), RunError> {
        let next = sparse::step(&self.live, &self.rule, self.topology)
            .map_err(|cause| RunError { generation: self.generation.clone(), cause })?;
        self.has_changed = Some(next != self.live);
        self.live = next;
        self.generation += 1u8;
        Ok(())
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        match self.has_changed {
            Some(false) => Some(Ending::NoChange),
            Some(true) if !self.keep_going && self.in_view().next().is_none() => {
                Some(Ending::NothingInView)
            }
            _ => self
                .last_generation
                .clone()
                .filter(|last| *last == self.generation)
                .map(Ending::Reached),
        }
    }

    pub(crate) fn population(&self) -> usize {
        self.live.len()
    }

    pub(crate) fn out_of_view(&self) -> usize {
        self.live.len() - self.in_view().count()
    }

    /// The top left `columns` by `rows` of the view: `#` for live and `.` for dead.
    pub(crate) fn frame(&self, columns: usize, rows: usize, line_end: &str) -> String {
        let (width, height) = (self.view.width.min(columns), self.view.height.min(rows));
        let mut frame = (".".repeat(width) + line_end).repeat(height).into_bytes();
        for (column, row) in self.in_view().filter(|&(column, row)| column < width && row < height)
        {
            frame[row * (width + line_end.len()) + column] = b'#';
        }
        String::from_utf8_lossy(&frame).into_owned()
    }

    fn in_view(&self) -> impl Iterator<Item = (usize, usize)> {
        let View { left, top, width, height } = self.view;
        let index = |position: i32, start: i64, size| {
            usize::try_from(i64::from(position) - start).ok().filter(|&index| index < size)
        };
        self.live.iter().filter_map(move |&(x, y)| index(x, left, width).zip(index(y, top, height)))
    }
}
