//! Painting a viewport, in time that follows its size and not the population.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::tree::{EMPTY, LEAF_LEVEL, NodeId, quarter_place};
use super::{Pattern, level_to_hold};
use crate::geometry::Point;
use crate::view::{Bitmap, Viewport};

impl Pattern {
    /// Does the part of painting that costs by the nodes, so that another thread can take it on.
    pub(crate) fn prepare_to_paint(&self) {
        self.tree.densities();
    }

    /// Zoomed out, a dot is a node of the tree, so the picture may lie up to half a dot off.
    pub(crate) fn paint(&self, viewport: &Viewport) -> Bitmap {
        let &Viewport { width, height, shrink, .. } = viewport;
        let half_dot: BigInt = (BigInt::ONE << shrink) >> 1;
        let offset = &(&viewport.corner - &self.origin) + &Point::new(half_dot.clone(), half_dot);
        let span = level_to_hold(&width.max(height).into());
        let within = |offset: &BigInt| {
            ((offset >> shrink) & BigInt::from((1u64 << span) - 1)).to_i64().unwrap_or(0)
        };
        let (left, top) = (within(&offset.x), within(&offset.y));

        let mut painter = Painter { pattern: self, viewport, densities: vec![0.0; width * height] };
        for (quarter, node) in self.nodes_from(&offset, shrink + span).into_iter().enumerate() {
            let (column, row) = quarter_place(quarter);
            painter.node(
                node,
                shrink + span,
                ((column as i64) << span) - left,
                ((row as i64) << span) - top,
            );
        }
        let scale = f32::from(Bitmap::FULL)
            / painter.densities.iter().fold(1e-30, |most, &density| density.max(most));
        let shade = |&density: &f32| ((density * scale + 0.5) as u8).max(u8::from(density > 0.0));
        Bitmap::from_shades(width, painter.densities.iter().map(shade).collect())
    }
}

struct Painter<'a> {
    pattern: &'a Pattern,
    viewport: &'a Viewport,
    densities: Vec<f32>,
}

impl Painter<'_> {
    /// Paints a node whose top left is at the dot (x, y).
    fn node(&mut self, node: NodeId, level: u32, x: i64, y: i64) {
        let dots = 1 << (level - self.viewport.shrink);
        let visible = |start: i64, limit: usize| start < limit as i64 && start + dots > 0;
        if node == EMPTY || !visible(x, self.viewport.width) || !visible(y, self.viewport.height) {
            return;
        }
        if level.min(self.pattern.level) == LEAF_LEVEL && (level == LEAF_LEVEL || dots == 1) {
            self.leaf(self.pattern.leaf(node), x, y);
        } else if dots == 1 {
            self.dot(x, y, self.pattern.tree.densities()[node as usize]);
        } else {
            for (quarter, id) in self.pattern.quarters(node, level).into_iter().enumerate() {
                let (column, row) = quarter_place(quarter);
                self.node(id, level - 1, x + column as i64 * dots / 2, y + row as i64 * dots / 2);
            }
        }
    }

    fn leaf(&mut self, cells: u64, x: i64, y: i64) {
        const FIRST_DOT: [u64; 4] = [1, 0x0303, 0x0f0f_0f0f, u64::MAX];
        let shrink = self.viewport.shrink.min(LEAF_LEVEL);
        for row in 0..8 >> shrink {
            for column in 0..8 >> shrink {
                let live = cells >> ((8 * row + column) << shrink) & FIRST_DOT[shrink as usize];
                self.dot(x + column, y + row, live.count_ones() as f32);
            }
        }
    }

    fn dot(&mut self, x: i64, y: i64, density: f32) {
        if (x as usize) < self.viewport.width && (y as usize) < self.viewport.height {
            self.densities[y as usize * self.viewport.width + x as usize] = density;
        }
    }
}
