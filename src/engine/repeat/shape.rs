//! The cells, apart from where they lie along an axis on which every place is alike.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::engine::Settings;
use crate::geometry::Point;
use crate::pattern::Layers;
use crate::topology::{Axis, Edges, Topology};

/// Equal `cells` have the same future, each from its own `place`.
pub(super) struct Shape {
    pub cells: Layers,
    pub place: Point,
}

impl Shape {
    pub(super) fn of(cells: &Layers, Settings { rule, topology, .. }: &Settings) -> Self {
        let first = cells.bounds().map(|bounds| bounds.corner()).unwrap_or_default();
        // An odd move or an odd lap turns triangles over.
        let step: u32 = if rule.is_triangular() { 2 } else { 1 };
        let along = |axis: Axis, first: BigInt| {
            let is_ring = topology.edges == Edges::TORUS && axis.length.is_multiple_of(step);
            if axis.is_endless() || is_ring {
                first.prev_multiple_of(&step.into())
            } else {
                BigInt::ZERO
            }
        };
        let place = Point::new(along(topology.columns, first.x), along(topology.rows, first.y));
        Self { cells: cells.translated(&(&Point::default() - &place)), place }
    }
}

/// The cells moved along such axes. What leaves a torus comes in at the other side.
pub(super) fn slid(cells: &Layers, offset: &Point, topology: Topology) -> Layers {
    let Topology { columns, rows, .. } = topology;
    let along = |axis: Axis, offset: &BigInt| {
        if axis.is_endless() { offset.clone() } else { offset.mod_floor(&axis.length.into()) }
    };
    let cells = cells.translated(&Point::new(along(columns, &offset.x), along(rows, &offset.y)));
    let Some(bounds) = cells.bounds().filter(|bounds| !topology.holds(bounds)) else {
        return cells;
    };
    let (left, up) = (-i64::from(columns.length), -i64::from(rows.length));
    let part = |(x, y)| cells.translated(&Point::new(x, y)).cropped(&topology.extent(&bounds));
    let parts = [(0, 0), (left, 0), (0, up), (left, up)].map(part);
    parts.iter().fold(Layers::default(), |all, part| all.overlaid(part))
}
