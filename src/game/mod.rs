//! The game. `state` is the heart of it: a step of the `cells`, a frame and the reasons to stop.
//! `play` is the loop around that, `status` the line below the frame, and `prompt` asks for cells.

mod cells;
pub(crate) mod play;
mod prompt;
mod state;
mod status;

pub(crate) use prompt::{Answer, Prompt};
pub(crate) use state::{Game, View};
