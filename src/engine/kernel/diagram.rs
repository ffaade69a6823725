//! One generation of any rule at all, as a binary decision diagram over the nine cells.
//! Each decision is made for many rows at once, in scratch memory that fits the first cache.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Logic, Rows, Vector};
use crate::rule::{Neighbourhood, Table};

/// The vectors that go through the diagram together.
const BATCH: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Value([[u64; 8]; BATCH]);

/// A place in scratch memory. A diagram over nine cells has at most 141 decisions.
type Slot = u8;
const DEAD: Slot = 0;
const ALIVE: Slot = 1;
const SLOTS: usize = 256;

/// The places in the order that they are asked about, the first at the root.
/// Corners before edges makes for few decisions in most rules.
const ORDER: [usize; 9] = [6, 2, 0, 8, 7, 1, 3, 4, 5];

pub(super) struct Diagram {
    /// For each place in `ORDER`, its decisions.
    decisions: [Vec<Decision>; 9],
    root: Slot,
}

#[derive(Clone, Copy)]
struct Decision {
    if_dead: Slot,
    if_alive: Slot,
    result: Slot,
}

impl Diagram {
    /// Builds from the leaves up, and makes each decision once.
    pub(super) fn new(rule: &Table) -> Self {
        let leaf = |index: Neighbourhood| {
            let bit = |depth: usize| (index >> (8 - depth) & 1) << ORDER[depth];
            if rule.lives((0..9).map(bit).sum()) { ALIVE } else { DEAD }
        };
        let mut slots: Vec<Slot> = (0..512).map(leaf).collect();
        let (mut decisions, mut last) = (<[Vec<Decision>; 9]>::default(), ALIVE);
        for decisions in decisions.iter_mut().rev() {
            let mut made = FxHashMap::default();
            let decide = |&[if_dead, if_alive]: &[Slot; 2]| {
                if if_dead == if_alive {
                    return if_dead;
                }
                *made.entry((if_dead, if_alive)).or_insert_with(|| {
                    last += 1;
                    decisions.push(Decision { if_dead, if_alive, result: last });
                    last
                })
            };
            slots = slots.as_chunks().0.iter().map(decide).collect();
        }
        Self { decisions, root: slots[0] }.reusing_slots()
    }

    /// Lets each decision take the slot of one that is no longer needed.
    fn reusing_slots(mut self) -> Self {
        let mut decisions: Vec<&mut Decision> = self.decisions.iter_mut().rev().flatten().collect();
        let mut last_use = [usize::MAX; SLOTS];
        for (time, decision) in decisions.iter().enumerate() {
            for input in
                [decision.if_dead, decision.if_alive].into_iter().filter(|&input| input > ALIVE)
            {
                last_use[usize::from(input)] = time;
            }
        }
        let mut renamed: [Slot; SLOTS] = std::array::from_fn(|slot| slot as Slot);
        let mut free: Vec<Slot> = (ALIVE + 1..=Slot::MAX).rev().collect();
        for (time, decision) in decisions.iter_mut().enumerate() {
            for input in [&mut decision.if_dead, &mut decision.if_alive] {
                let old = usize::from(std::mem::replace(input, renamed[usize::from(*input)]));
                if last_use[old] == time {
                    last_use[old] = usize::MAX;
                    free.push(*input);
                }
            }
            let slot = free.pop().unwrap_or_default();
            renamed[usize::from(std::mem::replace(&mut decision.result, slot))] = slot;
        }
        self.root = renamed[usize::from(self.root)];
        self
    }

    pub(super) fn with_evaluator(&self, work: impl FnOnce(&mut Evaluator)) {
        thread_local!(static SCRATCH: Cell<Option<Box<[Value; SLOTS]>>> = const { Cell::new(None) });
        let mut scratch = SCRATCH.take().unwrap_or_else(|| Box::new([Value::default(); SLOTS]));
        scratch[usize::from(ALIVE)] = Value([[u64::MAX; 8]; BATCH]);
        work(&mut Evaluator { diagram: self, scratch: &mut scratch });
        SCRATCH.set(Some(scratch));
    }
}

pub(super) struct Evaluator<'a> {
    diagram: &'a Diagram,
    scratch: &'a mut [Value; SLOTS],
}

impl Logic for Evaluator<'_> {
    #[inline(always)]
    fn step<V: Vector>(&mut self, rows: &mut Rows<V>) {
        let Self { diagram, scratch } = self;
        let shifted = with_neighbours(rows);
        for first in (0..8).step_by(BATCH) {
            for (decisions, &place) in diagram.decisions.iter().zip(&ORDER).rev() {
                let mut cells = [V::splat(0); BATCH];
                cells.copy_from_slice(&shifted[place % 3][first + place / 3..][..BATCH]);
                for decision in decisions {
                    let mut results = cells;
                    for (index, result) in results.iter_mut().enumerate() {
                        let if_dead = V::load(&scratch[usize::from(decision.if_dead)].0[index]);
                        let if_alive = V::load(&scratch[usize::from(decision.if_alive)].0[index]);
                        *result = if_dead ^ *result & (if_dead ^ if_alive);
                    }
                    for (lanes, result) in
                        scratch[usize::from(decision.result)].0.iter_mut().zip(results)
                    {
                        *lanes = result.lanes();
                    }
                }
            }
            for (row, lanes) in rows[first..].iter_mut().zip(&scratch[usize::from(diagram.root)].0)
            {
                *row = V::load(lanes);
            }
        }
    }
}

/// Each cell's western neighbour, itself and its eastern one, with a row more above and below.
#[inline(always)]
fn with_neighbours<V: Vector>(rows: &Rows<V>) -> [[V; 10]; 3] {
    let [a, b, c, d, e, f, g, h] = *rows;
    let mut shifted = [[h.lanes_down(), a, b, c, d, e, f, g, h, a.lanes_up()]; 3];
    let [west, _, east] = &mut shifted;
    for (west, east) in west.iter_mut().zip(east) {
        (*west, *east) = (west.shift_up(1), east.shift_down(1));
    }
    shifted
}
