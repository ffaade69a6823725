//! Finding lines in a text.

use memchr::memmem;

/// The offset of the first line that opens with `signature`.
pub(super) fn find_line(text: &str, signature: &str) -> Option<usize> {
    memmem::find_iter(text.as_bytes(), signature).find(|&at| opens_line(text, at))
}

/// Where the line starts that `offset` lies in.
pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Whether only indentation stands before `offset` in its line.
pub(super) fn opens_line(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The lines that hold an ASCII `mark`, found without looking at the others one by one.
pub(super) fn lines_with(mut text: &str, mark: u8) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let at = memchr::memchr(mark, text.as_bytes())?;
        let start = line_start(text, at);
        let line;
        (line, text) = text[start..].split_once('\n').unwrap_or((&text[start..], ""));
        Some(line)
    })
}

/// Where `piece`, a slice of `text`, starts.
pub(super) fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr() as usize - text.as_ptr() as usize
}

/// A trimmed line without the marks that a mail or a forum post puts before it.
pub(super) fn unquoted(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ', '\t']);
    let tags = ["[code]", "[CODE]", "<code>", "<pre>", "`"];
    let after_tag = tags.iter().find_map(|tag| Some(line.split_once(tag)?.1));
    after_tag
        .filter(|_| !line.starts_with(['#', '!']))
        .unwrap_or(line)
        .trim_start_matches('`')
        .trim()
}

/// What follows `word`, in either letter case, at the start of `text`.
pub(super) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// What follows `key =` at the start of `text`.
pub(super) fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    after_word(text, key)?.trim_start().strip_prefix('=').map(str::trim_start)
}
