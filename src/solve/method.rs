//! What a method is given, and what it gives back. A method is a function
//!
//! ```text
//! fn search(&Grid, &Resources, &dyn Monitor<[State]>) -> Outcome
//! fn search(&Strip, &Resources, &dyn Monitor<Ship>) -> Outcome
//! ```

use std::ops::{ControlFlow, RangeInclusive};

/// One of `count` parts of a search, which together give every solution. They may run on
/// different machines, so the parts depend on neither threads, memory, seed nor time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
}

#[derive(Clone, Copy, Debug)]
pub struct Resources {
    /// At least 1. A method starts its own, and they end before it returns.
    pub threads: usize,
    /// Bytes, for all threads together.
    pub memory: usize,
    /// Changes only the order of the search. With 0 it is the method's best guess.
    pub seed: u64,
    pub shard: Shard,
}

/// Takes a method's results, from any of its threads.
pub trait Monitor<Solution: ?Sized>: Sync {
    /// Takes a solution, and says whether to look for more. It checks each, and drops those that
    /// it has seen, that repeat too soon or whose population is not wanted.
    fn found(&self, solution: &Solution) -> ControlFlow<()>;

    /// The populations that are still wanted. The range only narrows, and may do so whenever any
    /// thread finds a solution. It is as cheap as an atomic load.
    fn population(&self) -> RangeInclusive<usize>;

    /// Whether to give up, which each thread asks every few milliseconds. It is as cheap.
    fn is_stopped(&self) -> bool;

    /// Counts steps of the search since the last call: decisions, conflicts or rows.
    fn worked(&self, steps: u64);

    /// Takes the front of a ship that has reached `length` rows, and keeps the longest.
    fn partial(&self, length: usize, front: &Solution);
}

/// How a method ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every solution of the shard that is still wanted was reported.
    Exhausted,
    /// The monitor said to stop.
    Stopped,
    OutOfMemory,
    /// The strips that a row has room for are searched, and broader ones are left.
    TooBroad,
}
