//! Stepping many dense boards of one size.

use std::sync::Mutex;
use std::thread;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use thiserror::Error;

use super::board::Board;
use super::memory::out_of_memory;
use super::transform::TransformError;
use crate::engine::sliced::{BOARDS_AT_ONCE, Sliced};
use crate::engine::{EngineError, Limits, RunError, cores};
use crate::geometry::Bounds;
use crate::pattern::{Document, Layers};
use crate::rule::{Rule, Table};

/// An engine takes longer to start than slices do, but lets ash sleep and skips periods. These are
/// the generations past which that pays: if the boards fill the slices, and if they do not.
const MAX_SLICED: (usize, usize) = (10_000, 200);

/// Cells times generations that take about as long as starting a thread: in slices, and in an engine.
const WORK_PER_THREAD: (usize, usize) = (1 << 22, 1 << 14);

/// A thread takes about so much of that work at a time. Neighbouring jobs would share their pages.
const JOBS_PER_THREAD: usize = 16;

/// Why boards cannot be stepped.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepError {
    /// The board has an endless side, or the arrays do not fit it or each other.
    #[error("the arrays must be of one length, and hold whole boards that have no endless side")]
    Shape,
    /// The rule lacks a state that a cell is in, or does not run on this board.
    #[error(transparent)]
    Rule(#[from] TransformError),
    /// A run failed, or was cancelled.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// Runs each of the boards in `from` from generation 0, and puts the results in `to`. The boards
/// lie one after another, each as the states of its rows.
///
/// ```
/// use life::{Limits, Rule, step_boards};
///
/// let (blinker, mut next) = ([0, 0, 0, 1, 1, 1, 0, 0, 0], [0; 9]);
/// step_boards(&blinker, &mut next, Rule::LIFE, ":P3,3".parse()?, 1u8, &Limits::default())?;
/// assert_eq!(next, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn step_boards(
    from: &[u8],
    to: &mut [u8],
    rule: Rule,
    board: Board,
    generations: impl Into<BigUint>,
    limits: &Limits,
) -> Result<(), StepError> {
    let empty = Document { rule, ..Document::default() }.on(board)?;
    let batch = Batch::new(empty, generations.into(), from.len(), limits);
    if batch.cells == 0 || from.len() != to.len() || !from.len().is_multiple_of(batch.cells) {
        return Err(StepError::Shape);
    }
    let (groups, threads) =
        (from.len().div_ceil(batch.group_cells()), batch.threads(from.len(), limits));
    if threads.min(groups) <= 1 {
        return batch.step(from, to, limits);
    }
    let workers = threads.min(groups);
    let share = &limits.shared_by(workers);
    let length = groups.div_ceil(JOBS_PER_THREAD * workers) * batch.group_cells();
    let (jobs, outcome) =
        (Mutex::new(from.chunks(length).zip(to.chunks_mut(length))), Mutex::new(Ok(())));
    let next = || outcome.lock().ok()?.is_ok().then(|| jobs.lock().ok()?.next())?;
    let work = || {
        while let Some((from, to)) = next() {
            if let (Err(error), Ok(mut outcome)) = (batch.step(from, to, share), outcome.lock()) {
                *outcome = Err(error);
            }
        }
    };
    thread::scope(|scope| cores::spawn_all(scope, vec![&work; workers]));
    outcome.into_inner().expect("a panic has ended the scope")
}

struct Batch {
    /// A board with the rule, and no cells.
    empty: Document,
    /// Of one board.
    cells: usize,
    generations: BigUint,
    /// The rule's tables and the generations, if the boards go through slices.
    sliced: Option<([Table; 2], usize)>,
}

impl Batch {
    fn new(empty: Document, generations: BigUint, all_cells: usize, limits: &Limits) -> Self {
        let Document { rule, topology, .. } = &empty;
        let cells =
            (topology.columns.length as usize).saturating_mul(topology.rows.length as usize);
        let most = if all_cells / BOARDS_AT_ONCE >= cells { MAX_SLICED.0 } else { MAX_SLICED.1 };
        let suits = |&generations: &usize| {
            generations <= most
                && rule.states() == 2
                && Sliced::bytes(*topology) <= limits.resources.max_memory
        };
        let sliced =
            generations.to_usize().filter(suits).and_then(|count| Some((rule.tables()?, count)));
        Self { empty, cells, generations, sliced }
    }

    /// The cells of the boards that are stepped together.
    fn group_cells(&self) -> usize {
        self.cells * if self.sliced.is_some() { BOARDS_AT_ONCE } else { 1 }
    }

