//! Finds the pattern that does a thing: a parent, a still life, an oscillator or a ship.
//!
//! ```
//! use life::Limits;
//! use life::solve::{Listing, Problem, Space, Verdict};
//!
//! let problem = Problem::ship("c/4d".parse()?, Space::Box(5, 5)).listing(Listing::All);
//! let answer = problem.solve(&Limits::default())?;
//! assert_eq!((answer.result(), answer.count), (Verdict::Found, 1));
//! assert_eq!(answer.solutions[0].apgcode.as_deref(), Some("xq4_153"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A `problem` is put by its `kind` as a `grid` or a `strip`. `choice` gives that to a `method`,
// whose solutions the `collector` checks and sorts out, while `run` hands them to the caller.

mod answer;
mod backtrack;
mod choice;
mod collector;
mod error;
mod grid;
mod kind;
mod lls;
mod method;
mod object;
mod partial;
mod pool;
mod problem;
mod rows;
mod run;
mod sat;
mod speed;
mod strip;
mod symmetry;

pub(crate) use answer::bare_rle;
pub use answer::{Answer, Solution, Unfinished, Verdict};
pub(crate) use collector::Status;
pub use error::SolveError;
pub use partial::Partial;
pub use problem::{Best, Listing, Method, Problem, Region, Space};
pub(crate) use run::Event;
pub use speed::{Speed, SpeedError};
pub use symmetry::{Symmetry, SymmetryError};

#[cfg(test)]
mod tests;
