//! The terminal's clipboard, which OSC 52 writes to. Nothing comes back to say that it did.

use std::io;

use crossterm::clipboard::CopyToClipboard;

use crate::editor::controller::{ClipboardError, SystemClipboard};

/// In base 64 this stays under 1 MiB, past which tmux and others drop it without a word.
const MAX_BYTES: usize = 750_000;

pub(super) struct TerminalClipboard;

impl SystemClipboard for TerminalClipboard {
    fn put(&mut self, text: &str) -> Result<&'static str, ClipboardError> {
        if text.len() > MAX_BYTES {
            return Err(ClipboardError::TooManyBytes(text.len()));
        }
        crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
            .map(|()| ", and offered the RLE to the terminal")
            .map_err(|error| ClipboardError::Other(error.into()))
    }

    fn get(&mut self) -> Result<String, ClipboardError> {
        Err(ClipboardError::WriteOnly)
    }
}
