//! Steps a block of cells, halos and all, in the way that suits the rule's family.
//!
//! Plane k holds bit k of the states. Generations, History and Super put the live cells through
//! the two-state kernel, and then move the other states on with some gates for each plane. Any other
//! rule is looked up cell by cell, but only beside a cell that has just changed; one more plane
//! carries those changes from pass to pass.

use super::super_rules;
use crate::engine::kernel::{Block, Job, Kernel, SIDE, Vector, VectorLevel};
use crate::engine::lookup::{Lookup, Patch, bits_of, fits_kernel, spread};
use crate::engine::state_planes;
use crate::geometry::set_bits;
use crate::rule::{Rule, State, Table};

pub(super) struct Stepper {
    pub vectors: VectorLevel,
    pub planes: Planes,
    method: Method,
}

/// How many planes a tile has. Each count includes the one before.
#[derive(Clone, Copy)]
pub(super) struct Planes {
    /// A cell with a bit in one of these counts as population.
    pub live: usize,
    pub states: usize,
    pub all: usize,
}

enum Method {
    TwoState(Kernel),
    Generations { kernel: Kernel, last: State },
    Marks { kernel: Kernel, neighbours: Kernel },
    Lookup(Lookup),
}

impl Planes {
    pub(super) fn of(rule: &Rule) -> Self {
        let states = state_planes(rule);
        Self {
            live: if rule.has_marks() { 1 } else { states },
            states,
            all: states + usize::from(!fits_kernel(rule)),
        }
    }
}

impl Stepper {
    pub(super) fn new(rule: &Rule, vectors: VectorLevel) -> Self {
        let planes = Planes::of(rule);
        let kernel = rule.tables().map(|tables| Kernel::new(tables, vectors));
        let method = match kernel.filter(|_| fits_kernel(rule)) {
            None => Method::Lookup(Lookup::new(rule)),
            Some(kernel) if rule.states() == 2 => Method::TwoState(kernel),
            Some(kernel) if rule.has_marks() => {
                let beside = Table::from_fn(|cells| cells & rule.neighbours() != 0);
                Method::Marks { kernel, neighbours: Kernel::new([beside; 2], vectors) }
            }
            Some(kernel) => Method::Generations { kernel, last: (rule.states() - 1) as State },
        };
        Self { vectors, planes, method }
    }

    /// The kernel, if it is all that the rule needs.
    pub(super) fn two_state(&self) -> Option<&Kernel> {
        if let Method::TwoState(kernel) = &self.method { Some(kernel) } else { None }
    }

    /// Near a hard edge, `on_board` has the cells that may be born.
    #[inline]
    pub(super) fn step(
        &self,
        planes: &mut [Block],
        on_board: Option<&Block>,
        generations: u32,
        is_odd: bool,
    ) {
        match (&self.method, on_board) {
            (Method::TwoState(kernel), None) => kernel.step(&mut planes[0], generations, is_odd),
            (Method::Lookup(lookup), _) => look_up(lookup, planes, on_board, generations),
            (method, _) => {
                for generation in 0..generations {
                    let is_odd = is_odd ^ (generation % 2 == 1);
                    self.vectors.run(Generation { method, planes, on_board, is_odd });
                }
            }
        }
    }
}

/// One generation on bit planes.
struct Generation<'a> {
    method: &'a Method,
    planes: &'a mut [Block],
    on_board: Option<&'a Block>,
    is_odd: bool,
}

impl Job for Generation<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { method, planes, on_board, is_odd } = self;
        match (method, &mut *planes) {
            (Method::TwoState(kernel), [cells]) => kernel.step(cells, 1, is_odd),
            (Method::Generations { kernel, last }, planes) => age::<V>(kernel, *last, planes),
            (Method::Marks { kernel, neighbours }, planes) => {
                if let Some(planes) = planes.first_chunk_mut()
                    && super_rules::is_beyond_history::<V>(planes)
                {
                    super_rules::step::<V>(kernel, neighbours, planes);
                } else if let [ones, twos, fours, ..] = planes {
                    mark::<V>(kernel, neighbours, [ones, twos, fours]);
                }
            }
            _ => unreachable!("the planes are those of the method"),
        }
        let Some(on_board) = on_board else { return };
        for plane in planes {
            for index in 0..8 {
                plane.0[index] = (plane.vector::<V>(index) & on_board.vector(index)).lanes();
            }
        }
    }
}

