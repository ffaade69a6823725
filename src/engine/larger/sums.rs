//! A window's running sums, and the counts that a filter takes from them.
//!
//! The window is one long line, in which each direction is a distance. Rows run into each other and
//! sums overflow, but the taps take both out again.

use super::chunk::{CHUNK, Count, chunk, chunk_mut};
use super::filter::Filter;

/// The zeros that come before a window's weights.
pub(super) const LEAD: usize = CHUNK - 1;

pub(super) struct Sums<C> {
    values: Vec<C>,
    /// Each tap's index for the neighbourhood at the top left. Those that weigh 1 or -1 go four at a
    /// time, each with a mask that inverts it if it is negative.
    plain: Vec<[(usize, C); 4]>,
    /// One for each inverted tap, which makes it a negation.
    offset: C,
    weighted: Vec<(usize, C)>,
}

impl<C: Count> Sums<C> {
    /// `weights` are at most 15. They follow [`LEAD`], in rows that are whole chunks, two or more.
    #[inline(always)]
    pub(super) fn new(filter: &Filter, mut weights: Vec<u8>, stride: usize, rows: usize) -> Self {
        let distance =
            |(down, across): (i32, i32)| down as isize * stride as isize + across as isize;
        let mut distances = Vec::from_iter(filter.sums.iter().map(|&sum| distance(sum) as usize));
        // Taps reach back before the window.
        let (start, length) = (distances.iter().sum::<usize>(), stride * rows);
        let mut values = vec![C::default(); start + length + CHUNK];
        if let Some(along_rows) = distances.iter().position(|&distance| distance == 1) {
            distances.swap_remove(along_rows);
            sum_along_rows(&mut weights, &mut values[start..][..length]);
        } else {
            for (value, &weight) in values[start..].iter_mut().zip(&weights[LEAD..]) {
                *value = weight.into();
            }
        }
        for distance in distances {
            sum_along(distance, &mut values[start - distance..], length);
        }
        let tap =
            |&(place, weight): &(_, i32)| (start.wrapping_add_signed(distance(place)), weight);
        let (mut plain, mut weighted): (Vec<_>, Vec<_>) =
            filter.taps.iter().map(tap).partition(|(_, weight)| weight.abs() == 1);
        weighted.extend(plain.drain(plain.len() / 4 * 4..));
        let masked = |(index, weight): (usize, i32)| (index, C::wrapped(weight.min(0)));
        Self {
            values,
            offset: C::wrapped(plain.iter().filter(|(_, weight)| *weight < 0).count() as i32),
            plain: plain.as_chunks().0.iter().map(|taps| taps.map(masked)).collect(),
            weighted: weighted.iter().map(|&(index, weight)| (index, C::wrapped(weight))).collect(),
        }
    }

    /// The counts of neighbourhoods along the line, the first with its top left at `corner`.
    #[inline(always)]
    pub(super) fn count(&self, corner: usize, counts: &mut [C]) {
        let length = counts.len();
        let line = |index: usize| &self.values[corner + index..][..length];
        counts.fill(self.offset);
        for &[a, b, c, d] in &self.plain {
            let lines = [line(a.0), line(b.0), line(c.0), line(d.0)];
            for x in 0..length {
                let sum = (lines[0][x] ^ a.1).plus(lines[1][x] ^ b.1).plus(lines[2][x] ^ c.1);
                counts[x] = counts[x].plus(sum).plus(lines[3][x] ^ d.1);
            }
        }
        for &(index, weight) in &self.weighted {
            for (count, &sum) in counts.iter_mut().zip(line(index)) {
                *count = count.plus(sum.times(weight));
            }
        }
    }
}

#[inline(always)]
fn each<A: Copy, B: Copy>(
    mut a: [A; CHUNK],
    b: &[B; CHUNK],
    join: impl Fn(A, B) -> A,
) -> [A; CHUNK] {
    for x in 0..CHUNK {
        a[x] = join(a[x], b[x]);
    }
    a
}

/// Each cell first takes in a chunk of cells, and then need only wait for the chunk before.
/// Half a chunk of weights still fits a byte.
#[inline(always)]
fn sum_along_rows<C: Count>(weights: &mut [u8], sums: &mut [C]) {
    for apart in [1, 4] {
        for start in (0..sums.len() + CHUNK).step_by(CHUNK) {
            let near = &mut weights[start..][..CHUNK + 3 * apart];
            let mut sum = *chunk(near, 0);
            for other in 1..4 {
                sum = each(sum, chunk(near, other * apart), u8::wrapping_add);
            }
            *chunk_mut(near, 0) = sum;
        }
    }
    let mut total = [C::default(); CHUNK];
    for (index, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
        for half in [0, CHUNK / 2] {
            total = each(total, chunk(weights, index * CHUNK + half), |sum, more| {
                sum.plus(more.into())
            });
        }
        *sums = total;
    }
}

/// Sums `length` values, which follow `distance` zeros.
#[inline(always)]
fn sum_along<C: Count>(distance: usize, values: &mut [C], length: usize) {
    if distance < CHUNK {
        return (0..length)
            .for_each(|at| values[at + distance] = values[at + distance].plus(values[at]));
    }
    for at in (0..length).step_by(CHUNK) {
        let before = *chunk(values, at);
        let own = chunk_mut(values, at + distance);
        *own = each(before, own, C::plus);
    }
}
