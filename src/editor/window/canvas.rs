//! Drawing on the window's pixels: rectangles, lines, text and cells.

use std::ops::Range;

use crate::editor::selection_colour;
use crate::geometry::Area;
use crate::picture::render::font::{self, Size};
use crate::picture::render::palette::Palette;
use crate::picture::render::pixels;
use crate::picture::render::theme::{ACCENT, Rgb, Theme, mixed};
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
    pub(super) fn cells(
        &mut self,
        area: Area<i64>,
        scene: &Scene,
        palette: &Palette,
        theme: Theme,
    ) {
        let (width, height) = (area.columns().count(), area.rows().count());
        let [outside, inside] = [false, true].map(|is_inside| {
            // The outline keeps its colour on either side.
            let shown =
                |&colour: &Rgb| match scene.selection.is_some() && colour != theme.colour(ACCENT) {
                    true => selection_colour::of(colour, is_inside, theme),
                    false => colour,
                };
            Vec::from_iter(palette.colours().iter().map(shown).map(packed))
        });
        let indices = pixels::of(scene, palette, width, height);
        for (y, indices) in (0..).zip(indices.chunks(width.max(1))) {
            let row = self.row(area.top + y, area.columns());
            for (pixel, &index) in row.iter_mut().zip(indices) {
                *pixel = outside[usize::from(index)];
            }
            for x in selected_in_row(scene, y, row.len() as i64) {
                row[x] = inside[usize::from(indices[x])];
            }
        }
    }
}

/// The selected pixels of a row. On squares and on hexagons, a row repeats itself a dot further on.
fn selected_in_row(scene: &Scene, y: i64, width: i64) -> impl Iterator<Item = usize> {
    let (scale, skip) = (scene.lattice.scale as i64, scene.skip);
    let in_phase = move |x: i64, area: Area<i64>| {
        let (column, row) = scene.lattice.dot_at((x + skip.0 as i64, y + skip.1 as i64));
        let [start, end] =
            [area.left, area.right].map(|side| x + (side - column).clamp(0, width) * scale);
        let end = if area.rows().contains(&row) { end.min(width) } else { 0 };
        (start as usize..end as usize).step_by(scale as usize)
    };
    scene
        .selection
        .into_iter()
        .flat_map(move |area| (0..scale).flat_map(move |x| in_phase(x, area)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;
    use crate::picture::view::Lattice;
    use crate::rule::{Rule, Topology};
    use crate::testing::document;

    #[test]
    fn a_selection_changes_the_colour_of_the_live_cells_in_it() {
        let (cells, theme) = (document(&("60o$".repeat(60) + "!")).cells, Theme::DARK);
        let (palette, area) = (Palette::new(theme, &Rule::LIFE), Area::new((0, 0), 40, 30));
        for (scale, is_hexagonal) in [(1, false), (4, false), (4, true)] {
            let lattice = Lattice { scale, is_hexagonal };
            let projection = lattice.project(&Point::new(9, 9), 0, (3, 2), (40, 30));
            let painted = cells.paint(&projection.viewport, &Rule::LIFE);
            let mut scene = Scene::new(painted, Topology::PLANE, &projection);
            scene.selection = Some(Area::new((-2, 2), 8, 3));
            let mut pixels = vec![0; 40 * 30];
            Canvas { pixels: &mut pixels, width: 40 }.cells(area, &scene, &palette, theme);
            let tinted = packed(selection_colour::of(theme.live, true, theme));
            assert!(pixels.contains(&tinted));
            for ((x, y), pixel) in area.points().zip(pixels) {
                let dot = lattice.dot_at((x + scene.skip.0 as i64, y + scene.skip.1 as i64));
                assert_eq!(pixel == tinted, scene.selection.unwrap().contains(dot), "{x}, {y}");
            }
        }
    }
}
