//! One generation of any rule at all, as a binary decision diagram over the nine cells.
//! Each decision is made for a whole block at once.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Block, Logic, Rows, Vector};
use crate::rule::{Neighbourhood, OFFSETS, Rule};

/// The places in the order that they are asked about, the first at the root.
const ORDER: [usize; 9] = [4, 1, 3, 5, 7, 0, 2, 6, 8];

/// A block of scratch memory. The first two hold the constants.
type Slot = u8;
const DEAD: Slot = 0;
const ALIVE: Slot = 1;

pub(super) struct Diagram {
    /// For each place in `ORDER`, its decisions.
    decisions: [Vec<Decision>; 9],
    root: Slot,
    slots: usize,
}

#[derive(Clone, Copy)]
struct Decision {
    if_dead: Slot,
    if_alive: Slot,
    result: Slot,
}

impl Diagram {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut diagram = Self { decisions: Default::default(), root: DEAD, slots: 2 };
        diagram.root = diagram.decide(rule, 0, 0, &mut FxHashMap::default());
        diagram
    }

    /// A diagram over nine cells has at most 141 decisions, so slots fit a byte.
    fn decide(
        &mut self,
        rule: &Rule,
        depth: usize,
        known: Neighbourhood,
        made: &mut FxHashMap<(usize, Slot, Slot), Slot>,
    ) -> Slot {
        let Some(place) = ORDER.get(depth) else {
            return if rule.lives(known) { ALIVE } else { DEAD };
        };
        let if_dead = self.decide(rule, depth + 1, known, made);
        let if_alive = self.decide(rule, depth + 1, known | 1 << place, made);
        if if_dead == if_alive {
            return if_dead;
        }
        *made.entry((depth, if_dead, if_alive)).or_insert_with(|| {
            let result = self.slots as Slot;
            self.slots += 1;
            self.decisions[depth].push(Decision { if_dead, if_alive, result });
            result
        })
    }

    pub(super) fn with_evaluator(&self, work: impl FnOnce(&mut Evaluator)) {
        thread_local!(static SCRATCH: Cell<Vec<Block>> = const { Cell::new(Vec::new()) });
        let mut scratch = SCRATCH.take();
        scratch.resize(self.slots.max(scratch.len()), Block::default());
        scratch[usize::from(ALIVE)] = Block([[u64::MAX; 8]; 8]);
        work(&mut Evaluator { diagram: self, scratch: &mut scratch });
        SCRATCH.set(scratch);
    }
}

pub(super) struct Evaluator<'a> {
    diagram: &'a Diagram,
    scratch: &'a mut [Block],
}

impl Logic for Evaluator<'_> {
    #[inline(always)]
    fn step<V: Vector>(&mut self, rows: &Rows<V>) -> Rows<V> {
        for depth in (0..9).rev() {
            let cells = neighbours(rows, OFFSETS[ORDER[depth]]);
            for decision in &self.diagram.decisions[depth] {
                let mut results = self.scratch[usize::from(decision.if_dead)].load::<V>();
                let if_alive = self.scratch[usize::from(decision.if_alive)].load::<V>();
                for index in 0..8 {
                    results[index] = cells[index].select(if_alive[index], results[index]);
                }
                self.scratch[usize::from(decision.result)].store(&results);
            }
        }
        self.scratch[usize::from(self.diagram.root)].load()
    }
}

/// Each cell's neighbour in one direction.
#[inline(always)]
fn neighbours<V: Vector>(rows: &Rows<V>, (dx, dy): (i32, i32)) -> Rows<V> {
    let [a, b, c, d, e, f, g, h] = *rows;
    let mut moved = match dy {
        -1 => [h.lanes_down(), a, b, c, d, e, f, g],
        1 => [b, c, d, e, f, g, h, a.lanes_up()],
        _ => *rows,
    };
    for row in &mut moved {
        *row = row.shift_up(u32::from(dx < 0)).shift_down(u32::from(dx > 0));
    }
    moved
}
