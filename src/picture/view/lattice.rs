//! How dots lie on pixels: as squares, or as hexagons.
//!
//! A hexagonal rule ignores the neighbours to the north-east and the south-west. Sliding each row
//! half a cell to the left of the one above makes the other six touch:
//!
//! ```text
//!     NW  N  ne         NW  N
//!     W   .  E         W   .   E
//!     sw  S  SE          S  SE
//! ```
//!
//! Pixels are counted from the top left of the box of dot (0, 0). A hexagon's box is as high as a
//! row, so its two tips reach into the rows beside it.

use crate::geometry::Point;
use crate::pattern::{Dot, Viewport, cells_in};

pub(crate) type Pixel = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    /// Pixels from a dot to the next in its row.
    pub scale: usize,
    pub is_hexagonal: bool,
}

/// How a part of the plane lies on the pixels of a picture or a screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Projection {
    /// The dots that fill the picture.
    pub viewport: Viewport,
    pub lattice: Lattice,
    /// The picture's top left pixel, counted from the first dot.
    pub skip: (usize, usize),
}

impl Lattice {
    /// Pixels from a row to the next.
    pub(crate) fn row_height(self) -> usize {
        let squeeze = if self.is_hexagonal { 3f64.sqrt() / 2.0 } else { 1.0 };
        (self.scale as f64 * squeeze).round() as usize
    }

    /// Dots by which each row lies to the left of the one above.
    pub(crate) fn slant(self) -> f64 {
        if self.is_hexagonal { 0.5 } else { 0.0 }
    }

    /// The top left of a dot's box.
    pub(crate) fn corner_of(self, (x, y): Dot) -> Pixel {
        let scale = self.scale as i64;
        let slide = if self.is_hexagonal { (y * scale).div_euclid(2) } else { 0 };
        (x * scale - slide, y * self.row_height() as i64)
    }

    /// The dot that a pixel belongs to.
    pub(crate) fn dot_at(self, (x, y): Pixel) -> Dot {
        let (scale, height) = (self.scale as i64, self.row_height() as i64);
        let in_row = |row: i64| ((x - self.corner_of((0, row)).0).div_euclid(scale), row);
        let row = y.div_euclid(height);
        if !self.is_hexagonal {
            return in_row(row);
        }
        // Squared, and as if the rounded height of a row were exact.
        let distance = |&dot: &Dot| {
            let (left, top) = self.corner_of(dot);
            let (across, down) = (2 * (x - left) + 1 - scale, 2 * (y - top) + 1 - height);
            4 * (across * height).pow(2) + 3 * (down * scale).pow(2)
        };
        [row - 1, row, row + 1].map(in_row).into_iter().min_by_key(distance).unwrap_or_default()
    }

    /// A distance in dots, in pixels.
    pub(crate) fn pixels_of(self, (x, y): (f64, f64)) -> (f64, f64) {
        ((x - y * self.slant()) * self.scale as f64, y * self.row_height() as f64)
    }

    /// Where a point lies, if (0.5, 0.5) is the centre of dot (0, 0).
    pub(crate) fn pixel_at(self, (x, y): (f64, f64)) -> (f64, f64) {
        self.pixels_of((x + self.slant() / 2.0, y))
    }

    /// A distance in pixels, in dots.
    pub(crate) fn dots_in(self, (x, y): Pixel) -> (f64, f64) {
        let rows = y as f64 / self.row_height() as f64;
        (x as f64 / self.scale as f64 + rows * self.slant(), rows)
    }

    /// The pixels across and down that a rectangle of dots takes.
    pub(crate) fn extent(self, (columns, rows): (f64, f64)) -> (f64, f64) {
        (self.pixels_of((columns, -rows)).0, self.pixels_of((columns, rows)).1)
    }

    /// The top left of a picture of `size` pixels around the point `middle`.
    pub(crate) fn corner_around(self, middle: (f64, f64), size: (usize, usize)) -> Pixel {
        let (x, y) = self.pixel_at(middle);
        let corner = |middle: f64, size: usize| middle.floor() as i64 - size as i64 / 2;
        (corner(x, size.0), corner(y, size.1))
    }

    /// For a picture of `size` pixels whose top left is `corner`. Dot (0, 0) starts at the cell
    /// `origin`, and is 2^`shrink` cells a side.
    pub(crate) fn project(
        self,
        origin: &Point,
        shrink: u32,
        corner: Pixel,
        size: (usize, usize),
    ) -> Projection {
        // Among hexagons, a corner of the picture need not lie in the outermost row and column.
        let spare = i64::from(self.is_hexagonal);
        let (column, row) = self.dot_at(corner);
        // Starting on an even row keeps the rounding of half pixels as it is.
        let first = (column - 2 * spare, (row - spare) & !spare);
        let (left, top) = self.corner_of(first);
        let skip = (corner.0 - left, corner.1 - top);
        let last = self.dot_at((skip.0 + size.0 as i64 - 1, skip.1 + size.1 as i64 - 1));
        let count = |last: i64| (last + 1 + spare).max(0) as usize;
        let corner = origin + &cells_in(first, shrink);
        let viewport = Viewport { corner, width: count(last.0), height: count(last.1), shrink };
        Projection { viewport, lattice: self, skip: (skip.0 as usize, skip.1 as usize) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_hexagon_touches_all_neighbours_but_north_east_and_south_west() {
        for scale in [4, 6, 7, 24, 64] {
            let lattice = Lattice { scale, is_hexagonal: true };
            let reach = -(scale as i64)..2 * scale as i64;
            let pixels = reach.clone().flat_map(|x| reach.clone().map(move |y| (x, y)));
            let touched: BTreeSet<Dot> = (pixels.filter(|&pixel| lattice.dot_at(pixel) == (0, 0)))
                .flat_map(|(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
                .map(|pixel| lattice.dot_at(pixel))
                .collect();
            let block = [(-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)];
            assert_eq!(touched, block.into(), "at scale {scale}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_projection_holds_every_pixel_and_has_its_dot_in_the_middle(
            scale in 1..30usize,
            is_hexagonal: bool,
            dot in (-9..9i64, -9..9i64),
            size in (1..50usize, 1..50usize),
        ) {
            let lattice = Lattice { scale, is_hexagonal };
            let corner = lattice.corner_around((dot.0 as f64 + 0.5, dot.1 as f64 + 0.5), size);
            let Projection { viewport, skip, .. } = lattice.project(&Point::default(), 0, corner, size);
            let dot_at = |x, y| lattice.dot_at(((skip.0 + x) as i64, (skip.1 + y) as i64));
            for (x, y) in (0..size.0).flat_map(|x| (0..size.1).map(move |y| dot_at(x, y))) {
                prop_assert!((0..viewport.width as i64).contains(&x) && (0..viewport.height as i64).contains(&y));
            }
            let middle = dot_at(size.0 / 2, size.1 / 2);
            prop_assert_eq!(viewport.dot_of(&Point::new(dot.0, dot.1)), middle);
        }
    }
}
