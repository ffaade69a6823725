//! Cells as characters: half blocks when close, braille when far, or plain ASCII.
//!
//! Plain cells take the terminal's own text colour, which suits a dark and a light one alike.
//! States, ages and trails bring a theme's background with their colours, so they suit both too.
//! Where there is no colour, or only ASCII, each state has a character of its own.

use std::ops::Range;

use crossterm::style::{Color, ContentStyle as Style, Stylize};

use super::look::Look;
use crate::editor::selection_colour;
use crate::geometry::Area;
use crate::picture::render::palette::Palette;
use crate::picture::render::theme::{
    ACCENT, BACKGROUND, ColourIndex, EDGE, SELECTED, Theme, is_dark,
};
use crate::picture::view::{Ink, Scene};
use crate::rule::Rule;
use crate::text::{BRAILLE, braille};

/// The pixels across and down in one character.
pub(super) const PIXELS: (usize, usize) = (2, 4);

/// The characters of a box, row by row.
pub(super) type BoxGlyphs = [[char; 3]; 3];

const BOARD: BoxGlyphs = [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']];
pub(super) const ASCII_BOARD: BoxGlyphs = [['+', '-', '+'], ['|', ' ', '|'], ['+', '-', '+']];
const SELECTION: BoxGlyphs = [['╔', '═', '╗'], ['║', ' ', '║'], ['╚', '═', '╝']];
const ASCII_SELECTION: BoxGlyphs = [['/', '=', '\\'], ['!', ' ', '!'], ['\\', '=', '/']];

/// A Bayer matrix, for ordered dithering.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub(super) struct Glyphs<'a> {
    scene: &'a Scene,
    look: Look,
    palette: Palette,
    /// `None` for the terminal's own colours, or none at all.
    theme: Option<Theme>,
    has_marks: bool,
}

/// The dots in one character.
#[derive(Default)]
struct Dots {
    /// As the bits of braille.
    lit: u8,
    /// The ink that matters most, and those of the top and the bottom half.
    main: Option<Ink>,
    halves: [Option<Ink>; 2],
    has_cursor: bool,
}

impl<'a> Glyphs<'a> {
    pub(super) fn new(scene: &'a Scene, rule: &Rule, look: Look) -> Self {
        let theme = look.theme.unwrap_or(Theme::DARK);
        let needs_theme = look.theme.is_some() || rule.states() > 2 || !scene.tints.is_empty();
        let palette = Palette::new(theme, rule);
        let theme = Some(theme).filter(|_| needs_theme && look.has_colour());
        Self { scene, look, palette, theme, has_marks: rule.has_marks() }
    }

    pub(super) fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The character in a column and row of the screen.
    pub(super) fn at(&self, column: usize, row: usize) -> (char, Style) {
        let (scale, left, top) = (self.scene.lattice.scale, column * PIXELS.0, row * PIXELS.1);
        let dots = self.dots(left, top);
        let is_selected = self.scene.is_selected(left / scale, top / scale);
        let background = if is_selected { SELECTED } else { BACKGROUND };
        let background = self.theme.map(|theme| self.look.colour(theme.colour(background)));
        let (glyph, style) = match dots.main {
            _ if dots.has_cursor => (cursor(left % scale, scale), self.cursor_style(dots.main)),
            Some(ink) => self.cells(&dots, ink, is_selected),
            None => self.empty_space(column, row),
        };
        (glyph, Style { background_color: style.background_color.or(background), ..style })
    }

    fn dots(&self, left: usize, top: usize) -> Dots {
        let (scene, mut dots, mut strong) = (self.scene, Dots::default(), 0);
        for (y, bits) in (top..).zip(BRAILLE) {
            for (x, bit) in (left..).zip(bits) {
                let dot = (x / scene.lattice.scale, y / scene.lattice.scale);
                let ink = scene.ink(dot.0, dot.1);
                dots.has_cursor |= scene.cursor == Some((dot.0 as i64, dot.1 as i64));
                if is_lit(scene, ink, dot) {
                    dots.lit |= bit;
                    strong |= if self.is_faint(ink) { 0 } else { bit };
                    dots.main =
                        dots.main.into_iter().chain([ink]).min_by_key(|&ink| self.rank(ink));
                    dots.halves[(y - top) / 2] = Some(ink);
                }
            }
        }
        // Braille has one colour, in which a cell would be lost among the dots of its trail.
        Dots { lit: if strong == 0 { dots.lit } else { strong }, ..dots }
    }

    /// A trail, or a mark on a dead cell.
    fn is_faint(&self, ink: Ink) -> bool {
        match ink {
            Ink::State(state, _) => self.has_marks && state % 2 == 0,
            _ => matches!(ink, Ink::Trail(_)),
        }
    }

    /// Of a character's inks, the one of the lowest rank gives it its colour.
    fn rank(&self, ink: Ink) -> (bool, Option<u8>) {
        match ink {
            Ink::State(rank, _) | Ink::Aged(rank) | Ink::Trail(rank) => {
                (self.is_faint(ink), Some(rank))
            }
            Ink::Live(_) => (false, Some(0)),
            _ => (false, None),
        }
    }

    fn named(&self, colour: ColourIndex, otherwise: Style) -> Style {
        self.theme
            .map_or(otherwise, |theme| Style::new().with(self.look.colour(theme.colour(colour))))
    }

    fn accent(&self) -> Style {
        self.named(ACCENT, self.look.coloured(Color::DarkMagenta))
    }

    fn ink_colour(&self, ink: Ink) -> Color {
        self.look.colour(self.palette.rgb(ink))
    }

