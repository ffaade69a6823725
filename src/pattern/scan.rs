//! Visiting the live cells, in time that follows their number and not the space between them.

use std::convert::Infallible;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Pattern;
use super::tree::{EMPTY, LEAF_LEVEL, NodeId, quadrant_place};
use crate::geometry::{Point, set_bits};

/// Offsets below 2^REACH are visited in machine integers.
const REACH: u32 = 60;

/// Live cells side by side in a row, with a dead cell at either end.
pub(crate) struct Run<'a> {
    pub x: BigInt,
    pub y: &'a BigInt,
    pub length: u64,
}

impl Pattern {
    /// The live cells as `(x, y)`, row by row; `None` if there are more than `limit`, or if one
    /// lies beyond the range of `i32`.
    pub fn cells(&self, limit: usize) -> Option<Vec<(i32, i32)>> {
        let mut cells =
            Vec::with_capacity(self.population().to_usize().filter(|&count| count <= limit)?);
        self.visit_leaves(&Point::default(), |left, top, leaf| {
            for bit in set_bits(leaf) {
                match (
                    (left + i64::from(bit % 8)).try_into(),
                    (top + i64::from(bit / 8)).try_into(),
                ) {
                    (Ok(x), Ok(y)) => cells.push((x, y)),
                    _ => return ControlFlow::Break(()),
                }
            }
            ControlFlow::Continue(())
        })?
        .continue_value()?;
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        Some(cells)
    }

    /// As [`Pattern::cells`], for cells at any distance. There is no limit, so see the population first.
    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        let Ok(()) = self.visit_runs::<Infallible>(|run| {
            points.extend((0..run.length).map(|step| Point::new(&run.x + step, run.y.clone())));
            Ok(())
        });
        points
    }

    /// Visits each live 8x8 block with its offset from `anchor`; `None` if some lie too far away.
    pub(crate) fn visit_leaves<B>(
        &self,
        anchor: &Point,
        mut visit: impl FnMut(i64, i64, u64) -> ControlFlow<B>,
    ) -> Option<ControlFlow<B>> {
        let near =
            |offset: BigInt| offset.to_i64().filter(|offset| offset.unsigned_abs() < 1 << REACH);
        let Some(bounds) = self.bounds() else { return Some(ControlFlow::Continue(())) };
        near(bounds.longer_side().clone())?;
        let pattern = if self.level > REACH { &self.fitted(&bounds) } else { self };
        let Point { x, y } = &pattern.origin - anchor;
        Some(pattern.descend(pattern.root, pattern.level, near(x)?, near(y)?, &mut visit))
    }

    pub(super) fn descend<B>(
        &self,
        node: NodeId,
        level: u32,
        x: i64,
        y: i64,
        visit: &mut impl FnMut(i64, i64, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if level == LEAF_LEVEL {
            return visit(x, y, self.leaf(node));
        }
        for (quadrant, id) in
            self.quadrants(node, level).into_iter().enumerate().filter(|&(_, id)| id != EMPTY)
        {
            let (column, row) = quadrant_place(quadrant);
            self.descend(
                id,
                level - 1,
                x + ((column as i64) << (level - 1)),
                y + ((row as i64) << (level - 1)),
                visit,
            )?;
        }
        ControlFlow::Continue(())
    }

    /// Visits the runs of live cells in reading order.
    pub(crate) fn visit_runs<E>(
        &self,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each band is a row of nodes: its level, its top, and each node with its left edge.
        let mut bands =
            vec![(self.level, self.origin.y.clone(), vec![(self.origin.x.clone(), self.root)])];
        while let Some((level, top, nodes)) = bands.pop() {
            if level == LEAF_LEVEL {
                (0..8)
                    .try_for_each(|row| self.visit_row(&nodes, row, &(&top + row), &mut visit))?;
                continue;
            }
            let half = BigInt::ONE << (level - 1);
            for (top, first) in [(&top + &half, 2), (top, 0)] {
                let mut band = Vec::new();
                for (x, node) in &nodes {
                    let quadrants = self.quadrants(*node, level);
                    band.extend((quadrants[first] != EMPTY).then(|| (x.clone(), quadrants[first])));
                    band.extend(
                        (quadrants[first + 1] != EMPTY).then(|| (x + &half, quadrants[first + 1])),
                    );
                }
                if !band.is_empty() {
                    bands.push((level - 1, top, band));
                }
            }
        }
        Ok(())
    }

    fn visit_row<E>(
        &self,
        leaves: &[(BigInt, NodeId)],
        row: u32,
        y: &BigInt,
        visit: &mut impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut open: Option<Run> = None;
        for (left, leaf) in leaves {
            let mut bits = self.leaf(*leaf) >> (8 * row) & 0xff;
            while bits != 0 {
                let start = bits.trailing_zeros();
                let length = u64::from((bits >> start).trailing_ones());
                bits &= bits + (1 << start);
                match &mut open {
                    Some(run) if start == 0 && &run.x + run.length == *left => run.length += length,
                    _ => open
                        .replace(Run { x: left + start, y, length })
                        .map_or(Ok(()), &mut *visit)?,
                }
            }
        }
        open.map_or(Ok(()), visit)
    }
}
