//! From the bytes of a file to clean text with `\n` line endings.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::ReadError;

/// The most input, after gunzip.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// Past this size, a gzip stream is measured before it is kept.
const TRUSTED_BYTES: u64 = 32 << 20;

impl ReadError {
    pub(crate) fn too_much_input() -> Self {
        Self::new("the input is over the limit of 1 GiB")
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::too_much_input());
    }
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(to_text(&gunzip(bytes)?)?.into_owned().into());
    }
    to_text(bytes)
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let damaged = |error: io::Error| {
        ReadError::new(format!("the gzip data is damaged or cut short: {error}"))
    };
    let mut stream = MultiGzDecoder::new(bytes);
    let mut plain = Vec::new();
    stream.by_ref().take(TRUSTED_BYTES).read_to_end(&mut plain).map_err(damaged)?;
    let rest = io::copy(&mut stream.take(MAX_BYTES - TRUSTED_BYTES + 1), &mut io::sink())
        .map_err(damaged)?;
    if TRUSTED_BYTES + rest > MAX_BYTES {
        return Err(ReadError::too_much_input());
    }
    if rest > 0 {
        plain = Vec::with_capacity((TRUSTED_BYTES + rest) as usize);
        MultiGzDecoder::new(bytes).read_to_end(&mut plain).map_err(damaged)?;
    }
    Ok(plain)
}

fn to_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] => {
            return Err(ReadError::new(
                "this is a zip archive; unpack it and name a pattern in it",
            ));
        }
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?.into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            // 0x1a is the mark that DOS put at the end of a text file.
            let rest = rest.strip_suffix(&[0x1a]).unwrap_or(rest);
            str::from_utf8(rest)
                .map_or_else(|_| rest.iter().copied().map(char::from).collect(), Cow::Borrowed)
        }
    };
    let text = tidy(text);
    match memchr::memchr(0, text.as_bytes()) {
        Some(nul) => Err(ReadError::at(
            &text,
            nul,
            "found a zero byte, expected text in UTF-8, Latin-1, or UTF-16 with a byte-order mark",
        )),
        None => Ok(text),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    let (pairs, odd) = bytes.as_chunks();
    if !odd.is_empty() {
        return Err(ReadError::new("the UTF-16 text is cut short in the middle of a character"));
    }
    Ok(String::from_utf16_lossy(&pairs.iter().copied().map(unit).collect::<Vec<_>>()))
}

/// Evens out what differs between systems, and what web pages and word processors slip in.
fn tidy(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.is_ascii() {
        return text;
    }
    text.chars()
        .filter_map(|c| match c {
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
            '\u{2028}' | '\u{2029}' => Some('\n'),
            '\u{2212}' => Some('-'),
            // In text taken for Latin-1, 0x85 is Windows' ellipsis and not a line ending.
            _ if c.is_whitespace() && !c.is_ascii() && c != '\u{85}' => Some(' '),
            _ => Some(c),
        })
        .collect()
}
