//! The editor and its two front ends: the explorer in a terminal, and the window.

pub(crate) mod controller;
pub(crate) mod explorer;
mod selection_colour;
mod targets;
#[cfg(feature = "window")]
pub(crate) mod window;
