//! Conway's rule on a set of live cells.

use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use crate::engine::EngineError;
use crate::engine::plain::{MAX_CELLS, TOO_MANY, narrowed};

pub(super) type Cells = FxHashSet<(i32, i32)>;

const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The next generation. The candidates are the neighbours of live cells, since no other cell can
/// live in it.
fn step(live: &Cells) -> Result<Cells, EngineError> {
    let mut neighbours: FxHashMap<(i64, i64), u8> = FxHashMap::default();
    neighbours.reserve(3 * live.len());
    for &(x, y) in live {
        for (dx, dy) in NEIGHBOURS {
            *neighbours.entry((i64::from(x) + dx, i64::from(y) + dy)).or_default() += 1;
        }
    }

    let mut next = Cells::default();
    for (candidate, count) in neighbours {
        // A birth beyond the range of 32 bits is an error.
        let cell = narrowed(candidate);
        let is_alive = || cell.as_ref().is_ok_and(|cell| live.contains(cell));
        if count == 3 || count == 2 && is_alive() {
            next.insert(cell?);
        }
    }
    if next.len() > MAX_CELLS { Err(TOO_MANY) } else { Ok(next) }
}

impl World for Cells {
    fn step(&mut self) -> Result<bool, EngineError> {
        let next = step(self)?;
        let has_changed = next != *self;
        *self = next;
        Ok(has_changed)
    }

    fn live(&self) -> Box<dyn Iterator<Item = (i32, i32)> + '_> {
        Box::new(self.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::plain;
    use crate::geometry::Orientation;
    use crate::rule::{Rule, Topology};
    use crate::testing::{cell_sets, pattern, seeded};

    fn drawn(rows: &[&str]) -> Cells {
        Cells::from_iter(pattern(&rows.join("\n")).cells(100).unwrap())
    }

    fn life(cells: &Cells) -> Cells {
        step(cells).unwrap()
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
    fn a_birth_beyond_the_range_is_an_error_and_a_block_at_its_end_is_not() {
        let end = i32::MAX;
        let block = Cells::from_iter([(end, 0), (end, 1), (end - 1, 0), (end - 1, 1)]);
        assert_eq!(life(&block), block);
        assert_eq!(step(&Cells::from_iter([(end, 0), (end, 1), (end, 2)])), Err(plain::TOO_FAR));
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn the_plain_stepper_agrees(cells in cell_sets()) {
            let cells = Cells::from_iter(cells);
            prop_assert_eq!(life(&cells), plain::step_live(&cells, &Rule::LIFE, Topology::PLANE));
        }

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
