//! A sheet of objects, each on a card with its name and its count.

use num_traits::ToPrimitive;

use super::figure::{Figure, MARGIN, Position, SMALL};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::picture::render::font;
use crate::picture::render::theme::{GRID, Theme};
use crate::text::{grouped, shortened};

/// In pixels.
const TOP: f64 = 112.0;
const CARD: (f64, f64) = (214.0, 200.0);
const GAP: f64 = 12.0;
/// The square of a card that the cells get, and the largest cell.
const THUMBNAIL: f64 = 132.0;
const LARGEST_CELL: f64 = 14.0;
const COLUMNS: usize = 5;

pub(crate) struct Card {
    pub cells: Pattern,
    pub name: String,
    pub count: u64,
}

pub(crate) fn sheet(title: &str, caption: &str, cards: &[Card], theme: Theme) -> Figure {
    let height = TOP + cards.len().div_ceil(COLUMNS) as f64 * (CARD.1 + GAP) + MARGIN - GAP;
    let mut figure = Figure::new(title, caption, height as usize, theme);
    for (index, Card { cells, name, count }) in cards.iter().enumerate() {
        let left = MARGIN + (index % COLUMNS) as f64 * (CARD.0 + GAP);
        let (middle, top) = (left + CARD.0 / 2.0, TOP + (index / COLUMNS) as f64 * (CARD.1 + GAP));
        figure.rectangle((left, top), CARD, theme.colour(GRID));
        add_cells(&mut figure, cells, (middle, top + 8.0 + THUMBNAIL / 2.0), theme);
        let name = shortened(name, (CARD.0 - 8.0) as usize / font::width(SMALL));
        figure.text(&name, (middle, top + THUMBNAIL + 12.0), 0.5, theme.text());
        figure.text(&grouped(count), (middle, top + THUMBNAIL + 36.0), 0.5, figure.faint);
    }
    figure
}

/// Adds nothing for a pattern that is too large.
fn add_cells(figure: &mut Figure, cells: &Pattern, middle: Position, theme: Theme) -> Option<()> {
    let bounds = cells.bounds()?;
    let (width, height) = (bounds.width.to_f64()?, bounds.height.to_f64()?);
    let exact = (THUMBNAIL / width.max(height)).min(LARGEST_CELL);
    let pitch = if exact < 1.0 { exact } else { exact.floor() };
    let side = if pitch >= 4.0 { pitch - 1.0 } else { pitch.max(1.0) };
    let (left, top) = (middle.0 - pitch * width / 2.0, middle.1 - pitch * height / 2.0);
    for (x, y) in cells.moved_to(&Point::default()).cells(100_000)? {
        let corner = (left + pitch * f64::from(x), top + pitch * f64::from(y));
        figure.rectangle(corner, (side, side), theme.live);
    }
    Some(())
}
