//! The plain steppers: every rule on every board, straight from its definition. They are slow, and
//! are what the fast engines are compared with.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Engine, EngineError, Settings, Stop};
use crate::geometry::Cell;
use crate::pattern::Layers;
use crate::rule::{Family, Larger, OFFSETS, Rule, State};
use crate::topology::Topology;

/// The cells that are not in state 0.
pub(crate) type States = FxHashMap<Cell, State>;

type Place = (i64, i64);

pub(super) const MAX_CELLS: usize = 10_000_000;
pub(super) const TOO_MANY: EngineError = EngineError::SparseLimit("up to 10,000,000 cells");
pub(super) const TOO_FAR: EngineError =
    EngineError::SparseLimit("coordinates from -2,147,483,648 to 2,147,483,647");
/// What a step needs for each cell, with its candidates.
pub(super) const BYTES_PER_CELL: usize = 200;

const MAX_SIGHTINGS: usize = 200_000_000;
const TOO_WIDE: EngineError = EngineError::SparseLimit("up to 200,000,000 cells times neighbours");

/// The generation after `cells`, whose own number is odd or even.
pub(crate) fn step(
    cells: &States,
    rule: &Rule,
    topology: Topology,
    is_odd: bool,
) -> Result<States, EngineError> {
    let state_at =
        |place| narrowed(place).ok().and_then(|cell| cells.get(&cell).copied()).unwrap_or(0);
    let mut next = States::default();
    let mut set = |place, state| match state {
        0 => Ok(()),
        _ if next.len() == MAX_CELLS => Err(TOO_MANY),
        _ => narrowed(place).map(|cell| _ = next.insert(cell, state)),
    };
    if let Family::Larger(rule) = rule.family() {
        for (place, count) in counts(cells, rule, topology)? {
            set(place, rule.next(state_at(place), count, is_odd))?;
        }
    } else {
        let block = |(x, y): Place| {
            OFFSETS.map(|(dx, dy)| topology.locate(x + i64::from(dx), y + i64::from(dy)))
        };
        let candidates: FxHashSet<Place> =
            cells.keys().flat_map(|&cell| block(widened(cell))).flatten().collect();
        let next_state = rule.stepper();
        for place in candidates {
            set(place, next_state(&block(place).map(|seen| seen.map_or(0, state_at)), is_odd))?;
        }
    }
    Ok(next)
}

/// The count of each cell that is not empty, or has one such in sight.
fn counts(
    cells: &States,
    rule: &Larger,
    topology: Topology,
) -> Result<FxHashMap<Place, i32>, EngineError> {
    let weights = [rule.weights(false), rule.weights(rule.is_triangular())];
    if cells.len() * weights[0].len() > MAX_SIGHTINGS {
        return Err(TOO_WIDE);
    }
    let mut counts: FxHashMap<Place, i32> =
        cells.keys().map(|&cell| (widened(cell), rule.empty_count())).collect();
    for (&(x, y), &state) in cells {
        let excess = rule.state_weight(state) - rule.state_weight(0);
        for (index, (dx, dy)) in rule.places().enumerate().take_while(|_| excess != 0) {
            if let Some(seer) =
                topology.locate(i64::from(x) - i64::from(dx), i64::from(y) - i64::from(dy))
            {
                let flip = (seer.0 - topology.columns.start + seer.1 - topology.rows.start) & 1;
                *counts.entry(seer).or_insert(rule.empty_count()) +=
                    excess * weights[flip as usize][index];
            }
        }
        if counts.len() > 4 * MAX_CELLS {
            return Err(TOO_MANY);
        }
    }
    Ok(counts)
}

fn widened((x, y): Cell) -> Place {
    (x.into(), y.into())
}

pub(super) fn narrowed((x, y): Place) -> Result<Cell, EngineError> {
    x.try_into().ok().zip(y.try_into().ok()).ok_or(TOO_FAR)
}

pub(crate) fn states_of(cells: &Layers) -> Result<States, EngineError> {
    if cells.occupied().population() > MAX_CELLS.into() {
        return Err(TOO_MANY);
    }
    Ok(cells.cells(MAX_CELLS).ok_or(TOO_FAR)?.into_iter().collect())
}

/// The sparse engine, for whatever a set of live cells and a count of neighbours cannot run.
pub(super) struct Plain {
    cells: States,
    generation: BigUint,
    settings: Settings,
}

impl Plain {
    pub(super) fn new(
        cells: &Layers,
        generation: BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        Ok(Self { cells: states_of(cells)?, generation, settings })
    }
}

impl Engine for Plain {
    fn advance(&mut self, target: &BigUint, _: Stop) -> Result<(), EngineError> {
        let Settings { rule, topology, resources } = self.settings;
        if self.cells.len() > resources.max_memory / BYTES_PER_CELL {
            return Err(EngineError::OutOfMemory);
        }
        let next = step(&self.cells, &rule, topology, self.generation.bit(0))?;
        let is_final = next == self.cells && (next.is_empty() || !rule.alternates());
        self.generation = if is_final { target.clone() } else { &self.generation + 1u8 };
        self.cells = next;
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn snapshot(&self) -> Layers {
        Layers::from_cells(self.cells.iter().map(|(&cell, &state)| (cell, state)))
    }

    fn population(&mut self) -> BigUint {
        let has_marks = self.settings.rule.has_marks();
        self.cells.values().filter(|&state| !has_marks || state % 2 == 1).count().into()
    }
}
