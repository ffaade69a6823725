//! The frames of a picture or an animation: which generations, and what part of the plane.

mod error;
mod framing;
mod looping;
mod outline;
mod scenes;
mod shots;

pub(crate) use error::FilmError;
pub(crate) use framing::Sheet;
pub(crate) use shots::{Film, Fit};
