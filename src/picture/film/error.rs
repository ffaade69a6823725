//! Why a picture cannot be made, or may not be what was wanted.

use std::io;

use num_bigint::{BigInt, BigUint};
use thiserror::Error;

use crate::engine::RunError;
use crate::geometry::Bounds;
use crate::picture::render::image::MAX_SIDE;
use crate::text::{abbreviated, grouped};

/// Why a picture cannot be made.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PictureError {
    /// One of the options is out of its range.
    #[error("{name} must be {expected}")]
    Option {
        /// Its name on the command line, without the dashes.
        name: &'static str,
        /// The values that it takes, in words.
        expected: &'static str,
    },
    /// At the scale that was asked for, a side would be over 16,384 pixels.
    #[error(
        "{}x{} cells at a scale of {scale} are over the limit of {} pixels a side",
        abbreviated(width),
        abbreviated(height),
        grouped(MAX_SIDE)
    )]
    TooLarge {
        /// In cells.
        width: BigInt,
        /// In cells.
        height: BigInt,
        /// Pixels a cell.
        scale: usize,
    },
    /// A frame does not fit the memory limit.
    #[error("the picture needs {} MB, which is over the memory limit", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// What drawing a frame takes.
        bytes: usize,
    },
    /// The run failed, or was cancelled.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The writer failed.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// Why a picture that was written may not be what was wanted. Its message starts with the name of
/// the option that mends it.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureWarning {
    /// The pattern has cells, but no frame has any in the region.
    #[error("region {region} holds no cells; at generation {generation} they lie in {cells}")]
    EmptyRegion {
        /// The region that was asked for.
        region: Bounds,
        /// A generation at or just before the first frame.
        generation: BigUint,
        /// Where the cells lie then.
        cells: Bounds,
    },
    /// Ships that have flown away, or an empty board, take up most of the picture.
    #[error("fit core would fill the picture with the pattern, which is now a speck in it")]
    Speck,
    /// A few cells lie so far apart that the picture is zoomed out.
    #[error("region {region} would show the topmost of these few, far-flung cells")]
    Scattered {
        /// Around that cell, in the last frame.
        region: Bounds,
    },
    /// The pattern has died before the first frame.
    #[error("generations {generations} leaves no live cell to draw")]
    Dead {
        /// The generations that were asked for.
        generations: BigUint,
    },
    /// A gun, a rake or a puffer is shown with all that it makes, so it does not loop.
    #[error("fit core would make a seamless loop of this GIF, which now jumps back to its start")]
    NoLoop,
    /// A gun does not loop, as its stream has yet to cross the region.
    #[error(
        "generations {generations} would make a seamless loop, as the stream has crossed the region by then"
    )]
    EarlyStart {
        /// The generations to advance for a loop.
        generations: BigUint,
    },
    /// The typeface of a PNG or a GIF lacks a character of the caption.
    #[error("caption has {character:?}, which is drawn as '?'; an SVG takes any character")]
    MissingCharacter {
        /// The first such.
        character: char,
    },
}
