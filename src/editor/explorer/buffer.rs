//! The screen as a grid of styled characters. It is double buffered: only what differs from the
//! last frame goes to the terminal.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{ContentStyle as Style, ResetColor, SetStyle};
use unicode_width::UnicodeWidthChar;

use crate::geometry::Area;

#[derive(Clone, PartialEq)]
enum Slot {
    Glyph(char, Style),
    /// A character with the combining marks that follow it.
    Cluster(String, Style),
    /// The right half of a wide character.
    Covered,
}

pub(super) struct Buffer {
    pub area: Area<i64>,
    slots: Vec<Slot>,
}

impl Buffer {
    pub(super) fn blank(area: Area<i64>) -> Self {
        Self { area, slots: vec![Slot::Glyph(' ', Style::new()); area.width() * area.height()] }
    }

    fn slot(&mut self, (x, y): (i64, i64)) -> Option<&mut Slot> {
        self.area.contains((x, y)).then(|| &mut self.slots[(y * self.area.right + x) as usize])
    }

    pub(super) fn set(&mut self, at: (i64, i64), glyph: char, style: Style) {
        self.put(at, Slot::Glyph(glyph, style));
    }

    fn put(&mut self, at: (i64, i64), new: Slot) {
        if let Some(slot) = self.slot(at) {
            *slot = new;
        }
    }

    pub(super) fn fill(&mut self, area: Area<i64>, glyph: char, style: Style) {
        area.points().for_each(|at| self.set(at, glyph, style));
    }

    /// Writes what fits in the first row of `area`, and gives the column after it.
    pub(super) fn print(&mut self, area: Area<i64>, text: &str, style: Style) -> i64 {
        let (mut x, y) = area.corner();
        let characters = Vec::from_iter(text.chars().filter(|c| !c.is_control()));
        for cluster in characters.chunk_by(|_, next| next.width() == Some(0)) {
            let end = x + cluster[0].width().unwrap_or(0) as i64;
            if end > area.right || area.is_empty() {
                break;
            }
            match *cluster {
                _ if end == x => {}
                [glyph] => self.set((x, y), glyph, style),
                _ => self.put((x, y), Slot::Cluster(String::from_iter(cluster), style)),
            }
            (x + 1..end).for_each(|x| self.put((x, y), Slot::Covered));
            x = end;
        }
        x
    }

    /// Changes a terminal that shows `shown`, of the same size, to show this.
    pub(super) fn write_changes(&self, shown: &Self, out: &mut impl Write) -> io::Result<()> {
        let (mut cursor, mut pen, mut bytes) = (None, Style::new(), [0; 4]);
        let slots = self.area.points().zip(self.slots.iter().zip(&shown.slots));
        for ((x, y), (slot, _)) in slots.filter(|(_, (new, old))| new != old) {
            let (text, style) = match slot {
                Slot::Glyph(glyph, style) => (&*glyph.encode_utf8(&mut bytes), *style),
                Slot::Cluster(text, style) => (text.as_str(), *style),
                Slot::Covered => continue,
            };
            if cursor != Some((x, y)) {
                queue!(out, MoveTo(x as u16, y as u16))?;
            }
            if style != pen {
                // This resets the attributes too.
                queue!(out, ResetColor, SetStyle(style))?;
            }
            out.write_all(text.as_bytes())?;
            (cursor, pen) = (Some((x + 1, y)), style);
        }
        queue!(out, ResetColor)?;
        out.flush()
    }
}

#[cfg(test)]
mod tests {
    use crossterm::style::Stylize;

    use super::*;

    #[test]
    fn a_terminal_shows_each_frame_whatever_it_showed_before() {
        let area = Area::new((0, 0), 6, 1);
        let (mut terminal, mut shown) = (vt100::Parser::new(1, 6, 0), Buffer::blank(area));
        let frames = [
            ("abcdefg", "abcdef"),
            ("日本語", "日本語"),
            ("a日本語", "a日本"),
            ("ae\u{301}\x1bc", "ae\u{301}c"),
            ("\u{301}x", "x"),
        ];
        for (index, (text, expected)) in frames.into_iter().enumerate() {
            let (mut buffer, mut bytes) = (Buffer::blank(area), Vec::new());
            let is_bold = index % 2 == 0;
            buffer.print(area, text, if is_bold { Style::new().bold() } else { Style::new() });
            buffer.write_changes(&shown, &mut bytes).unwrap();
            terminal.process(&bytes);
            assert_eq!(terminal.screen().contents().trim_end(), expected);
            assert_eq!(terminal.screen().cell(0, 0).unwrap().bold(), is_bold);
            shown = buffer;
        }
    }
}
