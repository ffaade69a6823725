//! The ids of soups, alone and in ranges. An id is a seed followed by a number in decimal.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::error::SearchError;
use crate::pattern::random::fresh_seed;
use crate::text::{grouped, quoted};

/// Ordered by what stands before the last digits, and then by those as a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SoupId(#[serde(deserialize_with = "plain_word")] pub String);

/// Reads text that is safe in a terminal, a shell and a haul.
pub(super) fn plain_word<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    let text = String::deserialize(json)?;
    if text.is_empty() || !text.chars().all(SoupRange::is_plain) {
        let found = quoted(&text);
        return Err(D::Error::custom(format!(
            "found {found}, expected a word of letters and digits"
        )));
    }
    Ok(text)
}

impl SoupId {
    pub(super) fn new(seed: &str, number: u64) -> Self {
        Self(format!("{seed}{number}"))
    }

    /// Ids that share this differ only in their last digits, and have as many of them.
    fn form(&self) -> (&str, usize) {
        (self.0.trim_end_matches(|c: char| c.is_ascii_digit()), self.0.len())
    }
}

impl Ord for SoupId {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.form(), &self.0).cmp(&(other.form(), &other.0))
    }
}

impl PartialOrd for SoupId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The soups of a seed from `first` up to, and without, `end`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SoupRange {
    pub seed: String,
    pub first: u64,
    pub end: u64,
}

impl SoupRange {
    /// Soups are numbered below this.
    pub(crate) const MAX_END: u64 = 10u64.pow(18);

    pub(crate) fn new(seed: String, Range { start, end }: Range<u64>) -> Result<Self, SearchError> {
        match end {
            _ if !Self::is_seed(&seed) => Err(SearchError::Seed),
            ..=Self::MAX_END => Ok(Self { seed, first: start.min(end), end }),
            _ => Err(SearchError::TooManySoups),
        }
    }

    pub(crate) fn random_seed() -> String {
        let bits = fresh_seed();
        let letter = |index| char::from(b'a' + (bits / 26u64.pow(index) % 26) as u8);
        format!("k_{}", String::from_iter((0..10).map(letter)))
    }

    /// A seed must be safe in a pattern's name, in a command to copy and in a line of a haul.
    fn is_plain(c: char) -> bool {
        c.is_ascii_alphanumeric() || "_-.+".contains(c)
    }

    pub(crate) fn is_seed(seed: &str) -> bool {
        (1..=200).contains(&seed.len()) && seed.chars().all(Self::is_plain)
    }

    pub(crate) fn len(&self) -> u64 {
        self.end - self.first
    }

    pub(super) fn between(&self, first: u64, end: u64) -> Self {
        Self { seed: self.seed.clone(), first, end }
    }

    /// One of so many parts, whose sizes differ by one at most.
    pub(crate) fn shard(&self, index: u64, parts: u64) -> Self {
        let start = |index: u64| {
            self.first + (u128::from(self.len()) * u128::from(index) / u128::from(parts)) as u64
        };
        self.between(start(index), start(index + 1))
    }

    /// The first and the last id of each stretch whose numbers have one length.
    fn stretches(&self) -> impl Iterator<Item = (SoupId, SoupId)> {
        (0..18).filter_map(|digits| {
            let low = if digits == 0 { 0 } else { 10u64.pow(digits) };
            let (first, end) = (self.first.max(low), self.end.min(10u64.pow(digits + 1)));
            (first < end)
                .then(|| (SoupId::new(&self.seed, first), SoupId::new(&self.seed, end - 1)))
        })
    }

    /// A soup that is in two ranges, with their owners. `k_a` and `k_a1` both have `k_a10`.
    pub(crate) fn shared<'a, T: Copy>(
        ranges: impl Iterator<Item = (&'a Self, T)>,
    ) -> Option<(SoupId, T, T)> {
        let owned =
            |(range, owner): (&'a Self, T)| range.stretches().map(move |ends| (ends, owner));
        let mut stretches = Vec::from_iter(ranges.flat_map(owned));
        stretches.sort_by(|a, b| a.0.cmp(&b.0));
        let pair = stretches.windows(2).find(|pair| pair[1].0.0 <= pair[0].0.1)?;
        Some((pair[1].0.0.clone(), pair[0].1, pair[1].1))
    }
}

impl fmt::Display for SoupRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "soups {} to {} of {}", grouped(self.first), grouped(self.end - 1), self.seed)
    }
}

/// A set of soups, as ranges that are in order and do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranges(Vec<SoupRange>);

impl Ranges {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &SoupRange> + Clone {
        self.0.iter()
    }

    pub(crate) fn soups(&self) -> u128 {
        self.iter().map(|range| u128::from(range.len())).sum()
    }

    pub(crate) fn add(&mut self, mut range: SoupRange) {
        if range.len() == 0 {
            return;
        }
        let from =
            self.0.partition_point(|known| (&known.seed, known.end) < (&range.seed, range.first));
        let to =
            self.0.partition_point(|known| (&known.seed, known.first) <= (&range.seed, range.end));
        for touched in self.0.drain(from..to) {
            (range.first, range.end) = (range.first.min(touched.first), range.end.max(touched.end));
        }
        self.0.insert(from, range);
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        let mut left = Self::default();
        for range in self.iter() {
            let mut first = range.first;
            let cuts = &other.0[other
                .0
                .partition_point(|cut| (&cut.seed, cut.end) <= (&range.seed, range.first))..];
            for cut in cuts.iter().take_while(|cut| cut.seed == range.seed && cut.first < range.end)
            {
                left.add(range.between(first, cut.first.max(first)));
                first = cut.end.min(range.end);
            }
            left.add(range.between(first, range.end));
        }
        left
    }

    /// The soups that lie between two ranges of one seed.
    pub(super) fn gaps(&self) -> impl Iterator<Item = SoupRange> {
        let pairs = self.0.windows(2).filter(|pair| pair[0].seed == pair[1].seed);
        pairs.map(|pair| pair[0].between(pair[0].end, pair[1].first))
    }
}

impl FromIterator<SoupRange> for Ranges {
    fn from_iter<I: IntoIterator<Item = SoupRange>>(ranges: I) -> Self {
        let mut set = Self::default();
        ranges.into_iter().for_each(|range| set.add(range));
        set
    }
}
