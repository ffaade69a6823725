//! An outline is the bounding box of cells as they are drawn.
//!
//! On squares that is their bounds. On hexagons each row lies half a cell left of the one above, so
//! an outline's `x` is a distance across the picture, in cells, and equals a column only in row 0.

use num_bigint::BigInt;

use crate::geometry::{Bounds, Point};
use crate::pattern::{Pattern, Viewport, cells_in};
use crate::rule::Rule;

/// Hexagons are measured on a bitmap of up to 2^this dots a side.
const MEASURED_BITS: u64 = 9;

pub(super) fn of_rectangle(cells: &Bounds, rule: &Rule) -> Bounds {
    if !rule.is_hexagonal() {
        return cells.clone();
    }
    let end = cells.end();
    let (left, right): (BigInt, BigInt) = (&cells.x - (&end.y >> 1), &end.x - (&cells.y >> 1));
    Bounds::new(Point::new(left.clone(), cells.y.clone()), right - left, cells.height.clone())
}

pub(super) fn of_cells(cells: &Pattern, rule: &Rule) -> Option<Bounds> {
    let bounds = cells.bounds()?;
    if !rule.is_hexagonal() {
        return Some(bounds);
    }
    let shrink = bounds.longer_side().bits().saturating_sub(MEASURED_BITS) as u32;
    // Zoomed out, a dot may lie half its size off.
    let (corner, side) = (&bounds.corner() - &cells_in((1, 1), shrink), (1 << MEASURED_BITS) + 2);
    let viewport = Viewport { corner, width: side, height: side, shrink };
    let bitmap = cells.paint(&viewport);
    let rows = bitmap.lit_spans().map(|span| of_rectangle(&viewport.bounds_of(span), rule));
    rows.reduce(|above, below| above.union(&below))
}

/// The cell at a corner of an outline, and whether the corner lies half a cell into it.
pub(super) fn unslanted(corner: Point, rule: &Rule) -> (Point, bool) {
    if !rule.is_hexagonal() {
        return (corner, false);
    }
    let is_odd_row = corner.y.bit(0);
    (Point::new(corner.x + (&corner.y >> 1), corner.y), is_odd_row)
}
