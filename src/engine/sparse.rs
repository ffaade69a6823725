//! The sparse engine: the heart of the game, and the oracle for the other engines.
//!
//! Live cells sit in a set. Only they and their neighbours can live in the next generation, so
//! a step counts the neighbours of those candidates and asks the rule about each.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plain::{self, BYTES_PER_CELL, MAX_CELLS, TOO_FAR, TOO_MANY, narrowed};
use super::{Engine, EngineError, Settings, Stop};
use crate::geometry::Cell;
use crate::pattern::{Layers, Pattern};
use crate::rule::{OFFSETS, Rule};
use crate::topology::Topology;

pub(crate) type Cells = FxHashSet<Cell>;

/// The generation after `live`, in a two-state rule that does not alternate.
pub(crate) fn step(live: &Cells, rule: &Rule, topology: Topology) -> Result<Cells, EngineError> {
    let Some(rule) = rule.life_like().filter(|_| topology.edges.is_plain()) else {
        // Here it matters where the neighbours stand, and a count cannot tell.
        let cells = live.iter().map(|&cell| (cell, 1)).collect();
        return Ok(plain::step(&cells, rule, topology, false)?.into_keys().collect());
    };

    let mut neighbours: FxHashMap<(i64, i64), u32> = FxHashMap::default();
    neighbours.reserve(3 * live.len());
    // In order, neighbours come close together and find their candidates still in the cache.
    let mut in_order = Vec::from_iter(live.iter().copied());
    in_order.sort_unstable();
    for (x, y) in in_order {
        for (dx, dy) in OFFSETS {
            if let Some(candidate) =
                topology.locate(i64::from(x) + i64::from(dx), i64::from(y) + i64::from(dy))
            {
                *neighbours.entry(candidate).or_default() += u32::from((dx, dy) != (0, 0));
            }
        }
    }

    let is_alive = |place| narrowed(place).is_ok_and(|cell| live.contains(&cell));
    let next: Cells = (neighbours.into_iter())
        .filter(|&(place, count)| rule.lives_with(is_alive(place), count))
        .map(|(place, _)| narrowed(place))
        .collect::<Result<_, _>>()?;
    if next.len() > MAX_CELLS { Err(TOO_MANY) } else { Ok(next) }
}

pub(crate) fn cells_of(pattern: &Pattern) -> Result<Cells, EngineError> {
    if pattern.population() > MAX_CELLS.into() {
        return Err(TOO_MANY);
    }
    Ok(pattern.cells(MAX_CELLS).ok_or(TOO_FAR)?.into_iter().collect())
}

pub(super) struct Sparse {
    live: Cells,
    generation: BigUint,
    settings: Settings,
}

impl Sparse {
    pub(super) fn new(
        pattern: &Pattern,
        generation: BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        Ok(Self { live: cells_of(pattern)?, generation, settings })
    }
}

impl Engine for Sparse {
    fn advance(&mut self, target: &BigUint, _: Stop) -> Result<(), EngineError> {
        if self.live.len() > self.settings.resources.max_memory / BYTES_PER_CELL {
            return Err(EngineError::OutOfMemory);
        }
        let next = step(&self.live, &self.settings.rule, self.settings.topology)?;
        self.generation = if next == self.live { target.clone() } else { &self.generation + 1u8 };
        self.live = next;
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn snapshot(&self) -> Layers {
        Pattern::from_cells(self.live.iter().copied()).into()
    }

    fn population(&mut self) -> BigUint {
        self.live.len().into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Orientation;
    use crate::testing::{cell_sets, pattern, seeded};

    fn drawn(rows: &[&str]) -> Cells {
        cells_of(&pattern(&rows.join("\n"))).unwrap()
    }

    fn life(cells: &Cells) -> Cells {
        step(cells, &Rule::LIFE, Topology::PLANE).unwrap()
    }

    #[test]
    #[rustfmt::skip]
    fn a_cell_with_fewer_than_two_neighbours_dies() {
        let before = drawn(&["....#",
                             "##...",
                             "....."]);
        let after  = drawn(&[".....",
                             ".....",
                             "....."]);
        assert_eq!(life(&before), after);
    }

    #[test]
    #[rustfmt::skip]
    fn a_cell_with_two_or_three_neighbours_lives_on() {
        let before = drawn(&["#....##",
                             ".#...##",
                             "..#...."]);
        let after  = drawn(&[".....##",
                             ".#...##",
                             "......."]);
        assert_eq!(life(&before), after);
    }

    #[test]
    #[rustfmt::skip]
    fn a_cell_with_more_than_three_neighbours_dies() {
        let before = drawn(&["#.#",
                             ".#.",
                             "#.#"]);
        let after  = drawn(&[".#.",
                             "#.#",
                             ".#."]);
        assert_eq!(life(&before), after);
    }

    #[test]
    #[rustfmt::skip]
    fn a_dead_cell_with_three_neighbours_is_born() {
        let before = drawn(&["##",
                             "#."]);
        let after  = drawn(&["##",
                             "##"]);
        assert_eq!(life(&before), after);
    }

    #[test]
    fn on_a_torus_of_one_cell_it_is_all_eight_of_its_own_neighbours() {
        let cell = Cells::from_iter([(1, 1)]);
        let after = |rule: &str, wraps| {
            step(&cell, &rule.parse().unwrap(), Topology::board(1, 1, wraps)).unwrap().len()
        };
        assert_eq!(
            [after("B/S8", true), after("B/S01234567", true), after("B1/S0", false)],
            [1, 0, 1]
        );
    }

    #[test]
    fn a_birth_beyond_the_range_is_an_error_and_a_block_at_its_end_is_not() {
        let end = i32::MAX;
        let block = Cells::from_iter([(end, 0), (end, 1), (end - 1, 0), (end - 1, 1)]);
        assert_eq!(life(&block), block);
        assert_eq!(
            step(&Cells::from_iter([(end, 0), (end, 1), (end, 2)]), &Rule::LIFE, Topology::PLANE),
            Err(TOO_FAR)
        );
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn moving_and_mirroring_commute_with_a_step(cells in cell_sets(), dx in -1000..1000, dy in -1000..1000) {
            let cells: Cells = cells.into_iter().collect();
            for orientation in Orientation::all() {
                let moved = |cells: &Cells| cells.iter().map(|&(x, y)| orientation.apply((x + dx, y + dy))).collect();
                prop_assert_eq!(life(&moved(&cells)), moved(&life(&cells)));
            }
        }
    }
}
