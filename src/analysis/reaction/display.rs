//! A reaction in one line of words.

use std::fmt;

use super::answer::{Reaction, ReactionKind, Ship};
use crate::analysis::display::census_in_words;
use crate::text::{counted, listed};

/// More of the lower spacings are only counted.
const MAX_LISTED: usize = 6;

impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = match self.also_at.len() {
            ..=MAX_LISTED => listed(&self.also_at, "and"),
            count => Some(counted(count, "lower spacing")),
        };
        let lower = lower.map(|lower| format!(", and also at {lower}"));
        let repeat_time =
            self.repeat_time.map(|time| format!("repeat time {time}{}", lower.unwrap_or_default()));
        let is_synthesis = self.kind == Some(ReactionKind::Synthesis);
        // A reflector or an eater has a repeat time only if it is rewindable.
        let implies_rewindable = !is_synthesis && repeat_time.is_some();
        let conflict =
            |back| format!("not rewindable: a conflict {} back", counted(back, "generation"));
        let clauses = [
            Some(self.summary()),
            self.recovers_at.as_ref().map(|generation| format!("recovers at {generation}")),
            repeat_time,
            (!implies_rewindable && self.rewindable == Some(true)).then(|| "rewindable".to_owned()),
            self.conflict.map(conflict),
            // A reflector that is shown at work would pass for a synthesis of itself.
            (is_synthesis && self.rewindable.is_none())
                .then(|| "the rest is already changing at the start".to_owned()),
        ];
        f.write_str(&Vec::from_iter(clauses.into_iter().flatten()).join("; "))
    }
}

impl Reaction {
    fn summary(&self) -> String {
        let [inputs, outputs] =
            [&self.input_census, &self.output_census].map(|census| census_in_words(census));
        let (Some(kind), Some(end)) = (self.kind, &self.settles_at) else {
            return match self.inputs[..] {
                [] => format!("no ship meets anything ({})", self.identity),
                _ => {
                    format!("{inputs} in, and it does not settle into objects ({})", self.identity)
                }
            };
        };
        match kind {
            ReactionKind::Reflector => {
                let turn = match (&self.inputs[..], &self.outputs[..]) {
                    ([input], [output]) => format!(" turned {}°", degrees(input, output)),
                    _ => String::new(),
                };
                format!("a reflector: {inputs} in, {outputs} out{turn}")
            }
            ReactionKind::Eater => format!("an eater: {inputs} in, nothing out"),
            ReactionKind::Synthesis => {
                let make = if self.inputs.len() == 1 { "makes" } else { "make" };
                let made = [&self.product[..], &self.output_census].concat();
                let made = if made.is_empty() { "nothing".into() } else { census_in_words(&made) };
                format!("a synthesis: {inputs} {make} {made} at generation {end}")
            }
        }
    }
}

/// The angle between two ships' directions, on the square grid.
fn degrees(from: &Ship, to: &Ship) -> f64 {
    let [(ax, ay), (bx, by)] = [from, to].map(|ship| (ship.object.dx, ship.object.dy));
    ((ax * by - ay * bx).abs() as f64).atan2((ax * bx + ay * by) as f64).to_degrees().round()
}
