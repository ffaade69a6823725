//! The heat and the envelope of a gun, without the ships that have left it.
//!
//! A ship is part of the gun up to the last generation in which another cell touches it. That is
//! found by running the ships that are known to have escaped backward, beside the real pattern.

use std::ops::RangeInclusive;

use num_traits::ToPrimitive;

use super::object::{Object, pattern_of, positions};
use super::subject::{Halt, Subject};
use super::sweep::Position;
use crate::geometry::Bounds;
use crate::pattern::Pattern;

/// The changes of cells in one `period` from generation `first`, and the bounds over that time.
/// `ships` are those that have escaped by `last`. It gives `None` unless the rest comes back.
pub(super) fn measure(
    subject: &mut Subject,
    ships: &[&Object],
    (first, last): (u64, u64),
    period: u64,
) -> Result<Option<(u64, Bounds)>, Halt> {
    let Some(departures) = departures(subject, ships, first..=last)? else { return Ok(None) };
    let without_ships = |cells: &Pattern, now: u64, gone_by: u64| {
        let gone = ships.iter().zip(&departures).filter(|(_, departure)| **departure <= gone_by);
        cells.without(&pattern_of(gone.flat_map(|(ship, _)| ship.cells_at(now as i64))))
    };
    let mut simulation = subject.simulation_at(first)?;
    let start = without_ships(simulation.cells().occupied(), first, first);
    let (mut gun, mut changes, mut envelope) = (start.clone(), 0, start.bounds());
    for now in first + 1..=first + period {
        subject.advance(&mut simulation, now)?;
        let cells = simulation.cells();
        let changed = gun.xor(&without_ships(cells.occupied(), now, now - 1));
        changes += changed.population().to_u64().unwrap_or(0);
        gun = without_ships(cells.occupied(), now, now);
        envelope = envelope.zip(gun.bounds()).map(|(so_far, bounds)| so_far.union(&bounds));
    }
    Ok(envelope.filter(|_| gun == start).map(|envelope| (changes, subject.in_document(envelope))))
}

/// For each ship, the first of these generations from which it is there and untouched.
fn departures(
    subject: &mut Subject,
    ships: &[&Object],
    generations: RangeInclusive<u64>,
) -> Result<Option<Vec<u64>>, Halt> {
    let mut departures = vec![*generations.start(); ships.len()];
    let mut simulation = subject.simulation_at(*generations.start())?;
    for now in generations {
        subject.advance(&mut simulation, now)?;
        let room = subject.room_for(2 * size_of::<Position>());
        let Some(cells) = positions(simulation.cells().occupied(), room) else { return Ok(None) };
        for (ship, departure) in ships.iter().zip(&mut departures) {
            if !ship.stands_apart(now as i64, &cells) {
                *departure = now + 1;
            }
        }
    }
    Ok(Some(departures))
}
