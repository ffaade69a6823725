//! HashLife (Gosper, 1984), for patterns that repeat themselves in space or time.
//!
//! The plane is a hash-consed quadtree: equal squares are one node. Each node has a memo of its
//! *result*, which is its middle some generations on. Whatever has happened once, anywhere and at
//! any scale, is then looked up and not run again.
//!
//! # Layout
//!
//! The time goes to cache misses and to the smallest squares. So leaves are 32x32 cells, and four
//! of them go through the vector kernel for 16 generations, which is quicker than the dozens of
//! look-ups that it replaces. A node is 24 bytes in one array, found through an open-addressing
//! `table` of 4-byte slots. The `recursion` takes a *batch* of nodes through each level together,
//! so that hundreds of look-ups are prefetched at once.
//!
//! With more than two states a leaf is 8x8 bytes, and four of them go 4 generations by look-ups.
//! Nothing above the leaves knows the difference.
//!
//! # Threads
//!
//! A *step* takes the root 2^n generations on. The caller's thread starts it alone, and the `pool`
//! adds helper threads once it has proved long. Each thread is a `worker` that runs the same
//! recursion on the one lock-free `store`. They balance the load by work sharing:
//!
//! 1. A worker *claims* the nodes of its batch that have no result, by writing to their memos.
//! 2. Before it starts on them, it sends half to the `mailbox` of an idle worker, if there is one.
//! 3. Nothing is sent back. Whoever finds a result writes it to the node's memo.
//! 4. A worker whose batch still lacks results polls those memos, and meanwhile counts as idle.
//! 5. If they do not come soon, it computes them itself, so no worker depends on another's progress.
//!
//! # Pauses
//!
//! Tables never move while workers run. To stop, to grow a table or to `collect` garbage, all
//! workers unwind, which ends that *attempt* at the step. The results so far stay in the memos,
//! so the next attempt soon gets back to where the last one was.

mod bit_leaf;
mod buckets;
mod byte_leaf;
mod collect;
mod convert;
mod key;
mod leaf;
mod mailbox;
mod memory;
mod node;
mod pool;
mod recursion;
mod store;
mod table;
mod worker;

// `tests/loom` compiles the lock-free modules with loom's atomics in place of these.
use std::sync::atomic;

use num_bigint::{BigInt, BigUint};

use super::kernel::Kernel;
use super::lookup::Lookup;
use super::threads::Threads;
use super::{Engine, EngineError, Settings, Stop, state_planes};
use crate::geometry::Point;
use crate::pattern::{Layers, stack};
use crate::rule::{Family, Rule, Topology};
pub(super) use bit_leaf::BitLeaf;
pub(super) use byte_leaf::ByteLeaf;
pub(super) use leaf::Leaf;
use node::{EMPTY, Id};
use pool::{StepEnd, WorkerPool};
use store::Store;
use worker::Step;

/// Steps start at 2^this generations and at most double, so that a stop loses about half the work at worst.
const FIRST_EXPONENT: u32 = 6;

/// Says why not, if HashLife cannot run this rule on this surface.
pub(super) fn check(rule: &Rule, topology: Topology) -> Result<(), EngineError> {
    match rule.family() {
        Family::Larger(_) => Err(EngineError::NeedsNearestNeighbours),
        _ if !topology.is_plane() => Err(EngineError::NeedsPlane),
        _ => Ok(()),
    }
}

pub(crate) fn start(
    cells: &Layers,
    generation: BigUint,
    settings: Settings,
) -> Result<Box<dyn Engine>, EngineError> {
    let Settings { rule, resources, .. } = settings;
    Ok(match rule.tables().filter(|_| rule.states() == 2) {
        Some(tables) => {
            let kernel = Kernel::new(tables, resources.vectors);
            Box::new(HashLife::<BitLeaf>::new(cells, generation, kernel, settings)?)
        }
        None => {
            Box::new(HashLife::<ByteLeaf>::new(cells, generation, Lookup::new(&rule), settings)?)
        }
    })
}

pub(super) struct HashLife<L: Leaf> {
    store: Store<L>,
    workers: WorkerPool,
    rule: Rule,
    leaf_rule: L::Rule,
    root: Id,
    level: u32,
    /// The root grows and shrinks around this point, so the grid of nodes never moves.
    centre: Point,
    generation: BigUint,
    max_exponent: u32,
    /// The generations' worth of work done in an unfinished step.
    unfinished: BigUint,
}

impl<L: Leaf> HashLife<L> {
    /// Below this level a root has no grandchildren to take its middle from.
    const MIN_LEVEL: u32 = L::LEVEL + 2;

    pub(super) fn new(
        cells: &Layers,
        generation: BigUint,
        leaf_rule: L::Rule,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let mut store = Store::new(settings.resources.max_memory)?;
        let (origin, level) = (cells.occupied().origin(), cells.occupied().level());
        let planes = cells.map(|plane| plane.reframed(origin, level));
        let level = level.max(Self::MIN_LEVEL);
        let root = convert::import(&mut store, planes.planes(), level, cells.bytes())?;
        store.leave_room_for_snapshot(store.bytes());
        let half = BigInt::ONE << (level - 1);
        Ok(Self {
            store,
            workers: WorkerPool::new(settings.resources.threads),
            rule: settings.rule,
            leaf_rule,
            root,
            level,
            centre: origin + &Point::new(half.clone(), half),
            generation,
            max_exponent: FIRST_EXPONENT,
            unfinished: BigUint::ZERO,
        })
    }

