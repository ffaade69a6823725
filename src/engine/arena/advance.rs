//! Takes a small pattern to a given generation. Unlike an engine, the arena has nothing to start.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::dirty::DirtyMask;
use super::grid::HALO;
use super::{Arena, AtEdge, Kernel, MAX_SIDE, ORIGIN, VectorLevel};
use crate::geometry::{Area, Point};
use crate::pattern::{Pattern, PatternBuilder};
use crate::rule::Rule;

/// Past these, an engine makes up for its start. So many windows take a few milliseconds.
const MAX_GENERATIONS: u64 = 100_000;
const MAX_WINDOWS: usize = 200_000;

thread_local! {
    /// With the rule that its kernel has. It is here only while it is empty.
    static ARENA: Cell<Option<(Box<Arena>, Rule)>> = const { Cell::new(None) };
}

/// Goes up to so many generations on the plane, and gives the cells and how far it got. Gives
/// `None` if the arena is not the way to run this.
pub(crate) fn advance(
    pattern: &Pattern,
    rule: Rule,
    generations: u64,
    vectors: VectorLevel,
) -> Option<(Pattern, u64)> {
    if generations > MAX_GENERATIONS || rule.states() > 2 || rule.alternates() {
        return None;
    }
    let corner =
        pattern.bounds().filter(|bounds| *bounds.longer_side() <= MAX_SIDE.into())?.corner();
    let anchor = &corner - &Point::new(ORIGIN.0, ORIGIN.1);
    let mut arena = match ARENA.take() {
        Some((arena, known)) if (known, arena.kernel.vectors) == (rule, vectors) => arena,
        Some((arena, _)) => {
            Box::new(Arena { kernel: Kernel::new(rule.tables()?, vectors), ..*arena })
        }
        None => Box::new(Arena::new(rule.tables()?, vectors)),
    };
    arena.restart();
    let done = arena.load(pattern, &anchor).map(|()| arena.run_for(generations));
    let cells = arena.take_cells();
    ARENA.set(Some((arena, rule)));
    Some((cells.translated(&anchor), done?))
}

impl Arena {
    fn load(&mut self, pattern: &Pattern, anchor: &Point) -> Option<()> {
        let add = |x: i64, y: i64, leaf: u64| {
            let corner = (x as i32, y as i32);
            if self.wake(Area::new(corner, 8, 8)).is_err() {
                return ControlFlow::Break(());
            }
            self.grid.draw(corner, &leaf.to_le_bytes().map(u64::from));
            ControlFlow::Continue(())
        };
        pattern.visit_leaves(anchor, add)?.continue_value()
    }

    /// Gives the generations done.
    fn run_for(&mut self, generations: u64) -> u64 {
        let (passes, rest) = (generations / HALO as u64, generations % HALO as u64);
        // The short pass comes first, while no ship is off the grid and nothing sleeps.
        if rest > 0 {
            if self.step_awake(rest as u32).is_err() {
                return 0;
            }
            self.visited.clone().drain(Some(&mut self.awake), |_| {});
        }
        while self.now < passes && self.work <= MAX_WINDOWS {
            if self.awake.is_empty() && self.have_ships_left() {
                self.now = passes;
            } else if let Err(AtEdge) = self.pass() {
                break;
            } else if self.now.is_multiple_of(self.passes_per_round()) {
                self.release_ships();
            }
        }
        rest + self.generation()
    }

    /// Leaves the arena empty.
    fn take_cells(&mut self) -> Pattern {
        let mut cells = PatternBuilder::default();
        self.visited.drain(None, |window| {
            self.grid
                .take_rows(window.area(), |(x, y), row| cells.add_bits(x.into(), y.into(), row));
        });
        for ((x, y), row) in self.ships.iter().flat_map(|(ship, _)| ship.rows_at(self.now)) {
            cells.add_bits(x, y, row);
        }
        self.awake = DirtyMask::NONE;
        cells.finish()
    }
}
