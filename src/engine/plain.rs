//! The plain stepper, which is the sparse engine: every rule on every board, straight from its
//! definition. It is slow, and is what the fast engines are compared with.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Engine, EngineError, Settings, Stop};
use crate::geometry::Cell;
use crate::pattern::Layers;
use crate::rule::{Family, Larger, OFFSETS, Rule, State, Topology};

/// The cells that are not in state 0.
pub(crate) type States = FxHashMap<Cell, State>;

/// A cell that may lie just beyond the range of a [`Cell`].
type Candidate = (i64, i64);

pub(crate) const MAX_CELLS: usize = 10_000_000;
pub(crate) const TOO_MANY: EngineError = EngineError::SparseLimit("up to 10,000,000 cells");
pub(crate) const TOO_FAR: EngineError =
    EngineError::SparseLimit("coordinates from -2,147,483,648 to 2,147,483,647");
/// What a step needs for each cell, with its candidates.
pub(super) const BYTES_PER_CELL: usize = 200;

const MAX_PAIRS: usize = 200_000_000;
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
    } else if let Some(table) = rule.life_like().filter(|_| topology.edges.is_plain()) {
        for (place, (is_alive, count)) in neighbour_counts(cells, topology) {
            set(place, table.lives_with(is_alive, count).into())?;
        }
    } else {
        let block = |(x, y): Candidate| {
            OFFSETS.map(|(dx, dy)| topology.locate(x + i64::from(dx), y + i64::from(dy)))
        };
        let candidates: FxHashSet<Candidate> =
            cells.keys().flat_map(|&cell| block(widened(cell))).flatten().collect();
        let next_state = rule.stepper();
        for place in candidates {
            set(place, next_state(&block(place).map(|seen| seen.map_or(0, state_at)), is_odd))?;
        }
    }
    Ok(next)
}

/// For each cell that lives or has a live neighbour: whether it lives, and how many it has.
fn neighbour_counts(cells: &States, topology: Topology) -> FxHashMap<Candidate, (bool, u32)> {
    let mut counts = FxHashMap::with_capacity_and_hasher(3 * cells.len(), Default::default());
    // In order, neighbours come close together and find their candidates still in the cache.
    let mut in_order = Vec::from_iter(cells.keys().copied());
    in_order.sort_unstable();
    for (x, y) in in_order.into_iter().map(widened) {
        for (dx, dy) in OFFSETS {
            if let Some(candidate) = topology.locate(x + i64::from(dx), y + i64::from(dy)) {
                let (is_alive, count) = counts.entry(candidate).or_default();
                if (dx, dy) == (0, 0) { *is_alive = true } else { *count += 1 }
            }
        }
    }
    counts
}

/// The weighted count of each cell that is not empty, or has such a cell in its neighbourhood.
fn counts(
    cells: &States,
    rule: &Larger,
    topology: Topology,
) -> Result<FxHashMap<Candidate, i32>, EngineError> {
    let weights = [rule.weights(false), rule.weights(rule.is_triangular())];
    if cells.len() * weights[0].len() > MAX_PAIRS {
        return Err(TOO_WIDE);
    }
    let mut counts: FxHashMap<Candidate, i32> =
        cells.keys().map(|&cell| (widened(cell), rule.empty_count())).collect();
    for (&(x, y), &state) in cells {
        let excess = rule.state_weight(state) - rule.state_weight(0);
        for (index, (dx, dy)) in rule.places().enumerate().take_while(|_| excess != 0) {
            if let Some(candidate) =
                topology.locate(i64::from(x) - i64::from(dx), i64::from(y) - i64::from(dy))
            {
                let flip =
                    (candidate.0 - topology.columns.start + candidate.1 - topology.rows.start) & 1;
                *counts.entry(candidate).or_insert(rule.empty_count()) +=
                    excess * weights[flip as usize][index];
            }
        }
        if counts.len() > 4 * MAX_CELLS {
            return Err(TOO_MANY);
        }
    }
    Ok(counts)
}

fn widened((x, y): Cell) -> Candidate {
    (x.into(), y.into())
}

pub(crate) fn narrowed((x, y): Candidate) -> Result<Cell, EngineError> {
    x.try_into().ok().zip(y.try_into().ok()).ok_or(TOO_FAR)
}

pub(crate) fn states_of(cells: &Layers) -> Result<States, EngineError> {
    if cells.occupied().population() > MAX_CELLS.into() {
        return Err(TOO_MANY);
    }
    Ok(cells.cells(MAX_CELLS).ok_or(TOO_FAR)?.into_iter().collect())
}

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
        self.cells.values().filter(|&&state| self.settings.rule.is_live(state)).count().into()
    }
}

/// [`step`] for a set of live cells, in a two-state rule that does not alternate.
#[cfg(test)]
pub(crate) fn step_live(
    live: &FxHashSet<Cell>,
    rule: &Rule,
    topology: Topology,
) -> FxHashSet<Cell> {
    let cells = live.iter().map(|&cell| (cell, 1)).collect();
    step(&cells, rule, topology, false).unwrap().into_keys().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_torus_of_one_cell_it_is_all_eight_of_its_own_neighbours() {
        let cell = FxHashSet::from_iter([(1, 1)]);
        let after = |rule: &str, wraps| {
            step_live(&cell, &rule.parse().unwrap(), Topology::board(1, 1, wraps)).len()
        };
        assert_eq!(
            [after("B/S8", true), after("B/S01234567", true), after("B1/S0", false)],
            [1, 0, 1]
        );
    }
}
