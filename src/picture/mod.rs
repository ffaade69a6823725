//! Pictures of patterns.
//!
//! A `view` says what to show, and `render` turns that into pixels or a file. A `film` chooses
//! the generations and the frame of a picture or an animation, and `plot` draws charts.

pub(crate) mod film;
pub(crate) mod plot;
pub(crate) mod render;
pub(crate) mod view;
