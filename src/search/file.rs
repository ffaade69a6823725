//! A census as JSON, and back. A file that does not add up is refused.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::census::{Census, LONGEST, MAX_UNRESOLVED, Parameters, SAMPLES, Tally};
use super::ids::{Ranges, SoupId, SoupRange};
use crate::analysis::DEFAULT_MAX_GENERATIONS;
use crate::library;
use crate::rule::{Family, Rule, RuleError};
use crate::soup::Hand;
use crate::text::quoted;

/// Format 2 differs only in the hand of its soups, and is written only where that matters.
const NEWEST_FORMAT: u64 = 2;

fn ranges_json(ranges: &Ranges) -> Value {
    ranges
        .iter()
        .map(|range| json!({"seed": range.seed, "first": range.first, "soups": range.len()}))
        .collect()
}

fn ids_json(ids: &[SoupId]) -> Value {
    ids.iter().map(|id| id.0.as_str()).collect()
}

impl Census {
    pub(crate) fn to_json(&self) -> Value {
        let Parameters { rule, symmetry, hand, max_generations } = self.parameters;
        let entry = |(apgcode, tally): (&str, &Tally)| {
            let name = library::name_of(apgcode, &rule);
            json!({"apgcode": apgcode, "name": name, "count": tally.count, "samples": ids_json(&tally.samples)})
        };
        let lifespan = |(Reverse(settles_at), soup): &(_, SoupId)| json!({"soup": soup.0, "settles_at": settles_at});
        let mut fields = json!({
            "format": if hand == Hand::Shown { 1 } else { NEWEST_FORMAT },
            "rule": rule.to_string(),
            "symmetry": symmetry.name(),
            "max_generations": max_generations,
            "soups": self.ranges.soups(),
            "objects": self.total(),
            "ranges": ranges_json(&self.ranges),
            "missing": ranges_json(&self.missing()),
            "census": Value::from_iter(self.ranked().into_iter().map(entry)),
            "longest": Value::from_iter(self.longest.iter().map(lifespan)),
            "unresolved": ids_json(&self.unresolved),
            "unresolved_count": self.unresolved_count,
        });
        if let Family::File(file) = rule.family() {
            fields["rule_file"] = file.text().into();
        }
        fields
    }

    /// An error names the field and says what is wrong with it.
    pub(crate) fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let value: Value = serde_json::from_slice(bytes)
            .map_err(|error| format!("not a census, or a damaged one: {error}"))?;
        let file = Field { value: &value, path: String::new() };
        match file.get("format").number() {
            Ok(format @ 1..=NEWEST_FORMAT) => {
                read(&file, format).map_err(|cause| format!("the census is damaged: {cause}"))
            }
            Ok(format) => Err(format!("a census of format {format}, which needs a newer release")),
            Err(cause) => Err(format!("not a census: {cause}")),
        }
    }
}

fn read(file: &Field, format: u64) -> Result<Census, String> {
    let rule = match file.get("rule_file").value.as_str() {
        Some(text) => Rule::from_file(text),
        None => file.get("rule").text()?.parse(),
    };
    let rule = rule.map_err(|error: RuleError| error.to_string())?;
    let mut census = Census::new(Parameters {
        rule,
        hand: if format == 1 { Hand::Shown } else { Hand::for_rule(&rule) },
        symmetry: file.get("symmetry").text()?.parse()?,
        max_generations: file
            .get("max_generations")
            .unless_absent(Field::number)?
            .unwrap_or(DEFAULT_MAX_GENERATIONS),
    });

    let ranges = file.get("ranges").list(Field::range)?;
    if let Some((soup, ..)) = SoupRange::shared(ranges.iter().map(|range| (range, ()))) {
        return Err(format!("`ranges` hold the soup {} twice", soup.0));
    }
    let missing = file.get("missing").unless_absent(|missing| missing.list(Field::range))?;
    census.planned = ranges.iter().cloned().chain(missing.unwrap_or_default()).collect();
    census.ranges = ranges.into_iter().collect();

    let entry = |entry: &Field| {
        let samples = entry.get("samples").ordered(Field::id, SAMPLES)?;
        Ok((entry.get("apgcode").word()?, Tally { count: entry.get("count").number()?, samples }))
    };
    for (apgcode, tally) in file.get("census").list(entry)? {
        if census.objects.insert(apgcode.clone(), tally).is_some() {
            return Err(format!("`census` lists {apgcode} twice"));
        }
    }
    let lifespan =
        |entry: &Field| Ok((Reverse(entry.get("settles_at").number()?), entry.get("soup").id()?));
    census.longest = file.get("longest").ordered(lifespan, LONGEST)?;
    census.unresolved = file.get("unresolved").ordered(Field::id, MAX_UNRESOLVED)?;
    let count = file.get("unresolved_count").unless_absent(Field::number)?;
    census.unresolved_count = count.unwrap_or(0).max(census.unresolved.len() as u64);

    for (name, sum) in [("soups", census.ranges.soups()), ("objects", census.total())] {
        let stated = file.get(name).number()?;
        if u128::from(stated) != sum {
            return Err(format!(
                "`{name}` is {stated}, but the {name} that it lists add up to {sum}"
            ));
        }
    }
    Ok(census)
}

/// A part of a JSON document, with the way to it.
struct Field<'a> {
    value: &'a Value,
    path: String,
}

impl<'a> Field<'a> {
    fn get(&self, key: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { value: &self.value[key], path: format!("{}{dot}{key}", self.path) }
    }

    fn unexpected(&self, expected: &str) -> String {
        let found = if self.value.is_null() {
            "missing".to_owned()
        } else {
            quoted(&self.value.to_string())
        };
        format!("`{}` is {found}, expected {expected}", self.path)
    }

    fn unless_absent<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        (!self.value.is_null()).then(|| read(self)).transpose()
    }

    fn number(&self) -> Result<u64, String> {
        self.value.as_u64().ok_or_else(|| self.unexpected("a whole number"))
    }

    fn text(&self) -> Result<&'a str, String> {
        self.value.as_str().ok_or_else(|| self.unexpected("text"))
    }

    /// Text that is safe in a terminal, a shell and a haul.
    fn word(&self) -> Result<String, String> {
        let word = self
            .value
            .as_str()
            .filter(|word| !word.is_empty() && word.chars().all(SoupRange::is_plain));
        word.map(str::to_owned).ok_or_else(|| self.unexpected("a word of letters and digits"))
    }

    fn id(&self) -> Result<SoupId, String> {
        self.word().map(SoupId)
    }

    fn range(&self) -> Result<SoupRange, String> {
        let (seed, first) = (self.get("seed").word()?, self.get("first").number()?);
        let end =
            first.checked_add(self.get("soups").number()?).filter(|&end| end <= SoupRange::MAX_END);
        Ok(SoupRange { seed, first, end: end.ok_or_else(|| self.unexpected("soups below 10^18"))? })
    }

    fn list<T>(&self, read: impl Fn(&Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let items = self.value.as_array().ok_or_else(|| self.unexpected("a list"))?;
        let item = |(index, value)| read(&Self { value, path: format!("{}[{index}]", self.path) });
        items.iter().enumerate().map(item).collect()
    }

    fn ordered<T: Ord>(
        &self,
        read: impl Fn(&Self) -> Result<T, String>,
        limit: usize,
    ) -> Result<Vec<T>, String> {
        let mut items = self.list(read)?;
        items.sort();
        items.truncate(limit);
        Ok(items)
    }
}
