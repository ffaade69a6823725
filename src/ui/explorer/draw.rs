//! The explorer's layout: the cells, the status line, the hint line, and a panel over the cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::glyphs::{Look, PIXELS};
use crate::ui::controller::{Controller, Panel, Pixel};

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

fn layout(area: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
        .areas(area)
}

pub(super) fn pixels_for_cells(area: Rect) -> Pixel {
    let [cells, ..] = layout(area);
    (i64::from(cells.width) * PIXELS.0 as i64, i64::from(cells.height) * PIXELS.1 as i64)
}

pub(super) fn screen(controller: &Controller, look: Look, buffer: &mut Buffer) {
    let [cells, status, hint] = layout(buffer.area);
    let screen = controller.screen(cells.width.into(), cells.height.into());
    for place in cells.positions() {
        let (glyph, style) = look.glyph(&screen.scene, place.x.into(), place.y.into());
        buffer[place].set_char(glyph).set_style(style);
    }
    let hint_style = if screen.is_message { Style::new().bold() } else { Style::new().dim() };
    for (text, style, area) in
        [(&screen.status, Style::new().reversed(), status), (&screen.hint, hint_style, hint)]
    {
        Line::styled(format!(" {}", shown(text, look)), style).render(area, buffer);
    }
    if let Some(content) = &screen.panel {
        panel(content, look, cells, buffer);
    }
}

fn shown(text: &str, look: Look) -> String {
    text.chars().map(|c| if look.is_ascii && !c.is_ascii() { '?' } else { c }).collect()
}

fn panel(panel: &Panel, look: Look, room: Rect, buffer: &mut Buffer) {
    let lines = panel.lines.iter().enumerate().map(|(index, line)| {
        Line::styled(
            shown(line, look),
            if panel.selected == Some(index) { Style::new().reversed() } else { Style::new() },
        )
    });
    let text = Text::from_iter(lines);
    let width = text.width().max(panel.title.len()) + 4;
    let area = room.centered(
        Constraint::Length(width as u16),
        Constraint::Length(text.height().min(1000) as u16 + 2),
    );
    let block = Block::bordered()
        .border_set(if look.is_ascii { ASCII_BORDER } else { border::ROUNDED })
        .border_style(look.coloured(Color::Magenta))
        .title(Line::styled(format!(" {} ", panel.title), Style::new().bold()))
        .padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(text).block(block).render(area, buffer);
}
