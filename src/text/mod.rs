//! Text for people to read.

pub(crate) mod count;

use std::fmt::Display;

/// The bit of each dot of a braille character, row by row.
pub(crate) const BRAILLE: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The character with these bits of [`BRAILLE`].
pub(crate) fn braille(dots: u8) -> char {
    char::from_u32(0x2800 + u32::from(dots)).unwrap_or('?')
}

/// Replaces whatever a terminal could take for a command.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let is_bidi_control = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' => ' ',
            '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
            _ if c.is_control() || is_bidi_control(c) => char::REPLACEMENT_CHARACTER,
            _ => c,
        })
        .collect()
}

/// A short, printable piece of input between backticks.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The text as one word that a shell leaves alone. Every suggested command is quoted with this.
pub(crate) fn for_shell(text: &str) -> String {
    // shlex also quotes commas, which a shell minds only within braces, and boards are full of them.
    if shlex::try_quote(&text.replace(',', "_")).is_ok_and(|word| word.len() == text.len()) {
        return text.to_owned();
    }
    if cfg!(windows) {
        // `cmd.exe` knows no single quotes.
        return format!("\"{}\"", text.replace('"', "\"\""));
    }
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// `--name value` for a shell, or `--name=value` where the value would pass for an option.
pub(crate) fn option_for_shell(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, for_shell(value))
}

/// Text of at most `width` characters, which ends in `...` if it was cut.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.to_owned();
    }
    format!("{text:.0$}...", width.saturating_sub(3))
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if text.ends_with(|c: char| c.is_ascii_digit()) && (digits.len() - index).is_multiple_of(3)
        {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count in full, or as `1.23e45` once it would crowd a status line.
pub(crate) fn abbreviated(count: impl Display) -> String {
    let digits = count.to_string();
    if digits.len() <= 15 {
        return digits;
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
}

/// `1 cell`, `1,024 cells`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `a`, `a or b`, `a, b or c`; `None` for no items.
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> Option<String> {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) })
}

/// A value's name in a table of them, or nothing.
pub(crate) fn name_in<'a, T: PartialEq>(table: &[(&'a str, T)], value: &T) -> &'a str {
    table.iter().find(|named| named.1 == *value).map_or("", |named| named.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_replaced() {
        assert_eq!(printable("a\x1b[2J\u{9b}\tb\u{202e}"), "a\u{fffd}[2J\u{fffd} b\u{fffd}");
    }

    #[test]
    fn numbers_are_grouped_and_abbreviated() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped(1103), "1,103");
        assert_eq!(abbreviated(10u64.pow(9)), "1000000000");
        assert_eq!(abbreviated(u64::MAX), "1.84e19");
    }
}
