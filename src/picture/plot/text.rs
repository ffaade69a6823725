//! A chart as lines of text: braille, or plain ASCII.

use super::chart::Chart;
use super::figure::Position;
use crate::text::{BRAILLE, braille, shortened};

/// The lines that the plot itself takes, at most.
const ROWS: usize = 16;

impl Chart<'_> {
    /// Lines of at most `width` characters.
    pub(crate) fn lines(&self, width: usize, is_ascii: bool) -> Vec<String> {
        let [upright, y_tick, corner, level, x_tick] =
            if is_ascii { ['|', '+', '+', '-', '+'] } else { ['│', '┤', '└', '─', '┬'] };
        let layout = self.layout(((width / 13).max(1), 6), 2 * width);
        let indent = layout.y_ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let overhang = layout.x_ticks.last().map_or(0, |(_, label)| label.len() / 2);
        let columns = width.saturating_sub(indent + 2 + overhang).max(2);
        // Whole rows between the ticks keep them evenly apart.
        let steps = (layout.y_ticks.len() - 1).max(1);
        let rows = (ROWS - 1) / steps * steps + 1;

        let mut lines = vec![shortened(self.title, width)];
        lines.extend(textwrap::wrap(&self.facts().join("; "), width).into_iter().map(String::from));
        lines.extend([String::new(), "population".to_owned()]);
        for (row, dots) in dotted(&layout.line, columns, rows).iter().enumerate() {
            let is_here = |place: f64| ((1.0 - place) * (rows - 1) as f64).round() as usize == row;
            let tick = layout.y_ticks.iter().find(|(place, _)| is_here(*place));
            let (label, edge) = tick.map_or(("", upright), |(_, label)| (label, y_tick));
            let line = String::from_iter(dots.iter().map(|&dots| glyph(dots, is_ascii)));
            lines.push(format!("{label:>indent$} {edge}{line}").trim_end().to_owned());
        }

        let (mut axis, mut labels) = (vec![level; columns], String::new());
        for (place, label) in &layout.x_ticks {
            let column = (place * (2 * columns - 1) as f64).round() as usize / 2;
            let start = (indent + 2 + column).saturating_sub(label.len() / 2);
            if labels.is_empty() || start > labels.len() {
                axis[column] = x_tick;
                labels = format!("{labels:start$}{label}");
            }
        }
        let x_label = format!("{:indent$}  {:^columns$}", "", self.x_label());
        lines.push(format!("{:indent$} {corner}{}", "", String::from_iter(axis)));
        lines.extend([labels, x_label.trim_end().to_owned()]);
        lines
    }
}

/// The braille dots of each character. The line's range is from the middle of the last row to
/// that of the first.
fn dotted(line: &[Position], columns: usize, rows: usize) -> Vec<Vec<u8>> {
    let mut dots = vec![vec![0; columns]; rows];
    let at =
        |(x, y): Position| (x * (2 * columns - 1) as f64, 2.0 + (1.0 - y) * (4 * rows - 4) as f64);
    for (&from, &to) in line.iter().zip(line.iter().skip(1).chain(line.last())) {
        let (from, to) = (at(from), at(to));
        let steps = (to.0 - from.0).max((to.1 - from.1).abs()).ceil().max(1.0);
        for share in (0..=steps as usize).map(|step| step as f64 / steps) {
            let between = |from: f64, to: f64| (from + (to - from) * share).round() as usize;
            let (x, y) = (between(from.0, to.0), between(from.1, to.1));
            dots[y / 4][x / 2] |= BRAILLE[y % 4][x % 2];
        }
    }
    dots
}

fn glyph(dots: u8, is_ascii: bool) -> char {
    match dots {
        0 => ' ',
        _ if is_ascii => '*',
        _ => braille(dots),
    }
}
