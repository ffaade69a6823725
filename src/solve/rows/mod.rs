//! Ships of any length, row by row.
//!
//! The rows of all generations form one `sequence`, in which the last two periods decide what may
//! follow. So the fronts of ships are paths in a finite `graph`, and a ship is a path from empty
//! rows back to empty rows, as in Eppstein's "Searching for spaceships".
//!
//! A `walker` goes depth first, with a `look_ahead`, as far as a horizon. If it gets there, it
//! leaves what is untried along its path as jobs, and the shortest job is taken next. So an
//! endless front cannot hide a short ship, and only the few fronts that get far take memory. Their
//! states are noted as `seen` and never entered again, which makes the search end.
//!
//! Each column multiplies the work many times, so all narrower strips are searched first.

mod graph;
mod look_ahead;
mod rule;
mod seen;
mod sequence;
mod set;
#[cfg(test)]
mod tests;
mod walker;

use super::method::{Monitor, Outcome, Resources};
use super::strip::{Mirror, Ship, Strip};

/// The longest period, which is far beyond any that could be searched.
pub const MAX_PERIOD: usize = 100;

pub fn search(strip: &Strip, resources: &Resources, monitor: &dyn Monitor<Ship>) -> Outcome {
    let (columns, step) = match strip.mirror {
        Mirror::None => (strip.breadth, 1),
        // The axis of a glide stays on a column, or between two.
        Mirror::Glide => (strip.breadth, 2),
        Mirror::Plain => (strip.breadth.div_ceil(2), 1),
        Mirror::Gutter => (strip.breadth / 2, 1),
    };
    for width in (1..=columns).filter(|width| (columns - width).is_multiple_of(step)) {
        let search = match width {
            ..=6 => walker::search::<1>,
            7..=10 => walker::search::<2>,
            11..=14 => walker::search::<3>,
            15..=18 => walker::search::<4>,
            _ => return Outcome::TooBroad,
        };
        let outcome = search(strip, width, resources, monitor);
        if outcome != Outcome::Exhausted {
            return outcome;
        }
    }
    Outcome::Exhausted
}
