//! Elements on a page, for PNG and SVG to draw alike. Lengths are in pixels.

use crate::geometry::Area;
use crate::picture::render::font::{self, Size};
use crate::picture::render::theme::{BACKGROUND, EDGE, Rgb, Theme, mixed};
use crate::text::shortened;

pub(super) const WIDTH: usize = 1200;
pub(super) const MARGIN: f64 = 40.0;
pub(super) const LINE_WIDTH: f64 = 2.0;
pub(super) const DOT_RADIUS: f64 = 5.0;

const LARGE: Size = Size::Size32;
pub(super) const SMALL: Size = Size::Size20;

pub(super) type Position = (f64, f64);

pub(crate) struct Figure {
    pub(super) title: String,
    pub(super) height: usize,
    /// From the back to the front.
    pub(super) elements: Vec<(Element, Rgb)>,
    /// For text that matters less.
    pub(super) faint: Rgb,
}

pub(super) enum Element {
    Rectangle(Area<i64>),
    /// What lies between a line and a height below it.
    Under(Vec<Position>, f64),
    Line(Vec<Position>),
    Dot(Position),
    /// With the top of the text at the position, and this share of its width to the left of it.
    Text(String, Size, Position, f64),
}

impl Figure {
    /// An empty page under a title and a caption.
    pub(super) fn new(title: &str, caption: &str, height: usize, theme: Theme) -> Self {
        let faint = mixed(theme.colour(EDGE), theme.text(), 120);
        let mut figure = Self { title: title.to_owned(), height, elements: Vec::new(), faint };
        figure.rectangle((0.0, 0.0), (WIDTH as f64, height as f64), theme.colour(BACKGROUND));
        let title = Element::Text(fitted(title, LARGE), LARGE, (MARGIN, 28.0), 0.0);
        figure.elements.push((title, theme.text()));
        figure.text(caption, (MARGIN, 68.0), 0.0, faint);
        figure
    }

    pub(super) fn rectangle(&mut self, (x, y): Position, (width, height): Position, colour: Rgb) {
        let area = Area::new((x.floor() as i64, y.floor() as i64), width, height);
        self.elements.push((Element::Rectangle(area), colour));
    }

    pub(super) fn text(&mut self, text: &str, top: Position, anchor: f64, colour: Rgb) {
        self.elements.push((Element::Text(fitted(text, SMALL), SMALL, top, anchor), colour));
    }
}

fn fitted(text: &str, size: Size) -> String {
    shortened(text, (WIDTH - 2 * MARGIN as usize) / font::width(size))
}

pub(super) fn width_of(text: &str, size: Size) -> f64 {
    (text.chars().count() * font::width(size)) as f64
}
