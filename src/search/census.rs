//! What some soups left. Adding censuses in any order gives the same one.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::ids::{Ranges, SoupId, SoupRange};
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::soup::{Hand, Symmetry};
use crate::text::counted;

pub(super) const SAMPLES: usize = 10;
pub(super) const LONGEST: usize = 10;
/// More unresolved soups than this are only counted.
pub(super) const MAX_UNRESOLVED: usize = 100_000;

/// What, besides its id, decides what a soup adds to a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parameters {
    pub rule: Rule,
    pub symmetry: Symmetry,
    pub hand: Hand,
    pub max_generations: u64,
}

impl Parameters {
    pub(crate) fn soup(&self, id: &SoupId) -> Vec<Cell> {
        self.symmetry.soup(&id.0, self.hand)
    }

    /// Whether the soups are the mirror images of apgsearch's, in a rule where that matters.
    pub(crate) fn has_mirrored_soups(&self) -> bool {
        self.hand != Hand::for_rule(&self.rule)
    }
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} in {}{}, up to {}",
            self.rule,
            self.symmetry,
            if self.has_mirrored_soups() { " with the mirrored soups of format 1" } else { "" },
            counted(self.max_generations, "generation")
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub count: u64,
    /// The first soups that make the object.
    pub samples: Vec<SoupId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub parameters: Parameters,
    pub ranges: Ranges,
    /// The whole search that this is a part of, as far as it is known.
    pub planned: Ranges,
    pub objects: BTreeMap<String, Tally>,
    /// The generations at which the longest-lived soups settle, the latest first.
    pub longest: Vec<(Reverse<u64>, SoupId)>,
    pub unresolved: Vec<SoupId>,
    pub unresolved_count: u64,
}

/// Keeps the least `limit` of two lists that are in order.
fn keep_least<T: Ord>(ours: &mut Vec<T>, theirs: impl IntoIterator<Item = T>, limit: usize) {
    for item in theirs {
        ours.insert(ours.partition_point(|known| *known < item), item);
        ours.truncate(limit);
    }
}

impl Census {
    pub(crate) fn new(parameters: Parameters) -> Self {
        Self {
            parameters,
            ranges: Ranges::default(),
            planned: Ranges::default(),
            objects: BTreeMap::new(),
            longest: Vec::new(),
            unresolved: Vec::new(),
            unresolved_count: 0,
        }
    }

    /// The other must have the same parameters, and none of the same soups.
    pub(crate) fn add(&mut self, other: Self) {
        other.ranges.iter().for_each(|range| self.ranges.add(range.clone()));
        other.planned.iter().for_each(|range| self.planned.add(range.clone()));
        for (apgcode, Tally { count, samples }) in other.objects {
            let tally = self.objects.entry(apgcode).or_default();
            tally.count = tally.count.saturating_add(count);
            keep_least(&mut tally.samples, samples, SAMPLES);
        }
        keep_least(&mut self.longest, other.longest, LONGEST);
        keep_least(&mut self.unresolved, other.unresolved, MAX_UNRESOLVED);
        self.unresolved_count = self.unresolved_count.saturating_add(other.unresolved_count);
    }

    pub(super) fn add_lifespan(&mut self, soup: SoupId, settles_at: u64) {
        keep_least(&mut self.longest, [(Reverse(settles_at), soup)], LONGEST);
    }

    /// A soup that has settled before this generation is not among the longest-lived.
    pub(super) fn lifespan_to_beat(&self) -> u64 {
        self.longest.get(LONGEST - 1).map_or(0, |(Reverse(settles_at), _)| *settles_at)
    }

    pub(crate) fn total(&self) -> u128 {
        self.objects.values().map(|tally| u128::from(tally.count)).sum()
    }

    /// The commonest first, and those that tie in the order of their codes.
    pub(crate) fn ranked(&self) -> Vec<(&str, &Tally)> {
        let mut objects = Vec::from_iter(self.objects.iter().map(|(code, tally)| (&**code, tally)));
        objects.sort_by_key(|(_, tally)| Reverse(tally.count));
        objects
    }

    /// The soups that were planned, or lie between two ranges, and are not counted.
    pub(crate) fn missing(&self) -> Ranges {
        let wanted: Vec<SoupRange> =
            self.planned.iter().cloned().chain(self.ranges.gaps()).collect();
        Ranges::from_iter(wanted).without(&self.ranges)
    }
}
