//! Finding lines in a text.

use memchr::memmem;

/// The offset of the first line that opens with `signature`.
pub(super) fn find_line(text: &str, signature: &str) -> Option<usize> {
    memmem::find_iter(text.as_bytes(), signature).find(|&at| opens_line(text, at))
}

/// Whether only indentation stands before `offset` in its line.
pub(super) fn opens_line(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}