    fn cursor_style(&self, under: Option<Ink>) -> Style {
        match (under, self.theme) {
            (None, _) => self.accent().bold(),
            (Some(_), None) => self.accent().bold().reverse(),
            (Some(ink), Some(theme)) if theme.is_dark() == is_dark(self.palette.rgb(ink)) => {
                self.accent().on(self.ink_colour(ink)).bold()
            }
            (Some(ink), Some(theme)) => Style::new()
                .with(self.look.colour(theme.colour(BACKGROUND)))
                .on(self.ink_colour(ink))
                .bold(),
        }
    }

    fn cells(&self, dots: &Dots, ink: Ink, is_selected: bool) -> (char, Style) {
        let is_floating = matches!(ink, Ink::Floating | Ink::FloatingState(_));
        let colour = |ink| match self.theme.filter(|_| self.scene.selection.is_some()) {
            Some(theme) => {
                self.look.colour(selection_colour::of(self.palette.rgb(ink), is_selected, theme))
            }
            None => self.ink_colour(ink),
        };
        let style = match self.theme {
            Some(_) => Style::new().with(colour(ink)),
            None if is_floating => self.accent(),
            None if is_selected => self.look.coloured(Color::DarkCyan),
            None if self.scene.selection.is_some() => Style::new().dim(),
            None => Style::new(),
        };
        let tells_by_colour = self.look.has_colour() && (is_floating || !self.look.is_ascii);
        match (self.own_glyph(ink).filter(|_| !tells_by_colour), dots.halves) {
            _ if self.scene.lattice.scale == 1 => (self.far_glyph(dots.lit), style),
            (Some(glyph), _) if !is_floating || dots.lit == u8::MAX => (glyph, style),
            (_, [Some(top), Some(bottom)])
                if top != bottom && tells_by_colour && self.theme.is_some() =>
            {
                (self.look.pick('▀', '"'), style.with(colour(top)).on(colour(bottom)))
            }
            (_, [Some(_), None]) => (self.look.pick('▀', '"'), style),
            (_, [None, Some(_)]) => (self.look.pick('▄', 'o'), style),
            // The background would show in the seams that many fonts leave between blocks.
            _ if self.theme.is_some() && !self.look.is_ascii => ('█', style.on(colour(ink))),
            _ => (self.look.pick('█', '#'), style),
        }
    }

    /// The character that stands for an ink where colour cannot. A plain live cell has none.
    fn own_glyph(&self, ink: Ink) -> Option<char> {
        Some(match ink {
            Ink::Floating | Ink::FloatingState(_) => self.look.pick('▓', '@'),
            Ink::State(2, _) | Ink::Trail(_) => self.look.pick('░', ':'),
            Ink::State(3, _) | Ink::Aged(1..) => self.look.pick('▒', '+'),
            Ink::State(state @ 4.., _) => {
                char::from_digit(state.into(), 36).map_or('%', |digit| digit.to_ascii_uppercase())
            }
            _ => return None,
        })
    }

    fn far_glyph(&self, lit: u8) -> char {
        self.look.pick(braille(lit), b" .:+*%###"[lit.count_ones() as usize].into())
    }

    /// The outlines of the selection and of the board, and a dot on each cell while editing.
    fn empty_space(&self, column: usize, row: usize) -> (char, Style) {
        let (scene, look, faint) = (self.scene, self.look, self.named(EDGE, Style::new().dim()));
        let scale = scene.lattice.scale;
        let sides = |area: Area<i64>| {
            side(area.columns(), column, PIXELS.0, scale).zip(side(
                area.rows(),
                row,
                PIXELS.1,
                scale,
            ))
        };
        let (left, top) = (column * PIXELS.0, row * PIXELS.1);
        let is_grid_point = (scene.cursor.is_some() || scene.floating.is_some())
            && scene.selection.is_none()
            && scale >= PIXELS.1
            && [left, top].iter().all(|at| at.is_multiple_of(scale));
        let is_tenth = scene.is_tenth_column(left / scale) && scene.is_tenth_row(top / scale);
        match (scene.selection.and_then(sides), sides(scene.board)) {
            (Some((across, down)), _) if (across, down) != (1, 1) => {
                let style = self.named(ACCENT, look.coloured(Color::DarkCyan));
                (look.pick(SELECTION, ASCII_SELECTION)[down][across], style)
            }
            (_, Some((1, 1))) if is_grid_point && is_tenth => (look.pick('+', ','), faint),
            (_, Some((1, 1))) if is_grid_point => (look.pick('·', '.'), faint),
            (_, Some((across, down))) => (look.pick(BOARD, ASCII_BOARD)[down][across], faint),
            (_, None) => (' ', Style::new()),
        }
    }
}

/// Whether a column or row of characters is just before some dots (0), on them (1) or just after (2).
fn side(dots: Range<i64>, at: usize, pixels: usize, scale: usize) -> Option<usize> {
    let character = |dot: i64, pixel: i64| (dot * scale as i64 + pixel).div_euclid(pixels as i64);
    let (first, last) = (character(dots.start, 0), character(dots.end, -1));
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
    let shade = match ink {
        Ink::Dead | Ink::OffBoard => return false,
        Ink::Floating | Ink::FloatingState(_) | Ink::Faint(_) | Ink::Trail(_) => return true,
        Ink::Live(_) | Ink::State(..) | Ink::Aged(_) => scene.cells.shade(x, y),
    };
    let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)];
    shade / 16 >= DITHER[y % 4][x % 4]
        || around.into_iter().any(|(x, y)| scene.cells.shade(x, y) == 0)
}
