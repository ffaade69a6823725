//! The test of a period: the same cells again, after a wait and a shift that can go on for ever.
//!
//! Whatever looks for a period in a [`Layers`] asks here. The callers differ only in which
//! generations they compare.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::geometry::Point;
use crate::pattern::Layers;
use crate::rule::{Axis, Edges, Rule, Topology};

/// The translations, in space and in time, under which a rule on its board is invariant.
#[derive(Clone, Copy)]
pub(crate) struct Invariance {
    /// Whether the cells may shift along x, and along y.
    is_free: [bool; 2],
    /// An odd shift turns triangles over.
    is_triangular: bool,
    /// Under B0, odd and even generations follow different rules.
    alternates: bool,
}

impl Invariance {
    /// Allows no shift at all.
    pub(crate) fn in_place(rule: &Rule) -> Self {
        Self {
            is_free: [false; 2],
            is_triangular: rule.is_triangular(),
            alternates: rule.alternates(),
        }
    }

    /// Allows shifts along an endless axis.
    pub(crate) fn of(rule: &Rule, topology: Topology) -> Self {
        Self {
            is_free: [topology.columns, topology.rows].map(Axis::is_endless),
            ..Self::in_place(rule)
        }
    }

    /// Allows shifts round a torus too.
    pub(super) fn with_wrapping(rule: &Rule, topology: Topology) -> Self {
        let is_free = |axis: Axis| {
            let lap_turns_triangles = rule.is_triangular() && axis.length.is_odd();
            axis.is_endless() || topology.edges == Edges::TORUS && !lap_turns_triangles
        };
        Self { is_free: [topology.columns, topology.rows].map(is_free), ..Self::in_place(rule) }
    }

    pub(crate) fn allows(self, generations: u64, Point { x, y }: &Point) -> bool {
        (self.is_free[0] || *x == BigInt::ZERO)
            && (self.is_free[1] || *y == BigInt::ZERO)
            && !(self.is_triangular && x.is_odd() != y.is_odd())
            && !(self.alternates && generations.is_odd())
    }

    /// The shift from `earlier` to `later`, if the `generations` between them are a period.
    pub(crate) fn shift(self, earlier: &Layers, later: &Layers, generations: u64) -> Option<Point> {
        earlier.offset_to(later).filter(|shift| self.allows(generations, shift))
    }

    /// A hash of the cells that leaves out where they lie along the free axes.
    pub(super) fn fingerprint(self, cells: &Layers) -> u64 {
        let Point { x, y } = cells.bounds().map(|bounds| bounds.corner()).unwrap_or_default();
        let unit = BigInt::from(1 + u8::from(self.is_triangular));
        let back =
            |at: BigInt, is_free| if is_free { -at.prev_multiple_of(&unit) } else { BigInt::ZERO };
        cells
            .translated(&Point::new(back(x, self.is_free[0]), back(y, self.is_free[1])))
            .fingerprint()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::document;

    #[test]
    fn a_period_keeps_clear_of_edges_and_keeps_the_parity_that_the_rule_minds() {
        let allows = |rule: &str, generations, (dx, dy): (i32, i32)| {
            let board = document(&format!("x = 1, y = 1, rule = {rule}\no!"));
            [Invariance::of, Invariance::with_wrapping]
                .map(|of| of(&board.rule, board.topology).allows(generations, &Point::new(dx, dy)))
        };
        assert_eq!(allows("B3/S23", 1, (1, 2)), [true, true]);
        assert_eq!(allows("B3/S23:P9,9", 1, (1, 0)), [false, false]);
        assert_eq!(allows("B3/S23:T9,9", 1, (1, 0)), [false, true]);
        assert_eq!(allows("B3/S23:P0,9", 1, (1, 0)), [true, true]);
        assert_eq!(allows("B3/S23:P0,9", 1, (0, 1)), [false, false]);
        assert_eq!([1, 2].map(|wait| allows("B03/S23", wait, (0, 0))[0]), [false, true]);
        let triangles = "R1,C2,S2,B3,NL";
        assert_eq!([(1, 0), (1, 1)].map(|shift| allows(triangles, 1, shift)[0]), [false, true]);
    }
}
