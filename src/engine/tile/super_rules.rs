//! Super rules as gates on five bit planes: what `rule/marks.rs` does for a cell, for a block at once.

use crate::engine::kernel::{Block, Kernel, Vector};
use crate::geometry::set_bits;
use crate::rule::marks::{LIVE, OTHER_TRAILS, Set, WITHOUT_TRAIL};

/// Plane k holds bit k of the states.
type Bits<T> = [T; 5];

/// The states that matter to a neighbour.
const SEEN: Set = LIVE | 1 << 6 | 1 << 14 | 1 << 18 | 1 << 20 | 1 << 22;

/// A block has few of the states, and the work on the others is left out.
struct Present {
    states: Set,
    /// For each of them, the cells beside it.
    beside: [Option<Block>; 26],
}

/// Whether any cell is in a state that History lacks.
#[inline(always)]
pub(super) fn is_beyond_history<V: Vector>(planes: &Bits<Block>) -> bool {
    let mut from_7 = V::splat(0);
    for index in 0..8 {
        let [ones, twos, fours, eights, sixteens] = bits_at::<V>(planes, index);
        from_7 = from_7 | ones & twos & fours | eights | sixteens;
    }
    from_7.lanes() != [0; 8]
}

/// One generation. `kernel` is the base rule, and `neighbours` finds the cells beside any of a set.
#[inline(always)]
pub(super) fn step<V: Vector>(kernel: &Kernel, neighbours: &Kernel, planes: &mut Bits<Block>) {
    let mut lives = planes[0];
    kernel.step(&mut lives, 1, false);
    let used =
        planes.iter().rfold(0, |bits, plane| 2 * bits + usize::from(*plane != Block::default()));
    let mut present = Present { states: 0, beside: [None; _] };
    for state in states_of(SEEN).filter(|state| state & !used == 0) {
        let (mut cells, mut any) = (Block::default(), V::splat(0));
        for index in 0..8 {
            let found = in_state::<V>(bits_at(planes, index), state);
            (cells.0[index], any) = (found.lanes(), any | found);
        }
        if any.lanes() != [0; 8] {
            present.states |= 1 << state;
            neighbours.step(present.beside[state].insert(cells), 1, false);
        }
    }
    for index in 0..8 {
        let bits = bits_at::<V>(planes, index);
        let cells = Cells { bits, present: &present, index, undecided: V::splat(!0), next: bits };
        for (plane, bits) in planes.iter_mut().zip(&cells.next(lives.vector(index))) {
            plane.0[index] = bits.lanes();
        }
    }
}

#[inline(always)]
fn states_of(set: Set) -> impl Iterator<Item = usize> {
    set_bits(set.into()).map(|state| state as usize)
}

#[inline(always)]
fn bits_at<V: Vector>([a, b, c, d, e]: &Bits<Block>, index: usize) -> Bits<V> {
    [a.vector(index), b.vector(index), c.vector(index), d.vector(index), e.vector(index)]
}

/// A bit of a state, in every cell.
#[inline(always)]
fn bit_of<V: Vector>(state: usize, bit: usize) -> V {
    V::splat((state as u64 >> bit & 1).wrapping_neg())
}

#[inline(always)]
fn in_state<V: Vector>(bits: Bits<V>, state: usize) -> V {
    let mut cells = V::splat(!0);
    for (bit, plane) in bits.into_iter().enumerate() {
        cells = cells.without(plane ^ bit_of(state, bit));
    }
    cells
}

/// One vector of a block, on its way to the next generation.
struct Cells<'a, V> {
    bits: Bits<V>,
    present: &'a Present,
    index: usize,
    undecided: V,
    next: Bits<V>,
}

impl<V: Vector> Cells<'_, V> {
    #[inline(always)]
    fn is(&self, state: usize) -> V {
        in_state(self.bits, state)
    }

    #[inline(always)]
    fn sees(&self, state: usize) -> V {
        match &self.present.beside[state] {
            Some(cells) => cells.vector(self.index),
            None => V::splat(0),
        }
    }

    /// As in a `match`, the first call that names a cell decides its state.
    #[inline(always)]
    fn turn(&mut self, cells: V, state: usize) {
        let cells = cells & self.undecided;
        self.undecided = self.undecided ^ cells;
        for (bit, plane) in self.next.iter_mut().enumerate() {
            *plane = plane.without(cells) | cells & bit_of(state, bit);
        }
    }

    /// `lives` has the cells that would live without marks.
    #[inline(always)]
    fn next(mut self, lives: V) -> Bits<V> {
        let ([alive, twos, fours, eights, sixteens], present) = (self.bits, self.present.states);
        let from_13 = sixteens | eights & fours & (twos | alive);
        self.turn(self.sees(6) & (self.is(7) | self.is(8) | from_13), 0);

        let dies = alive.without(lives) | alive & self.sees(6);
        for state in states_of(present & LIVE & !WITHOUT_TRAIL) {
            self.turn(dies & self.is(state), if state == 5 { 4 } else { state + 1 });
        }
        self.turn(dies, 0);

        let (first_trail, other_trail) =
            (self.sees(1) | self.sees(5), self.sees(9) | self.sees(11));
        let (mut no_trail, mut several) = (V::splat(0), V::splat(0));
        for state in states_of(present & WITHOUT_TRAIL) {
            several = several | no_trail & self.sees(state);
            no_trail = no_trail | self.sees(state);
        }
        let born = lives.without(alive | self.is(6));
        self.turn(born & self.is(4), 3);
        self.turn(born & self.is(8), 7);
        self.turn(born & first_trail, 1);
        for state in states_of(present & WITHOUT_TRAIL) {
            self.turn(born.without(several | other_trail | self.sees(7)) & self.sees(state), state);
        }
        for state in states_of(present & OTHER_TRAILS) {
            let others = self.sees(9) & self.sees(11) | no_trail | self.sees(3);
            self.turn(born.without(others) & self.sees(state), state);
        }
        self.turn(born.without(other_trail | self.sees(3)), 13);
        self.turn(born, 1);

        let life = first_trail | other_trail | no_trail | self.sees(3) | self.sees(7);
        self.turn(self.is(14), 0);
        self.turn(self.is(16) & (life | self.sees(14)), 14);
        self.turn(self.is(18) & self.sees(22), 22);
        self.turn(self.is(20) & self.sees(18), 18);
        self.turn(self.is(22) & self.sees(20), 20);
        self.turn(self.is(24) & (life | self.sees(14) | self.sees(18)), 18);
        self.next
    }
}
