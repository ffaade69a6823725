//! Conway's Game of Life: read a pattern, run it, ask what it is, and write it again.
//!
//! ```
//! use life::{Document, EngineKind, Format, Simulation};
//!
//! let r_pentomino = Document::read(b"b2o$2o$bo!")?;
//! let mut simulation = Simulation::new(r_pentomino, EngineKind::Auto);
//! simulation.advance(1103u32)?;
//! assert_eq!(simulation.document().pattern().population(), 116u32.into());
//! simulation.document().write(Format::Rle, std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod cli;
mod editor;
mod engine;
mod format;
mod game;
mod geometry;
mod pattern;
mod picture;
mod rule;
mod search;
pub mod solve;
mod system;
#[cfg(test)]
mod testing;
mod text;

pub use analysis::workbench::{
    Board, Comparison, FindError, Occurrence, Occurrences, Phases, Place, Places, Sameness,
    StepError, Transform, TransformError, compare, find, find_during, step_boards,
};
pub use analysis::{
    CensusEntry, Details, Exponent, Identity, LocatedObject, Mechanism, MechanismKind, ObjectError,
    Oscillation, Periodic, Question, Reaction, ReactionKind, Report, Ship, examine, examine_all,
    identify, identify_within, react,
};
pub use cli::{main, main_with};
pub use engine::{EngineKind, Limits, RunError, RunErrorKind, Simulation};
pub use format::library::{BuiltIn, search as patterns};
pub use format::{Format, InputFormat, Loader, ReadError, ReadErrorKind, Reading, WriteError};
pub use geometry::{Bounds, Orientation, Point};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Document, Pattern};
pub use picture::film::{Fit, Picture, PictureError, PictureOptions, PictureWarning};
pub use picture::render::image::ImageFormat;
pub use picture::render::theme::Theme;
pub use picture::view::Colouring;
pub use rule::{Rule, RuleError, RuleErrorKind};
pub use search::{Census, CensusError, Search, SearchError};
pub use system::files::format_for;
