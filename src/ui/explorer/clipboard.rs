//! The terminal's clipboard, which OSC 52 writes to. Nothing comes back to say that it did.

use std::io;

use crossterm::clipboard::CopyToClipboard;

use crate::ui::controller::SystemClipboard;

/// In base 64 this stays under 1 MiB, past which tmux and others drop it without a word.
const MAX_BYTES: usize = 750_000;

pub(super) struct TerminalClipboard;

impl SystemClipboard for TerminalClipboard {
    fn put(&mut self, text: &str) -> Result<&'static str, String> {
        if text.len() > MAX_BYTES {
            let megabytes = text.len() as f64 / 1e6;
            return Err(format!("{megabytes:.1} MB is too much for a terminal's clipboard"));
        }
        crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
            .map(|()| ", and offered the RLE to the terminal")
            .map_err(|error| error.to_string())
    }

    fn get(&mut self) -> Result<String, String> {
        Err("y copies; for text, use the terminal's own paste".to_owned())
    }
}
