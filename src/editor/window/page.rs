//! The window as it is being drawn: its colours, and text that remembers where it can be clicked.

use super::canvas::Canvas;
use super::layout::Layout;
use crate::editor::controller::{Input, Panel, Popups, Shape, Span, Tone};
use crate::editor::targets::Targets;
use crate::geometry::Area;
use crate::pattern::Bitmap;
use crate::picture::render::palette::Palette;
use crate::picture::render::theme::{ACCENT, BACKGROUND, EDGE, GRID, Rgb, Theme, mixed, opposite};
use crate::picture::view::{Ink, Pixel};

/// The colours of all but the cells.
pub(super) struct Chrome {
    pub bar: Rgb,
    /// A button under the pointer, or a chosen line.
    pub raised: Rgb,
    pub line: Rgb,
    pub text: Rgb,
    pub faint: Rgb,
    pub accent: Rgb,
}

impl Chrome {
    pub(super) fn of(theme: Theme) -> Self {
        let (edge, ink) = (theme.colour(EDGE), opposite(theme.colour(BACKGROUND)));
        let bar = mixed(theme.colour(BACKGROUND), theme.colour(GRID), 200);
        Self {
            bar,
            raised: mixed(bar, edge, 75),
            line: mixed(bar, edge, 110),
            text: mixed(edge, ink, 205),
            faint: mixed(edge, ink, 85),
            accent: mixed(theme.colour(ACCENT), ink, if theme.is_dark() { 0 } else { 40 }),
        }
    }
}

pub(super) struct Page<'a> {
    pub canvas: Canvas<'a>,
    pub layout: &'a Layout,
    pub theme: Theme,
    pub chrome: Chrome,
    pub palette: Palette,
    /// What a click would give.
    pub hovered: Option<Input>,
    pub targets: Targets,
}

