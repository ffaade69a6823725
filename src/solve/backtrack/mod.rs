//! Patterns in a box, cell by cell, as in lifesrc.
//!
//! The `encoding` turns a grid into a `network` of small constraints on bits. A `walker` tries
//! both values of the first unknown bit, and its `trail` sets whatever that implies. The `order`
//! starts at the front of a ship, where least can happen, and leaves out what only repeats another
//! solution in a different place, phase or mirror image.
//!
//! In a pattern at rest, many different beginnings end in the same two rows. The `memo` keeps what
//! came of those, which turns the search into dynamic programming.

mod encoding;
mod memo;
mod network;
mod order;
mod trail;
mod walker;

use std::ops::ControlFlow;

use self::encoding::Encoding;
use self::memo::{Borders, Memo};
use self::network::Literal;
use self::trail::{Trail, Wiring};
use self::walker::{Search, Walker};
use super::grid::Grid;
use super::method::{Monitor, Outcome, Resources};
use super::pool::Pool;
use crate::rule::State;

/// What a bit takes with its constraints, in the network and in each thread.
const BYTES_PER_BIT: [usize; 2] = [1500, 300];
/// The tables of implications, while they are built.
const TABLE_BYTES: usize = 3 << 20;

pub fn search(grid: &Grid, resources: &Resources, monitor: &dyn Monitor<[State]>) -> Outcome {
    let cells = grid.variables.max(grid.transitions.len());
    let bits = cells * (usize::from(grid.last_state) + 1);
    let bytes = TABLE_BYTES + bits * (BYTES_PER_BIT[0] + resources.threads * BYTES_PER_BIT[1]);
    let Some(spare) = resources.memory.checked_sub(bytes) else { return Outcome::OutOfMemory };

    let encoding = Encoding::new(grid);
    let wiring = Wiring::new(&encoding.network);
    let mut trail = Trail::new(&wiring);
    if !trail.assume(Literal::TRUE) {
        return Outcome::Exhausted;
    }
    let mut order = encoding.order();
    order.retain(|&literal| !trail.is_known(literal));
    let borders = Borders::new(&encoding.network, if grid.is_moving() { &[] } else { &order });
    let search = Search::new(grid, &encoding, order, resources, monitor);
    Pool::run(resources.threads, Vec::new(), |pool| {
        let memo = Memo::new(&borders, spare / resources.threads);
        let mut walker = Walker::new(&search, pool, trail.clone(), memo);
        while let Some(choices) = pool.take() {
            walker.work(choices)?;
        }
        ControlFlow::Continue(())
    })
}
