//! One pass over some windows: four at a time fill the kernel's block.
//!
//! The kernel spoils a cell at each edge a generation, which is just what a halo is for, so windows
//! that lie side by side in a block do each other no harm.

use super::dirty::{DirtyMask, WINDOW_GROUPS, Window};
use super::grid::{Grid, HALO, ROW_STRIDE, STRIP_STRIDE, STRIP_WIDTH};
use crate::engine::kernel::{Job, Kernel, Rows, Vector};

/// A word in both halves of a lane.
const fn twice(word: u32) -> u64 {
    word as u64 * (1 << 32 | 1)
}

const LOW_HALF: u64 = u32::MAX as u64;
const OWN: u64 = twice(((1 << STRIP_WIDTH) - 1) << HALO);
const WEST_EDGE: u64 = twice(((1 << HALO) - 1) << HALO);
const EAST_EDGE: u64 = twice(((1 << HALO) - 1) << STRIP_WIDTH);

/// The bytes from a window's first word in the strip to its west, to its last in that to its east.
const SPAN: usize = 2 * STRIP_STRIDE + 3 * ROW_STRIDE + 32;

/// Two windows with their halos above and below: for each row of a group, eight words of each.
#[derive(Clone, Copy, Default, Hash)]
#[repr(align(64))]
pub(super) struct Pair([[u64; 8]; 4]);

pub(super) struct Pass<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
    pub grid: &'a Grid,
    pub windows: &'a [[Window; 4]],
    pub results: &'a mut [[Pair; 2]],
    /// Gets whatever lies within reach of a change.
    pub awake: &'a mut DirtyMask,
}

impl Job for Pass<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        for (&[a, b, c, d], [left_result, right_result]) in self.windows.iter().zip(self.results) {
            let (left, right) = (gather::<V>(self.grid, a, b), gather::<V>(self.grid, c, d));
            let mut rows: Rows<V> = [V::splat(0); 8];
            for row in 0..4 {
                (rows[row], rows[row + 4]) = exchange(left[row], right[row]);
            }
            self.kernel.step_rows(&mut rows, self.generations, false);

            let (mut left_changes, mut right_changes) = (V::splat(0), V::splat(0));
            for row in 0..4 {
                let (new_left, new_right) = exchange(rows[row], rows[row + 4]);
                left_result.0[row] = (new_left & V::splat(OWN)).lanes();
                right_result.0[row] = (new_right & V::splat(OWN)).lanes();
                left_changes = left_changes | new_left ^ left[row];
                right_changes = right_changes | new_right ^ right[row];
            }
            wake(self.awake, [a, b], left_changes);
            wake(self.awake, [c, d], right_changes);
        }
    }
}

fn start_of(window: Window) -> usize {
    usize::from(window.strip) * STRIP_STRIDE + usize::from(window.group) * 4
}

#[inline(always)]
fn gather<V: Vector>(grid: &Grid, upper: Window, lower: Window) -> [V; 4] {
    let upper = &grid.bytes[start_of(upper) - STRIP_STRIDE - 4..][..SPAN];
    let lower = &grid.bytes[start_of(lower) - STRIP_STRIDE - 4..][..SPAN];
    let mut rows = [V::splat(0); 4];
    for (row, at) in rows.iter_mut().zip((0..).step_by(ROW_STRIDE)) {
        let west = load::<V>(upper, lower, at).shift_down(STRIP_WIDTH as u32);
        let east = load::<V>(upper, lower, at + 2 * STRIP_STRIDE).shift_up(STRIP_WIDTH as u32);
        *row = load::<V>(upper, lower, at + STRIP_STRIDE)
            | west & V::splat(WEST_EDGE >> HALO)
            | east & V::splat(EAST_EDGE << HALO);
    }
    rows
}

#[inline(always)]
fn load<V: Vector>(upper: &[u8], lower: &[u8], at: usize) -> V {
    let mut bytes = [[0; 8]; 8];
    bytes[..4].as_flattened_mut().copy_from_slice(&upper[at..at + 32]);
    bytes[4..].as_flattened_mut().copy_from_slice(&lower[at..at + 32]);
    V::load(&bytes.map(u64::from_le_bytes))
}

/// Swaps the high half of each lane of `a` with the low half in `b`. That turns two groups of rows
/// of a window into a row of two windows side by side, and back.
#[inline(always)]
fn exchange<V: Vector>(a: V, b: V) -> (V, V) {
    (a & V::splat(LOW_HALF) | b.shift_up(32), a.shift_down(32) | b & V::splat(!LOW_HALF))
}

#[inline(always)]
fn wake<V: Vector>(awake: &mut DirtyMask, windows: [Window; 2], changes: V) {
    let mut sides = [0; 3];
    for (groups, columns) in sides.iter_mut().zip([WEST_EDGE, OWN, EAST_EDGE]) {
        // The first and the last group of each window are its halo.
        let changed = (changes & V::splat(columns)).filled_halves() & 0x7e7e;
        *groups = changed | changed << 1 | changed >> 1;
    }
    for (index, window) in windows.into_iter().enumerate() {
        let groups = sides.map(|groups| groups.to_le_bytes()[index]);
        awake.mark(window.strip.into(), usize::from(window.group) - 1, groups);
    }
}

/// Puts the results of a pass in the grid, where `merge` makes a byte of the old and the new one.
#[inline(always)]
pub(super) fn store(
    grid: &mut Grid,
    windows: &[Window],
    results: &[[Pair; 2]],
    merge: impl Fn(u8, u8) -> u8,
) {
    const BYTES: usize = 4 * WINDOW_GROUPS;
    for (index, &window) in windows.iter().enumerate() {
        let target = &mut grid.bytes[start_of(window)..][..3 * ROW_STRIDE + BYTES];
        for (row, lanes) in results.as_flattened()[index / 2].0.iter().enumerate() {
            let new = lanes.as_chunks::<4>().0[index % 2].map(u64::to_le_bytes);
            let old = &mut target[row * ROW_STRIDE..][..BYTES];
            old.iter_mut()
                .zip(&new.as_flattened()[4..])
                .for_each(|(old, &new)| *old = merge(*old, new));
        }
    }
}
