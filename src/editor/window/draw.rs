//! One frame of the window: the cells, the bars around them, and a panel on top.

use super::canvas::Canvas;
use super::icons::{self, Icon};
use super::layout::Layout;
use super::page::{Chrome, Page};
use super::toolbar::{self, Item};
use crate::editor::controller::{Action, Controller, Controls, Graph, Input, Room};
use crate::editor::targets::Targets;
use crate::geometry::Area;
use crate::pattern::Bitmap;
use crate::picture::render::palette::Palette;
use crate::picture::render::theme::{Rgb, Theme, mixed};
use crate::picture::view::{Ink, Pixel};

/// Where the pointer is in the window, and what a click there gave in the last frame.
pub(super) struct Pointer {
    pub pixel: Option<Pixel>,
    pub hovered: Option<Input>,
}

/// Draws the whole window, and gives the places in it that can be clicked.
pub(super) fn frame(
    controller: &mut Controller,
    layout: &Layout,
    theme: Theme,
    pointer: Pointer,
    pixels: &mut [u32],
) -> Targets {
    controller.resize(layout.pixels_for_cells());
    let place =
        pointer.pixel.and_then(|pixel| controller.coordinates_at(layout.among_cells(pixel)));
    let (place, columns) = (place.unwrap_or_default(), (layout.width / layout.column) as usize);
    let screen = controller.screen(Room {
        status: columns.saturating_sub(3 + place.len()),
        hint: columns.saturating_sub(2),
        panel: (columns.saturating_sub(4), layout.lines_in_panel()),
    });
    let mut page = Page {
        canvas: Canvas { pixels, width: layout.width },
        layout,
        theme,
        chrome: Chrome::of(theme),
        palette: Palette::new(theme, &screen.rule),
        hovered: pointer.hovered,
        targets: Targets::default(),
    };
    page.canvas.cells(
        Area::spanning(0..layout.width, layout.cells.clone()),
        &screen.scene,
        &page.palette,
        theme,
    );
    page.bars();
    if let Some(graph) = &screen.graph {
        page.graph(graph);
    }
    let controls = controller.controls();
    page.scrubber(&controls);
    page.text(&screen.status, (layout.column, layout.status.start), page.chrome.text);
    let right = layout.width - layout.column - page.width_of(&place);
    page.text(&place, (right, layout.status.start), page.chrome.faint);
    page.line(&screen.hint, (layout.column, layout.hint.start));
    let is_covered = screen.panel.is_some() || screen.menu.is_some();
    let menu_button = page.toolbar(&controls, pointer.pixel.filter(|_| !is_covered));
    if let Some(panel) = &screen.panel {
        page.panel(panel);
    }
    if let Some(menu) = &screen.menu {
        page.menu(menu, (menu_button, layout.cells.start));
    }
    page.targets
}

