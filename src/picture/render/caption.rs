//! Lines of text below a picture: a caption, and the generation.

use std::io::{self, Write};

use super::font::{self, Size};
use super::palette::Palette;
use super::svg::escaped;
use super::theme::{ColourIndex, OFF_BOARD, hex};
use crate::text::printable;

/// A narrow picture is widened for up to so many characters in a line.
const MAX_WIDENING: usize = 40;

/// From this width in pixels, a picture gets the larger type.
const LARGE_TYPE_FROM: usize = 800;

/// The layout of a picture with its text. Without text it is just the picture.
pub(crate) struct Caption {
    /// Of the picture alone, in pixels.
    picture: (usize, usize),
    /// Of the picture and the text together.
    width: usize,
    font: Size,
    lines: Vec<String>,
    has_label: bool,
}

impl Caption {
    /// A label is a last line that changes from frame to frame, of up to `label_length` characters.
    pub(crate) fn new(picture: (usize, usize), text: &str, label_length: Option<usize>) -> Self {
        let text = printable(&Vec::from_iter(text.split_whitespace()).join(" "));
        let font = if picture.0 < LARGE_TYPE_FROM { Size::Size20 } else { Size::Size32 };
        let length = textwrap::core::display_width(&text);
        // A character's width is also the margin on each side.
        let width = match length.min(MAX_WIDENING).max(label_length.unwrap_or(0)) {
            0 => picture.0,
            columns => picture.0.max((columns + 2) * font::width(font)),
        };
        let columns = (width / font::width(font)).saturating_sub(2);
        let lines = textwrap::fill(&text, columns).lines().map(str::to_owned).collect();
        Self { picture, width, font, lines, has_label: label_length.is_some() }
    }

    /// Of the picture and the text together, in pixels.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.picture.1 + self.height())
    }

    fn height(&self) -> usize {
        match self.lines.len() + usize::from(self.has_label) {
            0 => 0,
            lines => lines * self.font.val() + 2 * font::width(self.font),
        }
    }

    fn picture_left(&self) -> usize {
        (self.width - self.picture.0) / 2
    }

    /// Each line, with its left and its top as seen from the picture's foot.
    fn placed<'a>(&'a self, label: &'a str) -> impl Iterator<Item = (&'a str, usize, usize)> {
        let margin = font::width(self.font);
        let lines = self.lines.iter().map(String::as_str).chain(self.has_label.then_some(label));
        lines.enumerate().map(move |(row, line)| (line, margin, margin + row * self.font.val()))
    }

    /// Rows of the picture's pixels, centred in the whole width.
    pub(crate) fn widened(&self, rows: Vec<ColourIndex>) -> Vec<ColourIndex> {
        if self.width == self.picture.0 {
            return rows;
        }
        let mut wide = vec![OFF_BOARD; rows.len() / self.picture.0 * self.width];
        for (wide, row) in wide.chunks_mut(self.width).zip(rows.chunks(self.picture.0)) {
            wide[self.picture_left()..][..row.len()].copy_from_slice(row);
        }
        wide
    }

    /// The rows of pixels below the picture.
    pub(crate) fn pixels(&self, label: &str, palette: &Palette) -> Vec<ColourIndex> {
        let mut pixels = vec![OFF_BOARD; self.width * self.height()];
        for (line, left, top) in self.placed(label) {
            font::draw(line, self.font, |x, y, share| {
                if left + x < self.width {
                    pixels[(top + y) * self.width + left + x] = palette.text(share);
                }
            });
        }
        pixels
    }

    /// An SVG with the text, around the one that `write_picture` writes.
    pub(crate) fn write_svg(
        &self,
        label: &str,
        palette: &Palette,
        out: &mut dyn Write,
        write_picture: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.height() == 0 {
            return write_picture(out);
        }
        let colour = |index: ColourIndex| hex(palette.colours()[usize::from(index)]);
        let ((width, height), ground) = (self.size(), colour(OFF_BOARD));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(
            out,
            r#"<rect width="{width}" height="{height}" stroke="none" fill="{ground}"/>"#
        )?;
        writeln!(out, r#"<g transform="translate({} 0)">"#, self.picture_left())?;
        write_picture(out)?;
        writeln!(out, "</g>")?;
        // A monospaced character is three fifths of an em wide.
        let (em, ink) = (font::width(self.font) * 5 / 3, colour(palette.text(u8::MAX)));
        for (line, x, top) in self.placed(label) {
            let (y, line) = (self.picture.1 + top + em, escaped(line));
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-family="monospace" font-size="{em}" stroke="none" fill="{ink}">{line}</text>"#
            )?;
        }
        writeln!(out, "</svg>")
    }
}
