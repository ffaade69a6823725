//! One thread's part of a search: soup after soup, into a census.

use std::collections::hash_map::Entry;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::census::{Census, SAMPLES, Tally};
use super::fallback::{self, Fallback, Objects};
use super::ids::{SoupId, SoupRange};
use super::parameters::Parameters;
use crate::analysis;
use crate::engine::arena::{Arena, Ash, Cluster, MAX_SIDE};
use crate::engine::{Resources, Stop, VectorLevel};
use crate::geometry::{Cell, Point};
use crate::pattern::{Document, Pattern};

/// The cache is emptied at this size, which takes about 20 MB. The common clusters are soon back.
const MAX_CLUSTERS: usize = 110_000;
/// The same on every machine, since running out of it leaves a soup unresolved.
pub(super) const IDENTIFY_BYTES: usize = 64 << 20;

/// An object, as an index of a worker's `codes`, and how many of it there are.
type Counted = (u32, u32);

/// What a soup leaves.
struct Outcome {
    objects: Vec<Counted>,
    /// A generation by which it had settled; `None` if it grows.
    settled_by: Option<u64>,
}

/// Some soups, counted.
pub(super) struct Batch {
    pub census: Census,
    /// For each soup that may be among the longest-lived: a generation by which it had settled,
    /// and its number.
    pub candidates: Vec<(u64, u64)>,
}

pub(super) struct Worker<'a> {
    parameters: Parameters,
    /// The soups by their numbers; none if they are made from their ids.
    given: &'a [Pattern],
    resources: Resources,
    /// `None` for a rule that sees beyond the nearest cells.
    arena: Option<Arena>,
    clusters: FxHashMap<Cluster, Box<[Counted]>>,
    codes: Vec<String>,
    indices: FxHashMap<String, u32>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(parameters: Parameters, given: &'a [Pattern], vectors: VectorLevel) -> Self {
        Self {
            parameters,
            given,
            resources: Resources {
                threads: Some(1),
                max_memory: IDENTIFY_BYTES,
                vectors,
                ..Resources::default()
            },
            arena: parameters.rule.tables().map(|tables| Arena::new(tables, vectors)),
            clusters: FxHashMap::default(),
            codes: Vec::new(),
            indices: FxHashMap::default(),
        }
    }

    /// Counts the soups from the first on, until one ends past the `deadline` or is stopped.
    pub(super) fn count(
        &mut self,
        soups: &SoupRange,
        lifespan_to_beat: u64,
        deadline: Instant,
        stop: Stop,
    ) -> Batch {
        self.forget_if_full();
        let (mut census, mut candidates) = (Census::new(self.parameters), Vec::new());
        let (mut tallies, mut end) = (FxHashMap::<u32, Tally>::default(), soups.first);
        for number in soups.first..soups.end {
            let id = SoupId::new(&soups.seed, number);
            let outcome = self.outcome(&id, number, stop);
            if stop() {
                break;
            }
            if let Some(Outcome { objects, settled_by }) = outcome {
                for (index, count) in objects {
                    let tally = tallies.entry(index).or_default();
                    tally.count += u64::from(count);
                    if tally.samples.len() < SAMPLES && tally.samples.last() != Some(&id) {
                        tally.samples.push(id.clone());
                    }
                }
                candidates
                    .extend(settled_by.filter(|&by| by >= lifespan_to_beat).map(|by| (by, number)));
            } else {
                census.unresolved.push(id);
                census.unresolved_count += 1;
            }
            end = number + 1;
            if Instant::now() >= deadline {
                break;
            }
        }
        census.ranges.add(soups.between(soups.first, end));
        census.objects = tallies
            .into_iter()
            .map(|(index, tally)| (self.codes[index as usize].clone(), tally))
            .collect();
        Batch { census, candidates }
    }

    /// The exact generation at which a soup settles, given one by which it has.
    pub(super) fn lifespan(&self, id: &SoupId, number: u64, settled_by: u64) -> Option<u64> {
        let soup = self.soup(id, number);
        let budget = self.parameters.max_generations.max(2 * settled_by);
        self.fallback(&|| false).fate_within(&soup, budget)?.settles_at
    }

    fn fallback<'s>(&self, stop: Stop<'s>) -> Fallback<'s> {
        Fallback {
            max_generations: self.parameters.max_generations,
            resources: self.resources,
            stop,
        }
    }

    fn soup(&self, id: &SoupId, number: u64) -> Document {
        let given = self.given.get(number as usize).cloned();
        let pattern = given.unwrap_or_else(|| Pattern::from_cells(self.parameters.soup(id)));
        Document::new(pattern, self.parameters.rule)
    }

    /// The cells of a soup near the origin, if it is small enough for the arena.
    fn cells(&self, id: &SoupId, number: u64) -> Option<Vec<Cell>> {
        match self.given.get(number as usize) {
            None => Some(self.parameters.soup(id)),
            Some(given) if *given.bounds()?.longer_side() > MAX_SIDE.into() => None,
            Some(given) => given.moved_to(&Point::default()).cells(MAX_SIDE.pow(2)),
        }
    }

    /// Gives `None` for a soup that is unresolved.
    fn outcome(&mut self, id: &SoupId, number: u64, stop: Stop) -> Option<Outcome> {
        let ash = (self.cells(id, number))
            .and_then(|cells| self.arena.as_mut()?.settle(&cells, self.parameters.max_generations));
        if let Some(Ash { generation, clusters }) = ash
            && let Some(objects) = self.objects_of(clusters)
        {
            return Some(Outcome { objects, settled_by: Some(generation) });
        }
        let fate = self.fallback(stop).fate(&self.soup(id, number))?;
        Some(Outcome { objects: self.indexed(fate.objects).into(), settled_by: fate.settles_at })
    }

    fn objects_of(&mut self, clusters: Vec<(Cluster, u64)>) -> Option<Vec<Counted>> {
        let mut objects = Vec::with_capacity(2 * clusters.len());
        for (cluster, period) in clusters {
            if let Some(known) = self.clusters.get(&cluster) {
                objects.extend_from_slice(known);
                continue;
            }
            let alone = Document::new(Pattern::from_cells(cluster.cells()), self.parameters.rule);
            let census = analysis::census_of_periodic(&alone, period, self.resources)?;
            let found = self.indexed(fallback::counted(census));
            objects.extend_from_slice(&found);
            self.clusters.insert(cluster, found);
        }
        Some(objects)
    }

    fn indexed(&mut self, objects: Objects) -> Box<[Counted]> {
        let index_of = |(code, count)| match self.indices.entry(code) {
            Entry::Occupied(known) => (*known.get(), count as u32),
            Entry::Vacant(new) => {
                self.codes.push(new.key().clone());
                (*new.insert(self.codes.len() as u32 - 1), count as u32)
            }
        };
        objects.into_iter().map(index_of).collect()
    }

    fn forget_if_full(&mut self) {
        if self.clusters.len() + self.codes.len() >= MAX_CLUSTERS {
            self.clusters.clear();
            self.codes.clear();
            self.indices.clear();
        }
    }
}
