//! The options for a random board.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use num_traits::ToPrimitive;

use crate::cli::values;
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::random::Random;
use crate::system::Failure;
use crate::topology::MAX_SIDE;

/// At the default density, this is the limit of 10^9 listed cells.
const MAX_AREA: u64 = 2_000_000_000;

/// A row or a column alone takes as long as some dozens of them side by side.
const MAX_LENGTH: u32 = 100_000_000;

#[derive(Args, Clone)]
pub(super) struct Soup {
    /// Fill the board, or the view, with random cells
    #[arg(long, conflicts_with = "pattern")]
    pub random: bool,
    /// The share of random cells that live
    #[arg(long, value_name = "D", default_value = "0.5", value_parser = values::density, conflicts_with_all = ["pattern", "cells"])]
    density: f64,
    /// Make the same random cells every time
    #[arg(long, value_name = "N", value_parser = values::count_in(0..=u64::MAX), conflicts_with_all = ["pattern", "cells"])]
    seed: Option<u64>,
}

impl Soup {
    pub(super) fn is_unseeded(&self) -> bool {
        self.random && self.seed.is_none()
    }

    /// The cells and, if the seed was drawn, the options that give them again.
    pub(super) fn fill(
        &self,
        area: &Bounds,
        max_memory: usize,
    ) -> Result<(Pattern, Vec<String>), Failure> {
        let [width, height] =
            [&area.width, &area.height].map(|side| side.to_u32().unwrap_or(MAX_SIDE));
        let over = |limit: &str| {
            Failure::Failed(format!("a random board of {width}x{height} is over the {limit}"))
        };
        if u64::from(width) * u64::from(height) > MAX_AREA {
            return Err(over("limit of 2,000,000,000 cells"));
        }
        if width.max(height) > MAX_LENGTH {
            return Err(over("limit of 100,000,000 cells a side"));
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let soup = Random::new(seed).soup_within(width, height, self.density, max_memory);
        let soup = soup.ok_or_else(|| over("memory limit; raise --max-memory"))?;
        let words = self
            .seed
            .is_none()
            .then(|| format!("--random --density {} --seed {seed}", self.density));
        Ok((soup.translated(&area.corner()), Vec::from_iter(words)))
    }
}
