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

/// Why a picture that was written may not be what was wanted.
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
}
