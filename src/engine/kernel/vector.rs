//! Rows of cells side by side, as the kernel sees them on any machine.

use std::ops::{BitAnd, BitOr, BitXor};

use super::logic::Sum;

/// Some lanes of 64 cells.
pub(crate) trait Register:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn splat(lane: u64) -> Self;
    /// Moves each lane's bits toward its high end, which is the east.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::splat(u64::MAX))
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> Sum<Self> {
        Sum { ones: a ^ b ^ c, twos: a & b | (a ^ b) & c }
    }

    /// Life: the total is 3, or it is 4 and the cell is alive. These gates, found by a search,
    /// count on the cell being part of `a` or `b`; four of the fourteen use those two alone.
    #[inline(always)]
    fn life(alive: Self, [a, b, c]: [Sum<Self>; 3]) -> Self {
        let (pair_twos, pair_fours) = (a.twos ^ b.twos, a.twos & b.twos);
        let (is_odd, are_mixed) = (c.ones ^ b.ones ^ a.ones, c.ones ^ b.ones | a.ones ^ b.ones);
        let is_near = pair_fours ^ (are_mixed | pair_twos ^ a.ones);
        let is_excluded = are_mixed ^ (pair_twos ^ c.twos);
        is_near & (is_odd | alive) & (is_excluded ^ Self::splat(u64::MAX))
    }
}

pub(crate) const GROUP_ROWS: usize = 4;

/// Rows that lie one under another.
pub(crate) type GroupRows = [u64; GROUP_ROWS];

/// Such rows in registers, a row a lane.
pub(crate) trait Group: Register {
    fn load(rows: &GroupRows) -> Self;
    fn rows(self) -> GroupRows;

    /// The first rows of the four, then their second rows, and so on.
    #[inline(always)]
    fn transposed([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (a, b, c, d) = (a.rows(), b.rows(), c.rows(), d.rows());
        [0, 1, 2, 3].map(|row| Self::load(&[a[row], b[row], c[row], d[row]]))
    }

    /// A bit for each half of each row, set if a cell lives in it.
    #[inline(always)]
    fn filled_halves(self) -> u32 {
        let halves = |row: u64| u32::from(row as u32 != 0) | u32::from(row >> 32 != 0) << 1;
        self.rows().into_iter().rev().fold(0, |bits, row| bits << 2 | halves(row))
    }

    /// Four bytes. Between them they have bit n set if a cell lives in byte n of any row.
    #[inline(always)]
    fn filled_bytes(self) -> u32 {
        let [a, b, c, d] = self.rows();
        nonzero_bytes(a | b | c | d).into()
    }
}

/// A bit for each byte that is not zero.
#[inline(always)]
pub(crate) fn nonzero_bytes(word: u64) -> u8 {
    const LOW_SEVEN: u64 = u64::from_le_bytes([0x7f; 8]);
    let high_bits = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
    ((high_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Rows from far apart in a stack, side by side: a group's worth, or a register's if that is more.
pub(crate) trait Line: Register {
    const LANES: usize;

    fn read(rows: &[u64]) -> Self;
    fn write(self, rows: &mut [u64]);
}

impl<G: Group> Line for G {
    const LANES: usize = GROUP_ROWS;

    #[inline(always)]
    fn read(rows: &[u64]) -> Self {
        Self::load(&rows.as_chunks().0[0])
    }

    #[inline(always)]
    fn write(self, rows: &mut [u64]) {
        rows.as_chunks_mut().0[0] = self.rows();
    }
}

/// Eight lanes, in as many of the machine's registers as that takes.
pub(crate) trait Vector: Register {
    type Register: Register;
    type Group: Group;
    type Line: Line;
    const REGISTERS: usize;

    fn load(lanes: &[u64; 8]) -> Self;
    fn lanes(self) -> [u64; 8];
    fn register(&mut self, index: usize) -> &mut Self::Register;
    /// Moves each lane to the next, and the last to the first.
    fn lanes_down(self) -> Self;
    fn lanes_up(self) -> Self;
}

/// Several registers that act as one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Wide<R, const N: usize>(pub [R; N]);

macro_rules! for_each_register {
    ($operator:ident::$method:ident) => {
        impl<R: Register, const N: usize> $operator for Wide<R, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..N {
                    self.0[index] = self.0[index].$method(other.0[index]);
                }
                self
            }
        }
    };
    ($shift:ident) => {
        #[inline(always)]
        fn $shift(mut self, bits: u32) -> Self {
            for index in 0..N {
                self.0[index] = self.0[index].$shift(bits);
            }
            self
        }
    };
}

for_each_register!(BitAnd::bitand);
for_each_register!(BitOr::bitor);
for_each_register!(BitXor::bitxor);

impl<R: Register, const N: usize> Register for Wide<R, N> {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self([R::splat(lane); N])
    }

    for_each_register!(shift_up);
    for_each_register!(shift_down);
}

impl Register for u64 {
    #[inline(always)]
    fn splat(lane: u64) -> Self {
        lane
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self >> bits
    }
}

impl Group for Wide<u64, GROUP_ROWS> {
    #[inline(always)]
    fn load(rows: &GroupRows) -> Self {
        Self(*rows)
    }

    #[inline(always)]
    fn rows(self) -> GroupRows {
        self.0
    }
}

/// Plain integers, which the compiler turns into the vectors that every machine has.
pub(super) type Portable = Wide<u64, 8>;

impl Vector for Portable {
    type Register = u64;
    type Group = Wide<u64, GROUP_ROWS>;
    type Line = Self::Group;
    const REGISTERS: usize = 8;

    #[inline(always)]
    fn load(lanes: &[u64; 8]) -> Self {
        Self(*lanes)
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 8] {
        self.0
    }

    #[inline(always)]
    fn register(&mut self, index: usize) -> &mut u64 {
        &mut self.0[index]
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self(std::array::from_fn(|lane| self.0[(lane + 7) % 8]))
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        Self(std::array::from_fn(|lane| self.0[(lane + 1) % 8]))
    }
}
