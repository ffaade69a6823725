//! A line of text that is being typed.

use crate::editor::controller::input::Key;
use crate::text::printable;

const MAX_BYTES: usize = 4096;

pub(crate) struct TextField {
    text: String,
    /// In bytes.
    caret: usize,
    /// The text is a suggestion, which typing replaces and any other key keeps.
    is_suggestion: bool,
}

impl TextField {
    pub(crate) fn new(text: &str) -> Self {
        let text = printable(text);
        Self { caret: text.len(), text, is_suggestion: false }
    }

    pub(crate) fn suggesting(text: &str) -> Self {
        Self { is_suggestion: !text.is_empty(), ..Self::new(text) }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_suggestion(&self) -> bool {
        self.is_suggestion
    }

    /// The text before the caret, and from it on.
    pub(crate) fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.caret)
    }

    pub(crate) fn insert(&mut self, typed: &str) {
        if self.is_suggestion {
            *self = Self::new("");
        }
        if self.text.len() + typed.len() <= MAX_BYTES {
            let typed = printable(typed);
            self.text.insert_str(self.caret, &typed);
            self.caret += typed.len();
        }
    }

    /// Takes readline's editing keys. Says whether this was one of them.
    pub(crate) fn press(&mut self, key: Key) -> bool {
        let ((before, after), caret, end) = (self.halves(), self.caret, self.text.len());
        let previous = caret - before.chars().next_back().map_or(0, char::len_utf8);
        let next = caret + after.chars().next().map_or(0, char::len_utf8);
        let parts_words = |c: char| !c.is_alphanumeric();
        let word = before.trim_end_matches(parts_words).trim_end_matches(char::is_alphanumeric);
        let removed = match key {
            Key::Char(typed) => {
                self.insert(typed.encode_utf8(&mut [0; 4]));
                return true;
            }
            Key::Left => previous..previous,
            Key::Right => next..next,
            Key::Home | Key::Control('a') => 0..0,
            Key::End | Key::Control('e') => end..end,
            Key::Backspace => previous..caret,
            Key::Delete => caret..next,
            Key::Control('u') => 0..caret,
            Key::Control('k') => caret..end,
            Key::Control('w') => word.len()..caret,
            _ => return false,
        };
        (self.caret, self.is_suggestion) = (removed.start, false);
        self.text.replace_range(removed, "");
        true
    }
}
