//! A chart as a figure.

use super::chart::{Chart, Place};
use super::figure::{Figure, LARGE, MARGIN, SMALL, Shape, WIDTH, width_of};
use crate::render::font;
use crate::render::palette::Palette;
use crate::render::theme::{ACCENT, BOLD_GRID, EDGE, GROUND, Theme, mixed};
use crate::rule::Rule;
use crate::text::shortened;
use crate::view::Ink;

/// In pixels.
const HEIGHT: usize = 675;
const TOP: f64 = 156.0;
const BOTTOM: f64 = HEIGHT as f64 - 84.0;

impl Chart<'_> {
    pub(crate) fn figure(&self, theme: Theme) -> Figure {
        let layout = self.layout((8, 6), WIDTH);
        let widest = |ticks: &[(f64, String)]| {
            ticks.iter().map(|(_, label)| width_of(label, SMALL)).fold(0.0, f64::max)
        };
        let left = MARGIN + widest(&layout.y_ticks) + 12.0;
        let right = WIDTH as f64 - MARGIN.max((widest(&layout.x_ticks) / 2.0).round() + 12.0);
        let at = |(x, y): Place| (left + x * (right - left), BOTTOM - y * (BOTTOM - TOP));
        let line = Vec::from_iter(layout.line.iter().copied().map(at));

        let (ground, strong) = (theme.colour(GROUND), theme.text());
        let (faint, grid) = (mixed(theme.colour(EDGE), strong, 120), theme.colour(BOLD_GRID));
        let cells = Palette::new(theme, &Rule::default());
        let fitted =
            |text: &str, size| shortened(text, (WIDTH - 2 * MARGIN as usize) / font::width(size));
        let text = |text: &str, point, anchor| {
            (Shape::Text(fitted(text, SMALL), SMALL, point, anchor), faint)
        };
        let mut shapes = vec![
            (Shape::Box((0.0, 0.0), (WIDTH as f64, HEIGHT as f64)), ground),
            (Shape::Under(line.clone(), BOTTOM), mixed(ground, cells.rgb(Ink::Live(0)), 60)),
            (Shape::Text(fitted(self.title, LARGE), LARGE, (MARGIN, 28.0), 0.0), strong),
            text(&self.facts().join("  ·  "), (MARGIN, 68.0), 0.0),
            text("population", (MARGIN, TOP - 40.0), 0.0),
            text(&self.x_label(), ((left + right) / 2.0, BOTTOM + 42.0), 0.5),
        ];
        for (place, label) in &layout.y_ticks {
            let y = at((0.0, *place)).1.round();
            shapes.push((Shape::Box((left, y), (right - left, 1.0)), mixed(ground, grid, 170)));
            shapes.push(text(label, (left - 12.0, y - 10.0), 1.0));
        }
        for (place, label) in &layout.x_ticks {
            let x = at((*place, 0.0)).0.round();
            shapes.push((Shape::Box((x, BOTTOM), (1.0, 7.0)), theme.colour(EDGE)));
            shapes.push(text(label, (x, BOTTOM + 12.0), 0.5));
        }
        shapes.extend([
            (Shape::Box((left, BOTTOM), (right - left, 1.0)), theme.colour(EDGE)),
            (Shape::Line(line), cells.rgb(Ink::Live(u8::MAX))),
            (Shape::Dot(at(layout.peak)), theme.colour(ACCENT)),
        ]);
        // ImageMagick stops at the first text if it finds no font.
        shapes.sort_by_key(|(shape, _)| matches!(shape, Shape::Text(..)));
        Figure { title: self.title.to_owned(), height: HEIGHT, shapes }
    }
}
