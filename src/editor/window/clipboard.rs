//! The desktop's clipboard.

use arboard::{Clipboard, Error};

use crate::editor::controller::{ClipboardError, SystemClipboard};

/// Kept open once it is used, because under X11 what was copied lives in this process.
#[derive(Default)]
pub(super) struct DesktopClipboard(Option<Clipboard>);

impl DesktopClipboard {
    fn open(&mut self) -> Result<&mut Clipboard, ClipboardError> {
        let opened = self.0.take().map_or_else(Clipboard::new, Ok);
        opened.map(|clipboard| self.0.insert(clipboard)).map_err(|error| {
            ClipboardError::Other(match std::env::var_os("WAYLAND_DISPLAY") {
                Some(_) => "under Wayland the clipboard needs Xwayland".into(),
                None => error.into(),
            })
        })
    }
}

impl SystemClipboard for DesktopClipboard {
    fn put(&mut self, text: &str) -> Result<&'static str, ClipboardError> {
        self.open()?.set_text(text).map(|()| "").map_err(explained)
    }

    fn get(&mut self) -> Result<String, ClipboardError> {
        self.open()?.get_text().map_err(explained)
    }
}

fn explained(error: Error) -> ClipboardError {
    ClipboardError::Other(match error {
        Error::ContentNotAvailable => "there is no text on the clipboard".into(),
        error => error.into(),
    })
}
