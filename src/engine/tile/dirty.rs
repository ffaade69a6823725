//! From the changes of one pass to the groups that are dirty in the next.

use std::mem;

use super::layout::Groups;
use super::links::{Awake, Directions, NOWHERE, TileId};
use super::map::Map;
use crate::geometry::set_bits;

/// With more tiles than this for each one awake, sorting is quicker than a look at them all.
const MAX_SCANNED: usize = 32;

#[derive(Default)]
pub(super) struct DirtyMasks {
    /// For each tile, the groups that a change has reached.
    groups: Vec<Groups>,
    /// The dirty tiles; while changes spread, only those across a seam.
    ids: Vec<TileId>,
}

impl DirtyMasks {
    /// Dirties what the changes of these tiles reach, and makes the tiles that are missing there.
    pub(super) fn spread(&mut self, changed: &[Awake], map: &mut Map) {
        self.groups.resize(map.tiles.len(), 0);
        for &Awake { id, changes, .. } in changed {
            let tile = &map.tiles[id as usize];
            let reach = tile.reach(changes);
            if tile.unlinked | tile.seams != 0 {
                let reached =
                    reach.iter().rev().fold(0, |all, &groups| 2 * all + u16::from(groups != 0));
                if reached & (tile.unlinked | tile.seams) != 0 {
                    self.reach_out(id, reached, map);
                }
            }
            // Which directions changed is unpredictable, so all are written and nothing branches.
            let masks = &mut self.groups[..];
            for (link, groups) in map.tiles[id as usize].links.into_iter().zip(reach) {
                masks[link as usize] |= groups;
            }
        }
        self.groups[NOWHERE as usize] = 0;
    }

    /// Makes the tiles in these directions, and dirties those across a seam.
    #[cold]
    fn reach_out(&mut self, id: TileId, directions: Directions, map: &mut Map) {
        let (tile, first) = (map.tiles[id as usize], self.ids.len());
        for direction in set_bits((directions & tile.unlinked).into()) {
            let position = map.layout.neighbour(map.positions[id as usize], direction as usize);
            position.map(|position| map.id_at(position));
        }
        if directions & tile.seams != 0 {
            for stitch in 0..map.index.stitches[&id].len() {
                self.ids.push(map.id_at(map.index.stitches[&id][stitch].source));
            }
        }
        self.groups.resize(map.tiles.len(), 0);
        self.ids[first..].iter().for_each(|&id| self.groups[id as usize] = Groups::MAX);
    }

    /// Replaces the tiles whose changes were spread with the dirty ones, in order, and clears the masks.
    pub(super) fn collect(&mut self, awake: &mut Vec<Awake>, map: &Map) {
        if awake.len() * MAX_SCANNED > self.groups.len() {
            self.ids.resize(self.groups.len(), NOWHERE);
            let (ids, mut count) = (&mut self.ids[..], 0);
            for (id, &groups) in (0..).zip(&self.groups) {
                ids[count] = id;
                count += usize::from(groups != 0);
            }
            self.ids.truncate(count);
        } else {
            let reached = awake.iter().flat_map(|awake| map.tiles[awake.id as usize].links);
            self.ids.extend(reached.filter(|&id| self.groups[id as usize] != 0));
            self.ids.sort_unstable();
            self.ids.dedup();
        }
        awake.clear();
        awake.extend(self.ids.drain(..).map(|id| {
            let dirty =
                mem::take(&mut self.groups[id as usize]) & map.tiles[id as usize].rows.groups();
            Awake { id, dirty, changes: [0; 3] }
        }));
    }
}
