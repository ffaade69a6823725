//! The options for a random board.

use clap::Args;

use super::reading::advised;
use crate::cli::values;
use crate::format::Loader;
use crate::geometry::Bounds;
use crate::pattern::Document;
use crate::pattern::random::fresh_seed;
use crate::system::Failure;

#[derive(Args, Clone)]
pub(super) struct RandomOptions {
    /// Fill the board, or the view, with random cells
    #[arg(long, conflicts_with = "pattern")]
    pub random: bool,
    /// The share of random cells that live
    #[arg(long, value_name = "D", default_value = "0.5", value_parser = values::density, conflicts_with_all = ["pattern", "cells"])]
    density: f64,
    /// Make the same random cells every time
    #[arg(long, value_name = "N", value_parser = values::count_in(0..=u64::MAX), conflicts_with_all = ["pattern", "cells"])]
    pub seed: Option<u64>,
}

impl RandomOptions {
    pub(super) fn is_unseeded(&self) -> bool {
        self.random && self.seed.is_none()
    }

    /// The cells and, if the seed was drawn, the options that give them again.
    pub(super) fn fill(
        &self,
        area: &Bounds,
        loader: &Loader,
    ) -> Result<(Document, Option<String>), Failure> {
        let seed = self.seed.unwrap_or_else(|| fresh_seed() % 1_000_000_000);
        let soup = loader.random(area, self.density, seed);
        let soup = soup.map_err(|error| Failure::Failed(advised(&error)))?;
        let words = format!("--random --density {} --seed {seed}", self.density);
        Ok((soup, self.seed.is_none().then_some(words)))
    }
}
