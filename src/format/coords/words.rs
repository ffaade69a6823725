//! Where the words of a list end.

pub(super) const QUOTES: [char; 7] =
    ['"', '\'', '`', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}'];

pub(super) fn ends_word(c: char) -> bool {
    c.is_whitespace() || ",;|#()[]{}".contains(c) || QUOTES.contains(&c)
}

/// A field such as `#N/A` or `#DIV/0!` with more of its row after it. Taking it for a comment would drop a cell.
pub(super) fn spreadsheet_error(text: &str) -> Option<&str> {
    let line = text.lines().next()?;
    let name = line.strip_prefix('#')?.split(ends_word).next()?;
    let (field, rest) = line.split_at(1 + name.len());
    let is_shouted = name.ends_with(['!', '?'])
        && name.contains(char::is_uppercase)
        && !name.contains(char::is_lowercase);
    let is_error = is_shouted || ["N/A", "NV", "N/D", "N/B"].contains(&name);
    let next = rest.trim_start_matches(|c| c != '#' && ends_word(c));
    (is_error && next.starts_with(|c: char| c.is_ascii_digit() || "-#".contains(c)))
        .then_some(field)
}
