//! Turns a [`Bitmap`](crate::view::Bitmap) into text or pixels.

pub(crate) mod text;
