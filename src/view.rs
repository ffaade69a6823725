//! What to show, and the picture that every renderer draws from.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::geometry::Point;
use crate::topology::{Axis, Topology};

/// A grid of dots laid over the plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The top left cell of the top left dot.
    pub corner: Point,
    pub width: usize,
    pub height: usize,
    /// A dot stands for a square of 2^`shrink` cells a side.
    pub shrink: u32,
}

/// Further off than any screen or image reaches.
const FAR: i64 = 1 << 32;

impl Viewport {
    fn dots(&self, cells: BigInt) -> i64 {
        (cells >> self.shrink).clamp((-FAR).into(), FAR.into()).to_i64().unwrap_or(FAR)
    }

    pub(crate) fn dot_of(&self, cell: &Point) -> (i64, i64) {
        (self.dots(&cell.x - &self.corner.x), self.dots(&cell.y - &self.corner.y))
    }

    fn dots_on(&self, axis: Axis, corner: &BigInt) -> Range<i64> {
        let last = axis.start + i64::from(axis.length) - 1;
        if axis.is_endless() {
            -FAR..FAR
        } else {
            self.dots(axis.start - corner)..self.dots(last - corner) + 1
        }
    }
}

/// A shade for each dot: 0 where nothing lives, up to [`Bitmap::FULL`] for the densest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bitmap {
    width: usize,
    shades: Vec<u8>,
}

impl Bitmap {
    pub(crate) const FULL: u8 = u8::MAX;

    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { width, shades: vec![0; width * height] }
    }

    pub(crate) fn from_shades(width: usize, shades: Vec<u8>) -> Self {
        Self { width, shades }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.rows().count())
    }

    pub(crate) fn light(&mut self, x: usize, y: usize) {
        self.shades[y * self.width + x] = Self::FULL;
    }

    /// The shade at a dot; 0 beyond the edges.
    pub(crate) fn shade(&self, x: usize, y: usize) -> u8 {
        if x < self.width { self.shades.get(y * self.width + x).copied().unwrap_or(0) } else { 0 }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.shades.chunks(self.width.max(1))
    }

    /// The columns and the rows in which something lives.
    pub(crate) fn lit_area(&self) -> Option<(Range<usize>, Range<usize>)> {
        let is_lit = |&shade: &u8| shade > 0;
        let spans = self.rows().enumerate().filter_map(|(y, row)| {
            Some((row.iter().position(is_lit)?..row.iter().rposition(is_lit)? + 1, y..y + 1))
        });
        spans.reduce(|(a, above), (b, below)| {
            (a.start.min(b.start)..a.end.max(b.end), above.start..below.end)
        })
    }
}

/// A bitmap with all that is drawn around and over it.
pub(crate) struct Scene {
    pub cells: Bitmap,
    /// Pixels a dot.
    pub scale: usize,
    /// The pixels of the first column and row that are cut off.
    pub skip: (usize, usize),
    /// The columns and the rows of dots on the board.
    pub board: (Range<i64>, Range<i64>),
    /// Cells that are about to be drawn, or erased if the flag is set.
    pub floating: Option<(Bitmap, bool)>,
    pub cursor: Option<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Dead,
    Live(u8),
    Floating,
    /// Off the board.
    Beyond,
}

impl Scene {
    pub(crate) fn new(
        cells: Bitmap,
        topology: Topology,
        viewport: &Viewport,
        scale: usize,
    ) -> Self {
        let board = (
            viewport.dots_on(topology.columns, &viewport.corner.x),
            viewport.dots_on(topology.rows, &viewport.corner.y),
        );
        Self { cells, scale, skip: (0, 0), board, floating: None, cursor: None }
    }

    pub(crate) fn ink(&self, x: usize, y: usize) -> Ink {
        let erases = self
            .floating
            .as_ref()
            .filter(|(cells, _)| cells.shade(x, y) > 0)
            .map(|&(_, erases)| erases);
        match (erases, self.cells.shade(x, y)) {
            (Some(false), _) => Ink::Floating,
            (None, shade @ 1..) => Ink::Live(shade),
            _ if self.board.0.contains(&(x as i64)) && self.board.1.contains(&(y as i64)) => {
                Ink::Dead
            }
            _ => Ink::Beyond,
        }
    }
}
