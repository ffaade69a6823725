//! Reads `b` and `o` runs of up to nine cells. These are nearly all of a soup, where a branch on
//! each byte would be a coin toss, so each is looked up and all get the same arithmetic.

/// Reads from column `x` on until something else comes, and gives the bytes used. `draw` gets 64
/// cells at a time, with their first column.
#[inline]
pub(super) fn read_short_runs(bytes: &[u8], x: &mut i64, mut draw: impl FnMut(i64, u64)) -> usize {
    let (mut left, mut filled, mut word) = (*x & !63, (*x & 63) as u32, 0u64);
    let (mut rest, mut last) = (bytes, b'\n');
    while let Some((cells, length)) =
        take::<8>(&mut rest, &mut last).or_else(|| take::<1>(&mut rest, &mut last))
    {
        word |= cells << filled;
        filled += length;
        if filled >= 64 {
            draw(left, word);
            filled -= 64;
            word = cells >> (length - filled);
            left += 64;
        }
    }
    draw(left, word);
    *x = left + i64::from(filled);
    // A digit that still waits for its tag is left to be read again.
    bytes.len() - rest.len() - usize::from(last.is_ascii_digit())
}

/// Takes `N` bytes, if all belong to short runs, and gives their cells and the number of those.
#[inline(always)]
fn take<const N: usize>(rest: &mut &[u8], last: &mut u8) -> Option<(u64, u32)> {
    let (bytes, after) = rest.split_first_chunk::<N>()?;
    let (mut cells, mut length) = (0u64, 0);
    for at in (0..N).rev() {
        let before = if at == 0 { *last } else { bytes[at - 1] };
        let run = RUNS[usize::from(before % 32) << 8 | usize::from(bytes[at])];
        cells = cells.wrapping_shl(run.length.into()) | u64::from(run.cells);
        length += u32::from(run.length);
    }
    (length < u32::from(OTHER.length)).then(|| {
        (*rest, *last) = (after, bytes[N - 1]);
        (cells, length)
    })
}

/// The cells that a byte adds.
#[derive(Clone, Copy)]
struct Run {
    cells: u16,
    length: u16,
}

/// Longer than eight bytes of runs can be, so their sum gives it away.
const OTHER: Run = Run { cells: 0, length: 64 };

/// Of the byte before, five bits tell a digit from a letter or a line ending.
const PAIRS: usize = 32 << 8;

static RUNS: [Run; PAIRS] = {
    let mut runs = [OTHER; PAIRS];
    let mut pair = 0;
    while pair < PAIRS {
        let digit = (pair >> 8).saturating_sub(b'0' as usize % 32) as u16;
        let length = if digit == 0 { 1 } else { digit };
        runs[pair] = match pair as u8 {
            b'b' => Run { cells: 0, length },
            b'o' => Run { cells: (1 << length) - 1, length },
            b'1'..=b'9' | b'\n' if digit == 0 => Run { cells: 0, length: 0 },
            _ => OTHER,
        };
        pair += 1;
    }
    runs
};
