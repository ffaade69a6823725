//! Which part of the plane is on the screen, and how large.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::geometry::{Bounds, Point};
use crate::pattern::{Document, Layers, Viewport, cells_in};
use crate::picture::view::{Lattice, Pixel, Projection, Scene};
use crate::rule::Rule;

/// The camera's position is in fixed point, with so many parts to a cell. Every scale divides it.
const PARTS: u32 = 192;

/// Enough for the largest pattern that can be read, and for where it can go.
const MAX_SHRINK: i32 = 4200;

/// How a screen can show cells. Scales are in pixels a cell.
pub(crate) struct ScreenKind {
    /// Rising from 1.
    pub scales: &'static [u32],
    pub largest_fit: u32,
    /// The smallest at which a cell is easy to point at.
    pub for_editing: u32,
    /// A screen of characters cannot start in the middle of a cell, or show hexagons.
    pub is_text: bool,
}

impl ScreenKind {
    /// The columns and the rows of cells that just fit so many pixels, at the scale to edit at.
    pub(crate) fn cells_to_edit(&self, (width, height): Pixel) -> (u32, u32) {
        let cells = |pixels: i64| (pixels / i64::from(self.for_editing) - 2).max(1) as u32;
        (cells(width), cells(height))
    }
}

#[derive(Clone)]
pub(crate) struct Camera {
    /// In [`PARTS`] of a cell.
    centre: Point,
    /// From 0 up, an index of the scales. Below 0, a pixel is 2^-`zoom` cells a side.
    zoom: i32,
    pub size: Pixel,
    is_hexagonal: bool,
    screen: &'static ScreenKind,
}

impl Camera {
    pub(crate) fn new(screen: &'static ScreenKind, size: Pixel) -> Self {
        Self { centre: Point::default(), zoom: 0, size, is_hexagonal: false, screen }
    }

    pub(crate) fn adapt_to(&mut self, rule: &Rule) {
        self.is_hexagonal = rule.is_hexagonal() && !self.screen.is_text;
    }

    pub(crate) fn is_text(&self) -> bool {
        self.screen.is_text
    }

    pub(crate) fn scale(&self) -> u32 {
        self.screen.scales[self.zoom.max(0) as usize]
    }

    pub(crate) fn shrink(&self) -> u32 {
        (-self.zoom).max(0) as u32
    }

    fn lattice(&self) -> Lattice {
        Lattice { scale: self.scale() as usize, is_hexagonal: self.is_hexagonal }
    }

    fn zoom_for(&self, scale: u32) -> i32 {
        self.screen.scales.partition_point(|&known| known < scale) as i32
    }

    pub(crate) fn projection(&self) -> Projection {
        let [(x, across), (y, down)] = [&self.centre.x, &self.centre.y].map(|centre| {
            let (dot, parts) = (centre >> self.shrink()).div_mod_floor(&PARTS.into());
            // Half a part keeps a whole pixel from being rounded down.
            (dot << self.shrink(), (parts.to_f64().unwrap_or(0.0) + 0.5) / f64::from(PARTS))
        });
        let size = (self.size.0.max(1) as usize, self.size.1.max(1) as usize);
        let (lattice, origin) = (self.lattice(), Point { x, y });
        let corner = lattice.corner_around((across, down), size);
        let mut projection = lattice.project(&origin, self.shrink(), corner, size);
        if self.screen.is_text {
            let Projection { viewport, skip, .. } = &mut projection;
            let nearest = |skip: usize| i64::from(2 * skip >= lattice.scale);
            let shift = cells_in((nearest(skip.0), nearest(skip.1)), self.shrink());
            (viewport.corner, *skip) = (&viewport.corner + &shift, (0, 0));
        }
        projection
    }

    /// `cells` as this camera sees them, under the rule and on the board of `document`.
    pub(crate) fn scene(&self, cells: &Layers, document: &Document) -> (Scene, Viewport) {
        let projection = self.projection();
        let painted = cells.paint(&projection.viewport, &document.rule);
        (Scene::new(painted, document.topology, &projection), projection.viewport)
    }

