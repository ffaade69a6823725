//! The window's layout: the cells, two lines of text under them, and a panel over the cells.

use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use winit::dpi::PhysicalSize;

use crate::render::pixels;
use crate::render::theme::{ACCENT, COLOURS, EDGE, GRID, GROUND, Rgb, Theme, mixed};
use crate::ui::controller::{Controller, Panel, Pixel};

pub(super) struct Painter {
    width: usize,
    height: usize,
    font: RasterHeight,
    palette: [Rgb; COLOURS],
}

fn packed([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

impl Painter {
    pub(super) fn new(size: PhysicalSize<u32>, magnification: f64, theme: Theme) -> Self {
        let font = if magnification < 1.5 { RasterHeight::Size20 } else { RasterHeight::Size32 };
        Self {
            width: size.width as usize,
            height: size.height as usize,
            font,
            palette: theme.palette(),
        }
    }

    fn column_width(&self) -> usize {
        get_raster_width(FontWeight::Regular, self.font)
    }

    fn line_height(&self) -> usize {
        self.font.val() * 9 / 8
    }

    /// The rows of pixels above the two lines of text.
    fn cells_height(&self) -> usize {
        self.height.saturating_sub(self.line_height() * 5 / 2)
    }

    pub(super) fn pixels_for_cells(&self) -> Pixel {
        (self.width as i64, self.cells_height() as i64)
    }

    fn colour(&self, colour: u8) -> Rgb {
        self.palette[usize::from(colour)]
    }

    fn text_colour(&self) -> Rgb {
        let is_dark = self.colour(GROUND)[1] < 128;
        mixed(self.colour(EDGE), [if is_dark { 255 } else { 0 }; 3], 200)
    }

    pub(super) fn screen(&self, controller: &Controller, buffer: &mut [u32]) {
        let (top, line, margin) = (self.cells_height(), self.line_height(), self.column_width());
        let screen = controller.screen((self.width / margin).saturating_sub(1), top / line);
        let palette = self.palette.map(packed);
        for (pixel, colour) in buffer.iter_mut().zip(pixels::draw(&screen.scene, self.width, top)) {
            *pixel = palette[usize::from(colour) % COLOURS];
        }
        self.fill(buffer, 0..self.width, top..self.height, self.colour(GRID));
        let hint = if screen.is_message {
            self.colour(ACCENT)
        } else {
            mixed(self.colour(EDGE), self.text_colour(), 100)
        };
        self.text(buffer, &screen.status, (margin, top + line / 3), self.text_colour());
        self.text(buffer, &screen.hint, (margin, top + line / 3 + line), hint);
        if let Some(panel) = &screen.panel {
            self.panel(buffer, panel);
        }
    }

    fn panel(&self, buffer: &mut [u32], panel: &Panel) {
        let (column, line) = (self.column_width(), self.line_height());
        let characters =
            panel.lines.iter().map(|text| text.chars().count()).fold(panel.title.len(), usize::max);
        let (width, height) =
            ((characters + 4) * column, (panel.lines.len() + 2) * line + line / 2);
        let (left, top) =
            (self.width.saturating_sub(width) / 2, self.cells_height().saturating_sub(height) / 2);
        self.fill(buffer, left..left + width, top..top + height, self.colour(EDGE));
        self.fill(buffer, left + 1..left + width - 1, top + 1..top + height - 1, self.colour(GRID));
        self.text(buffer, panel.title, (left + 2 * column, top + line / 2), self.colour(ACCENT));
        for (index, text) in panel.lines.iter().enumerate() {
            let y = top + (index + 2) * line;
            if panel.selected == Some(index) {
                self.fill(
                    buffer,
                    left + column..left + width - column,
                    y..y + line,
                    mixed(self.colour(GRID), self.colour(EDGE), 128),
                );
            }
            self.text(buffer, text, (left + 2 * column, y), self.text_colour());
        }
    }

    fn fill(&self, buffer: &mut [u32], columns: Range<usize>, rows: Range<usize>, colour: Rgb) {
        for row in buffer.chunks_mut(self.width).take(rows.end).skip(rows.start) {
            row[columns.start.min(self.width)..columns.end.min(self.width)].fill(packed(colour));
        }
    }

    fn text(&self, buffer: &mut [u32], text: &str, (left, top): (usize, usize), colour: Rgb) {
        let raster = |c| get_raster(c, FontWeight::Regular, self.font);
        for (index, glyph) in
            text.chars().filter_map(|c| raster(c).or_else(|| raster('?'))).enumerate()
        {
            for (row, coverage) in buffer.chunks_mut(self.width).skip(top).zip(glyph.rows()) {
                for (pixel, &share) in
                    row.iter_mut().skip(left + index * self.column_width()).zip(coverage)
                {
                    let [_, red, green, blue] = pixel.to_be_bytes();
                    *pixel = packed(mixed([red, green, blue], colour, share));
                }
            }
        }
    }
}
