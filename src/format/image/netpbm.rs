//! PBM, PGM and PPM, each in digits (`P1` to `P3`) or in bytes (`P4` to `P6`).

use super::canvas::Canvas;
use crate::format::error::ReadError;
use crate::format::reader::Reader;

/// What is left to read.
struct Scanner<'a>(&'a [u8]);

impl Scanner<'_> {
    fn skip_gap(&mut self) {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            self.skip_comment();
            self.0 = self.0.trim_ascii_start();
        }
    }

    fn skip_comment(&mut self) {
        if self.0.starts_with(b"#") {
            self.0 = &self.0[memchr::memchr2(b'\n', b'\r', self.0).unwrap_or(self.0.len())..];
        }
    }

    fn number(&mut self, most_digits: usize) -> Option<usize> {
        self.skip_gap();
        let length =
            self.0.iter().take(most_digits).take_while(|byte| byte.is_ascii_digit()).count();
        str::from_utf8(self.0.split_off(..length)?).ok()?.parse().ok()
    }

    fn big_endian(&mut self, length: usize) -> Option<usize> {
        Some(
            self.0
                .split_off(..length)?
                .iter()
                .fold(0, |number, &byte| number << 8 | usize::from(byte)),
        )
    }
}

/// The digit after the `P`, the width, the height and the rest.
fn header(bytes: &[u8]) -> Option<(u8, usize, usize, Scanner<'_>)> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = bytes else { return None };
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'#';
    let mut rest = Scanner(Some(rest).filter(|rest| rest.first().is_some_and(is_gap))?);
    Some((kind - b'0', rest.number(usize::MAX)?, rest.number(usize::MAX)?, rest))
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    header(bytes).is_some()
}

pub(super) fn read(reader: &Reader, bytes: &[u8]) -> Result<Canvas, ReadError> {
    let (kind, width, height, mut rest) = header(bytes)
        .ok_or_else(|| ReadError::malformed("this is not a PNG, PBM, PGM or PPM image"))?;
    let mut canvas = Canvas::new(reader, width, height)?;
    let (is_bitmap, is_text, channels) =
        (kind % 3 == 1, kind <= 3, if kind % 3 == 0 { 3 } else { 1 });
    let white = if is_bitmap {
        Some(1)
    } else {
        rest.number(usize::MAX).filter(|white| (1..1 << 16).contains(white))
    };
    let white = white.ok_or_else(|| {
        ReadError::malformed("expected the value of white after the image's size, from 1 to 65,535")
    })?;
    if !is_text {
        // One line ending or space parts the header from the pixels, even after a comment.
        rest.skip_comment();
        rest.0.split_off_first();
    }
    let mut bits = 0;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let mut pixel = [0; 3];
        for channel in &mut pixel[..channels] {
            let sample = match (is_text, is_bitmap) {
                (true, _) => rest.number(if is_bitmap { 1 } else { usize::MAX }),
                (false, false) => rest.big_endian(if white < 256 { 1 } else { 2 }),
                (false, true) => {
                    (if x % 8 == 0 { rest.big_endian(1) } else { Some(bits) }).map(|byte| {
                        bits = byte;
                        byte >> (7 - x % 8) & 1
                    })
                }
            };
            let sample = sample.filter(|&sample| sample <= white).ok_or_else(|| {
                let cause = if rest.0.is_empty() && sample.is_none() {
                    "the image is cut short".to_owned()
                } else {
                    format!("expected a value from 0 to {white}")
                };
                ReadError::malformed(format!("pixel {} of row {}: {cause}", x + 1, y + 1))
            })?;
            // A bitmap's 1 is black.
            *channel = (255 * if is_bitmap { 1 - sample } else { sample } / white) as u8;
        }
        canvas.add(&pixel[..channels]);
    }
    rest.skip_gap();
    if !rest.0.is_empty() {
        return Err(ReadError::malformed(format!(
            "there is more than the {width}x{height} pixels that the image's header gives"
        )));
    }
    Ok(canvas)
}
