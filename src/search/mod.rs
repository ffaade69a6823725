//! Soup search: runs Catagolue's soups, and counts what they leave.
//!
//! A `worker` takes one soup at a time through the arena, and looks up each cluster of its ash in
//! a cache that `analysis` fills. A soup that the arena cannot decide goes to `identify`
//! (`fallback`). Every limit on the way is counted in cells and generations, never in time, so a
//! [`Census`] depends on its soups alone. `run` shares the soups out among threads.

mod census;
mod entries;
mod error;
mod fallback;
mod file;
mod ids;
mod parameters;
pub(crate) mod report;
mod run;
mod worker;

use std::ops::Range;

use crate::analysis::{DEFAULT_MAX_GENERATIONS, MAX_GENERATIONS};
use crate::engine::Limits;
use crate::format::soup::{Hand, Symmetry};
use crate::pattern::Pattern;
use crate::rule::Rule;
pub use census::Census;
pub use error::{CensusError, SearchError};
pub(crate) use ids::{Ranges, SoupRange};
pub(crate) use parameters::Parameters;
pub(crate) use run::Rounds;

/// A soup search, with the options of `life search`.
///
/// Each thread may take 64 MiB, so that a census is the same on every machine. A memory limit that
/// is set in its [`Limits`] means fewer threads. Once it is cancelled, it gives the soups that are done.
///
/// ```
/// use life::{Limits, Rule, Search};
///
/// let mut search = Search::new(Rule::LIFE);
/// search.seed = "k_abc".to_owned();
/// let limits = Limits::default();
/// let census = search.run(0..10, &limits)?.merge(vec![search.run(10..20, &limits)?])?;
/// assert_eq!(census, search.run(0..20, &limits)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// Any two-state rule.
    pub rule: Rule,
    /// Catagolue's kind of soup, such as `C1`, `C2_4`, `D8_1` or `8x32`.
    pub symmetry: String,
    /// The id of a soup is this, followed by its number.
    pub seed: String,
    /// A soup that has no answer by then is unresolved.
    pub max_generations: u64,
    /// Whether to end early, with the soups that are done, once six or more are unresolved and
    /// they are most of all.
    pub stop_if_exploding: bool,
}

impl Search {
    /// A search of `C1` soups with a random seed, for up to 100,000 generations each.
    pub fn new(rule: Rule) -> Self {
        let (symmetry, seed) = (Symmetry::default().to_string(), SoupRange::random_seed());
        Self {
            rule,
            symmetry,
            seed,
            max_generations: DEFAULT_MAX_GENERATIONS,
            stop_if_exploding: false,
        }
    }

    /// The census of the soups with these numbers.
    pub fn run(&self, soups: Range<u64>, limits: &Limits) -> Result<Census, SearchError> {
        let symmetry = self.symmetry.parse().map_err(SearchError::UnknownSymmetry)?;
        self.count(Some(symmetry), soups, &[], limits)
    }

    /// The census of one's own patterns. The id of each is the seed and its index, so censuses that
    /// are to be merged need different seeds. Their symmetry is `stdin`, as in apgsearch.
    pub fn run_on(&self, patterns: &[Pattern], limits: &Limits) -> Result<Census, SearchError> {
        self.count(None, 0..patterns.len() as u64, patterns, limits)
    }

    fn count(
        &self,
        symmetry: Option<Symmetry>,
        soups: Range<u64>,
        given: &[Pattern],
        limits: &Limits,
    ) -> Result<Census, SearchError> {
        let (rule, max_generations) = (self.rule, self.max_generations.min(MAX_GENERATIONS));
        let parameters =
            Parameters { rule, symmetry, hand: Hand::for_rule(&rule), max_generations };
        let mut census = Census::new(parameters.check()?);
        let soups = SoupRange::new(self.seed.clone(), soups)?;
        census.planned.add(soups.clone());
        let mut rounds =
            Rounds::new(census, soups, given, limits.for_threads_of(worker::IDENTIFY_BYTES));
        rounds.stops_if_exploding = self.stop_if_exploding;
        while !rounds.is_done() && !rounds.has_exploded() && !limits.is_cancelled() {
            rounds.run_one(&|| limits.is_cancelled(), &mut |_, _| {});
        }
        Ok(rounds.census)
    }
}

#[cfg(test)]
mod tests;
