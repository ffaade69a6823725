//! Golly's macrocell format: a quadtree, one node a line, children first.
//!
//! With two states the leaves are pictures of 8x8 cells. With more, they are four states.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use num_bigint::BigInt;

use crate::geometry::{Bounds, Point};
use crate::pattern::level_to_hold;

pub(super) const SIGNATURE: &str = "[M2]";

pub(super) const MAX_LEVEL: u32 = 4096;

/// Golly's place for a root of this level.
fn root_origin(level: u32) -> Point {
    let half = BigInt::ONE << (level - 1);
    Point::new(-&half, 1 - half)
}

/// The level of the smallest root that holds these bounds.
pub(super) fn root_level(bounds: &Bounds) -> u32 {
    let end = bounds.end();
    let reach = [-&bounds.x, 1 - &bounds.y, end.x, end.y - 1].into_iter().max().unwrap_or_default();
    level_to_hold(&reach) + 1
}
