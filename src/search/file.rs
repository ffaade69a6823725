//! A census as a file of JSON. One that does not add up is refused, and one is replaced only by a
//! census that holds all its soups.

use std::cmp::Reverse;
use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::census::{Census, LONGEST, MAX_UNRESOLVED, SAMPLES, Tally};
use super::error::CensusError::{self, Damaged};
use super::ids::{Ranges, SoupId, SoupRange, plain_word};
use super::parameters::{GIVEN_PATTERNS, Parameters};
use crate::analysis::{CensusEntry, DEFAULT_MAX_GENERATIONS, json};
use crate::format::soup::Hand;
use crate::rule::{Family, Rule};
use crate::system::files;
use crate::system::lock::Lock;
use crate::text::{printable, shortened};

/// Format 2 differs only in the hand of its soups, and is written only where that matters.
const NEWEST_FORMAT: u64 = 2;

const MAX_BYTES: u64 = 1 << 30;

/// Read first, since a later format may differ in all the rest.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `format`")]
struct Header {
    format: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: u64,
    rule: String,
    symmetry: String,
    max_generations: Option<u64>,
    soups: u128,
    objects: u128,
    ranges: Vec<Range>,
    missing: Option<Vec<Range>>,
    census: Vec<Entry>,
    longest: Vec<Lifespan>,
    unresolved: Vec<SoupId>,
    unresolved_count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Range {
    #[serde(deserialize_with = "plain_word")]
    seed: String,
    first: u64,
    soups: u64,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(deserialize_with = "plain_word")]
    apgcode: String,
    #[serde(skip_deserializing)]
    name: Option<String>,
    count: u64,
    #[serde(skip_deserializing)]
    period: u64,
    #[serde(skip_deserializing)]
    speed: Option<String>,
    samples: Vec<SoupId>,
}

#[derive(Serialize, Deserialize)]
struct Lifespan {
    soup: SoupId,
    settles_at: u64,
}

/// The fields of the file.
impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        File::of(self).serialize(serializer)
    }
}

impl Census {
    /// Reads a file that [`Census::save`] or `life search` wrote.
    pub fn load(path: &Path) -> Result<Self, CensusError> {
        if fs::metadata(path)?.len() > MAX_BYTES {
            return Err(CensusError::TooLarge);
        }
        Self::from_json(&fs::read(path)?)
    }

    /// Reads the contents of such a file.
    pub fn from_json(bytes: &[u8]) -> Result<Self, CensusError> {
        match parse::<Header>(bytes, CensusError::NotACensus)?.format {
            1..=NEWEST_FORMAT => parse::<File>(bytes, Damaged)?.into_census(),
            format => Err(CensusError::NewerFormat(format)),
        }
    }

    /// Writes the file of `life search -o`, whole or not at all. A file that is there is replaced
    /// only if it is a census whose soups are all in this one.
    pub fn save(&self, path: &Path) -> Result<(), CensusError> {
        let _turn = Lock::on(path);
        self.check_replaces(path)?;
        Ok(files::write_file(path, |out| self.write(out))?)
    }

    /// Gives `None` for a file that is empty, is not there, or is a stream.
    pub(crate) fn load_if_any(path: &Path) -> Result<Option<Self>, CensusError> {
        let is_there = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        is_there.then(|| Self::load(path)).transpose()
    }

    pub(crate) fn check_replaces(&self, path: &Path) -> Result<(), CensusError> {
        let lost =
            Self::load_if_any(path)?.and_then(|saved| saved.beyond(self.parameters, &self.ranges));
        lost.map_or(Ok(()), |lost| Err(CensusError::OtherSearch(lost)))
    }

    pub(crate) fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        writeln!(out, "{}", json::line(self))
    }
}

/// `misfit` is the error for JSON that has other fields or values than a `T`.
fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    misfit: fn(String) -> CensusError,
) -> Result<T, CensusError> {
    let mut json = serde_json::Deserializer::from_slice(bytes);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        if error.inner().is_data() {
            misfit(shortened(&printable(&error.to_string()), 200))
        } else {
            CensusError::NotJson(error.inner().to_string())
        }
    })?;
    json.end().map_err(|error| CensusError::NotJson(error.to_string()))?;
    Ok(value)
}

