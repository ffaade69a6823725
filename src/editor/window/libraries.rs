//! The system libraries that a window needs on X11 and Wayland. They are loaded at run time, and
//! winit panics without some and does not say which of the others it lacks.

use std::env;
use std::ffi::CStr;

use crate::system::native::can_load;
use crate::text::listed;

/// A library's file, and its package in Debian and Ubuntu.
type Library = (&'static CStr, &'static str);

const KEYBOARD: Library = (c"libxkbcommon.so.0", "libxkbcommon0");
const X11_KEYBOARD: Library = (c"libxkbcommon-x11.so.0", "libxkbcommon-x11-0");

const WAYLAND: &[Library] = &[KEYBOARD, (c"libwayland-client.so.0", "libwayland-client0")];
const X11: &[Library] = &[
    KEYBOARD,
    X11_KEYBOARD,
    (c"libX11.so.6", "libx11-6"),
    (c"libX11-xcb.so.1", "libx11-xcb1"),
    (c"libXcursor.so.1", "libxcursor1"),
    (c"libXi.so.6", "libxi6"),
];

/// The libraries for this session's display that cannot be loaded.
pub(super) struct Missing(Vec<Library>);

impl Missing {
    pub(super) fn find() -> Self {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let needed = match () {
            _ if cfg!(any(windows, target_os = "macos")) => &[],
            _ if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") => WAYLAND,
            _ if is_set("DISPLAY") => X11,
            _ => &[],
        };
        Self(needed.iter().copied().filter(|(file, _)| !can_load(file)).collect())
    }

    /// Without the others winit is still worth a try: it also looks in paths fixed at build time.
    pub(super) fn would_panic(&self) -> bool {
        self.0.contains(&KEYBOARD) || self.0.contains(&X11_KEYBOARD)
    }

    /// Gives `None` if none is missing.
    pub(super) fn message(&self) -> Option<String> {
        let files = listed(self.0.iter().map(|(file, _)| file.to_string_lossy()), "and")?;
        let packages = Vec::from_iter(self.0.iter().map(|&(_, package)| package)).join(" ");
        Some(format!(
            "the window needs {files}, which cannot be loaded (on Debian or Ubuntu: apt install {packages})"
        ))
    }
}
