//! The two uses of a batch: to step the grid, and to draw the envelope of what it holds.

use super::batch::{Batch, EAST_EDGE, WEST_EDGE};
use super::dirty::{DirtyMask, Window};
use super::grid::{Grid, ROW_STRIDE};
use crate::engine::kernel::{Group, Job, Kernel, Register, Vector, read, write};

pub(super) struct Pass<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
    pub grid: &'a mut Grid,
    /// What is to be stepped; afterwards, whatever lies within reach of a change.
    pub awake: &'a mut DirtyMask,
    pub visited: &'a mut DirtyMask,
    pub batch: &'a mut Batch,
}

impl Job for Pass<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { kernel, generations, grid, awake, visited, batch } = self;
        batch.gather::<V::Group>(grid, awake, Some(visited));
        batch.step::<V>(kernel, generations);
        let bytes = &mut *grid.bytes;
        for &entry in batch.entries() {
            let (own, bytes) = (entry.own_cells::<V::Group>(), &mut bytes[entry.start()..]);
            let mut changes = V::Group::splat(0);
            for (row, new) in batch.stepped::<V::Group>(entry).into_iter().enumerate() {
                let bytes = &mut bytes[row * ROW_STRIDE..];
                let old = read::<V::Group>(bytes);
                let changed = (old ^ new) & own;
                write(old ^ changed, bytes);
                changes = changes | changed;
            }
            wake(awake, entry.window, changes);
        }
    }
}

#[inline(always)]
fn wake<G: Group>(awake: &mut DirtyMask, window: Window, changes: G) {
    let (west, east) = (changes & G::splat(WEST_EDGE), changes & G::splat(EAST_EDGE));
    let changed = u64::from(west.filled_halves())
        | u64::from(changes.filled_halves()) << 16
        | u64::from(east.filled_halves()) << 32;
    // A halo does not change, so each side stays within its eight groups.
    let near = changed | changed << 1 | changed >> 1;
    awake.mark(window.strip.into(), usize::from(window.group) - 1, near);
}

/// Adds to the envelope the present generation and the others of the next pass.
pub(super) struct Trace<'a> {
    pub kernel: &'a Kernel,
    pub grid: &'a Grid,
    pub within: &'a mut DirtyMask,
    pub envelope: &'a mut Grid,
    pub batch: &'a mut Batch,
}

impl Job for Trace<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { kernel, grid, within, envelope, batch } = self;
        batch.gather::<V::Group>(grid, within, None);
        batch.trace::<V>(kernel);
        for &entry in batch.entries() {
            let (own, bytes) =
                (entry.own_cells::<V::Group>(), &mut envelope.bytes[entry.start()..]);
            for (row, new) in batch.stepped::<V::Group>(entry).into_iter().enumerate() {
                let bytes = &mut bytes[row * ROW_STRIDE..];
                write(read::<V::Group>(bytes) | new & own, bytes);
            }
        }
    }
}
