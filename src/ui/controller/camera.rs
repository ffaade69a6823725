//! Which part of the plane is on the screen, and how large.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::input::Pixel;
use crate::geometry::{Bounds, Point};
use crate::view::Viewport;

/// The camera's place is kept in this many parts of a cell; every scale divides it.
const PARTS: u32 = 192;

/// Enough for the largest pattern that can be read, and for where it can go.
const MAX_SHRINK: i32 = 4200;

/// How a screen can show cells. Scales are in pixels a cell.
pub(crate) struct Optics {
    /// Rising from 1.
    pub scales: &'static [u32],
    pub largest_fit: u32,
    /// The smallest at which a cell is easy to point at.
    pub for_editing: u32,
    /// The screen starts at a cell's corner, as one made of characters must.
    pub snaps: bool,
}

pub(super) struct Camera {
    /// In [`PARTS`] of a cell.
    centre: Point,
    /// An index of the scales, or below 0 a pixel's size as a power of two.
    zoom: i32,
    pub size: Pixel,
    optics: &'static Optics,
}

impl Camera {
    pub(super) fn new(optics: &'static Optics, size: Pixel) -> Self {
        Self { centre: Point::default(), zoom: 0, size, optics }
    }

    pub(super) fn scale(&self) -> u32 {
        self.optics.scales[self.zoom.max(0) as usize]
    }

    pub(super) fn shrink(&self) -> u32 {
        (-self.zoom).max(0) as u32
    }

    fn zoom_for(&self, scale: u32) -> i32 {
        self.optics.scales.partition_point(|&known| known < scale) as i32
    }

    /// A distance on the screen, in [`PARTS`] of a cell.
    fn parts(&self, (x, y): Pixel) -> Point {
        let pixel = BigInt::from(PARTS / self.scale()) << self.shrink();
        Point::new(&pixel * x, pixel * y)
    }

    /// The dots on the screen, and how many pixels of the first column and row lie off it.
    pub(super) fn viewport(&self) -> (Viewport, (usize, usize)) {
        let (scale, pixel) = (i64::from(self.scale()), self.parts((1, 1)).x);
        let axis = |centre: &BigInt, size: i64| {
            let rounding = if self.optics.snaps { scale / 2 } else { 0 };
            let (dot, skip) =
                (centre.div_floor(&pixel) - size / 2 + rounding).div_mod_floor(&scale.into());
            let skip = skip.to_usize().filter(|_| !self.optics.snaps).unwrap_or(0);
            (dot << self.shrink(), skip, (size.max(0) as usize + skip).div_ceil(scale as usize))
        };
        let ((x, skip_x, width), (y, skip_y, height)) =
            (axis(&self.centre.x, self.size.0), axis(&self.centre.y, self.size.1));
        (
            Viewport { corner: Point { x, y }, width, height, shrink: self.shrink() },
            (skip_x, skip_y),
        )
    }

    pub(super) fn cell_at(&self, (x, y): Pixel) -> Point {
        let (viewport, skip) = self.viewport();
        let cells =
            |pixels: i64| BigInt::from(pixels.div_euclid(self.scale().into())) << self.shrink();
        &viewport.corner + &Point::new(cells(x + skip.0 as i64), cells(y + skip.1 as i64))
    }

    pub(super) fn middle(&self) -> Pixel {
        (self.size.0 / 2, self.size.1 / 2)
    }

    pub(super) fn shows(&self, bounds: &Bounds) -> bool {
        let corner = self.cell_at((0, 0));
        let size = &self.cell_at(self.size) - &corner;
        Bounds::new(corner, size.x, size.y).contains(bounds)
    }

    pub(super) fn pan(&mut self, pixels: Pixel) {
        self.centre = &self.centre + &self.parts(pixels);
    }

    /// Zooms in, or out for negative `steps`, while what is at `pivot` stays there.
    pub(super) fn zoom_by(&mut self, steps: i32, pivot: Pixel) {
        let arm = (pivot.0 - self.middle().0, pivot.1 - self.middle().1);
        self.pan(arm);
        self.zoom =
            self.zoom.saturating_add(steps).clamp(-MAX_SHRINK, self.optics.scales.len() as i32 - 1);
        self.pan((-arm.0, -arm.1));
    }

    pub(super) fn zoom_in_to_edit(&mut self) {
        self.zoom = self.zoom.max(self.zoom_for(self.optics.for_editing));
    }

    pub(super) fn centre_on(&mut self, bounds: &Bounds) {
        let twice = &bounds.corner() + &bounds.end();
        self.centre = Point::new(twice.x * (PARTS / 2), twice.y * (PARTS / 2));
    }

    pub(super) fn fit(&mut self, bounds: &Bounds) {
        self.zoom = self.zoom_for(self.optics.largest_fit);
        self.centre_on(bounds);
        self.zoom_out_to_hold(bounds);
    }

    pub(super) fn zoom_out_to_hold(&mut self, bounds: &Bounds) {
        loop {
            // A dot to spare at each side allows for rounding.
            let spare = 2 * i64::from(self.scale());
            let room = self.parts(((self.size.0 - spare).max(1), (self.size.1 - spare).max(1)));
            if self.zoom == -MAX_SHRINK
                || (&bounds.width * PARTS <= room.x && &bounds.height * PARTS <= room.y)
            {
                return;
            }
            self.zoom -= 1;
        }
    }
}
