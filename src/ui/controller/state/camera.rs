//! Which part of the plane is on the screen, and how large.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::document::Document;
use crate::geometry::{Bounds, Point};
use crate::pattern::Layers;
use crate::rule::Rule;
use crate::ui::controller::input::Pixel;
use crate::view::{Lattice, Scene, Viewport};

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
    /// A screen of characters starts at a cell's corner, and has no hexagons.
    pub is_text: bool,
}

#[derive(Clone)]
pub(crate) struct Camera {
    /// In [`PARTS`] of a cell.
    centre: Point,
    /// An index of the scales, or below 0 a pixel's size as a power of two.
    zoom: i32,
    pub size: Pixel,
    is_hexagonal: bool,
    optics: &'static Optics,
}

impl Camera {
    pub(crate) fn new(optics: &'static Optics, size: Pixel) -> Self {
        Self { centre: Point::default(), zoom: 0, size, is_hexagonal: false, optics }
    }

    pub(crate) fn adapt_to(&mut self, rule: &Rule) {
        self.is_hexagonal = rule.is_hexagonal() && !self.optics.is_text;
    }

    pub(crate) fn is_text(&self) -> bool {
        self.optics.is_text
    }

    pub(crate) fn scale(&self) -> u32 {
        self.optics.scales[self.zoom.max(0) as usize]
    }

    pub(crate) fn shrink(&self) -> u32 {
        (-self.zoom).max(0) as u32
    }

    fn lattice(&self) -> Lattice {
        Lattice { scale: self.scale() as usize, is_hexagonal: self.is_hexagonal }
    }

    fn zoom_for(&self, scale: u32) -> i32 {
        self.optics.scales.partition_point(|&known| known < scale) as i32
    }

    fn cells_in(&self, (x, y): (i64, i64)) -> Point {
        Point::new(BigInt::from(x) << self.shrink(), BigInt::from(y) << self.shrink())
    }

    /// The dots on the screen, and how many of their pixels lie left of it and above it.
    pub(crate) fn viewport(&self) -> (Viewport, (usize, usize)) {
        let [(x, across), (y, down)] = [&self.centre.x, &self.centre.y].map(|centre| {
            let (dot, parts) = (centre >> self.shrink()).div_mod_floor(&PARTS.into());
            // Half a part keeps a whole pixel from being rounded down.
            (dot << self.shrink(), (parts.to_f64().unwrap_or(0.0) + 0.5) / f64::from(PARTS))
        });
        let size = (self.size.0.max(1) as usize, self.size.1.max(1) as usize);
        let mut cover = self.lattice().cover((across, down), size);
        if self.optics.is_text {
            let nearest = |skip: usize| i64::from(2 * skip >= self.scale() as usize);
            let (right, down) = (nearest(cover.skip.0), nearest(cover.skip.1));
            (cover.first, cover.skip) = ((cover.first.0 + right, cover.first.1 + down), (0, 0));
        }
        let corner = &Point { x, y } + &self.cells_in(cover.first);
        let (width, height, shrink) = (cover.width, cover.height, self.shrink());
        (Viewport { corner, width, height, shrink }, cover.skip)
    }

    /// `cells` as this camera sees them, under the rule and on the board of `document`.
    pub(crate) fn scene(&self, cells: &Layers, document: &Document) -> (Scene, Viewport) {
        let ((viewport, skip), Lattice { scale, is_hexagonal }) = (self.viewport(), self.lattice());
        let painted = cells.paint(&viewport, &document.rule);
        let scene = Scene::new(painted, document.topology, &viewport, scale);
        (Scene { skip, is_hexagonal, ..scene }, viewport)
    }

    pub(crate) fn cell_at(&self, (x, y): Pixel) -> Point {
        let (viewport, skip) = self.viewport();
        let dot = self.lattice().dot_at((x + skip.0 as i64, y + skip.1 as i64));
        &viewport.corner + &self.cells_in(dot)
    }

    pub(crate) fn middle(&self) -> Pixel {
        (self.size.0 / 2, self.size.1 / 2)
    }

    pub(crate) fn covers(&self, (x, y): Pixel) -> bool {
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)
    }

    pub(crate) fn shows(&self, bounds: &Bounds) -> bool {
        let ((viewport, skip), lattice) = (self.viewport(), self.lattice());
        let ((columns, rows), half) = (viewport.area_of(bounds), i64::from(self.scale() / 2));
        let is_on_screen = |dot| {
            let (x, y) = lattice.corner_of(dot);
            self.covers((x + half - skip.0 as i64, y + half - skip.1 as i64))
        };
        [columns.start, columns.end - 1]
            .into_iter()
            .all(|x| is_on_screen((x, rows.start)) && is_on_screen((x, rows.end - 1)))
    }

    pub(crate) fn pan(&mut self, pixels: Pixel) {
        let (x, y) = self.lattice().dots_in(pixels);
        let parts = |dots: f64| (dots * f64::from(PARTS)).round() as i64;
        self.centre = &self.centre + &self.cells_in((parts(x), parts(y)));
    }

    /// Zooms in, or out for negative `steps`, while what is at `pivot` stays there.
    pub(crate) fn zoom_by(&mut self, steps: i32, pivot: Pixel) {
        let arm = (pivot.0 - self.middle().0, pivot.1 - self.middle().1);
        self.pan(arm);
        self.zoom =
            self.zoom.saturating_add(steps).clamp(-MAX_SHRINK, self.optics.scales.len() as i32 - 1);
        self.pan((-arm.0, -arm.1));
    }

    pub(crate) fn zoom_in_to_edit(&mut self) {
        self.zoom = self.zoom.max(self.zoom_for(self.optics.for_editing));
    }

    pub(crate) fn centre_on(&mut self, bounds: &Bounds) {
        let twice = &bounds.corner() + &bounds.end();
        self.centre = Point::new(twice.x * (PARTS / 2), twice.y * (PARTS / 2));
    }

    pub(crate) fn fit(&mut self, bounds: &Bounds) {
        self.zoom = self.zoom_for(self.optics.largest_fit);
        self.hold(bounds);
    }

    /// Centres on `bounds`, and zooms out as far as they need.
    pub(crate) fn hold(&mut self, bounds: &Bounds) {
        self.centre_on(bounds);
        self.zoom_out_for(bounds, 1.0);
    }

    /// Leaves room to move and grow, so that the camera can then rest for a while.
    pub(crate) fn hold_with_room(&mut self, bounds: &Bounds) {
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
            // The smallest of screens must not send the camera away for ever.
            if width <= self.size.0.max(3) as f64 && height <= self.size.1.max(3) as f64 {
                return;
            }
            self.zoom -= 1;
        }
    }
}