    /// The threads that so many cells are worth, and that there is room for.
    fn threads(&self, cells: usize, limits: &Limits) -> usize {
        let work = cells.saturating_mul(self.generations.to_usize().unwrap_or(usize::MAX));
        let most = match self.sliced {
            Some(_) => (work / WORK_PER_THREAD.0)
                .min(limits.resources.max_memory / Sliced::bytes(self.empty.topology)),
            None => work / WORK_PER_THREAD.1,
        };
        // Counting the cores costs more than a small batch.
        if most <= 1 { 1 } else { most.min(cores::count(limits.resources.threads)) }
    }

    fn step(&self, from: &[u8], to: &mut [u8], limits: &Limits) -> Result<(), StepError> {
        let Document { rule, topology, .. } = self.empty;
        let start = |(tables, generations)| {
            (Sliced::new(tables, topology, limits.resources.vectors), generations)
        };
        let mut sliced = self.sliced.filter(|_| !from.is_empty()).map(start);
        for (from, to) in from.chunks(self.group_cells()).zip(to.chunks_mut(self.group_cells())) {
            let state = from.iter().fold(0, |highest, &state| highest.max(state));
            if usize::from(state) >= rule.states() {
                return Err(TransformError::NoSuchState { state, rule }.into());
            }
            let Some((sliced, generations)) = &mut sliced else {
                self.step_in_engine(from, to, limits)?;
                continue;
            };
            if !sliced.step(from, to, *generations, &|| limits.is_cancelled()) {
                let (generation, cause) = (BigUint::ZERO, EngineError::Cancelled);
                return Err(RunError { generation, cause }.into());
            }
        }
        Ok(())
    }

    fn step_in_engine(&self, from: &[u8], to: &mut [u8], limits: &Limits) -> Result<(), RunError> {
        let topology = self.empty.topology;
        let area = Bounds::new(topology.corner(), topology.columns.length, topology.rows.length);
        let cells =
            Layers::from_array(from, topology.columns.length as usize).translated(&area.corner());
        let end =
            Document { cells, ..self.empty.clone() }.advanced(self.generations.clone(), limits)?;
        to.copy_from_slice(&end.to_array(&area).ok_or_else(|| out_of_memory(&end))?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{EngineKind, Resources, Simulation, VectorLevel};
    use crate::pattern::random::Random;

    fn plainly(states: &[u8], rule: Rule, board: Board, generations: u32) -> Vec<u8> {
        let empty = Document::new(Default::default(), rule).on(board).unwrap();
        let area = empty.extent().unwrap();
        let cells = Layers::from_array(states, area.width.to_usize().unwrap());
        let start = Document { cells: cells.translated(&area.corner()), ..empty };
        let mut simulation = Simulation::new(start, EngineKind::Sparse);
        simulation.advance(generations).unwrap();
        simulation.document().to_array(&area).unwrap()
    }

    #[test]
    fn every_board_of_a_batch_runs_as_in_the_plain_stepper() {
        let mut random = Random::new(21);
        let boards = [
            ("T1,1", 1),
            ("T2,5", 10),
            ("P9,4", 36),
            ("T19+3,15", 285),
            ("K6*,5", 30),
            ("K6,4*+1", 24),
            ("C5,7", 35),
            ("S6", 36),
        ];
        for rule in
            ["B3/S23", "B36/S125", "B2-a/S12", "B2/S34H", "B013/S2", "B03/S238", "W110", "345/2/4"]
        {
            let rule: Rule = rule.parse().unwrap();
            for (board, cells) in boards {
                let (board, generations) = (board.parse().unwrap(), random.between(0, 5) as u32);
                let from = Vec::from_iter(
                    (0..11 * cells).map(|_| (random.next() % rule.states() as u64) as u8),
                );
                let expected = Vec::from_iter(
                    from.chunks(cells).flat_map(|one| plainly(one, rule, board, generations)),
                );
                for (name, vectors) in VectorLevel::available() {
                    let (mut to, limits) = (
                        vec![9; from.len()],
                        Limits::of(Resources { vectors, ..Resources::default() }),
                    );
                    step_boards(&from, &mut to, rule, board, generations, &limits).unwrap();
                    assert_eq!(to, expected, "{rule}{board}, {generations} generations, {name}");
                }
            }
        }
    }

    #[test]
    fn arrays_that_are_no_boards_of_the_rule_are_refused() {
        let step = |from: &[u8], board: &str, limits| {
            step_boards(from, &mut [0; 4], Rule::LIFE, board.parse().unwrap(), 1u8, &limits)
                .unwrap_err()
        };
        for (from, board) in
            [(&[0; 4][..], ""), (&[0; 4], "T4,0"), (&[0; 4], "T3,1"), (&[0; 8], "T2,2")]
        {
            assert_eq!(step(from, board, Limits::default()), StepError::Shape);
        }
        assert!(step(&[0, 0, 2, 0], "T2,2", Limits::default()).to_string().contains("state 2"));
        assert!(
            step(&[1; 4], "T2,2", Limits::default().cancel_when(|| true))
                .to_string()
                .contains("cancelled")
        );
    }
}
