//! Why a picture cannot be made.

use num_bigint::BigInt;
use thiserror::Error;

use crate::render::image::MAX_SIDE;
use crate::simulation::RunError;
use crate::text::{abbreviated, grouped};

#[derive(Debug, Error)]
pub(crate) enum FilmError {
    #[error(
        "{}x{} cells at a scale of {scale} are over the limit of {} pixels a side",
        abbreviated(width),
        abbreviated(height),
        grouped(MAX_SIDE)
    )]
    TooLarge { width: BigInt, height: BigInt, scale: usize },
    #[error("the picture needs {} MB, which is over the memory limit", bytes.div_ceil(1 << 20))]
    OutOfMemory { bytes: usize },
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("interrupted")]
    Interrupted,
}