/// Generations: a cell that does not live on counts up, and after the last state is empty.
#[inline(always)]
fn age<V: Vector>(kernel: &Kernel, last: State, planes: &mut [Block]) {
    let (mut lives, mut dying) = (Block::default(), Block::default());
    for index in 0..8 {
        let mut higher = V::splat(0);
        for plane in &planes[1..] {
            higher = higher | plane.vector(index);
        }
        dying.0[index] = higher.lanes();
        lives.0[index] = planes[0].vector::<V>(index).without(higher).lanes();
    }
    kernel.step(&mut lives, 1, false);
    for index in 0..8 {
        let lives = lives.vector::<V>(index).without(dying.vector(index));
        let mut carry = (planes[0].vector::<V>(index) | dying.vector(index)).without(lives);
        // No other state has all the bits of the last.
        let mut ends = carry;
        for bit in set_bits(last.into()) {
            ends = ends & planes[bit as usize].vector(index);
        }
        for plane in &mut *planes {
            let bits = plane.vector::<V>(index);
            plane.0[index] = (bits ^ carry).without(ends).lanes();
            carry = carry & bits;
        }
        planes[0].0[index] = (planes[0].vector::<V>(index) | lives).lanes();
    }
}

/// History: births take 0 and 2 to 1, and 4 to 3; deaths take 1 to 2, and 3 and 5 to 4.
/// State 6 is a wall: it stays, and kills the live cells beside it.
#[inline(always)]
fn mark<V: Vector>(kernel: &Kernel, neighbours: &Kernel, [ones, twos, fours]: [&mut Block; 3]) {
    let (mut lives, mut beside_wall, mut any_wall) = (*ones, Block::default(), V::splat(0));
    kernel.step(&mut lives, 1, false);
    for index in 0..8 {
        let walls = twos.vector::<V>(index) & fours.vector(index);
        beside_wall.0[index] = walls.lanes();
        any_wall = any_wall | walls;
    }
    if any_wall.lanes() != [0; 8] {
        neighbours.step(&mut beside_wall, 1, false);
    }
    for index in 0..8 {
        let (one, two, four): (V, V, V) =
            (ones.vector(index), twos.vector(index), fours.vector(index));
        let barred = two & four | one & beside_wall.vector(index);
        let lives = lives.vector::<V>(index).without(barred);
        let (born, died, flipped) = (lives.without(one), one.without(lives), lives ^ one);
        ones.0[index] = lives.lanes();
        twos.0[index] = (two.without(flipped) | born & four | died.without(two | four)).lanes();
        fours.0[index] = (four.without(flipped) | died & (two | four)).lanes();
    }
}

/// Any rule. Only the rows that a change can reach are expanded to bytes.
fn look_up(lookup: &Lookup, planes: &mut [Block], on_board: Option<&Block>, generations: u32) {
    let Some((changed, planes)) = planes.split_last_mut() else { return };
    let mut patch = Patch::<SIDE>::default();
    let (mut rows, mut columns) = (0u64, 0);
    for y in 0..SIDE {
        patch.changed[y] = changed.row(y);
        rows |= u64::from(changed.row(y) != 0) << y;
        columns |= changed.row(y);
    }
    let reach = |line: u64| (0..=generations).fold(line, |line, _| line | line << 1 | line >> 1);
    let eights = |line: u64| (0..SIDE).step_by(8).filter(move |x| (line >> x) as u8 != 0);
    let columns = reach(columns);
    for y in set_bits(reach(rows)).map(|y| y as usize) {
        let occupied = planes.iter().fold(0, |cells, plane| cells | plane.row(y));
        for x in eights(occupied & columns) {
            let bits = |(bit, plane): (usize, &Block)| spread((plane.row(y) >> x) as u8) << bit;
            patch.set_eight(x, y, planes.iter().enumerate().map(bits).sum());
        }
    }
    let mut touched = [0; SIDE];
    for margin in 1..=generations as usize {
        patch.step(lookup, margin, on_board);
        touched.iter_mut().zip(patch.changed).for_each(|(touched, changed)| *touched |= changed);
    }
    for (y, touched) in touched.into_iter().enumerate() {
        *changed.row_mut(y) = patch.changed[y];
        for x in eights(touched).take_while(|_| touched != 0) {
            let (cells, mask) = (patch.eight(x, y), touched & 0xff << x);
            for (bit, plane) in planes.iter_mut().enumerate() {
                let row = plane.row_mut(y);
                *row = *row & !mask | u64::from(bits_of(cells, bit)) << x & mask;
            }
        }
    }
}
