//! When a ship may stay off the arena's grid: for as long as nothing can reach it.
//!
//! Time is counted in passes. Cells that have [`CLEARANCE`] empty columns or rows between them
//! cannot affect each other within one, whatever the rule.

use super::grid::HALO;
use crate::engine::ship::{Criteria, Ship};
use crate::geometry::Area;

pub(super) const CLEARANCE: i32 = 2 * HALO;

/// Most ships are small, and soon back.
pub(super) const COMMON: Criteria = Criteria { stride: HALO as u32, periods: 1..=8, max_side: 40 };
/// Nearly all that Life's soups make have period 4, which is one pass.
pub(super) const COMMON_IN_LIFE: Criteria = Criteria { periods: 1..=1, ..COMMON };
/// The others, and flotillas that fly as one.
pub(super) const RARE: Criteria = Criteria { periods: 1..=24, ..COMMON };

/// Whether a ship will never again come near anything within `area`.
pub(super) fn has_left(ship: &Ship, area: Area, now: u64) -> bool {
    let drift = moves(ship, 1);
    (now..now + ship.period()).all(|pass| stays_apart(ship.at(pass).1.gaps(area.cast()), drift))
}

/// For how many passes a ship keeps clear of whatever grows out of `area`, at a halo a pass.
pub(super) fn passes_apart(ship: &Ship, area: Area, now: u64) -> u64 {
    let gaps = ship.at(now).1.gaps(area.cast());
    let passes = |(gap, drift): (i64, i64)| {
        // Any ship but one that draws away in every pass may also come a halo nearer.
        let (room, halo) = ((gap - i64::from(CLEARANCE - HALO)).max(0) as u64, HALO as u64);
        if ship.period() == 1 && drift >= 0 { room / halo } else { (room + halo) / (2 * halo) }
    };
    gaps.into_iter().zip(moves(ship, 1)).map(passes).fold(0, u64::max)
}

pub(super) fn never_meet(a: &Ship, b: &Ship, now: u64) -> bool {
    let period = a.period() * b.period();
    let drift = [0, 1, 2, 3].map(|side| moves(a, b.period())[side] - moves(b, a.period())[side]);
    (now..now + period).all(|pass| stays_apart(a.at(pass).1.gaps(b.at(pass).1), drift))
}

/// A ship's move in so many of its periods: east, south, west and north.
fn moves(ship: &Ship, periods: u64) -> [i64; 4] {
    let (dx, dy) = ship.shift;
    [dx, dy, -dx, -dy].map(|distance| periods as i64 * distance)
}

/// Whether at all times one of the gaps is wide enough, if each widens by its `drift` a period.
fn stays_apart(gaps: [i64; 4], drift: [i64; 4]) -> bool {
    // The periods in which all are too narrow.
    let (mut first, mut last) = (0, i64::MAX);
    for (lack, drift) in gaps.into_iter().map(|gap| i64::from(CLEARANCE) - gap).zip(drift) {
        match drift {
            0 if lack <= 0 => return true,
            0 => {}
            1.. => last = last.min((lack - 1).div_euclid(drift)),
            _ => first = first.max((-lack).div_euclid(-drift) + 1),
        }
    }
    first > last
}
