//! What a caller wants to know about a pattern.

use std::fmt;

pub(crate) const DEFAULT_MAX_GENERATIONS: u64 = 100_000;

/// The most generations that a command or a search gives a pattern.
pub(crate) const MAX_GENERATIONS: u64 = 10u64.pow(15);

pub(crate) type Watch<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// How far [`examine`](crate::examine) looks, and what it finds out. By default it looks for
/// 100,000 generations.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub(super) max_generations: u64,
    pub(super) period: Option<u64>,
    pub(super) wants_details: bool,
    pub(super) lists_objects: bool,
    /// Whether the last generation is searched for objects of long periods that the run gave no hint of.
    pub(super) tries_long_periods: bool,
    pub(super) watch: Watch<'a>,
}

impl<'a> Question<'a> {
    /// Gives up after so many generations.
    pub fn within(max_generations: u64) -> Self {
        Self {
            max_generations,
            period: None,
            wants_details: false,
            lists_objects: false,
            tries_long_periods: true,
            watch: &|_| false,
        }
    }

    /// Runs one `period` in a jump, and searches no further. If the pattern is back then, the
    /// answer has its least period, which divides this one.
    pub fn of_period(period: u64) -> Self {
        Self { period: Some(period), ..Self::within(period) }
    }

    /// Whether to work out the [`Details`](crate::Details) even past 10^7 cells over all phases.
    #[must_use]
    pub fn details(self, wants_details: bool) -> Self {
        Self { wants_details, ..self }
    }

    /// Whether to list each object with its place.
    #[must_use]
    pub fn objects(self, lists_objects: bool) -> Self {
        Self { lists_objects, ..self }
    }

    pub(crate) fn without_long_periods(self) -> Self {
        Self { tries_long_periods: false, ..self }
    }

    /// Tells `watch` the generation reached, many times a second. Once it says `true`, the answer
    /// is what is known by then.
    #[must_use]
    pub fn watched_by(self, watch: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Self { watch, ..self }
    }
}

impl Default for Question<'_> {
    fn default() -> Self {
        Self::within(DEFAULT_MAX_GENERATIONS)
    }
}

impl fmt::Debug for Question<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Question").field("max_generations", &self.max_generations))
            .finish_non_exhaustive()
    }
}