    pub(crate) fn cell_at(&self, (x, y): Pixel) -> Point {
        let Projection { viewport, lattice, skip } = self.projection();
        let dot = lattice.dot_at((x + skip.0 as i64, y + skip.1 as i64));
        &viewport.corner + &cells_in(dot, self.shrink())
    }

    pub(crate) fn middle(&self) -> Pixel {
        (self.size.0 / 2, self.size.1 / 2)
    }

    pub(crate) fn covers(&self, (x, y): Pixel) -> bool {
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)
    }

    pub(crate) fn shows(&self, bounds: &Bounds) -> bool {
        let Projection { viewport, lattice, skip } = self.projection();
        let (dots, half) = (viewport.area_of(bounds), i64::from(self.scale() / 2));
        let is_on_screen = |dot| {
            let (x, y) = lattice.corner_of(dot);
            self.covers((x + half - skip.0 as i64, y + half - skip.1 as i64))
        };
        [dots.left, dots.right - 1]
            .into_iter()
            .all(|x| is_on_screen((x, dots.top)) && is_on_screen((x, dots.bottom - 1)))
    }

    pub(crate) fn pan(&mut self, pixels: Pixel) {
        let (x, y) = self.lattice().dots_in(pixels);
        let parts = |dots: f64| (dots * f64::from(PARTS)).round() as i64;
        self.centre = &self.centre + &cells_in((parts(x), parts(y)), self.shrink());
    }

    /// Zooms in, or out for negative `steps`, while what is at `pivot` stays there.
    pub(crate) fn zoom_by(&mut self, steps: i32, pivot: Pixel) {
        let arm = (pivot.0 - self.middle().0, pivot.1 - self.middle().1);
        self.pan(arm);
        self.zoom =
            self.zoom.saturating_add(steps).clamp(-MAX_SHRINK, self.screen.scales.len() as i32 - 1);
        self.pan((-arm.0, -arm.1));
    }

    pub(crate) fn zoom_in_to_edit(&mut self) {
        self.zoom = self.zoom.max(self.zoom_for(self.screen.for_editing));
    }

    /// The cells around the origin that just fit the screen at a scale to edit at.
    pub(crate) fn screenful(&self) -> Bounds {
        let (width, height) = self.screen.cells_to_edit(self.size);
        Bounds::new(Point::new(-i64::from(width / 2), -i64::from(height / 2)), width, height)
    }

    pub(crate) fn centre_on(&mut self, bounds: &Bounds) {
        let twice = &bounds.corner() + &bounds.end();
        self.centre = Point::new(twice.x * (PARTS / 2), twice.y * (PARTS / 2));
    }

    pub(crate) fn fit(&mut self, bounds: &Bounds) {
        self.zoom = self.zoom_for(self.screen.largest_fit);
        self.show_all(bounds);
    }

    /// Centres on `bounds`, and zooms out as far as they need.
    pub(crate) fn show_all(&mut self, bounds: &Bounds) {
        self.centre_on(bounds);
        self.zoom_out_for(bounds, 1.0);
    }

    /// Leaves room to move and grow, so that the camera can then rest for a while.
    pub(crate) fn show_all_with_room(&mut self, bounds: &Bounds) {
        self.centre_on(bounds);
        self.zoom_out_for(bounds, 1.25);
    }

    fn zoom_out_for(&mut self, bounds: &Bounds, room: f64) {
        while self.zoom > -MAX_SHRINK {
            // A dot to spare at each side allows for rounding.
            let dots =
                |cells: &BigInt| (cells >> self.shrink()).to_f32().map_or(f64::MAX, f64::from);
            let needed = (dots(&bounds.width) * room + 2.0, dots(&bounds.height) * room + 2.0);
            let (width, height) = self.lattice().extent(needed);
            // Nothing would ever fit a screen of under 3 pixels.
            if width <= self.size.0.max(3) as f64 && height <= self.size.1.max(3) as f64 {
                return;
            }
            self.zoom -= 1;
        }
    }
}
