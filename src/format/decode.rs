//! From the bytes of a file to clean text with `\n` line endings.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::error::{ReadError, ReadErrorKind};
use crate::pattern::Budget;

/// The most input, after gunzip.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// Past this size, a gzip stream is measured before it is kept.
const TRUSTED_BYTES: u64 = 8 << 20;

/// How some other files start, and what to say about each.
const FOREIGN: [(&[u8], &str); 3] = [
    (b"PK\x03\x04", "this is a zip archive or a workbook; unpack it, or export it as CSV"),
    (b"GIF8", "this is a GIF; convert it to PNG"),
    (b"\xff\xd8\xff", "this is a JPEG; convert it to PNG"),
];

impl ReadError {
    pub(crate) fn too_much_input() -> Self {
        Self::new(ReadErrorKind::TooLarge, "the input is over the limit of 1 GiB")
    }
}

pub(super) fn spend(budget: &Budget, bytes: usize) -> Result<(), ReadError> {
    if budget.spend(bytes) { Ok(()) } else { Err(ReadError::out_of_memory()) }
}

/// The bytes themselves, or what they hold if they are gzipped.
pub(super) fn unpacked<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, [u8]>, ReadError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::too_much_input());
    }
    spend(budget, bytes.len())?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let damaged = |error: io::Error| {
        ReadError::malformed(format!("the gzip data is damaged or cut short: {error}"))
    };
    // Tapes and some servers pad a stream with zeros, which may also end its last field.
    let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    let stream = || Members { rest: bytes, padding, member: None };
    let (mut first_pass, mut plain) = (stream(), Vec::new());
    first_pass.by_ref().take(TRUSTED_BYTES).read_to_end(&mut plain).map_err(damaged)?;
    let rest = io::copy(&mut first_pass.take(MAX_BYTES - TRUSTED_BYTES + 1), &mut io::sink())
        .map_err(damaged)?;
    if TRUSTED_BYTES + rest > MAX_BYTES {
        return Err(ReadError::too_much_input());
    }
    spend(budget, plain.len() + rest as usize)?;
    if rest > 0 {
        plain = Vec::with_capacity((TRUSTED_BYTES + rest) as usize);
        stream().read_to_end(&mut plain).map_err(damaged)?;
    }
    Ok(plain.into())
}

/// The members of a gzip stream, one after the other, up to its padding.
struct Members<'a> {
    rest: &'a [u8],
    padding: usize,
    member: Option<GzDecoder<&'a [u8]>>,
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.rest.len() > self.padding {
            let member = self.member.get_or_insert_with(|| GzDecoder::new(self.rest));
            match member.read(buffer)? {
                0 if !buffer.is_empty() => (self.rest, self.member) = (*member.get_ref(), None),
                count => return Ok(count),
            }
        }
        Ok(0)
    }
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. Any other byte becomes U+FFFD.
pub(crate) fn text<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, str>, ReadError> {
    if let Some((_, words)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ReadError::malformed(*words));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if let Cow::Owned(copy) = &text {
        spend(budget, copy.len())?;
    }
    if let Some(nul) = memchr::memchr(0, text.as_bytes()) {
        let cause = "found a zero byte, expected text in UTF-8, or UTF-16 with a byte-order mark";
        return Err(ReadError::malformed(cause).at(&text, nul));
    }
    if text.is_ascii() && memchr::memchr2(b'\r', DOS_END, text.as_bytes()).is_none() {
        return Ok(text);
    }
    spend(budget, text.len())?;
    Ok(tidy(&text).into())
}

/// The mark that DOS put at the end of a text file.
const DOS_END: u8 = 0x1a;

/// Evens out what differs between systems, and what web pages and word processors slip in.
fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    let mut rest = text.strip_suffix(char::from(DOS_END)).unwrap_or(text);
    while let Some(at) = rest.bytes().position(|byte| byte == b'\r' || !byte.is_ascii()) {
        tidy.push_str(&rest[..at]);
        let mut after = rest[at..].chars();
        let c = after.next().unwrap_or_default();
        rest = after.as_str();
        tidy.extend(match c {
            '\r' if rest.starts_with('\n') || rest.starts_with("\r\n") => None,
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
            // These choose between the plain and the emoji form of a symbol.
            '\u{fe0e}' | '\u{fe0f}' => None,
            '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
            '\u{2212}' => Some('-'),
            _ if c.is_whitespace() => Some(' '),
            _ => Some(c),
        });
    }
    tidy + rest
}
