//! A stack of rows of 32 cells, for patterns too small to fill rows of 64.
//!
//! It keeps the first rows of all its groups together, then the second rows, and so on. So a vector
//! holds one row of many groups, and the rows next to it are in the next vector, or a word away.

use super::logic::{FromSums, step_four};
use super::{Block, GROUP_ROWS, Line, Vector};

const ROW_BYTES: usize = size_of::<u32>();
/// The bytes from one row of a group to its next. Any `u16` is a group, with room for a block
/// after it. The rest keeps the rows in different sets of the cache.
const ROW_STRIDE: usize = ROW_BYTES * ((1 << 16) + 80);

type Bytes = [u8; GROUP_ROWS * ROW_STRIDE];

/// Each generation spoils a cell at each side, and the first and the last group are lost.
pub(crate) struct NarrowStack {
    input: Box<Bytes>,
    /// A group further on than in the input.
    output: Box<Bytes>,
}

/// An array too large to build on the stack. Zeros that are never used take no memory.
pub(crate) fn boxed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("the length fits")
}

/// A line from anywhere in some bytes.
#[inline(always)]
pub(crate) fn read<L: Line>(bytes: &[u8]) -> L {
    let mut lanes = [[0; 8]; 8];
    lanes[..L::LANES].copy_from_slice(&bytes.as_chunks().0[..L::LANES]);
    L::read(&lanes.map(u64::from_le_bytes))
}

#[inline(always)]
pub(crate) fn write<L: Line>(line: L, bytes: &mut [u8]) {
    let mut lanes = [0; 8];
    line.write(&mut lanes);
    bytes.as_chunks_mut().0[..L::LANES].copy_from_slice(&lanes.map(u64::to_le_bytes)[..L::LANES]);
}

#[inline(always)]
fn read_groups<L: Line>(bytes: &Bytes, at: usize) -> [L; GROUP_ROWS] {
    let [a, b, c, d] = [at, at + ROW_STRIDE, at + 2 * ROW_STRIDE, at + 3 * ROW_STRIDE];
    [read(&bytes[a..]), read(&bytes[b..]), read(&bytes[c..]), read(&bytes[d..])]
}

/// Steps the rows that start one above these groups (time skewing), and so needs no later group.
#[inline(always)]
fn skewed<L: Line>(rule: &impl FromSums, bytes: &Bytes, at: usize) -> [L; GROUP_ROWS] {
    let [a, b, c, d] = read_groups(bytes, at);
    let before = |row: usize| read(&bytes[at + row * ROW_STRIDE - ROW_BYTES..]);
    step_four(rule, [before(2), before(3), a, b, c, d])
}

#[inline(always)]
fn write_groups<L: Line>(rows: [L; GROUP_ROWS], bytes: &mut Bytes, at: usize) {
    for row in 0..GROUP_ROWS {
        write(rows[row], &mut bytes[at + row * ROW_STRIDE..]);
    }
}

#[inline(always)]
fn offset(group: u16) -> usize {
    ROW_BYTES * usize::from(group)
}

impl NarrowStack {
    pub(crate) fn new() -> Self {
        Self { input: boxed(), output: boxed() }
    }

    #[inline(always)]
    pub(crate) fn put<L: Line>(&mut self, first: u16, rows: [L; GROUP_ROWS]) {
        write_groups(rows, &mut self.input, offset(first));
    }

    /// Some groups as the last step left them.
    #[inline(always)]
    pub(crate) fn stepped<L: Line>(&self, first: u16) -> [L; GROUP_ROWS] {
        read_groups(&self.output, offset(first) + ROW_BYTES)
    }

    /// Four generations, which skew the rows by a whole group.
    #[inline(always)]
    pub(super) fn stream<L: Line>(&mut self, rule: &impl FromSums, groups: u16) {
        let (input, output) = (&*self.input, &mut *self.output);
        // From the last line to the first, so that each can be stepped in place.
        let starts = (0..groups.div_ceil(2 * L::LANES as u16))
            .rev()
            .map(|line| offset(line * 2 * L::LANES as u16));
        for at in starts.clone() {
            write_groups(skewed::<L>(rule, input, at), output, at);
        }
        for _ in 1..GROUP_ROWS {
            for at in starts.clone() {
                write_groups(skewed::<L>(rule, output, at), output, at);
            }
        }
    }

    /// A block takes two runs of 16 groups side by side, and gets all but their ends right.
    #[inline(always)]
    pub(crate) fn map_blocks<V: Vector>(&mut self, groups: u16, step: impl Fn(&mut Block)) {
        const INNER: usize = 14;
        let mut block = Block::default();
        for first in (0..groups.saturating_sub(2)).step_by(2 * INNER) {
            let starts = [0, 1, 2, 3].map(|row| offset(first) + row * ROW_STRIDE);
            for (row, at) in starts.into_iter().enumerate() {
                let (left, right) = (&self.input[at..], &self.input[at + INNER * ROW_BYTES..]);
                let (even, odd) = exchange(load::<V>(left), load::<V>(right));
                (block.0[row], block.0[row + GROUP_ROWS]) = (even.lanes(), odd.lanes());
            }
            step(&mut block);
            for (row, at) in starts.into_iter().enumerate() {
                let (left, right) =
                    exchange::<V>(block.vector(row), block.vector(row + GROUP_ROWS));
                store_inner(left, &mut self.output[at + ROW_BYTES..]);
                store_inner(right, &mut self.output[at + (1 + INNER) * ROW_BYTES..]);
            }
        }
    }
}

#[inline(always)]
fn load<V: Vector>(bytes: &[u8]) -> V {
    let mut lanes = [[0; 8]; 8];
    lanes.as_flattened_mut().copy_from_slice(&bytes[..64]);
    V::load(&lanes.map(u64::from_le_bytes))
}

/// Leaves the first group as it is, since the run before has got it right.
#[inline(always)]
fn store_inner<V: Vector>(vector: V, bytes: &mut [u8]) {
    let first: [u8; ROW_BYTES] = bytes.as_chunks().0[0];
    bytes[..64].copy_from_slice(vector.lanes().map(u64::to_le_bytes).as_flattened());
    bytes[..ROW_BYTES].copy_from_slice(&first);
}

/// Swaps the high half of each lane of `a` with the low half in `b`. That turns a row of two runs
/// of groups into the same row of their even and of their odd groups, side by side, and back.
#[inline(always)]
fn exchange<V: Vector>(a: V, b: V) -> (V, V) {
    const LOW_HALF: u64 = u32::MAX as u64;
    (a & V::splat(LOW_HALF) | b.shift_up(32), a.shift_down(32) | b & V::splat(!LOW_HALF))
}