impl Page<'_> {
    /// `top` is that of a line, in which the letters stand in the middle.
    pub(super) fn text(&mut self, text: &str, (left, top): Pixel, colour: Rgb) {
        let Layout { font, line, .. } = *self.layout;
        self.canvas.text(text, (left, top + (line - font.val() as i64) / 2), font, colour);
    }

    pub(super) fn width_of(&self, text: &str) -> i64 {
        text.chars().count() as i64 * self.layout.column
    }

    pub(super) fn line(&mut self, line: &[Span], (mut left, top): Pixel) {
        let Chrome { bar, raised, text, faint, accent, .. } = self.chrome;
        for span in line {
            let area = Area::new((left, top), self.width_of(&span.text), self.layout.line);
            let is_scrollbar = matches!(span.click, Some(Input::Scroll { .. }));
            let is_hovered = span.click.is_some() && span.click == self.hovered && !is_scrollbar;
            let (colour, background) = match span.tone {
                Tone::Plain | Tone::Shape(_) => (text, None),
                Tone::Faint | Tone::Heading => (if is_hovered { text } else { faint }, None),
                Tone::Key | Tone::Message => (accent, None),
                Tone::Chosen => (text, Some(self.chrome.line)),
                Tone::Caret => (bar, Some(accent)),
                Tone::Swatch(state) => {
                    let background = self.palette.rgb(Ink::State(state, Bitmap::FULL));
                    (opposite(background), Some(background))
                }
            };
            if let Some(background) = background.or(is_hovered.then_some(raised)) {
                self.canvas.fill(area, background);
            }
            if span.tone == Tone::Heading && !span.text.trim().is_empty() {
                self.canvas.fill(Area { top: area.bottom - 1, ..area }, self.chrome.line);
            }
            match span.tone {
                Tone::Shape(shape) => self.shape(shape, area),
                _ => self.text(&span.text, (left, top), colour),
            }
            left = area.right;
            self.targets.add(area, span.click.clone());
        }
    }

    fn shape(&mut self, shape: Shape, area: Area<i64>) {
        let Chrome { bar, raised, line, faint, accent, .. } = self.chrome;
        let (x, y) = ((area.left + area.right) / 2, (area.top + area.bottom) / 2);
        let radius = self.layout.line / 5;
        let scrollbar = Area::spanning(x - radius..x + radius, area.rows());
        let dot = Area::new((x - 1, y), 0, 0).grown(radius);
        match shape {
            Shape::Separator => self.canvas.fill(Area::spanning(area.columns(), y..y + 1), line),
            Shape::Track => self.canvas.fill(scrollbar, raised),
            Shape::Thumb => self.canvas.fill(scrollbar, faint),
            Shape::On => self.canvas.rounded(dot, radius, accent),
            Shape::Off => {
                self.canvas.rounded(dot, radius, faint);
                self.canvas.rounded(dot.grown(-1), radius - 1, bar);
            }
        }
    }

    /// A line in which whatever can be clicked has a frame.
    fn buttons(&mut self, line: &[Span], (mut left, top): Pixel) {
        let Layout { column, line: height, .. } = *self.layout;
        for spans in line.chunk_by(|one, other| one.click == other.click) {
            let width: i64 = spans.iter().map(|span| self.width_of(&span.text)).sum();
            let area =
                Area::new((left - column * 2 / 3, top), width + column * 4 / 3, height).grown(1);
            if let click @ Some(_) = &spans[0].click {
                let Chrome { raised, line, .. } = self.chrome;
                self.canvas.rounded(area, height / 4, line);
                if *click != self.hovered {
                    self.canvas.rounded(area.grown(-1), height / 4 - 1, raised);
                }
                self.targets.add(area, click.clone());
            }
            for span in spans {
                let colour = match span.tone {
                    Tone::Key => self.chrome.accent,
                    _ if span.click.is_some() => self.chrome.text,
                    _ => self.chrome.faint,
                };
                self.text(&span.text, (left, top), colour);
                left += self.width_of(&span.text);
            }
        }
    }

    /// `corner` is its place unless it is at the pointer.
    pub(super) fn menu(&mut self, menu: &Popups, corner: Pixel) {
        let Layout { column, line, width, ref cells, ref hint, .. } = *self.layout;
        let corner = menu.at.map_or(corner, |(x, y)| (x, y + cells.start));
        let (border, room) = (line / 4, Area::spanning(0..width, cells.start..hint.end));
        for (area, lines) in menu.placed(corner, (column, line), border, room) {
            self.card(area);
            self.targets.add(area, None);
            let (left, top) = area.grown(-border).corner();
            (0..).zip(lines).for_each(|(row, text)| self.line(text, (left, top + row * line)));
        }
    }

    /// A box with a border, over whatever is there.
    pub(super) fn card(&mut self, area: Area<i64>) {
        let radius = self.layout.line / 4;
        self.canvas.rounded(area, radius, self.chrome.line);
        self.canvas.rounded(area.grown(-1), radius - 1, self.chrome.bar);
    }

    pub(super) fn panel(&mut self, panel: &Panel) {
        let Layout { column, line, .. } = *self.layout;
        let (lines, width) = (panel.lines.len() as i64, (panel.width as i64 + 4) * column);
        let (rows, spare) = self.layout.place_panel(lines, !panel.buttons.is_empty());
        let (left, top) = ((self.layout.width - width).max(0) / 2, rows.start);
        let area = Area::spanning(left..left + width, rows);
        self.card(area);
        self.targets.add(area, None);

        let (left, first) = (left + 2 * column, top + line + 2 * spare);
        self.text(panel.title, (left, top + spare), self.chrome.accent);
        (0..).zip(&panel.lines).for_each(|(row, text)| self.line(text, (left, first + row * line)));
        self.buttons(&panel.buttons, (left, first + lines * line + spare));
        if let Some(preview) = &panel.preview {
            let Area { left: x, top: y, right, bottom } = preview.area;
            let (width, height) = ((right - x) * column, (bottom - y) * line);
            let area = Area::new((left + x * column, first + y * line), width, height);
            let palette = Palette::new(self.theme, &preview.document.rule);
            self.canvas.cells(area, &preview.scene((width, height)), &palette, self.theme);
        }
    }
}
