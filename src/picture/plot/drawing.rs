//! A chart as a figure.

use super::chart::Chart;
use super::figure::{Element, Figure, MARGIN, Position, SMALL, WIDTH, width_of};
use crate::picture::render::theme::{ACCENT, BACKGROUND, BOLD_GRID, EDGE, Theme, mixed};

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
        let at = |(x, y): Position| (left + x * (right - left), BOTTOM - y * (BOTTOM - TOP));
        let line = Vec::from_iter(layout.line.iter().copied().map(at));

        let mut figure = Figure::new(self.title, &self.facts().join("  ·  "), HEIGHT, theme);
        let [background, edge, grid] = [BACKGROUND, EDGE, BOLD_GRID].map(|name| theme.colour(name));
        let faint = figure.faint;
        figure
            .elements
            .push((Element::Under(line.clone(), BOTTOM), mixed(background, theme.sparse, 60)));
        figure.text("population", (MARGIN, TOP - 40.0), 0.0, faint);
        figure.text(&self.x_label(), ((left + right) / 2.0, BOTTOM + 42.0), 0.5, faint);
        for (place, label) in &layout.y_ticks {
            let y = at((0.0, *place)).1.round();
            figure.rectangle((left, y), (right - left, 1.0), mixed(background, grid, 170));
            figure.text(label, (left - 12.0, y - 10.0), 1.0, faint);
        }
        for (place, label) in &layout.x_ticks {
            let x = at((*place, 0.0)).0.round();
            figure.rectangle((x, BOTTOM), (1.0, 7.0), edge);
            figure.text(label, (x, BOTTOM + 12.0), 0.5, faint);
        }
        figure.rectangle((left, BOTTOM), (right - left, 1.0), edge);
        figure.elements.push((Element::Line(line), theme.live));
        figure.elements.push((Element::Dot(at(layout.peak)), theme.colour(ACCENT)));
        // Text comes last, since ImageMagick stops at the first if it finds no font.
        figure.elements.sort_by_key(|(element, _)| matches!(element, Element::Text(..)));
        figure
    }
}