    /// Pads the root with just enough empty space that no cell can leave its result in 2^`exponent`
    /// generations.
    fn pad_root(&mut self, exponent: u32) -> Result<(), EngineError> {
        while self.level > Self::MIN_LEVEL && self.store.nodes().is_empty_but_for_middle(self.root)
        {
            let nodes = self.store.nodes();
            self.root = self.store.node(nodes.middle(nodes.quadrants(self.root)))?;
            self.level -= 1;
        }
        for _ in self.level..(self.level + 2).max(exponent + 3) {
            let [nw, ne, sw, se] = self.store.nodes().quadrants(self.root);
            let padded = [
                [EMPTY, EMPTY, EMPTY, nw],
                [EMPTY, EMPTY, ne, EMPTY],
                [EMPTY, sw, EMPTY, EMPTY],
                [se, EMPTY, EMPTY, EMPTY],
            ];
            let [nw, ne, sw, se] = padded.map(|quadrant| self.store.node(quadrant));
            self.root = self.store.node([nw?, ne?, sw?, se?])?;
            self.level += 1;
        }
        Ok(())
    }
}

impl<L: Leaf> Engine for HashLife<L> {
    /// Takes one step. The count's low bits go first, while a growing pattern is still small.
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let Some(lowest_bit) = (target - &self.generation).trailing_zeros() else { return Ok(()) };
        if self.root == EMPTY {
            self.generation = target.clone();
            return Ok(());
        }
        let exponent = lowest_bit.min(self.max_exponent.into()) as u32;
        self.pad_root(exponent)?;
        let is_odd = self.rule.alternates() && self.generation.bit(0);
        let step = Step { rule: &self.leaf_rule, exponent, is_odd, stop };
        let run = || self.workers.run(&mut self.store, &step, self.root, self.level);
        match stack::for_level(self.level, run)? {
            StepEnd::Done(result) => {
                (self.root, self.level) = (result, self.level - 1);
                self.generation += BigUint::ONE << exponent;
                self.max_exponent = self.max_exponent.max(exponent + 1);
                self.unfinished = BigUint::ZERO;
            }
            StepEnd::Paused { in_use, share_done } => {
                self.unfinished = (BigUint::from((share_done * 65536.0) as u32) << exponent) >> 16;
                if self.store.is_full() {
                    match collect::collect(&mut self.store, self.root, &in_use) {
                        Ok(root) => self.root = root,
                        // One thread has fewer nodes in use, and may yet get through.
                        Err(_) if self.workers.drop_helpers() => {
                            self.root = collect::collect(&mut self.store, self.root, &[])?;
                        }
                        Err(error) => return Err(error),
                    }
                }
            }
        }
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn generation_estimate(&self) -> BigUint {
        &self.generation + &self.unfinished
    }

    fn snapshot(&self) -> Layers {
        let half = BigInt::ONE << (self.level - 1);
        let origin = &self.centre - &Point::new(half.clone(), half);
        let plane = |plane| convert::export(&self.store, self.root, self.level, plane, &origin);
        Layers::from_planes((0..state_planes(&self.rule)).map(plane))
    }

    fn population(&mut self) -> BigUint {
        self.snapshot().live(&self.rule).population()
    }

    fn threads(&mut self) -> Option<&mut Threads> {
        Some(&mut self.workers.threads)
    }
}

#[cfg(test)]
impl<L: Leaf> HashLife<L> {
    pub(super) fn collections(&self) -> usize {
        self.store.collections
    }

    pub(super) fn help(&self) -> usize {
        self.workers.help
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{NEVER, Resources};
    use crate::testing::pattern;

    #[test]
    fn a_glider_flies_right_in_steps_whose_numbers_take_more_than_16_bits() {
        let (rule, glider) = ("B3/S23".parse::<Rule>().unwrap(), pattern("bo$2bo$3o!"));
        let resources = Resources { threads: Some(1), ..Resources::default() };
        let settings = Settings { rule, topology: Topology::PLANE, resources };
        let kernel = Kernel::new(rule.tables().unwrap(), resources.vectors);
        let mut engine =
            HashLife::<BitLeaf>::new(&glider.clone().into(), BigUint::ZERO, kernel, settings)
                .unwrap();
        // Doubling the steps up to this size would take minutes.
        engine.max_exponent = u32::MAX;
        let target = BigUint::ONE << 32_770;
        while *engine.generation() < target {
            engine.advance(&target, NEVER).unwrap();
        }
        let distance = BigInt::from(target / 4u8);
        let expected = glider.translated(&Point::new(distance.clone(), distance));
        assert!(engine.snapshot() == expected.into());
    }
}
