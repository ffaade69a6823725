//! The rows of a census: what an object's apgcode says about it.

use super::census::Census;
use crate::analysis::{self, CensusEntry, DEFAULT_MAX_GENERATIONS};
use crate::engine::Limits;
use crate::format::{apgcode, library};
use crate::pattern::Document;
use crate::rule::Rule;

/// In bytes. It also bounds the time spent on a code in a file that is no ship.
const MEMORY_FOR_A_SHIP: usize = 16 << 20;

impl Census {
    /// Each object with its name, period and speed, commonest first. The period of one that grows
    /// is that of its population.
    pub fn entries(&self) -> impl Iterator<Item = CensusEntry> {
        self.counts().map(|(apgcode, count)| CensusEntry {
            apgcode: apgcode.to_owned(),
            name: library::name_of(apgcode, &self.parameters.rule),
            count,
            period: kind_and_number(apgcode)
                .filter(|(kind, _)| *kind != "xs")
                .map_or(1, |(_, period)| period),
            speed: speed(apgcode, self.parameters.rule),
        })
    }
}

/// The kind of an object, such as `xp`, and its period or its population.
pub(super) fn kind_and_number(code: &str) -> Option<(&str, u64)> {
    let (kind, digits) = apgcode::prefix(code)?;
    Some((kind, digits.parse().ok()?))
}

/// A code does not say how a ship moves, so the ship is run for its period.
pub(super) fn speed(code: &str, rule: Rule) -> Option<String> {
    let Some(("xq", period @ ..=DEFAULT_MAX_GENERATIONS)) = kind_and_number(code) else {
        return None;
    };
    let ship = Document { rule, ..Document::read(code.as_bytes()).ok()? };
    analysis::speed_of(&ship, period, &Limits::default().threads(1).max_memory(MEMORY_FOR_A_SHIP))
}
