//! A reaction in one line of words.

use std::fmt;

use super::answer::{Reaction, ReactionKind, Remarks, Ship};
use crate::analysis::Identity;
use crate::analysis::display::census_in_words;
use crate::geometry::Point;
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
        let Remarks { kept, is_disturbed, changing, needed_limit, .. } = &self.remarks;
        let is_synthesis = self.kind == Some(ReactionKind::Synthesis);
        let repeat_time = match (self.repeat_time, needed_limit) {
            (Some(time), _) => Some(format!("repeat time {time}{}", lower.unwrap_or_default())),
            (_, Some(limit)) => {
                Some(format!("the repeat time needs a limit of {limit} generations"))
            }
            _ => self.recovers_at.as_ref().map(|_| "no repeat time".to_owned()),
        };
        // A reflector or an eater has a repeat time only if it is rewindable.
        let implies_rewindable = !is_synthesis && self.repeat_time.is_some();
        let recovery = |generation| match is_disturbed {
            true => format!("recovers at {generation}"),
            false => "never disturbed".to_owned(),
        };
        let conflict =
            |back| format!("not rewindable: a conflict {} back", counted(back, "generation"));
        let clauses = [
            Some(self.summary()),
            (is_synthesis && !kept.is_empty())
                .then(|| format!("unchanged: {}", census_in_words(kept))),
            self.recovers_at.as_ref().map(recovery),
            repeat_time,
            (!implies_rewindable && self.rewindable == Some(true)).then(|| "rewindable".to_owned()),
            self.conflict.map(conflict),
            // A reflector that is shown at work would pass for a synthesis, or for nothing.
            (changing.as_ref()).map(|Point { x, y }| {
                format!("the rest is already changing at the start, at ({x}, {y})")
            }),
        ];
        f.write_str(&Vec::from_iter(clauses.into_iter().flatten()).join("; "))
    }
}

impl Reaction {
    fn summary(&self) -> String {
        let Remarks { identity, inputs, outputs, made, .. } = &self.remarks;
        let made = [&made[..], outputs].concat();
        let [inputs, outputs] = [inputs, outputs].map(|census| census_in_words(census));
        let (Some(kind), Some(end)) = (self.kind, &self.settles_at) else {
            return match (self.inputs.is_empty(), matches!(identity, Identity::Undetermined { .. }))
            {
                (true, true) => format!("no ship has met anything within the limit ({identity})"),
                (true, false) => format!("no ship meets anything ({identity})"),
                (false, true) => {
                    format!("{inputs} in, and it has not settled within the limit ({identity})")
                }
                (false, false) => {
                    format!("{inputs} in, and it does not settle into objects ({identity})")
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
