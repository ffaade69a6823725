//! The explorer's layout: the cells, a graph, the status line, the hint line, and a panel on top.
//! Areas are in characters.

use crossterm::style::{Color, ContentStyle as Style, Stylize};

use super::buffer::Buffer;
use super::glyphs::{ASCII_BOARD, BoxGlyphs, Glyphs, PIXELS};
use super::look::Look;
use crate::editor::controller::{Controller, Graph, Input, Panel, Popups, Room, Span, Tone};
use crate::editor::targets::Targets;
use crate::geometry::Area;
use crate::picture::render::palette::Palette;
use crate::picture::view::Pixel;

const PANEL: BoxGlyphs = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];

/// With its caption.
const GRAPH_ROWS: i64 = 5;

/// The cells, the graph, the status line and the hint line.
fn layout(screen: Area<i64>, has_graph: bool) -> [Area<i64>; 4] {
    let graph = if has_graph { GRAPH_ROWS.min(screen.bottom / 3) } else { 0 };
    // A screen of one row shows the status.
    let hint = (screen.bottom - 1).max(1);
    let (graph, status) = ((hint - 1 - graph).max(0), hint - 1);
    [0..graph, graph..status, status..hint, hint..screen.bottom]
        .map(|rows| Area::spanning(screen.columns(), rows))
}

fn in_pixels((x, y): (i64, i64)) -> Pixel {
    (x * PIXELS.0 as i64, y * PIXELS.1 as i64)
}

pub(super) fn pixels_for_cells(screen: Area<i64>, has_graph: bool) -> Pixel {
    in_pixels((screen.right, layout(screen, has_graph)[0].bottom))
}

