//! The desktop's clipboard.

use arboard::{Clipboard, Error};

use crate::ui::controller::SystemClipboard;

/// Kept open once it is used, because under X11 what was copied lives in this process.
#[derive(Default)]
pub(super) struct DesktopClipboard(Option<Clipboard>);

impl DesktopClipboard {
    fn open(&mut self) -> Result<&mut Clipboard, String> {
        let opened = self.0.take().map_or_else(Clipboard::new, Ok);
        opened.map(|clipboard| self.0.insert(clipboard)).map_err(|error| {
            if std::env::var_os("WAYLAND_DISPLAY").is_some() {
                "under Wayland the clipboard needs Xwayland".to_owned()
            } else {
                error.to_string()
            }
        })
    }
}

impl SystemClipboard for DesktopClipboard {
    fn put(&mut self, text: &str) -> Result<&'static str, String> {
        self.open()?.set_text(text).map(|()| "").map_err(|error| error.to_string())
    }

    fn get(&mut self) -> Result<String, String> {
        self.open()?.get_text().map_err(|error| match error {
            Error::ContentNotAvailable => "there is no text on the clipboard".to_owned(),
            error => error.to_string(),
        })
    }
}
