//! Where the parts of the window lie, from the top down.

use std::ops::Range;

use winit::dpi::PhysicalSize;

use crate::render::font::{self, Size};
use crate::ui::controller::Pixel;

/// A window under this size in logical pixels takes smaller letters.
const ROOMY: (f64, f64) = (720.0, 480.0);

/// Each range is of rows of pixels.
#[derive(Clone)]
pub(super) struct Layout {
    pub width: i64,
    pub font: Size,
    /// The pixels that a character takes.
    pub column: i64,
    pub line: i64,
    pub toolbar: Range<i64>,
    pub cells: Range<i64>,
    pub graph: Range<i64>,
    pub scrubber: Range<i64>,
    pub status: Range<i64>,
    pub hint: Range<i64>,
}

impl Layout {
    pub(super) fn new(size: PhysicalSize<u32>, magnification: f64, has_graph: bool) -> Self {
        let logical = size.to_logical::<f64>(magnification);
        let font = match logical.width >= ROOMY.0 && logical.height >= ROOMY.1 {
            _ if magnification >= 1.5 => Size::Size32,
            true => Size::Size20,
            false => Size::Size16,
        };
        let (line, height) = (font.val() as i64 * 9 / 8, i64::from(size.height));
        let above = |bottom: i64, height: i64| (bottom - height).max(0)..bottom;
        let hint = above(height - line / 5, line);
        let status = above(hint.start, line);
        let scrubber = above(status.start, line);
        let graph = above(scrubber.start, if has_graph { (4 * line).min(height / 4) } else { 0 });
        let toolbar = 0..(line * 5 / 3).min(graph.start);
        Self {
            width: size.width.into(),
            font,
            column: font::width(font) as i64,
            line,
            cells: toolbar.end..graph.start,
            toolbar,
            graph,
            scrubber,
            status,
            hint,
        }
    }

    pub(super) fn pixels_for_cells(&self) -> Pixel {
        (self.width, self.cells.end - self.cells.start)
    }

    pub(super) fn icon_width(&self) -> i64 {
        self.line * 7 / 5
    }

    /// A pixel of the window, counted from the top left of the cells.
    pub(super) fn among_cells(&self, (x, y): Pixel) -> Pixel {
        (x, y - self.cells.start)
    }

    /// The columns that the scrubber's handle moves over. Its last generation stands after them.
    pub(super) fn track(&self) -> Range<i64> {
        2 * self.column..self.width - 10 * self.column
    }

    pub(super) fn place_on_track(&self, x: i64) -> f64 {
        let track = self.track();
        (x - track.start) as f64 / (track.end - track.start).max(1) as f64
    }
}
