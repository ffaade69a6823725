//! A small spaceship that an engine has taken off its grid, and moves by arithmetic instead.
//!
//! The tile engine and the arena share it. Each decides for itself when to put a ship back.

use std::ops::RangeInclusive;

use super::kernel::{Block, Kernel};
use crate::geometry::{Area, Cell, set_bits};

/// Cells with so many empty columns or rows between them have no neighbour in common.
pub(super) const APART: i32 = 2;

/// A few cells that keep apart from all others: a row a word, with the leftmost column lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cluster(pub(super) Vec<u64>);

impl Cluster {
    /// The cells of up to 64 rows, and the area that they take up in them.
    pub(super) fn trimmed(rows: &[u64]) -> Option<(Self, Area)> {
        let columns = rows.iter().fold(0, |all, row| all | row);
        let filled = rows.iter().rev().fold(0, |filled, &row| 2 * filled + u64::from(row != 0));
        let area = Area::around((0, 0), columns, filled)?;
        let rows = &rows[area.top as usize..area.bottom as usize];
        Some((Self(rows.iter().map(|row| row >> area.left).collect()), area))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.0).flat_map(|(y, &row)| set_bits(row).map(move |x| (x as i32, y)))
    }
}

/// The ships that an engine looks for. Its time goes in ticks of `stride` generations.
pub(super) struct Criteria {
    pub stride: u32,
    /// In ticks.
    pub periods: RangeInclusive<usize>,
    /// With twice the stride all round, this must fit a block.
    pub max_side: i64,
}

pub(super) struct Ship {
    /// Its cells and their bounds at each tick of the period that starts at `since`.
    phases: Vec<(Cluster, Area<i64>)>,
    /// The bounds of all of those.
    envelope: Area<i64>,
    since: u64,
    /// Its move in a period.
    pub shift: (i64, i64),
}

impl Ship {
    /// Runs some cells alone from the tick `now`, to see if they come back in another place.
    pub(super) fn find(
        first: (Cluster, Area<i64>),
        now: u64,
        kernel: &Kernel,
        is_odd: bool,
        criteria: &Criteria,
    ) -> Option<Self> {
        Self::follow(first, now, kernel, is_odd, criteria).filter(|ship| ship.shift != (0, 0))
    }

    /// The same, but they may also come back where they were.
    pub(super) fn follow(
        first: (Cluster, Area<i64>),
        now: u64,
        kernel: &Kernel,
        mut is_odd: bool,
        criteria: &Criteria,
    ) -> Option<Self> {
        // In each generation the cells may spread by one, and the kernel spoils one at each edge.
        let margin = 2 * criteria.stride as usize;
        let (start, mut envelope, mut phases) = (first.1, first.1, vec![first]);
        while phases.len() <= *criteria.periods.end() {
            let (cells, area) =
                phases.last().filter(|last| last.1.longer_side() <= criteria.max_side)?;
            let mut block = Block::default();
            (margin..).zip(&cells.0).for_each(|(y, row)| *block.row_mut(y) = row << margin);
            kernel.step(&mut block, criteria.stride, is_odd);
            is_odd ^= criteria.stride % 2 == 1;
            let rows = Vec::from_iter((0..area.height() + 2 * margin).map(|y| block.row(y)));
            let (cells, in_block) = Cluster::trimmed(&rows)?;
            let area = in_block.cast().moved(area.grown(margin).corner());
            if criteria.periods.contains(&phases.len()) && cells == phases[0].0 {
                let shift = (area.left - start.left, area.top - start.top);
                return Some(Self { phases, envelope, since: now, shift });
            }
            envelope = envelope.union(area);
            phases.push((cells, area));
        }
        None
    }

    pub(super) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The same whichever phase it was found in.
    pub(super) fn least_phase(&self) -> &Cluster {
        self.phases.iter().map(|(cells, _)| cells).fold(&self.phases[0].0, Ord::min)
    }

    /// Its move in the whole periods up to a tick.
    fn offset(&self, tick: u64) -> (i64, i64) {
        let periods = ((tick - self.since) / self.period()) as i64;
        (periods * self.shift.0, periods * self.shift.1)
    }

    pub(super) fn at(&self, tick: u64) -> (&Cluster, Area<i64>) {
        let (cells, area) = &self.phases[((tick - self.since) % self.period()) as usize];
        (cells, area.moved(self.offset(tick)))
    }

    /// Its rows at a tick, each with the position of its bit 0.
    pub(super) fn rows_at(&self, tick: u64) -> impl Iterator<Item = ((i64, i64), u64)> {
        let (cells, Area { left, top, .. }) = self.at(tick);
        (top..).zip(&cells.0).filter(|(_, row)| **row != 0).map(move |(y, &row)| ((left, y), row))
    }

    /// An area outside which nothing can disturb it from the `first` tick to the `last`.
    pub(super) fn path(&self, first: u64, last: u64) -> Area<i64> {
        let [start, end] = [first, last].map(|tick| self.envelope.moved(self.offset(tick)));
        start.union(end).grown(APART)
    }
}
