//! Work on whole documents: changing one, comparing two, finding one in another, and stepping many.
//!
//! The cells are handled on the tree, in `pattern`. What is added here is what rules, boards and
//! generations mean for that.

mod batch;
mod board;
mod cells;
mod compare;
mod find;
mod memory;
mod objects;
mod phases;
mod replace;
mod seams;
mod transform;

pub use batch::{StepError, step_boards};
pub use board::Board;
pub(crate) use compare::compare_watched;
pub use compare::{Comparison, Sameness, compare};
pub use find::{FindError, Occurrence, Occurrences, Place, Places, find, find_during};
pub(crate) use memory::budget_beside;
pub use phases::Phases;
pub use transform::{Transform, TransformError};

#[cfg(test)]
mod tests;
