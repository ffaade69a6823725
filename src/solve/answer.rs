//! What a search gives.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::analysis::json::Integer;
use crate::format::Format;
use crate::geometry::Point;
use crate::pattern::Document;

/// The first generation of a solution. It serializes as `life solve --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Its cells, in their place.
    pub document: Document,
    /// For a still life, an oscillator or a ship of two states.
    pub apgcode: Option<String>,
}

/// How a search ended. It serializes as the last line of `life solve --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The number of solutions that were given or counted.
    pub count: u64,
    /// The population of the solutions, if the best was asked for.
    pub best_population: Option<usize>,
    /// Why the list is not whole, or the best is not proved.
    pub unfinished: Option<Unfinished>,
    /// None if they were only counted.
    pub solutions: Vec<Solution>,
    /// The longest front of a ship, if a search row by row was stopped without one.
    pub partial: Option<Document>,
}

/// What is known of a problem. It displays as its name in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a solution, which the plain stepper has checked.
    Found,
    /// The whole space was covered, and holds no solution.
    None,
    /// The search was stopped first.
    Unknown,
}

/// Why a search did not cover its space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unfinished {
    /// It was called off.
    Cancelled,
    /// It reached the memory limit.
    OutOfMemory,
    /// A search row by row met ships, and does not go through all the ways to lengthen them.
    Endless,
    /// A search row by row has covered 18 cells across, or 36 with a mirror, and can go no broader.
    TooBroad,
}

impl Answer {
    /// Found, none or unknown.
    pub fn result(&self) -> Verdict {
        match (self.count, self.unfinished) {
            (0, None) => Verdict::None,
            (0, Some(_)) => Verdict::Unknown,
            _ => Verdict::Found,
        }
    }

    /// Whether all that was asked was done.
    pub fn is_complete(&self) -> bool {
        self.unfinished.is_none()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// RLE on one line, without its header.
pub(crate) fn bare_rle(document: &Document) -> String {
    let mut file = Vec::new();
    document.write(Format::Rle, &mut file).expect("a solution is within the limits of RLE");
    let file = String::from_utf8_lossy(&file);
    let body = String::from_iter(file.lines().skip_while(|line| !line.starts_with('x')).skip(1));
    body.split_inclusive('!').take(1).collect()
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Point { x, y } = self.document.bounds().map(|it| it.corner()).unwrap_or_default();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rle", &bare_rle(&self.document))?;
        map.serialize_entry("x", &Integer(&x))?;
        map.serialize_entry("y", &Integer(&y))?;
        map.serialize_entry("population", &Integer(&self.document.pattern().population()))?;
        map.serialize_entry("apgcode", &self.apgcode)?;
        map.end()
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("result", &self.result().to_string())?;
        map.serialize_entry("count", &self.count)?;
        map.serialize_entry("complete", &self.is_complete())?;
        if let Some(partial) = &self.partial {
            map.serialize_entry("partial", &bare_rle(partial))?;
        }
        map.end()
    }
}
