//! The ships that have been taken off the tiles, and the tiles that each needs to itself.
//!
//! Time is cut into stages. A ship claims the tiles that it will cross in the next one. Other cells
//! can get there only once such a tile is made, so the ship is safe for as long as none of them
//! exists, and no ship of another velocity shares a claim.

use super::layout::{HALO, Layout, TilePosition};
use crate::engine::kernel::{Kernel, SIDE};
use crate::engine::ship::{Cluster, Criteria, Ship};

/// In generations. A longer stage means fewer claims to make, but wider ones.
const STAGE: u64 = 128;

/// Those that are back after one pass, as a glider is. They are known at every generation.
const SHIPS: Criteria = Criteria { stride: 1, periods: HALO..=HALO, max_side: SIDE as i64 - 4 };

/// The ship that these rows hold at generation `now`, if they hold one and nothing else.
pub(super) fn ship_in(
    rows: &[u64],
    corner: (i64, i64),
    now: u64,
    kernel: &Kernel,
    is_odd: bool,
) -> Option<Ship> {
    let (cells, area) = (rows.len() <= SIDE).then_some(rows).and_then(Cluster::trimmed)?;
    Ship::find((cells, area.cast().moved(corner)), now, kernel, is_odd, &SHIPS)
}

#[derive(Default)]
pub(super) struct Fleet {
    /// One that has gone back leaves a gap until the next stage.
    ships: Vec<Option<Ship>>,
    flying: usize,
    /// In order, each with its ship's index.
    claims: Vec<(TilePosition, usize)>,
    stage_end: u64,
    /// Those that have to go back on the tiles before the next pass.
    recalled: Vec<Ship>,
}

impl Fleet {
    pub(super) fn len(&self) -> usize {
        self.flying
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().flatten()
    }

    pub(super) fn is_stage_over(&self, now: u64) -> bool {
        now >= self.stage_end
    }

    /// Takes on more ships, and makes all claims anew.
    pub(super) fn start_stage(&mut self, new: Vec<Ship>, now: u64, layout: &Layout) {
        self.ships.retain(Option::is_some);
        self.ships.extend(new.into_iter().map(Some));
        (self.flying, self.stage_end) = (self.ships.len(), now + STAGE);
        // The last pass may overshoot, and a ship found then must stay apart from these for a period.
        let until = self.stage_end + 2 * HALO as u64;
        self.claims.clear();
        for (index, ship) in self.ships.iter().flatten().enumerate() {
            let path = ship.path(now, until);
            let first = layout.tile_at(path.left, path.top);
            let last = layout.tile_at(path.right - 1, path.bottom - 1);
            for column in first.0..=last.0 {
                self.claims.extend((first.1..=last.1).map(|row| ((column, row), index)));
            }
        }
        self.claims.sort_unstable();
        let shift = |index: usize| self.ships[index].as_ref().map(|ship| ship.shift);
        let crossings = self
            .claims
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0 && shift(pair[0].1) != shift(pair[1].1));
        for position in Vec::from_iter(crossings.map(|pair| pair[0].0)) {
            self.recall_from(position);
        }
    }

    pub(super) fn claimed_positions(&self) -> Vec<TilePosition> {
        self.claims.chunk_by(|a, b| a.0 == b.0).map(|claims| claims[0].0).collect()
    }

    pub(super) fn recall_from(&mut self, position: TilePosition) {
        let first = self.claims.partition_point(|claim| claim.0 < position);
        for &(_, index) in self.claims[first..].iter().take_while(|claim| claim.0 == position) {
            if let Some(ship) = self.ships[index].take() {
                self.recalled.push(ship);
                self.flying -= 1;
            }
        }
    }

    pub(super) fn take_recalled(&mut self) -> Option<Ship> {
        self.recalled.pop()
    }
}
