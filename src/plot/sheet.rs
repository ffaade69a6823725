//! A sheet of objects, each on a card with its name and its count.

use num_traits::ToPrimitive;

use super::figure::{Figure, LARGE, MARGIN, SMALL, Shape, WIDTH};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::render::font;
use crate::render::palette::Palette;
use crate::render::theme::{EDGE, GRID, GROUND, Theme, mixed};
use crate::rule::Rule;
use crate::text::{grouped, shortened};
use crate::view::Ink;

/// In pixels.
const TOP: f64 = 112.0;
const CARD: (f64, f64) = (214.0, 200.0);
const GAP: f64 = 12.0;
/// The square of a card that the cells get, and the largest cell.
const STAGE: f64 = 132.0;
const LARGEST_CELL: f64 = 14.0;
const COLUMNS: usize = 5;

pub(crate) struct Exhibit {
    pub cells: Pattern,
    pub name: String,
    pub count: u64,
}

pub(crate) fn sheet(title: &str, caption: &str, exhibits: &[Exhibit], theme: Theme) -> Figure {
    let height = TOP + exhibits.len().div_ceil(COLUMNS) as f64 * (CARD.1 + GAP) + MARGIN - GAP;
    let (strong, live) =
        (theme.text(), Palette::new(theme, &Rule::default()).rgb(Ink::Live(u8::MAX)));
    let faint = mixed(theme.colour(EDGE), strong, 120);
    let fitted = |text, size, width: f64| shortened(text, width as usize / font::width(size));
    let page = WIDTH as f64 - 2.0 * MARGIN;
    let mut shapes = vec![
        (Shape::Box((0.0, 0.0), (WIDTH as f64, height)), theme.colour(GROUND)),
        (Shape::Text(fitted(title, LARGE, page), LARGE, (MARGIN, 28.0), 0.0), strong),
        (Shape::Text(fitted(caption, SMALL, page), SMALL, (MARGIN, 68.0), 0.0), faint),
    ];
    for (index, Exhibit { cells, name, count }) in exhibits.iter().enumerate() {
        let left = MARGIN + (index % COLUMNS) as f64 * (CARD.0 + GAP);
        let (middle, top) = (left + CARD.0 / 2.0, TOP + (index / COLUMNS) as f64 * (CARD.1 + GAP));
        shapes.push((Shape::Box((left, top), CARD), theme.colour(GRID)));
        let squares = squares(cells, (middle, top + 8.0 + STAGE / 2.0)).unwrap_or_default();
        shapes.extend(squares.into_iter().map(|square| (square, live)));
        for (text, line, colour) in
            [(fitted(name, SMALL, CARD.0 - 8.0), 12.0, strong), (grouped(count), 36.0, faint)]
        {
            shapes.push((Shape::Text(text, SMALL, (middle, top + STAGE + line), 0.5), colour));
        }
    }
    Figure { title: title.to_owned(), height: height as usize, shapes }
}

fn squares(cells: &Pattern, (middle_x, middle_y): (f64, f64)) -> Option<Vec<Shape>> {
    let bounds = cells.bounds()?;
    let (width, height) = (bounds.width.to_f64()?, bounds.height.to_f64()?);
    let exact = (STAGE / width.max(height)).min(LARGEST_CELL);
    let pitch = if exact < 1.0 { exact } else { exact.floor() };
    let side = if pitch >= 4.0 { pitch - 1.0 } else { pitch.max(1.0) };
    let (left, top) = (middle_x - pitch * width / 2.0, middle_y - pitch * height / 2.0);
    let square = |(x, y): (i32, i32)| {
        Shape::Box(
            ((left + pitch * f64::from(x)).floor(), (top + pitch * f64::from(y)).floor()),
            (side, side),
        )
    };
    Some(cells.moved_to(&Point::default()).cells(100_000)?.into_iter().map(square).collect())
}
