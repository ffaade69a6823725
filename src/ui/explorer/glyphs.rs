//! Cells as characters: half blocks when close, braille when far, or plain ASCII.
//!
//! Live cells take the terminal's own text colour, which suits a dark and a light one alike.

use std::ops::Range;

use ratatui::style::{Color, Style};

use crate::view::{Ink, Scene};

/// The pixels across and down in one character.
pub(super) const PIXELS: (usize, usize) = (2, 4);

/// The bit of each dot of a braille character, row by row.
const BRAILLE: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

const EDGES: [[char; 3]; 3] = [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']];
const ASCII_EDGES: [[char; 3]; 3] = [['+', '-', '+'], ['|', ' ', '|'], ['+', '-', '+']];

const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub is_ascii: bool,
    pub has_colour: bool,
}

impl Look {
    pub(super) fn coloured(self, colour: Color) -> Style {
        if self.has_colour { Style::new().fg(colour) } else { Style::new() }
    }

    fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }

    /// The character in a column and row of the screen.
    pub(super) fn glyph(self, scene: &Scene, column: usize, row: usize) -> (char, Style) {
        let (left, top) = (column * PIXELS.0, row * PIXELS.1);
        let (mut lit, mut is_floating, mut has_cursor) = (0, false, false);
        for (y, bits) in (top..).zip(BRAILLE) {
            for (x, bit) in (left..).zip(bits) {
                let dot = (x / scene.scale, y / scene.scale);
                let ink = scene.ink(dot.0, dot.1);
                lit |= if is_lit(scene, ink, dot) { bit } else { 0 };
                is_floating |= ink == Ink::Floating;
                has_cursor |= scene.cursor == Some((dot.0 as i64, dot.1 as i64));
            }
        }
        let faint = Style::new().dim();
        let is_editing = scene.cursor.is_some() || scene.floating.is_some();
        let is_grid_point =
            scene.scale >= PIXELS.1 && [left, top].iter().all(|at| at.is_multiple_of(scene.scale));
        match lit {
            _ if has_cursor => {
                let style = self.coloured(Color::Magenta).bold();
                (
                    cursor(left % scene.scale, scene.scale),
                    if lit == 0 { style } else { style.reversed() },
                )
            }
            0 => match (
                side(&scene.board.0, column, PIXELS.0, scene.scale),
                side(&scene.board.1, row, PIXELS.1, scene.scale),
            ) {
                (Some(1), Some(1)) if is_editing && is_grid_point => (self.pick('·', '.'), faint),
                (Some(1), Some(1)) | (None, _) | (_, None) => (' ', Style::new()),
                (Some(across), Some(down)) => (self.pick(EDGES, ASCII_EDGES)[down][across], faint),
            },
            0xff if is_floating && !self.has_colour => (self.pick('▒', '@'), Style::new()),
            _ if is_floating => (self.shape(lit, scene.scale), self.coloured(Color::Magenta)),
            _ => (self.shape(lit, scene.scale), Style::new()),
        }
    }

    fn shape(self, lit: u8, scale: usize) -> char {
        match (lit & BRAILLE[0][0] != 0, lit & BRAILLE[3][0] != 0) {
            _ if scale == 1 => self.pick(
                char::from_u32(0x2800 + u32::from(lit)).unwrap_or('?'),
                b" .:+*%###"[lit.count_ones() as usize].into(),
            ),
            (true, false) => self.pick('▀', '"'),
            (false, true) => self.pick('▄', 'o'),
            _ => self.pick('█', '#'),
        }
    }
}

/// Whether a column or row of characters is just before the board (0), on it (1) or just after it (2).
fn side(board: &Range<i64>, at: usize, pixels: usize, scale: usize) -> Option<usize> {
    let character = |dot: i64, pixel: i64| (dot * scale as i64 + pixel).div_euclid(pixels as i64);
    let (first, last) = (character(board.start, 0), character(board.end, -1));
    [first - 1..=first - 1, first..=last, last + 1..=last + 1]
        .iter()
        .position(|side| side.contains(&(at as i64)))
}

fn cursor(pixel: usize, scale: usize) -> char {
    match pixel {
        _ if scale <= PIXELS.0 => '+',
        0 => '[',
        _ if pixel + PIXELS.0 == scale => ']',
        _ => ' ',
    }
}

/// Far out, where every dot of a busy area holds life, its inside is dithered by density.
/// Outlines and lone ships always show.
fn is_lit(scene: &Scene, ink: Ink, (x, y): (usize, usize)) -> bool {
    let Ink::Live(shade) = ink else { return ink == Ink::Floating };
    let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)];
    shade / 16 >= DITHER[y % 4][x % 4]
        || around.into_iter().any(|(x, y)| scene.cells.shade(x, y) == 0)
}
