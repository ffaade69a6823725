//! The three notations of Larger than Life.

use super::shape::Shape;
use super::{Counts, Larger};
use crate::rule::State;
use crate::rule::error::Cause;
use crate::text::quoted;

const MAX_RANGE: i32 = 500;
const EXPECTED: &str = "expected a rule such as R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45";

pub(in crate::rule) fn recognises(text: &str) -> bool {
    let first = text.split_once(',').map_or("", |(first, _)| first);
    first.strip_prefix(['r', 'R']).unwrap_or(first).parse::<u64>().is_ok()
}

pub(in crate::rule) fn parse(text: &str) -> Result<Larger, Cause> {
    let text = with_letters(text.to_ascii_uppercase());
    if let Some(family) = other_family(&text) {
        return Err(Cause::unsupported(family));
    }
    let (text, shape) = text.split_once(",N").unwrap_or((&text, "M"));
    let sections = || {
        let (head, counts) = text.split_once(",S")?;
        Some((head.strip_prefix('R')?.split_once(",C")?, counts.split_once(",B")?))
    };
    let ((range, rest), (survivals, births)) = sections().ok_or(Cause::malformed(EXPECTED))?;
    let (states, middle) = rest.split_once(",M").unzip();
    let range = number(range, 1, MAX_RANGE, "a range")?;
    let last_state =
        (number(states.unwrap_or(rest), 0, 256, "a number of states")?.max(2) - 1) as State;
    let middle = middle.map(|middle| number(middle, 0, 1, "an M")).transpose()?;
    let mut rule = Larger {
        shape: Shape::parse(shape, range, last_state)?,
        last_state,
        middle: middle.map(|middle| middle == 1),
        births: Vec::new(),
        survivals: Vec::new(),
        extremes: [0; 2],
    };

    let weights = rule.weights(false);
    let total: i32 = weights.iter().sum();
    rule.extremes = [0, 1].map(|state| total * rule.state_weight(state));
    let heaviest = (0..=last_state).map(|state| rule.state_weight(state)).max().unwrap_or(1);
    let most = heaviest * weights.iter().filter(|&&weight| weight > 0).sum::<i32>();
    (rule.survivals, rule.births) = (counts(survivals, most)?, counts(births, most)?);
    if rule.middle.is_some() && (rule.survivals.len(), rule.births.len()) != (1, 1) {
        return Err(Cause::malformed("with M, expected one range each, as in S34..58,B34..45"));
    }
    if rule.has_b0() && last_state > 1 {
        return Err(Cause::unsupported("B0 rules with more than two states"));
    }
    Ok(rule)
}

/// CAViewer has more families with a range. The letter that follows it tells them apart.
fn other_family(text: &str) -> Option<&'static str> {
    match text.split_once(',')?.1.as_bytes() {
        [b'D', b'0'..=b'9', ..] => Some("CAViewer's deficient rules"),
        [b'I', b'0'..=b'9', ..] => Some("CAViewer's integer rules"),
        [b'G', b'0'..=b'9', ..] => Some("CAViewer's regenerating Generations rules"),
        [b'B', ..] if text.contains(",G") => Some("CAViewer's extended Generations rules"),
        _ => None,
    }
}

/// Kellie Evans's five numbers, in the notation that names them.
fn with_letters(text: String) -> String {
    match text.split(',').collect::<Vec<_>>()[..] {
        [range, b1, b2, s1, s2] if !range.starts_with('R') => {
            format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM")
        }
        _ => text,
    }
}

fn number(text: &str, least: i32, most: i32, what: &str) -> Result<i32, Cause> {
    text.parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        Cause::malformed(format!("found {}, expected {what} from {least} to {most}", quoted(text)))
    })
}

/// Reads `3,5-9` or `5..9`.
fn counts(text: &str, most: i32) -> Result<Counts, Cause> {
    let mut ranges = Vec::new();
    for item in text.split(',').filter(|item| !item.is_empty()) {
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let low = number(low, 0, most, "a count")?;
        ranges.push((low, number(high, low, most, "a count")?));
    }
    ranges.sort_unstable();
    let mut merged = Counts::new();
    for (low, high) in ranges {
        match merged.last_mut() {
            Some(last) if low <= last.end() + 1 => *last = *last.start()..=high.max(*last.end()),
            _ => merged.push(low..=high),
        }
    }
    Ok(merged)
}
