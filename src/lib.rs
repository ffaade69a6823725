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
mod cores;
mod count;
mod document;
mod engine;
mod film;
mod format;
mod game;
mod geometry;
mod library;
mod pattern;
mod plot;
mod random;
mod render;
mod rule;
mod search;
mod simulation;
mod soup;
mod stack;
mod system;
#[cfg(test)]
mod testing;
mod text;
mod topology;
mod ui;
mod view;
mod workbench;

pub use analysis::{
    CensusEntry, Details, Exponent, Identity, LocatedObject, Mechanism, MechanismKind, Oscillation,
    Periodic, Question, Report, examine, examine_all, identify, identify_within,
};
pub use cli::main;
pub use document::Document;
pub use engine::EngineKind;
pub use film::{Fit, Picture, PictureError, PictureOptions, PictureWarning};
pub use format::{Format, InputFormat, ReadError, ReadErrorKind, Reading, WriteError};
pub use geometry::{Bounds, Orientation, Point};
pub use library::{BuiltIn, search as patterns};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::Pattern;
pub use render::image::ImageFormat;
pub use render::theme::Theme;
pub use rule::{Rule, RuleError, RuleErrorKind};
pub use search::{Census, CensusError, Search, SearchError};
pub use simulation::{Limits, RunError, RunErrorKind, Simulation};
pub use system::Loader;
pub use view::Colouring;
pub use workbench::{
    Board, Comparison, FindError, Occurrence, Occurrences, Phases, Place, Places, Sameness,
    Transform, TransformError, compare, find,
};
