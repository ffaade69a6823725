//! The game: `prompt` asks for cells, `state` steps them and knows when to stop, `frame` draws
//! them, and `play` is the loop around those two.

mod frame;
pub(crate) mod play;
pub(crate) mod prompt;
mod state;

pub(crate) use state::{Game, View};
