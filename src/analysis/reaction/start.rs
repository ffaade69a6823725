//! The periodic objects of generation 0, however soon they will meet.
//!
//! `separate` watches parts for a while, and would merge those that collide meanwhile. So it is
//! given one cluster of cells at a time, alone, with ever wider gaps and longer periods until every
//! cell is accounted for. What it finds is run backward, and counts if it is there cell for cell.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::error::ObjectError;
use crate::analysis::object::{Object, positions};
use crate::analysis::separate::{Parts, Span};
use crate::analysis::subject::Subject;
use crate::analysis::sweep::Position;

/// The longest periods to look for, in turn, each with the most cells that may still be in question.
const ROUNDS: [(u64, usize); 4] = [(8, usize::MAX), (32, 32_000), (128, 8000), (1024, 1000)];

/// How far a cell of a cluster may be from the next.
const GAPS: [i64; 8] = [1, 2, 3, 4, 8, 16, 32, 64];

/// Further out, a ship that is set back for ever would leave the range of a position.
const MAX_COORDINATE: i64 = 1 << 40;

pub(super) struct Start {
    /// No other cell touches any of them.
    pub objects: Vec<Object>,
    /// The cells that are in none.
    pub active: BTreeSet<Position>,
}

impl Start {
    /// Takes apart its [`Start::cells`]. The objects that it ends as are `known`, and may be there already.
    pub(super) fn of(subject: &Subject, cells: &[Position], known: &[Object]) -> Self {
        let mut start = Self::largest_first(cells, known.to_vec());
        for (max_period, max_active) in ROUNDS {
            let (span, mut tried) = (Span::Open { max_period }, FxHashSet::default());
            for gap in GAPS {
                if !(1..=max_active).contains(&start.active.len()) || subject.is_stopped() {
                    return start;
                }
                // A ship may be part of a larger one, or about to wreck an oscillator.
                let with_and_without = [cells.iter().copied().collect(), start.without_ships()];
                for cluster in with_and_without.map(|cells| start.clusters(cells, gap)).concat() {
                    if cluster.len() <= span.capacity(subject)
                        && tried.insert(cluster.clone())
                        && let Some(parts) = Parts::of_cells(&cluster, 0, span, subject)
                    {
                        start.objects.extend(parts.objects(subject).flatten());
                    }
                }
                start = Self::largest_first(cells, start.objects);
            }
        }
        start
    }

    pub(super) fn cells(subject: &Subject) -> Result<Vec<Position>, ObjectError> {
        let capacity = Span::Open { max_period: ROUNDS[0].0 }.capacity(subject);
        positions(subject.start().pattern(), capacity)
            .filter(|cells| cells.iter().all(|&(x, y)| x.max(y) < MAX_COORDINATE))
            .ok_or(ObjectError::TooLarge)
    }

    /// Keeps the candidates that are among the cells and are not part of a larger one.
    fn largest_first(cells: &[Position], mut objects: Vec<Object>) -> Self {
        let mut active = BTreeSet::from_iter(cells.iter().copied());
        objects.sort_by_cached_key(|object| Reverse(object.cells_at(0).count()));
        objects.retain(|object| {
            let is_there = object.cells_at(0).all(|cell| active.contains(&cell))
                && object.stands_apart(0, cells);
            is_there && object.cells_at(0).all(|cell| active.remove(&cell))
        });
        Self { objects, active }
    }

    fn without_ships(&self) -> BTreeSet<Position> {
        let staying = self.objects.iter().filter(|object| !object.is_ship());
        staying.flat_map(|object| object.cells_at(0)).chain(self.active.iter().copied()).collect()
    }

    /// Each cluster of `cells` that has an active one, sorted. It is a flood fill.
    fn clusters(&self, mut cells: BTreeSet<Position>, gap: i64) -> Vec<Vec<Position>> {
        let grow = |first: &Position| {
            let (mut cluster, mut next) = (vec![cells.take(first)?], 0);
            while let Some(&(x, y)) = cluster.get(next) {
                for column in x - gap..=x + gap {
                    while let Some(&near) =
                        cells.range((column, y - gap)..=(column, y + gap)).next()
                    {
                        cluster.extend(cells.take(&near));
                    }
                }
                next += 1;
            }
            cluster.sort_unstable();
            Some(cluster)
        };
        self.active.iter().filter_map(grow).collect()
    }
}
