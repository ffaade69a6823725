//! The explorer's layout: the cells, a graph, the status line, the hint line, and a panel on top.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Widget};

use super::glyphs::{Glyphs, PIXELS};
use super::look::Look;
use crate::render::palette::Palette;
use crate::ui::controller::{Controller, Graph, Input, Panel, Pixel, Room, Span};
use crate::ui::targets::Targets;

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// With its caption.
const GRAPH_ROWS: u16 = 5;

fn layout(area: Rect, has_graph: bool) -> [Rect; 4] {
    let graph = if has_graph { GRAPH_ROWS.min(area.height / 3) } else { 0 };
    let [graph, line] = [graph, 1].map(Constraint::Length);
    Layout::vertical([Constraint::Fill(1), graph, line, line]).areas(area)
}

fn pixels_in(area: Rect) -> Pixel {
    (i64::from(area.width) * PIXELS.0 as i64, i64::from(area.height) * PIXELS.1 as i64)
}

pub(super) fn pixels_for_cells(area: Rect, has_graph: bool) -> Pixel {
    pixels_in(layout(area, has_graph)[0])
}

/// Draws the whole screen, and gives the places on it that can be clicked.
pub(super) fn screen(controller: &mut Controller, look: Look, buffer: &mut Buffer) -> Targets {
    let [cells, graph, status, hint] = layout(buffer.area, controller.shows_graph());
    let above = cells.union(graph);
    controller.resize(pixels_in(cells));
    let [line, columns, rows] = [(above.width, 2), (above.width, 4), (above.height, 2)]
        .map(|(room, margins)| room.saturating_sub(margins).into());
    let screen = controller.screen(Room { status: line, hint: line, panel: (columns, rows) });
    let glyphs = Glyphs::new(&screen.scene, &screen.rule, look);
    let mut page = Page { buffer, look, palette: glyphs.palette(), targets: Targets::default() };
    page.cells(&glyphs, cells);
    page.cover(graph.union(hint), None);
    if let Some(content) = &screen.graph {
        page.graph(content, graph);
    }
    let text = format!(" {}", look.text(&screen.status));
    Line::styled(text, Style::new().reversed()).render(status, page.buffer);
    page.line(&screen.hint, Block::new().padding(Padding::left(1)).inner(hint));
    if let Some(content) = &screen.panel {
        page.panel(content, above);
    }
    page.targets
}

struct Page<'a> {
    buffer: &'a mut Buffer,
    look: Look,
    palette: &'a Palette,
    targets: Targets,
}

impl Page<'_> {
    fn cover(&mut self, area: Rect, input: Option<Input>) {
        let pixels = |start: u16, end: u16, size: usize| {
            i64::from(start) * size as i64..i64::from(end) * size as i64
        };
        let columns = pixels(area.left(), area.right(), PIXELS.0);
        self.targets.add((columns, pixels(area.top(), area.bottom(), PIXELS.1)), input);
    }

    fn cells(&mut self, glyphs: &Glyphs, area: Rect) {
        for place in area.positions() {
            let (glyph, style) = glyphs.at((place.x - area.x).into(), (place.y - area.y).into());
            self.buffer[place].set_char(glyph).set_style(style);
        }
    }

    /// Draws in the first row of `area`, if it has one.
    fn line(&mut self, line: &[Span], area: Rect) {
        let mut x = area.x;
        for span in line.iter().take_while(|_| !area.is_empty()) {
            let (text, style) =
                (self.look.text(&span.text), self.look.style(span.tone, self.palette));
            let (end, _) =
                self.buffer.set_stringn(x, area.y, text, (area.right() - x).into(), style);
            self.cover(Rect::new(x, area.y, end - x, 1), span.click.clone());
            x = end;
        }
    }

    /// A bar in each column, in eighths of a row.
    fn graph(&mut self, graph: &Graph, area: Rect) {
        let rule = self.look.pick('─', '-').to_string().repeat(area.width.into());
        let caption = format!("{rule:.1} {} {rule}", graph.caption);
        Line::styled(caption, Style::new().dim()).render(area, self.buffer);
        let plot = Block::new().padding(Padding::new(1, 1, 1, 0)).inner(area);
        let bars = Vec::from_iter(self.look.pick(" ▁▂▃▄▅▆▇█", " ___ooo##").chars());
        for (x, (_, level)) in (plot.x..).zip(graph.columns(plot.width.into())) {
            let eighths = 1 + (level * (f32::from(plot.height) * 8.0 - 1.0)).round() as usize;
            for (row, y) in (plot.top()..plot.bottom()).rev().enumerate() {
                let bar = bars[eighths.saturating_sub(8 * row).min(8)];
                self.buffer[(x, y)].set_char(bar).set_style(self.look.coloured(Color::Cyan));
            }
        }
    }

    fn panel(&mut self, panel: &Panel, room: Rect) {
        let [width, height] = [panel.width + 4, panel.lines.len() + 2].map(|size| size as u16);
        let area = room.centered(Constraint::Length(width), Constraint::Length(height));
        let block = Block::bordered()
            .border_set(self.look.pick(border::ROUNDED, ASCII_BORDER))
            .border_style(self.look.coloured(Color::Magenta))
            .title(Line::styled(format!(" {} ", panel.title), Style::new().bold()))
            .padding(Padding::horizontal(1));
        let inner = block.inner(area);
        Clear.render(area, self.buffer);
        block.render(area, self.buffer);
        self.cover(area, None);
        panel.lines.iter().zip(inner.rows()).for_each(|(line, row)| self.line(line, row));

        let buttons = panel.buttons.iter().map(Span::width).sum::<usize>() as u16;
        if buttons > 0 && !inner.is_empty() {
            let gap = Rect::new(inner.x - 1, inner.bottom(), buttons + 2, 1).intersection(area);
            Clear.render(gap, self.buffer);
            self.line(&panel.buttons, Rect { y: inner.bottom(), height: 1, ..inner });
        }
        if let Some(preview) = &panel.preview {
            let [x, y, width, height] = [
                preview.columns.start,
                preview.rows.start,
                preview.columns.len(),
                preview.rows.len(),
            ]
            .map(|size| size as u16);
            let area = Rect::new(inner.x + x, inner.y + y, width, height).intersection(inner);
            let scene = preview.scene(pixels_in(area));
            self.cells(&Glyphs::new(&scene, &preview.document.rule, self.look), area);
        }
    }
}