impl File {
    fn of(census: &Census) -> Self {
        let Parameters { rule, hand, max_generations, .. } = census.parameters;

        let range = |range: &SoupRange| Range {
            seed: range.seed.clone(),
            first: range.first,
            soups: range.len(),
        };
        let entry = |CensusEntry { apgcode, name, count, period, speed }| {
            let (name, samples) =
                (name.map(str::to_owned), census.objects[&apgcode].samples.clone());
            Entry { apgcode, name, count, period, speed, samples }
        };
        let lifespan = |(Reverse(settles_at), soup): &(Reverse<u64>, SoupId)| Lifespan {
            soup: soup.clone(),
            settles_at: *settles_at,
        };
        Self {
            format: if hand == Hand::Shown { 1 } else { NEWEST_FORMAT },
            rule: rule.to_string(),
            symmetry: census.parameters.symmetry_name().to_owned(),
            max_generations: Some(max_generations),
            soups: census.soups(),
            objects: census.total(),
            ranges: census.ranges.iter().map(range).collect(),
            missing: Some(census.missing().iter().map(range).collect()),
            census: census.entries().map(entry).collect(),
            longest: census.longest.iter().map(lifespan).collect(),
            unresolved: census.unresolved.clone(),
            unresolved_count: Some(census.unresolved_count),
            rule_file: if let Family::File(file) = rule.family() {
                Some(file.text().into())
            } else {
                None
            },
        }
    }

    fn parameters(&self) -> Result<Parameters, CensusError> {
        let rule = self.rule_file.as_deref().map_or_else(|| self.rule.parse(), Rule::from_file);
        let rule = rule.map_err(|error| Damaged(error.to_string()))?;
        let symmetry = (self.symmetry != GIVEN_PATTERNS).then(|| self.symmetry.parse());
        Ok(Parameters {
            rule,
            symmetry: symmetry.transpose().map_err(Damaged)?,
            hand: if self.format == 1 { Hand::Shown } else { Hand::for_rule(&rule) },
            max_generations: self.max_generations.unwrap_or(DEFAULT_MAX_GENERATIONS),
        })
    }

    fn into_census(self) -> Result<Census, CensusError> {
        let mut census = Census::new(self.parameters()?);
        let ranges = soup_ranges("ranges", self.ranges)?;
        if let Some((soup, ..)) = SoupRange::shared(ranges.iter().map(|range| (range, ()))) {
            return Err(Damaged(format!("`ranges` hold the soup {} twice", soup.0)));
        }
        let missing = soup_ranges("missing", self.missing.unwrap_or_default())?;
        census.planned = ranges.iter().cloned().chain(missing).collect();
        census.ranges = Ranges::from_iter(ranges);

        for Entry { apgcode, count, samples, .. } in self.census {
            let tally = Tally { count, samples: least(samples, SAMPLES) };
            if census.objects.insert(apgcode.clone(), tally).is_some() {
                return Err(Damaged(format!("`census` lists {apgcode} twice")));
            }
        }
        let lifespan = |Lifespan { soup, settles_at }| (Reverse(settles_at), soup);
        census.longest = least(self.longest.into_iter().map(lifespan).collect(), LONGEST);
        census.unresolved = least(self.unresolved, MAX_UNRESOLVED);
        census.unresolved_count =
            self.unresolved_count.unwrap_or(0).max(census.unresolved.len() as u64);

        for (name, stated, sum) in
            [("soups", self.soups, census.soups()), ("objects", self.objects, census.total())]
        {
            if stated != sum {
                return Err(Damaged(format!(
                    "`{name}` is {stated}, but the {name} that it lists add up to {sum}"
                )));
            }
        }
        Ok(census)
    }
}

fn soup_ranges(field: &str, ranges: Vec<Range>) -> Result<Vec<SoupRange>, CensusError> {
    let checked = |(index, Range { seed, first, soups })| match first.saturating_add(soups) {
        end @ ..=SoupRange::MAX_END => Ok(SoupRange { seed, first, end }),
        _ => Err(Damaged(format!("{field}[{index}]: expected soups below 10^18"))),
    };
    ranges.into_iter().enumerate().map(checked).collect()
}

/// The least `limit` of some items, in order.
fn least<T: Ord>(mut items: Vec<T>, limit: usize) -> Vec<T> {
    items.sort();
    items.truncate(limit);
    items
}
