//! Soup search: runs Catagolue's soups, and counts what they leave.
//!
//! A [`worker`] takes one soup at a time through the arena, and looks up each cluster of its ash
//! in a cache that `analysis` fills. What the arena hands back goes to `identify` itself (`fallback`).
//! Every limit on the way is counted in cells and generations, never in time, so a [`Census`]
//! depends on its soups alone. `run` shares the soups out among threads.

mod census;
mod fallback;
mod file;
mod ids;
pub(crate) mod report;
mod run;
mod worker;

pub(crate) use census::{Census, Parameters};
pub(crate) use ids::{Ranges, SoupRange};
pub(crate) use run::Rounds;

#[cfg(test)]
mod tests;
