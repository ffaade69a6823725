//! Spaceships in flight, which are off the grid for as long as nothing can reach them.
//!
//! Time is counted in passes. Cells that have [`CLEARANCE`] empty columns or rows between them
//! cannot affect each other within one, whatever the rule.

use super::cluster::Cluster;
use super::grid::{Grid, HALO};
use crate::engine::kernel::{Block, Kernel};
use crate::geometry::{Area, Cell};

pub(super) const CLEARANCE: i32 = 2 * HALO;
/// The longest side of a ship, or of a flotilla that flies as one.
pub(super) const MAX_SIDE: i32 = 40;

pub(super) struct Ship {
    /// What it is at each pass of its period, and where it was then in its first period.
    phases: Vec<(Cluster, Area)>,
    /// Its move in a period.
    step: Cell,
    since: u32,
    /// The next pass at which something on the grid could be near.
    pub next_look: u32,
}

impl Ship {
    /// Runs the cells of an area alone, to see if they come back in another place within `max_period`.
    pub(super) fn find(
        grid: &Grid,
        area: Area,
        now: u32,
        kernel: &Kernel,
        max_period: usize,
    ) -> Option<Self> {
        let mut phases = vec![(grid.copy(area)?, area)];
        loop {
            let (cells, area) = &phases[phases.len() - 1];
            let mut block = Block::default();
            for (y, row) in (CLEARANCE as usize..).zip(&cells.0) {
                *block.row_mut(y) = row << CLEARANCE;
            }
            kernel.step(&mut block, HALO as u32, false);
            let rows: [u64; (MAX_SIDE + 2 * CLEARANCE) as usize] =
                std::array::from_fn(|y| block.row(y));
            let (cells, in_block) = Cluster::trimmed(&rows)?;
            let area = in_block.moved(area.grown(CLEARANCE).corner());
            if cells == phases[0].0 {
                let step = (area.left - phases[0].1.left, area.top - phases[0].1.top);
                return (step != (0, 0)).then_some(Self {
                    phases,
                    step,
                    since: now,
                    next_look: now,
                });
            }
            if phases.len() == max_period || area.longer_side() > MAX_SIDE {
                return None;
            }
            phases.push((cells, area));
        }
    }

    pub(super) fn period(&self) -> u32 {
        self.phases.len() as u32
    }

    pub(super) fn at(&self, pass: u32) -> (&Cluster, Area) {
        let (age, period) = ((pass - self.since) as usize, self.phases.len());
        let ((cells, area), laps) = (&self.phases[age % period], (age / period) as i32);
        (cells, area.moved((laps * self.step.0, laps * self.step.1)))
    }

    /// Its move in so many passes, a multiple of its period: east, south, west and north.
    fn moves(&self, passes: u32) -> [i32; 4] {
        let laps = (passes / self.period()) as i32;
        let (dx, dy) = (laps * self.step.0, laps * self.step.1);
        [dx, dy, -dx, -dy]
    }

    /// Whether it will never again come near anything within `area`.
    pub(super) fn has_left(&self, area: Area, now: u32) -> bool {
        let period = self.period();
        (now..now + period).all(|pass| stays_apart(self.at(pass).1.gaps(area), self.moves(period)))
    }

    pub(super) fn stays_clear_of(&self, other: &Self, now: u32) -> bool {
        let period = self.period() * other.period();
        let (ours, theirs) = (self.moves(period), other.moves(period));
        let drift = [0, 1, 2, 3].map(|side| ours[side] - theirs[side]);
        (now..now + period).all(|pass| stays_apart(self.at(pass).1.gaps(other.at(pass).1), drift))
    }
}

/// Whether at any time one of the gaps is wide enough, if each widens by its `drift` a period.
fn stays_apart(gaps: [i32; 4], drift: [i32; 4]) -> bool {
    // The periods in which all are too narrow.
    let (mut first, mut last) = (0, i32::MAX);
    for (lack, drift) in gaps.into_iter().map(|gap| CLEARANCE - gap).zip(drift) {
        match drift {
            0 if lack <= 0 => return true,
            0 => {}
            1.. => last = last.min((lack - 1).div_euclid(drift)),
            _ => first = first.max((-lack).div_euclid(-drift) + 1),
        }
    }
    first > last
}
