//! The windows of one pass, end to end in a stack.
//!
//! Each brings a halo, which the kernel spoils by a cell a generation, so those that follow each
//! other in the stack do each other no harm. Two that touch in their strip need none between them.

use super::dirty::{DirtyMask, MAX_COVER, WINDOW_GROUPS, Window};
use super::grid::{Grid, HALO, MAX_OFFSET, ROW_STRIDE, STRIP_STRIDE, STRIP_WIDTH};
use crate::engine::kernel::{Group, Kernel, NarrowStack, Vector, boxed, read};

/// A word in both halves of a lane.
const fn twice(word: u32) -> u64 {
    word as u64 * (1 << 32 | 1)
}

const OWN: u32 = ((1 << STRIP_WIDTH) - 1) << HALO;
pub(super) const WEST_EDGE: u64 = twice(((1 << HALO) - 1) << HALO);
pub(super) const EAST_EDGE: u64 = twice(((1 << HALO) - 1) << STRIP_WIDTH);

/// For each height of a window, the cells of eight groups that are its own and not its halo's.
const OWN_CELLS: [[[u8; 4]; 8]; 8] = {
    let (mut masks, mut groups) = ([[[0; 4]; 8]; 8], 1);
    while groups <= WINDOW_GROUPS {
        masks[groups] = masks[groups - 1];
        masks[groups][groups] = OWN.to_le_bytes();
        groups += 1;
    }
    masks
};

const CAPACITY: usize = MAX_COVER.next_power_of_two();

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub window: Window,
    /// The group of the stack at which its halo starts.
    place: u16,
    /// As [`west_of`] gives it.
    west: u32,
}

pub(super) struct Batch {
    /// An array, since a call that could grow a list would cost the loop its registers.
    entries: Box<[Entry; CAPACITY]>,
    count: usize,
    stack: NarrowStack,
    /// How many groups of the stack are in use.
    groups: u16,
}

impl Batch {
    pub(super) fn new() -> Self {
        Self { entries: boxed(), count: 0, stack: NarrowStack::new(), groups: 0 }
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries[..self.count]
    }

    pub(super) fn windows(&self) -> impl Iterator<Item = Window> {
        self.entries().iter().map(|entry| entry.window)
    }

    /// Takes the windows that cover a mask, which is drained into `copy`.
    #[inline(always)]
    pub(super) fn gather<G: Group>(
        &mut self,
        grid: &Grid,
        mask: &mut DirtyMask,
        copy: Option<&mut DirtyMask>,
    ) {
        let (entries, stack, bytes) = (&mut *self.entries, &mut self.stack, &grid.bytes[..]);
        let (mut count, mut groups, mut last_end) = (0, 0, 0usize);
        mask.drain(
            copy,
            #[inline(always)]
            |window| {
                let (start, length) = (west_of(window), window.groups + 2);
                // A window that follows the last in its strip shares up to two groups with it.
                let overlap = last_end.wrapping_sub(start) / 4;
                let place = groups - if overlap <= 2 { overlap as u16 } else { 0 };
                stack.put(place, with_halo::<G>(bytes, start));
                entries[count % CAPACITY] = Entry { window, place, west: start as u32 };
                (count, groups, last_end) =
                    (count + 1, place + length, start + 4 * usize::from(length));
            },
        );
        (self.count, self.groups) = (count, groups);
    }

    /// Works out what the gathered windows become.
    #[inline(always)]
    pub(super) fn step<V: Vector>(&mut self, kernel: &Kernel, generations: u32) {
        kernel.step_narrow::<V>(&mut self.stack, self.groups, generations);
    }

    /// Works out instead where they have cells at any time before the end of a pass.
    #[inline(always)]
    pub(super) fn trace<V: Vector>(&mut self, kernel: &Kernel) {
        self.stack.map_blocks::<V>(
            self.groups,
            #[inline(always)]
            |envelope| {
                let mut block = *envelope;
                for generation in 0..HALO - 1 {
                    kernel.step(&mut block, 1, generation % 2 == 1);
                    let rows = envelope.0.as_flattened_mut().iter_mut();
                    rows.zip(block.0.as_flattened()).for_each(|(all, row)| *all |= row);
                }
            },
        );
    }

    /// What a window has become, in each row of eight groups. Only [`Entry::own_cells`] are right.
    #[inline(always)]
    pub(super) fn stepped<G: Group>(&self, entry: Entry) -> [G; 4] {
        self.stack.stepped(entry.place)
    }
}

impl Entry {
    #[inline(always)]
    pub(super) fn own_cells<G: Group>(self) -> G {
        read(OWN_CELLS[usize::from(self.window.groups) % 8].as_flattened())
    }

    /// Where the first of its eight groups lies in a grid's bytes.
    #[inline(always)]
    pub(super) fn start(self) -> usize {
        self.west as usize % MAX_OFFSET + STRIP_STRIDE
    }
}

/// Where the group above a window lies in the strip to its west.
#[inline(always)]
fn west_of(Window { strip, group, .. }: Window) -> usize {
    (usize::from(strip) * STRIP_STRIDE + 4 * usize::from(group) - STRIP_STRIDE - 4) % MAX_OFFSET
}

/// Eight groups of the strip to the east of `start`, with the nearest columns of those beside it.
#[inline(always)]
fn with_halo<G: Group>(bytes: &[u8], start: usize) -> [G; 4] {
    // Reading a strip so many bytes aside shifts it by its width.
    const SHIFT: usize = STRIP_WIDTH as usize / 8;
    let mut rows = [G::splat(0); 4];
    for (row, at) in rows.iter_mut().zip((start..).step_by(ROW_STRIDE)) {
        let west = read::<G>(&bytes[at + SHIFT..]);
        let east = read::<G>(&bytes[at + 2 * STRIP_STRIDE - SHIFT..]);
        *row = read::<G>(&bytes[at + STRIP_STRIDE..])
            | west & G::splat(WEST_EDGE >> HALO)
            | east & G::splat(EAST_EDGE << HALO);
    }
    rows
}
