//! Shapes on a page, for PNG and SVG to draw alike.

use crate::render::font::{self, Size};
use crate::render::theme::Rgb;

/// In pixels.
pub(super) const WIDTH: usize = 1200;
pub(super) const MARGIN: f64 = 40.0;
pub(super) const LINE_WIDTH: f64 = 2.0;
pub(super) const DOT_RADIUS: f64 = 5.0;

pub(super) const LARGE: Size = Size::Size32;
pub(super) const SMALL: Size = Size::Size20;

pub(super) type Point = (f64, f64);

pub(crate) struct Figure {
    pub(super) title: String,
    pub(super) height: usize,
    /// From the back to the front.
    pub(super) shapes: Vec<(Shape, Rgb)>,
}

pub(super) enum Shape {
    /// A corner and a size.
    Box(Point, Point),
    /// What lies between a line and a height below it.
    Under(Vec<Point>, f64),
    Line(Vec<Point>),
    Dot(Point),
    /// With the top of the text at the point, and this share of its width to the left of it.
    Text(String, Size, Point, f64),
}

pub(super) fn width_of(text: &str, size: Size) -> f64 {
    (text.chars().count() * font::width(size)) as f64
}
