//! Hands a pattern's cells to an engine that keeps them on a grid of its own.

use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::EngineError;
use crate::geometry::{Bounds, Point};
use crate::pattern::{Layers, Pattern, level_to_hold};
use crate::rule::{Axis, Topology};

/// The cell that an engine counts from: a board's corner, or on an endless axis one just before the cells.
pub(super) fn anchor(cells: &Layers, topology: Topology) -> Point {
    let Some(bounds) = cells.bounds() else { return topology.corner() };
    let start = |axis: Axis, first: &BigInt, origin: &BigInt| {
        if axis.is_endless() { origin + ((first - origin) >> 3 << 3) } else { axis.start.into() }
    };
    let origin = cells.planes()[0].origin();
    Point::new(
        start(topology.columns, &bounds.x, &origin.x),
        start(topology.rows, &bounds.y, &origin.y),
    )
}

/// Gives `add` the plane, the offset from `anchor` and the cells of each 8x8 square. Offsets are
/// multiples of 8. `add` says whether there is room for more.
pub(super) fn load(
    cells: &Layers,
    anchor: &Point,
    add: &mut dyn FnMut(usize, i64, i64, u64) -> bool,
) -> Result<(), EngineError> {
    for (index, plane) in cells.planes().iter().enumerate() {
        let Some(bounds) = plane.bounds() else { continue };
        let loaded = aligned(plane, &bounds, anchor).visit_leaves(anchor, |x, y, leaf| {
            if add(index, x, y, leaf) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if loaded.ok_or(EngineError::TooFarApart)?.is_break() {
            return Err(EngineError::OutOfMemory);
        }
    }
    Ok(())
}

/// The pattern in a tree whose leaves lie on the anchor's grid.
fn aligned(pattern: &Pattern, bounds: &Bounds, anchor: &Point) -> Pattern {
    let offset = pattern.origin() - anchor;
    let is_on_grid = |offset: &BigInt| offset.trailing_zeros().is_none_or(|zeros| zeros >= 3);
    if pattern.level() < 48 && is_on_grid(&offset.x) && is_on_grid(&offset.y) {
        return pattern.clone();
    }
    let size = &bounds.end() - anchor;
    pattern.reframed(anchor, level_to_hold(&size.x.max(size.y)))
}
