//! What to show, and the picture that every renderer draws from.
//!
//! `pattern` paints cells into a bitmap of dots. A [`Scene`] adds what lies around and over them,
//! and its [`Lattice`] lays the dots on pixels. A dot is one cell or, zoomed
//! out, a square of them.

mod ages;
mod lattice;
mod scene;

pub(crate) use ages::AgeTracker;
pub use ages::Colouring;
pub(crate) use lattice::{Lattice, Pixel, Projection};
pub(crate) use scene::{Ink, Scene};
