//! The recursion that finds a node's result.

use super::leaf::{self, BaseCase, Leaf};
use super::store::{EMPTY, Id, Quarters, Store};
use crate::engine::Stop;
use crate::engine::kernel::Kernel;

/// Results worked out between two looks at the clock and the memory.
const RESULTS_PER_CHECK: u32 = 64;

/// A step that unwound before its end.
pub(super) struct Pause {
    /// The nodes that it was working with. A collection that keeps them and their results loses no progress.
    pub in_use: Vec<Id>,
    pub share_done: f64,
}

/// Sent up the recursion; the [`Pause`] itself is kept in the stepper, off the hot path.
struct Unwind;

pub(super) struct Stepper<'a> {
    store: &'a mut Store,
    kernel: &'a Kernel,
    /// The step is 2^this generations.
    exponent: u32,
    stop: Stop<'a>,
    until_check: u32,
    has_progressed: bool,
    pause: Pause,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        exponent: u32,
        stop: Stop<'a>,
    ) -> Self {
        let pause = Pause { in_use: Vec::new(), share_done: 0.0 };
        Self { store, kernel, exponent, stop, until_check: 1, has_progressed: false, pause }
    }

    pub(super) fn run(&mut self, root: Id, level: u32) -> Result<Id, Pause> {
        self.result(root, level).map_err(|Unwind| Pause {
            in_use: std::mem::take(&mut self.pause.in_use),
            ..self.pause
        })
    }

    /// A node's middle after the step, or after the 2^(`level` - 2) generations that it can foresee.
    #[inline(always)]
    fn result(&mut self, id: Id, level: u32) -> Result<Id, Unwind> {
        let step = self.exponent.min(level - 2) as u16 + 1;
        let node = &mut self.store.nodes.values[id as usize];
        if (node.result_step == step) | (id == EMPTY) {
            node.is_useful = true;
            return Ok(node.result);
        }
        let quarters = node.quarters;
        let result = if level == leaf::LEVEL + 1 {
            self.base_case(quarters, 1 << (step - 1))
        } else {
            self.work_out(quarters, level)?
        };
        let node = &mut self.store.nodes.values[id as usize];
        (node.result, node.result_step) = (result, step);
        self.has_progressed = true;
        Ok(result)
    }

    /// Nine overlapping nodes of the level below give nine results, and these make four more
    /// such nodes. Each round goes half of the way; a short step is done after the first.
    #[inline(never)]
    fn work_out(&mut self, quarters: Quarters, level: u32) -> Result<Id, Unwind> {
        self.check()?;
        let [nw, ne, sw, se] = quarters;
        let [a, b, c, d] = quarters.map(|quarter| self.store.quarters(quarter));
        let [north, west, middle, east, south] = self.store.nodes([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let is_short = self.exponent < level - 2;
        let r = self
            .results(nine, level - 1)
            .map_err(|done| self.unwind(&nine, &[], if is_short { done } else { done / 2.0 }))?;
        let squares = [
            [r[0], r[1], r[3], r[4]],
            [r[1], r[2], r[4], r[5]],
            [r[3], r[4], r[6], r[7]],
            [r[4], r[5], r[7], r[8]],
        ];
        let quarters = if is_short {
            squares.map(|square| self.middle(square, level - 1))
        } else {
            let four = self.store.nodes(squares);
            self.results(four, level - 1)
                .map_err(|done| self.unwind(&nine, &four, 0.5 + done / 2.0))?
        };
        Ok(self.store.node(quarters))
    }

    /// On a pause, fails with the share that was done.
    #[inline(always)]
    fn results<const N: usize>(&mut self, mut ids: [Id; N], level: u32) -> Result<[Id; N], f64> {
        for (index, id) in ids.iter_mut().enumerate() {
            *id = self
                .result(*id, level)
                .map_err(|Unwind| (index as f64 + self.pause.share_done) / N as f64)?;
            if level > leaf::LEVEL + 1 {
                self.store.prefetch(*id);
            }
        }
        Ok(ids)
    }

    #[inline(never)]
    fn middle(&mut self, quarters: Quarters, level: u32) -> Id {
        if level == leaf::LEVEL + 1 {
            self.base_case(quarters, 0)
        } else {
            self.store.middle(quarters)
        }
    }

    #[inline(never)]
    fn base_case(&mut self, quarters: Quarters, generations: u32) -> Id {
        let mut result = Leaf::default();
        self.kernel.run(BaseCase {
            quarters: quarters.map(|leaf| self.store.cells(leaf)),
            generations,
            result: &mut result,
        });
        self.store.leaf(&result)
    }

    /// A stop waits for some progress, or a deep tree might never be got through.
    #[inline(always)]
    fn check(&mut self) -> Result<(), Unwind> {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.until_check = RESULTS_PER_CHECK;
            if self.store.is_full() || (self.has_progressed && (self.stop)()) {
                return Err(Unwind);
            }
        }
        Ok(())
    }

    #[cold]
    fn unwind(&mut self, nine: &[Id], four: &[Id], share_done: f64) -> Unwind {
        self.pause.in_use.extend(nine.iter().chain(four));
        self.pause.share_done = share_done;
        Unwind
    }
}
