//! The game: a set of live cells, shown through a fixed view until there is nothing more to see.
//!
//! [`life`] has the set and its step, [`WayIn`] where the cells come from, [`view`] the frame of
//! `#` and `.`, and this file the endings. [`play`] is the loop around them. Whatever is not
//! Conway's rule on the infinite plane comes in through [`World`], from [`other_rules`].

mod input;
mod life;
mod other_rules;
pub(crate) mod play;
mod prompt;
mod status;
mod view;

use num_bigint::BigUint;

use crate::engine::{EngineError, RunError};
use crate::geometry::Cell;
pub(crate) use input::WayIn;
pub(crate) use other_rules::world_of;
pub(crate) use prompt::{Answer, Prompt};
pub(crate) use view::View;

/// Cells that can be stepped and drawn.
pub(crate) trait World {
    /// Goes on one generation, and says whether the cells will ever change again.
    fn step(&mut self) -> Result<bool, EngineError>;

    fn live(&self) -> Box<dyn Iterator<Item = Cell> + '_>;

    /// The cells that are not drawn as `.`, each with its character.
    fn symbols(&self) -> Vec<(Cell, u8)> {
        self.live().map(|cell| (cell, b'#')).collect()
    }
}

pub(crate) struct Game {
    world: Box<dyn World>,
    view: View,
    generation: BigUint,
    last_generation: Option<BigUint>,
    keep_going: bool,
    ending: Option<Ending>,
}

#[derive(Clone, Copy)]
enum Ending {
    NoChange,
    NothingInView,
    LastGeneration,
}

impl Game {
    pub(crate) fn new(
        world: Box<dyn World>,
        view: View,
        generation: BigUint,
        generations: Option<BigUint>,
        keep_going: bool,
    ) -> Self {
        let ending = (generations == Some(BigUint::ZERO)).then_some(Ending::LastGeneration);
        let last_generation = generations.map(|generations| &generation + generations);
        Self { world, view, generation, last_generation, keep_going, ending }
    }

    fn step(&mut self) -> Result<(), RunError> {
        let generation = self.generation.clone();
        let goes_on = self.world.step().map_err(|cause| RunError { generation, cause })?;
        self.generation += 1u8;
        self.ending = if !goes_on {
            Some(Ending::NoChange)
        } else if !self.keep_going && !self.world.live().any(|cell| self.view.shows(cell)) {
            Some(Ending::NothingInView)
        } else if self.last_generation.as_ref() == Some(&self.generation) {
            Some(Ending::LastGeneration)
        } else {
            None
        };
        Ok(())
    }

    /// What to say below the last frame, once that has come.
    fn last_words(&self) -> Option<String> {
        let reason = match self.ending? {
            Ending::NoChange => "No more changes",
            Ending::NothingInView => "No more live cells within the boundaries",
            Ending::LastGeneration => &format!("Reached generation {}", self.generation),
        };
        Some(format!("{reason}, stopping the game."))
    }

    pub(crate) fn out_of_view(&self) -> usize {
        self.world.live().filter(|&cell| !self.view.shows(cell)).count()
    }
}
