//! Cuts what a soup has left into clusters, by the envelope of all its phases.

use super::grid::HALO;
use super::{Arena, ships};
use crate::engine::ship::{APART, Cluster, Criteria, Ship};
use crate::geometry::Area;

/// A soup that has settled.
pub(crate) struct Ash {
    /// It had settled by this generation, if not sooner.
    pub generation: u64,
    /// Each is periodic alone, and none ever meets another. With each comes a multiple of its period.
    pub clusters: Vec<(Cluster, u64)>,
}

impl Arena {
    /// Leaves the grid and the envelope empty, unless a cluster is too large.
    pub(super) fn take_ash(&mut self, passes: u64) -> Option<Ash> {
        let kernel = &self.kernel;
        let canonical = |ship: &Ship| (ship.least_phase().clone(), ship.period() * HALO as u64);
        // A cluster is quicker to name with a period of its own, and sooner known in one phase.
        let cycle = Criteria { periods: 1..=passes as usize, ..ships::RARE };
        let with_period = |(cluster, area): (Cluster, Area)| {
            let alone = || Ship::follow((cluster.clone(), area.cast()), 0, kernel, false, &cycle);
            match (passes > 1).then(alone).flatten() {
                Some(orbit) => canonical(&orbit),
                None => (cluster, passes * HALO as u64),
            }
        };
        let mut clusters = Vec::with_capacity(32);
        clusters.extend(self.ships.iter().map(|(ship, _)| canonical(ship)));
        for window in self.visited.windows() {
            while let Some(cell) = self.envelope.first_cell(window.area()) {
                let area = self.envelope.isolate(Area::new(cell, 1, 1), APART, 64 - 2 * APART)?;
                let [envelope, cells] = &mut [[0; 64]; 2];
                self.envelope.take(area, envelope);
                self.grid.take(area, cells);
                let (envelope, cells) = (&mut envelope[..area.height()], &cells[..area.height()]);
                split(envelope, cells, |part| {
                    clusters.extend(Cluster::trimmed(part).map(with_period))
                });
            }
        }
        Some(Ash { generation: self.calm_since * HALO as u64, clusters })
    }
}

/// Visits the cells in each part of an envelope that keeps [`APART`] from the rest, by flood fill.
/// Each part recurs in far more soups than the whole does.
fn split(envelope: &mut [u64], cells: &[u64], mut visit: impl FnMut(&[u64])) {
    const REACH: usize = APART as usize;
    if envelope.len() <= 2 * REACH {
        return visit(cells);
    }
    while let Some(top) = envelope.iter().position(|&row| row != 0) {
        let mut part = [0; 64 + 2 * REACH];
        part[top + REACH] = 1 << envelope[top].trailing_zeros();
        let mut found = u64::MAX;
        while found != 0 {
            found = 0;
            for (y, left) in envelope.iter_mut().enumerate().skip(top) {
                let near = part[y..=y + 2 * REACH].iter().fold(0, |all, row| all | row);
                let new = *left & (0..REACH).fold(near, |near, _| near | near << 1 | near >> 1);
                (*left, part[y + REACH], found) = (*left ^ new, part[y + REACH] | new, found | new);
            }
        }
        let part = &mut part[REACH..][..cells.len()];
        part.iter_mut().zip(cells).for_each(|(row, cells)| *row &= cells);
        visit(part);
    }
}
