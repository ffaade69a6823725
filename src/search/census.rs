//! What some soups left. Adding censuses in any order gives the same one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::error::CensusError;
use super::ids::{Ranges, SoupId, SoupRange};
use super::parameters::Parameters;

pub(super) const SAMPLES: usize = 10;
pub(super) const LONGEST: usize = 10;
/// More unresolved soups than this are only counted.
pub(super) const MAX_UNRESOLVED: usize = 100_000;
/// So many unresolved soups, if they are most of all, show that a rule explodes.
const EXPLOSIONS: u64 = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub count: u64,
    /// The first soups that make the object.
    pub samples: Vec<SoupId>,
}

/// The objects that some soups left. It serializes as the file of `life search`, which also has
/// sample soups, the longest-lived ones and those that are unresolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) parameters: Parameters,
    /// The soups that are counted.
    pub(crate) ranges: Ranges,
    /// The whole search that this is a part of, as far as it is known.
    pub(crate) planned: Ranges,
    pub(crate) objects: BTreeMap<String, Tally>,
    /// The generations at which the longest-lived soups settle, the latest first.
    pub(crate) longest: Vec<(Reverse<u64>, SoupId)>,
    pub(crate) unresolved: Vec<SoupId>,
    pub(crate) unresolved_count: u64,
}

/// Adds items to a list that is in order, and keeps the least `limit`.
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

    /// How many soups are counted.
    pub fn soups(&self) -> u128 {
        self.ranges.soups()
    }

    /// How many of those did not settle, and so have no objects in it.
    pub fn unresolved_count(&self) -> u64 {
        self.unresolved_count
    }

    /// Each apgcode with its count, commonest first.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.ranked().into_iter().map(|(apgcode, tally)| (apgcode, tally.count))
    }

    /// The sum of this census and some others of the same rule, symmetry and generations.
    pub fn merge(mut self, others: Vec<Self>) -> Result<Self, CensusError> {
        let parts = || std::iter::once(&self).chain(&others).enumerate();
        if let Some((part, odd)) = parts().find(|(_, other)| other.parameters != self.parameters) {
            let [found, expected] = [odd, &self].map(|census| census.parameters.to_string());
            return Err(CensusError::Mismatch { part, found, expected });
        }
        let ranges =
            parts().flat_map(|(part, census)| census.ranges.iter().map(move |range| (range, part)));
        if let Some((soup, one, other)) = SoupRange::shared(ranges) {
            return Err(CensusError::SharedSoup { soup: soup.0, parts: [one, other] });
        }
        others.into_iter().for_each(|other| self.add(other));
        Ok(self)
    }

    /// In words, something that this census holds and a search of these soups does not.
    pub(crate) fn beyond(&self, parameters: Parameters, soups: &Ranges) -> Option<String> {
        if self.parameters != parameters {
            return Some(format!("a search of {}, not of {parameters}", self.parameters));
        }
        Some(format!("{}, which this search does not", self.ranges.without(soups).iter().next()?))
    }

    /// The other must have the same parameters, and none of the same soups.
    pub(super) fn add(&mut self, other: Self) {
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

    /// Whether so many of its soups and of `part`'s are unresolved that the rule seems to explode.
    pub(crate) fn is_exploding_with(&self, part: &Self) -> bool {
        let unresolved = self.unresolved_count.saturating_add(part.unresolved_count);
        unresolved >= EXPLOSIONS && 2 * u128::from(unresolved) > self.soups() + part.soups()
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
