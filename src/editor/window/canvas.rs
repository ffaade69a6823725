//! Drawing on the window's pixels: rectangles, lines, text and cells.

use std::ops::Range;

use crate::geometry::Area;
use crate::picture::render::font::{self, Size};
use crate::picture::render::palette::Palette;
use crate::picture::render::pixels;
use crate::picture::render::theme::{Rgb, mixed};
use crate::picture::view::{Pixel, Scene};

pub(super) type Position = (f32, f32);

/// Whatever is drawn beyond the edges is left out.
pub(super) struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    pub width: i64,
}

fn packed([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

impl Canvas<'_> {
    fn row(&mut self, y: i64, columns: Range<i64>) -> &mut [u32] {
        let [start, end] =
            [columns.start, columns.end].map(|x| y * self.width + x.clamp(0, self.width));
        self.pixels.get_mut(start as usize..end as usize).unwrap_or_default()
    }

    fn blend(&mut self, (x, y): Pixel, colour: Rgb, share: u8) {
        if let [pixel] = self.row(y, x..x + 1) {
            let [_, red, green, blue] = pixel.to_be_bytes();
            *pixel = packed(mixed([red, green, blue], colour, share));
        }
    }

    pub(super) fn fill(&mut self, area: Area<i64>, colour: Rgb) {
        area.rows().for_each(|y| self.row(y, area.columns()).fill(packed(colour)));
    }

    /// Colours what lies within `reach` of a shape, anti-aliased by the `distance` to it.
    fn shape(
        &mut self,
        area: Area<i64>,
        colour: Rgb,
        reach: f32,
        distance: impl Fn(Position) -> f32,
    ) {
        for (x, y) in area.points() {
            let share = (reach + 0.5 - distance((x as f32 + 0.5, y as f32 + 0.5))) * 255.0;
            self.blend((x, y), colour, share as u8);
        }
    }

    pub(super) fn rounded(&mut self, area: Area<i64>, radius: i64, colour: Rgb) {
        let inner = area.grown(-radius);
        let beyond = |at: f32, range: Range<i64>| {
            (range.start as f32 - at).max(at - range.end as f32).max(0.0)
        };
        let distance = |(x, y): Position| beyond(x, inner.columns()).hypot(beyond(y, inner.rows()));
        for end in [Area { bottom: inner.top, ..area }, Area { top: inner.bottom, ..area }] {
            self.shape(end, colour, radius as f32, distance);
        }
        self.fill(Area::spanning(area.columns(), inner.rows()), colour);
    }

    /// Lines with round ends, within `area`.
    pub(super) fn strokes(
        &mut self,
        area: Area<i64>,
        lines: &[[Position; 2]],
        width: f32,
        colour: Rgb,
    ) {
        let to_line = |(x, y): Position, &[from, to]: &[Position; 2]| {
            let ((dx, dy), (x, y)) = ((to.0 - from.0, to.1 - from.1), (x - from.0, y - from.1));
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
            (x - along * dx).powi(2) + (y - along * dy).powi(2)
        };
        let distance =
            |at| lines.iter().map(|line| to_line(at, line)).fold(f32::MAX, f32::min).sqrt();
        self.shape(area, colour, width / 2.0, distance);
    }

    pub(super) fn text(&mut self, text: &str, (left, top): Pixel, size: Size, colour: Rgb) {
        font::draw(text, size, |x, y, share| {
            self.blend((left + x as i64, top + y as i64), colour, share)
        });
    }

    /// `area` must not start left of the window.
    pub(super) fn cells(&mut self, area: Area<i64>, scene: &Scene, palette: &Palette) {
        let (width, height) = (area.columns().count(), area.rows().count());
        let colours = Vec::from_iter(palette.colours().iter().copied().map(packed));
        for (y, row) in
            area.rows().zip(pixels::of(scene, palette, width, height).chunks(width.max(1)))
        {
            for (pixel, &colour) in self.row(y, area.columns()).iter_mut().zip(row) {
                *pixel = colours[usize::from(colour)];
            }
        }
    }
}
