//! Rows in chunks of a fixed length, whose plain loops the compiler turns into whole vectors.
//! It does not if a chunk is carried from one turn of a loop to the next: such work goes over long
//! slices instead. Every buffer has a chunk to spare at its end.

use std::ops::BitXor;

pub(super) const CHUNK: usize = 32;

#[inline(always)]
pub(super) fn chunk<T>(items: &[T], start: usize) -> &[T; CHUNK] {
    items[start..].first_chunk().expect("a chunk is to spare")
}

#[inline(always)]
pub(super) fn chunk_mut<T>(items: &mut [T], start: usize) -> &mut [T; CHUNK] {
    items[start..].first_chunk_mut().expect("a chunk is to spare")
}

/// All ones for the first so many cells.
#[inline(always)]
fn first(count: usize) -> [u8; CHUNK] {
    static HALVES: [[u8; CHUNK]; 2] = [[u8::MAX; CHUNK], [0; CHUNK]];
    *chunk(HALVES.as_flattened(), CHUNK.saturating_sub(count))
}

/// Copies a rectangle between rows that start so far apart.
#[inline(always)]
pub(super) fn copy(
    (from, from_stride): (&[u8], usize),
    (to, to_stride): (&mut [u8], usize),
    (width, height): (usize, usize),
) {
    let (whole, mask) = (width / CHUNK * CHUNK, first(width % CHUNK));
    for y in 0..height {
        let (from, to) = (&from[y * from_stride..], &mut to[y * to_stride..]);
        let mut x = 0;
        while x < whole {
            *chunk_mut(to, x) = *chunk(from, x);
            x += CHUNK;
        }
        if whole < width {
            let (new, mut mixed) = (*chunk(from, whole), *chunk(to, whole));
            for x in 0..CHUNK {
                mixed[x] ^= (mixed[x] ^ new[x]) & mask[x];
            }
            *chunk_mut(to, whole) = mixed;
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
