//! Says what a pattern is and what becomes of it.
//!
//! The pattern runs on a fast engine while only its population is watched. A population is a hint
//! and never an answer: one that comes back prompts a comparison of the cells, and one that has
//! found a rhythm prompts an attempt to prove that the pattern has settled, or to see it grow.

mod answer;
mod claims;
mod growth;
mod meeting;
mod object;
mod recurrence;
mod rhythm;
mod separate;
mod settle;
mod subject;
mod words;

use num_bigint::BigUint;

use crate::document::Document;
use crate::engine::Resources;
use crate::geometry::Point;
use crate::simulation::RunError;
pub use answer::{CensusEntry, Identity, Periodic};
use recurrence::{Anchor, Recurrence};
use rhythm::{Populations, Rhythm, STRIDE, Trend};
use subject::{Halt, Subject};

pub(crate) const DEFAULT_MAX_GENERATIONS: u64 = 100_000;

/// A pattern that passes this population and four times its first is given up on.
const MAX_POPULATION: u32 = 2_000_000;

/// Told the generation that the search has reached; `true` ends the search.
pub(crate) type Watch<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// Finds out what a pattern is, running it for up to `max_generations`. It uses one thread.
///
/// ```
/// use life::{Document, Identity, identify};
///
/// let r_pentomino = Document::read(b"b2o$2o$bo!")?;
/// let Identity::Settles { settles_at, census, .. } = identify(&r_pentomino, 100_000)? else { panic!() };
/// assert_eq!(settles_at, 1103u32.into());
/// assert_eq!((census[0].name, census[0].count), (Some("block"), 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identify(document: &Document, max_generations: u64) -> Result<Identity, RunError> {
    let resources = Resources { threads: Some(1), ..Resources::default() };
    identify_with(document, max_generations, resources, &|_| false)
}

/// A search that `watch` ends gives [`Identity::Undetermined`].
pub(crate) fn identify_with(
    document: &Document,
    max_generations: u64,
    resources: Resources,
    watch: Watch,
) -> Result<Identity, RunError> {
    let population = document.pattern().population();
    let mut search = Search {
        subject: Subject::new(document, resources, watch),
        max_generations,
        max_population: (&population * 4u8).max(MAX_POPULATION.into()),
        now: 0,
        population,
        anchors: Vec::new(),
        last_tried: None,
    };
    match search.run() {
        Ok(Some(identity)) => Ok(identity),
        Ok(None) | Err(Halt::Stopped) => Ok(Identity::Undetermined {
            observed_until: search.subject.absolute(search.now),
            population: search.population,
        }),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// The period and the move of a pattern that comes back as it is within `max_generations`.
pub(crate) fn cycle_of(
    document: &Document,
    max_generations: u64,
    resources: Resources,
) -> Result<Option<(u64, Point)>, RunError> {
    match recurrence::from_the_start(
        &mut Subject::new(document, resources, &|_| false),
        max_generations,
    ) {
        Err(Halt::Failed(error)) => Err(error),
        found => Ok(found.ok().flatten()),
    }
}

/// Generations are counted from the document's own.
struct Search<'a> {
    subject: Subject<'a>,
    max_generations: u64,
    max_population: BigUint,
    now: u64,
    population: BigUint,
    /// The start, and on a board also the latest generation that may lie on a cycle.
    anchors: Vec<Anchor>,
    last_tried: Option<Rhythm>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Option<Identity>, Halt> {
        let mut simulation = self.subject.watched_simulation();
        let mut populations = Populations::default();
        self.anchors.push(Anchor::new(&mut self.subject, 0)?);
        loop {
            if self.population == BigUint::ZERO {
                let end = self.subject.first(0, self.now, |_, pattern| pattern.is_empty())?;
                return Ok(Some(Identity::Dies { settles_at: self.subject.absolute(end) }));
            }
            let recurrence = self
                .anchors
                .iter()
                .find_map(|anchor| anchor.recurrence(self.now, &self.population, &simulation));
            if let Some(identity) =
                recurrence.map(|found| self.explain(&found)).transpose()?.flatten()
            {
                return Ok(Some(identity));
            }
            if self.population > self.max_population {
                return Ok(None);
            }
            if self.now == self.max_generations {
                // Objects of many periods give the population no rhythm to be seen.
                self.subject.record(self.now, simulation.cells());
                return settle::prove(&mut self.subject, self.now, 1, self.now);
            }
            if populations.push(&self.population) {
                self.subject.record(self.now, simulation.cells());
                if let Some(identity) =
                    populations.rhythm().map(|rhythm| self.follow_up(rhythm)).transpose()?.flatten()
                {
                    return Ok(Some(identity));
                }
            }
            let next = self.max_generations.min(self.now + STRIDE);
            self.subject.advance(&mut simulation, next)?;
            (self.now, self.population) = (next, simulation.population());
        }
    }

    fn explain(&mut self, recurrence: &Recurrence) -> Result<Option<Identity>, Halt> {
        let identity = recurrence.explain(&mut self.subject)?;
        if identity.is_none() {
            self.anchors.clear();
        }
        Ok(identity)
    }

    /// Acts on a rhythm when it is new, and again each time that it has lasted twice as long.
    fn follow_up(&mut self, rhythm: Rhythm) -> Result<Option<Identity>, Halt> {
        if self
            .last_tried
            .is_some_and(|last| last.since == rhythm.since && rhythm.length < 2 * last.length)
        {
            return Ok(None);
        }
        self.last_tried = Some(rhythm);
        match rhythm.trend {
            Trend::Level if self.subject.start().topology.is_plane() => {
                settle::prove(&mut self.subject, self.now, rhythm.period, rhythm.length / 2)
            }
            Trend::Level => {
                self.anchors.truncate(1);
                self.anchors.push(Anchor::new(&mut self.subject, self.now)?);
                Ok(None)
            }
            Trend::Rising if rhythm.since <= self.max_generations / 2 => {
                growth::observe(&mut self.subject, rhythm, self.max_generations)
            }
            Trend::Rising | Trend::Other => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests;
