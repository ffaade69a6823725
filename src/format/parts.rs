//! Where each RLE pattern in a text starts.

use super::lines::{after_key, filled_lines, line_start, lines_with, offset_in, unquoted};

/// The text cut before each pattern but the first.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let has_headers = find_header(text).is_some();
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = if has_headers {
            whole_headers(text).nth(1).map(|header| start_of_pattern(text, header))
        } else {
            next_bare_pattern(text)
        };
        rest = end.map(|end| &text[end..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// What stands above the first pattern and its comments.
pub(super) fn above_pattern(text: &str) -> &str {
    whole_headers(text).next().map_or(text, |header| &text[..start_of_pattern(text, header)])
}

/// The first header or, for want of one, the first line that starts as one does.
pub(super) fn find_header(text: &str) -> Option<&str> {
    let is_start =
        |line: &&str| after_key(line, "x").is_some_and(|value| !value.contains(['[', '(', '{']));
    whole_headers(text).next().or_else(|| lines_with(text, b'=').map(unquoted).find(is_start))
}

pub(super) fn whole_headers(text: &str) -> impl Iterator<Item = &str> {
    lines_with(text, b'=').map(unquoted).filter(|line| {
        let is_in_width = |c: char| c.is_ascii_digit() || "-+, \t".contains(c);
        after_key(line, "x")
            .is_some_and(|rest| after_key(rest.trim_start_matches(is_in_width), "y").is_some())
    })
}

/// The offset of the comments that stand right above a header.
fn start_of_pattern(text: &str, header: &str) -> usize {
    let start = line_start(text, offset_in(text, header));
    let comments = text[..start].lines().rev().take_while(|line| {
        let line = unquoted(line);
        line.is_empty() || line.starts_with('#')
    });
    comments.last().map_or(start, |first| offset_in(text, first))
}

fn next_bare_pattern(text: &str) -> Option<usize> {
    let body = offset_in(text, find_bare_body(text)?);
    let bang = body + text[body..].find('!')?;
    let next = bang + text[bang..].find('\n')?;
    find_bare_body(&text[next..]).map(|_| next + 1)
}

/// The first line of runs in a file with no header.
pub(super) fn find_bare_body(text: &str) -> Option<&str> {
    let mut lines = filled_lines(text).skip_while(|line| line.starts_with('#')).peekable();
    let first = *lines.peek()?;
    let [mut live, mut dead, mut count, mut row_end, mut state] = [false; 5];
    for line in lines {
        for (at, c) in line.char_indices() {
            match c {
                '!' if state => return row_end.then_some(first),
                // Rows of `o` above a `!` comment are a picture.
                '!' => return (dead || row_end || live && (count || at > 0)).then_some(first),
                'o' => live = true,
                'b' => dead = true,
                '$' => row_end = true,
                '0'..='9' => count = true,
                '.' | 'A'..='X' | 'p'..='y' => state = true,
                ' ' | '\t' => {}
                _ => return None,
            }
        }
    }
    // With no `!`, it takes more to tell runs from a grid or a mistyped list.
    (!state && live && row_end && (dead || count)).then_some(first)
}
