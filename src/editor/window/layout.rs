//! Where the parts of the window lie, from the top down.

use std::ops::Range;

use winit::dpi::PhysicalSize;

use crate::picture::render::font::{self, Size};
use crate::picture::view::Pixel;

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

    /// The rows between the toolbar and the scrubber.
    fn room_for_panel(&self) -> Range<i64> {
        self.toolbar.end..self.scrubber.start
    }

    /// Without the title and the buttons.
    pub(super) fn lines_in_panel(&self) -> usize {
        let room = self.room_for_panel();
        ((room.end - room.start) / self.line - 2).max(0) as usize
    }

    /// The rows that a panel takes, and the gap between its parts.
    pub(super) fn place_panel(&self, lines: i64, has_buttons: bool) -> (Range<i64>, i64) {
        let (room, buttons) = (self.room_for_panel(), i64::from(has_buttons));
        let gap = (room.end - room.start - (lines + 2) * self.line).clamp(0, 2 * self.line) / 4;
        let height = (lines + 1 + buttons) * self.line + (3 + buttons) * gap;
        let top = ((self.hint.end - height) * 2 / 5).min(room.end - height).max(room.start);
        (top..top + height, gap)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_covers_neither_the_toolbar_nor_the_lines_below() {
        for size in [(320, 200), (400, 300), (720, 480), (1000, 700)] {
            let layout = Layout::new(size.into(), 1.0, false);
            for lines in 1..=layout.lines_in_panel() as i64 {
                let (rows, _) = layout.place_panel(lines, true);
                assert!(rows.start >= layout.toolbar.end && rows.end <= layout.scrubber.start);
            }
            assert!(layout.lines_in_panel() >= 4, "{size:?}");
        }
    }
}
