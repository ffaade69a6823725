//! Rows in blocks of a fixed length, whose plain loops the compiler turns into whole vectors.
//! It does not if a block is carried from one turn of a loop to the next: such work goes over long
//! slices instead. Every buffer has a block to spare at its end.

use std::ops::BitXor;

pub(super) const BLOCK: usize = 32;

#[inline(always)]
pub(super) fn block<T>(items: &[T], start: usize) -> &[T; BLOCK] {
    items[start..].first_chunk().expect("a block is to spare")
}

#[inline(always)]
pub(super) fn block_mut<T>(items: &mut [T], start: usize) -> &mut [T; BLOCK] {
    items[start..].first_chunk_mut().expect("a block is to spare")
}

/// All ones for the first so many cells.
#[inline(always)]
fn first(count: usize) -> [u8; BLOCK] {
    static HALVES: [[u8; BLOCK]; 2] = [[u8::MAX; BLOCK], [0; BLOCK]];
    *block(HALVES.as_flattened(), BLOCK.saturating_sub(count))
}

/// Copies a rectangle between rows that start so far apart.
#[inline(always)]
pub(super) fn copy(
    (from, from_stride): (&[u8], usize),
    (to, to_stride): (&mut [u8], usize),
    (width, height): (usize, usize),
) {
    let (whole, mask) = (width / BLOCK * BLOCK, first(width % BLOCK));
    for y in 0..height {
        let (from, to) = (&from[y * from_stride..], &mut to[y * to_stride..]);
        let mut x = 0;
        while x < whole {
            *block_mut(to, x) = *block(from, x);
            x += BLOCK;
        }
        if whole < width {
            let (new, mut mixed) = (*block(from, whole), *block(to, whole));
            for x in 0..BLOCK {
                mixed[x] ^= (mixed[x] ^ new[x]) & mask[x];
            }
            *block_mut(to, whole) = mixed;
        }
    }
}

/// An integer in which counts wrap round. The narrower it is, the more fit a vector.
pub(super) trait Count: Copy + Default + Ord + From<u8> + BitXor<Output = Self> {
    fn wrapped(number: i32) -> Self;
    fn low_byte(self) -> u8;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! count {
    ($($integer:ty),*) => {$(
        impl Count for $integer {
            #[inline(always)]
            fn wrapped(number: i32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn low_byte(self) -> u8 {
                self as u8
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}

count!(u8, i32);
