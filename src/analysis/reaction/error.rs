//! Why a pattern cannot be followed object by object.

use thiserror::Error;

use crate::analysis::LocatedObject;
use crate::engine::RunError;
use crate::geometry::Point;
use crate::rule::Rule;
use crate::text::{counted, listed};

/// Why [`react`](crate::react) or [`Document::rewound`](crate::Document::rewound) has no answer.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectError {
    /// The rule has no census.
    #[error("objects cannot be told apart in {0:#}; that takes two states and a range of 1")]
    Rule(Rule),
    /// The pattern is on a board.
    #[error("objects can be followed only on the infinite plane")]
    Board,
    /// The pattern has walls, in a History or Super rule.
    #[error("objects cannot be followed among walls")]
    Walls,
    /// There are too many cells for the memory, or they lie too far apart.
    #[error("the pattern is too large to take apart, in cells or by a side over 2^40")]
    TooLarge,
    /// More generations were asked for than can be rewound.
    #[error("at most 10^18 generations can be rewound")]
    TooLong,
    /// This cell belongs to no periodic object, so its past is not known.
    #[error("the cell at ({}, {}) is part of no still life, oscillator or ship", .0.x, .0.y)]
    NotPeriodic(Point),
    /// Objects meet on the way back.
    #[error(
        "{} meet {} back",
        listed(objects.iter().map(placed), "and").unwrap_or_default(),
        counted(generations, "generation")
    )]
    #[non_exhaustive]
    Meeting {
        /// As they lie before they are rewound.
        objects: Vec<LocatedObject>,
        /// How far back they first meet.
        generations: u64,
    },
    /// A run failed, or was cancelled.
    #[error(transparent)]
    Run(#[from] RunError),
}

fn placed(LocatedObject { apgcode, name, corner, .. }: &LocatedObject) -> String {
    format!("the {} at ({}, {})", name.unwrap_or(apgcode), corner.x, corner.y)
}
