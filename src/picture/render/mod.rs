//! Turns a [`Bitmap`](crate::pattern::Bitmap), or a scene around one, into pixels or an image file.

pub(crate) mod caption;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod palette;
pub(crate) mod pixels;
mod states;
pub(crate) mod svg;
pub(crate) mod theme;
