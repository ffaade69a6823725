//! A reaction after which the rest is back, followed generation by generation.

use super::study::Study;
use crate::analysis::object::{Object, bounds};
use crate::engine::RunError;
use crate::geometry::Area;

/// Ships that only pass by are left out.
pub(super) struct Course<'a> {
    pub inputs: &'a [Object],
    pub rest: &'a [Object],
    pub outputs: &'a [Object],
    /// The first generation in which something meets.
    pub first: i64,
    /// The first in which it has settled.
    pub last: i64,
    /// For each input, the last generation up to which it flies untouched.
    pub flies_until: Vec<i64>,
    /// Around every cell from `first` to `last`.
    pub area: Area<i64>,
    /// The first generation from which the rest stands apart for good.
    pub recovers_at: u64,
}

impl<'a> Course<'a> {
    pub(super) fn of(
        study: &Study,
        inputs: &'a [Object],
        rest: &'a [Object],
        outputs: &'a [Object],
        last: i64,
    ) -> Result<Self, RunError> {
        let objects = [inputs, rest].concat();
        let first = study.first_meeting(&objects, last).unwrap_or(0);
        let mut cells = Vec::from_iter(objects.iter().flat_map(|object| object.cells_at(first)));
        cells.sort_unstable();
        let mut flies_until = vec![first - 1; inputs.len()];
        let (mut area, mut recovers_at) = (Area::new(cells[0], 1, 1), 0);
        for generation in first..=last {
            study.check_cancelled()?;
            area = bounds(cells.iter().copied()).map_or(area, |now| now.union(area));
            for (input, until) in inputs.iter().zip(&mut flies_until) {
                if *until == generation - 1 && input.stands_apart(generation, &cells) {
                    *until = generation;
                }
            }
            if !rest.iter().all(|object| object.stands_apart(generation, &cells)) {
                recovers_at = generation as u64 + 1;
            }
            let live = Vec::from_iter(cells.iter().map(|&cell| (cell, ())));
            cells = study.tables.step(&live, generation).into_iter().map(|cell| cell.0).collect();
        }
        Ok(Self { inputs, rest, outputs, first, last, flies_until, area, recovers_at })
    }
}