impl Page<'_> {
    fn bars(&mut self) {
        let Layout { width, ref cells, ref hint, line, .. } = *self.layout;
        for (rows, edge) in
            [(0..cells.start, cells.start - 1), (cells.end..hint.end + line, cells.end)]
        {
            self.canvas.fill(Area::spanning(0..width, rows.clone()), self.chrome.bar);
            self.canvas.fill(Area::spanning(0..width, edge..edge + 1), self.chrome.line);
            self.targets.add(Area::spanning(0..width, rows), None);
        }
    }

    /// Gives the column at which its last button, the menu's, starts.
    fn toolbar(&mut self, controls: &Controls, pointer: Option<Pixel>) -> i64 {
        let (items, lines) = toolbar::arranged(controls, self.layout);
        let last = items.last().map_or(0, |item| item.columns.start);
        let (margin, bottom) = (self.layout.line / 5, self.layout.toolbar.end - 1);
        for x in lines {
            self.canvas
                .fill(Area::spanning(x..x + 1, 2 * margin..bottom - 2 * margin), self.chrome.line);
        }
        for Item { button, label, is_active, columns } in items {
            let area = Area::spanning(columns.clone(), margin..bottom - margin);
            let is_hovered = button.is_some() && pointer.is_some_and(|pixel| area.contains(pixel));
            let colour = if is_active { self.chrome.accent } else { self.chrome.text };
            if is_active || is_hovered {
                let Chrome { bar, raised, .. } = self.chrome;
                let background = if is_active { mixed(bar, colour, 40) } else { raised };
                self.canvas.rounded(area, margin, background);
            }
            let mut left = columns.start;
            if let Some((icon, action)) = button {
                left += self.layout.icon_width();
                self.icon(icon, ((columns.start + left) / 2, bottom / 2), colour);
                self.targets.add(area, Some(Input::Action(action)));
                if is_hovered {
                    self.tooltip(action, columns.start);
                }
            }
            self.text(&label, (left, (bottom - self.layout.line) / 2), colour);
        }
        last
    }

    fn icon(&mut self, icon: Icon, (x, y): Pixel, colour: Rgb) {
        let size = self.layout.font.val().max(20) as i64 * 4 / 5;
        let (unit, left, top) = (size as f32 / icons::GRID, x - size / 2, y - size / 2);
        let place = |(x, y): (u8, u8)| {
            (left as f32 + f32::from(x) * unit, top as f32 + f32::from(y) * unit)
        };
        let lines = icon.iter().flat_map(|path| path.windows(2));
        let lines = Vec::from_iter(lines.map(|ends| [place(ends[0]), place(ends[1])]));
        self.canvas.strokes(Area::new((left, top), size, size), &lines, 1.6 * unit, colour);
    }

    fn tooltip(&mut self, action: Action, left: i64) {
        let (key, words) = (action.binding().key(), action.binding().help);
        let Layout { column, line, width: room, .. } = *self.layout;
        let width = self.width_of(words) + self.width_of(key) + 4 * column;
        let (left, top) = (left.min(room - width).max(0), self.layout.toolbar.end + line / 5);
        self.card(Area::new((left, top), width, line + 4));
        self.text(words, (left + column, top + 2), self.chrome.text);
        self.text(key, (left + 3 * column + self.width_of(words), top + 2), self.chrome.accent);
    }

    fn scrubber(&mut self, controls: &Controls) {
        let (track, rows) = (self.layout.track(), self.layout.scrubber.clone());
        let (y, radius) = ((rows.start + rows.end) / 2 + 1, self.layout.line / 4 + 1);
        let x = track.start + ((track.end - track.start) as f64 * controls.place_in_time) as i64;
        let Chrome { line, accent, faint, .. } = self.chrome;
        self.canvas.rounded(Area::spanning(track.clone(), y - 2..y + 2), 2, line);
        self.canvas.rounded(
            Area::spanning(track.start..x.max(track.start + 4), y - 2..y + 2),
            2,
            accent,
        );
        self.canvas.rounded(Area::new((x, y), 0, 0).grown(radius), radius, accent);
        let right = self.layout.width - self.layout.column - self.width_of(&controls.furthest);
        self.text(&controls.furthest, (right, rows.start + 1), faint);
        self.targets.add(Area::spanning(0..track.end + radius, rows), Some(Input::Scrub(0.0)));
    }

    fn graph(&mut self, graph: &Graph) {
        let Layout { column, line, width, graph: ref rows, .. } = *self.layout;
        let (top, bottom) = (rows.start + line + 4, rows.end);
        let colour = self.palette.rgb(Ink::Live(Bitmap::FULL));
        let height = |level: f32| bottom - 2 - (level * (bottom - 2 - top) as f32).round() as i64;
        for (x, (low, high)) in (column..).zip(graph.columns((width - 2 * column).max(0) as usize))
        {
            self.canvas.fill(
                Area::spanning(x..x + 1, height(low)..bottom),
                mixed(self.chrome.bar, colour, 45),
            );
            self.canvas.fill(Area::spanning(x..x + 1, height(high) - 1..height(low) + 1), colour);
        }
        self.text(&graph.caption, (column, rows.start + 2), self.chrome.faint);
    }
}
