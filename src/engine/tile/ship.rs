//! A few cells that come back moved every four generations, as a glider does, and so need no stepping.

use std::ops::RangeInclusive;

use super::shape::HALO;
use crate::engine::kernel::{Block, Kernel, SIDE};

const PERIOD: u64 = HALO as u64;

/// Cells with so many empty columns or rows between them have no neighbour in common.
const APART: i64 = 2;

type Offset = (i64, i64);

pub(super) struct Ship {
    /// The rows of each phase, one phase after another.
    phases: Vec<u64>,
    /// Where the rows start at generation `since`.
    corner: Offset,
    since: u64,
    /// The first and the last cell of a box round all phases, from the corner.
    envelope: [Offset; 2],
    /// How far it moves in a period.
    pub shift: Offset,
}

impl Ship {
    /// The ship that these rows hold at generation `now`, if they hold one and nothing else. They
    /// must have an empty halo all round.
    pub(super) fn find(
        rows: &[u64],
        corner: Offset,
        now: u64,
        kernel: &Kernel,
        is_odd: bool,
    ) -> Option<Self> {
        if rows.len() > SIDE {
            return None;
        }
        let mut block = Block::default();
        (0..).zip(rows).for_each(|(y, &row)| *block.row_mut(y) = row);
        let mut phases = rows.to_vec();
        for generation in 0..PERIOD {
            kernel.step(&mut block, 1, is_odd ^ (generation % 2 == 1));
            phases.extend((0..rows.len()).map(|y| block.row(y)));
        }
        let last = phases.split_off(PERIOD as usize * rows.len());
        let (from, to) = (bounds(rows)?[0], bounds(&last)?[0]);
        if from == to || !shape(rows, from).eq(shape(&last, to)) {
            return None;
        }
        let in_any_phase = |y| phases[y..].iter().step_by(rows.len()).fold(0, |all, row| all | row);
        let envelope = bounds(&Vec::from_iter((0..rows.len()).map(in_any_phase)))?;
        Some(Self { phases, corner, since: now, envelope, shift: (to.0 - from.0, to.1 - from.1) })
    }

    fn corner_at(&self, now: u64) -> Offset {
        let periods = ((now - self.since) / PERIOD) as i64;
        (self.corner.0 + periods * self.shift.0, self.corner.1 + periods * self.shift.1)
    }

    /// Its rows at a generation, each with the place of its bit 0.
    pub(super) fn rows_at(&self, now: u64) -> impl Iterator<Item = (Offset, u64)> {
        let (height, (left, top)) = (self.phases.len() / PERIOD as usize, self.corner_at(now));
        let rows = &self.phases[((now - self.since) % PERIOD) as usize * height..][..height];
        (top..).zip(rows).filter(|(_, row)| **row != 0).map(move |(y, &row)| ((left, y), row))
    }

    /// The first and the last cell of a box outside which nothing can disturb it in these generations.
    pub(super) fn path(&self, generations: RangeInclusive<u64>) -> [Offset; 2] {
        let (start, end) =
            (self.corner_at(*generations.start()), self.corner_at(*generations.end()));
        let [(left, top), (right, bottom)] = self.envelope;
        [
            (start.0.min(end.0) + left - APART, start.1.min(end.1) + top - APART),
            (start.0.max(end.0) + right + APART, start.1.max(end.1) + bottom + APART),
        ]
    }
}

/// The first and the last cell of the box round those that live.
fn bounds(rows: &[u64]) -> Option<[Offset; 2]> {
    let (top, bottom) =
        (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
    let columns = rows.iter().fold(0, |all, row| all | row);
    Some([(columns.trailing_zeros().into(), top as i64), (columns.ilog2().into(), bottom as i64)])
}

/// The rows that are not empty, as seen from the corner of their box.
fn shape(rows: &[u64], (left, top): Offset) -> impl Iterator<Item = (i64, u64)> {
    (-top..).zip(rows).filter(|(_, row)| **row != 0).map(move |(y, row)| (y, row >> left))
}