/// Draws the whole screen, and gives the places on it that can be clicked.
pub(super) fn screen(controller: &mut Controller, look: Look, buffer: &mut Buffer) -> Targets {
    controller.resize(pixels_for_cells(buffer.area, controller.shows_graph()));
    let [cells, graph, status, hint] = layout(buffer.area, controller.shows_graph());
    let above = cells.union(graph);
    let line = above.width().saturating_sub(2);
    let panel = (above.width().saturating_sub(4), above.height().saturating_sub(2));
    let screen = controller.screen(Room { status: line, hint: line, panel });
    let glyphs = Glyphs::new(&screen.scene, &screen.rule, look);
    let mut page = Page { buffer, look, palette: glyphs.palette(), targets: Targets::default() };
    page.cells(&glyphs, cells);
    page.target(graph.union(hint), None);
    if let Some(content) = &screen.graph {
        page.graph(content, graph);
    }
    page.buffer.fill(status, ' ', Style::new().reverse());
    page.buffer.print(
        Area { left: 1, ..status },
        &look.text(&screen.status),
        Style::new().reverse(),
    );
    page.line(&screen.hint, Area { left: 1, ..hint });
    if let Some(content) = &screen.panel {
        page.panel(content, above);
    }
    if let Some(content) = &screen.menu {
        page.menu(content, above);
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
    fn target(&mut self, area: Area<i64>, input: Option<Input>) {
        let ((left, top), (right, bottom)) =
            (in_pixels(area.corner()), in_pixels((area.right, area.bottom)));
        self.targets.add(Area { left, top, right, bottom }, input);
    }

    fn cells(&mut self, glyphs: &Glyphs, area: Area<i64>) {
        for (x, y) in area.points() {
            let (glyph, style) = glyphs.at((x - area.left) as usize, (y - area.top) as usize);
            self.buffer.set((x, y), glyph, style);
        }
    }

    /// `row` is one character high, or empty.
    fn line(&mut self, line: &[Span], mut row: Area<i64>) {
        for span in line {
            let style = self.look.style(span.tone, self.palette);
            let text = match span.tone {
                Tone::Shape(shape) => self.look.shape(shape, span.width()),
                _ => self.look.text(&span.text),
            };
            let end = self.buffer.print(row, &text, style);
            self.target(Area { right: end, ..row }, span.click.clone());
            row.left = end;
        }
    }

    /// A bar in each column, in eighths of a row.
    fn graph(&mut self, graph: &Graph, area: Area<i64>) {
        let rule = self.look.pick("─", "-").repeat(area.width());
        self.buffer.print(area, &format!("{rule:.1} {} {rule}", graph.caption), Style::new().dim());
        let bars = Vec::from_iter(self.look.pick(" ▁▂▃▄▅▆▇█", " ___ooo##").chars());
        let rows = area.top + 1..area.bottom;
        for (x, (_, level)) in (1..).zip(graph.columns(area.width().saturating_sub(2))) {
            let eighths = 1 + (level * (rows.clone().count() as f32 * 8.0 - 1.0)).round() as usize;
            for (row, y) in rows.clone().rev().enumerate() {
                let bar = bars[eighths.saturating_sub(8 * row).min(8)];
                self.buffer.set((x, y), bar, self.look.coloured(Color::DarkCyan));
            }
        }
    }

    fn panel(&mut self, panel: &Panel, room: Area<i64>) {
        let (width, height) =
            (room.width().min(panel.width + 4), room.height().min(panel.lines.len() + 2));
        let margin = |room: usize, size: usize| (room - size).div_ceil(2) as i64;
        let corner = (margin(room.width(), width), margin(room.height(), height));
        let area = Area::new(corner, width, height);
        self.frame(area, panel.title);
        self.target(area, None);

        let inner = Area::spanning(area.left + 2..area.right - 2, area.top + 1..area.bottom - 1);
        if inner.is_empty() {
            return;
        }
        let row = |y| Area::spanning(inner.columns(), y..y + 1);
        panel.lines.iter().zip(inner.rows()).for_each(|(line, y)| self.line(line, row(y)));
        if let buttons @ 1.. = panel.buttons.iter().map(Span::width).sum::<usize>() {
            let gap = Area::new((inner.left - 1, inner.bottom), buttons + 2, 1);
            self.buffer.fill(gap.clipped_to(area), ' ', Style::new());
            self.line(&panel.buttons, row(inner.bottom));
        }
        if let Some(preview) = &panel.preview {
            let area = preview.area.moved(inner.corner()).clamped_to(inner);
            let scene = preview.scene(in_pixels((area.right - area.left, area.bottom - area.top)));
            self.cells(&Glyphs::new(&scene, &preview.document.rule, self.look), area);
        }
    }

    /// Unless it is at the pointer, it stands over its hint.
    fn menu(&mut self, menu: &Popups, room: Area<i64>) {
        let at_pointer = menu.at.map(|(x, y)| (x / PIXELS.0 as i64, y / PIXELS.1 as i64));
        for (area, lines) in menu.placed(at_pointer.unwrap_or((0, room.bottom)), (1, 1), 1, room) {
            self.frame(area, "");
            self.target(area, None);
            let inner = area.grown(-1).clamped_to(room);
            for (line, y) in lines.iter().zip(inner.rows()) {
                self.line(line, Area::spanning(inner.columns(), y..y + 1));
            }
        }
    }

    /// An empty box, with any title in its border.
    fn frame(&mut self, area: Area<i64>, title: &str) {
        let (border, style) =
            (self.look.pick(PANEL, ASCII_BOARD), self.look.coloured(Color::DarkMagenta));
        let side = |at, first, end| if at == first { 0 } else { 1 + usize::from(at == end - 1) };
        for (x, y) in area.points() {
            let glyph = border[side(y, area.top, area.bottom)][side(x, area.left, area.right)];
            self.buffer.set((x, y), glyph, if glyph == ' ' { Style::new() } else { style });
        }
        let top = Area { left: area.left + 1, right: area.right - 1, ..area };
        if !title.is_empty() {
            self.buffer.print(top, &format!(" {title} "), style.bold());
        }
    }
}
