//! What makes a pattern grow, found cell for cell.
//!
//! Seen from a gun or a puffer, one period changes nothing nearby: each ship or piece of debris
//! has taken the place of the one before it. Only far away, where the trails end, is there a
//! difference. So a period and a shift are right if the two generations differ only in objects that
//! have escaped. The objects that the later one has in excess are what the mechanism emits.
//!
//! A wick has no objects and is held at its far end, so a wickstretcher is compared near its tip.

use std::hash::BuildHasher;

use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::answer::{CensusEntry, Mechanism, MechanismKind};
use super::census::Classifier;
use super::gun;
use super::object::{MAX_CELLS, Object, bounds, pattern_of, positions, velocity};
use super::separate::{LIKELY_PERIODS, Parts, Span};
use super::subject::{Halt, Subject};
use super::sweep::Position;
use crate::geometry::Bounds;
use crate::rule::OFFSETS;

/// A mechanism's period is one of these multiples of its population's. One that turns into its
/// mirror image takes two, as does a gun of an odd period with a blinker in it.
const MULTIPLES: [u64; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 12];

/// The longest period to look for, if the cells that were gained are in no object and in no wick.
/// A Cordership has period 96, but carries debris that it takes several periods to use up.
const MAX_SHIP_PERIOD: u64 = 256;

/// The moves that are tried for one period, the shortest first.
const MAX_MOVES: usize = 4;

type Positions = FxHashSet<Position>;

/// The population has gained `growth` cells in every `period` from generation `since`.
pub(super) fn find(
    subject: &mut Subject,
    since: u64,
    period: u64,
    growth: u64,
) -> Result<Option<Mechanism>, Halt> {
    if !subject.has_census() {
        return Ok(None);
    }
    let rounds = period.lcm(&subject.rule_period());
    for (attempt, max_period) in (1..).zip(LIKELY_PERIODS.into_iter().chain([MAX_SHIP_PERIOD])) {
        // By then the first objects have had the time to get clear.
        let age = (3 + attempt) * rounds + 16 * max_period;
        let Some(dissection) = Dissection::at(subject, since + age, max_period)? else { break };
        // The cells that were gained show where to look: among the objects, or in one long part.
        let gained = (age / period).saturating_mul(growth) as usize;
        if dissection.cells.len() - dissection.core.len() > gained / 4
            && let Some(mut found) = dissection.mechanism(subject, rounds)?
        {
            let is_small =
                dissection.cells.len().saturating_mul(found.period as usize) <= MAX_CELLS;
            if found.kind == MechanismKind::Gun && (is_small || subject.question.wants_details) {
                let measured = measure_gun(subject, dissection, found.period, max_period);
                (found.changes, found.envelope) = Halt::unless_stopped(measured)?.flatten().unzip();
            }
            return Ok(Some(found));
        }
        let has_long_part = dissection.largest_part.len() > gained / 8;
        let has_loose_parts = dissection.core.len() > gained / 2 && !has_long_part;
        if LIKELY_PERIODS.last() == Some(&max_period) && !has_loose_parts {
            break;
        }
        if attempt == 1
            && has_long_part
            && let Some(found) = wickstretcher(subject, dissection, rounds)?
        {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The changes and the envelope of a gun, in the period that follows its dissection.
fn measure_gun(
    subject: &mut Subject,
    dissection: Dissection,
    period: u64,
    max_period: u64,
) -> Result<Option<(u64, Bounds)>, Halt> {
    let first = dissection.generation;
    drop(dissection);
    // By then the ships that leave in that period are clear of the gun.
    let Some(later) = Dissection::at(subject, first + period + 2 * max_period, max_period)? else {
        return Ok(None);
    };
    let ships = Vec::from_iter(later.escaped.iter().filter(|object| object.is_ship()));
    gun::measure(subject, &ships, (first, later.generation), period)
}

/// The largest part must lengthen as its tip moves.
fn wickstretcher(
    subject: &mut Subject,
    dissection: Dissection,
    period: u64,
) -> Result<Option<Mechanism>, Halt> {
    let (early, before) = (dissection.generation, dissection.length());
    drop(dissection);
    let bounds = subject.start().cells.bounds();
    let Some(size) = bounds.and_then(|bounds| u32::try_from(bounds.longer_side()).ok()) else {
        return Ok(None);
    };
    // By then the tip is further from the start than anything that stayed.
    let late = 2 * early + (32 * u64::from(size)).min(subject.question.max_generations);
    let Some(mut dissection) = Dissection::at(subject, late, LIKELY_PERIODS[0])? else {
        return Ok(None);
    };
    let added = dissection.length() - before;
    if added <= 0 {
        return Ok(None);
    }
    dissection.look_at_the_tip();
    Ok(dissection.mechanism(subject, period)?.filter(|found| {
        let travelled = found.dx.abs().max(found.dy.abs()) * ((late - early) / found.period) as i64;
        travelled > 0 && 2 * added > travelled
    }))
}

/// One generation of a growing pattern, taken apart.
struct Dissection {
    generation: u64,
    cells: Positions,
    /// The objects that are still undisturbed when the run is twice as old.
    escaped: Vec<Object>,
    /// All the other cells, shuffled so that a wrong move soon shows.
    core: Vec<Position>,
    largest_part: Vec<Position>,
    /// The centre and the radius of all that is compared, for a wickstretcher.
    tip: Option<(Position, i64)>,
}

fn distance(a: Position, b: Position) -> i64 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

fn moved((x, y): Position, (dx, dy): Position) -> Position {
    (x + dx, y + dy)
}

impl Dissection {
    fn at(subject: &mut Subject, first: u64, max_period: u64) -> Result<Option<Self>, Halt> {
        let span = Span::Open { max_period };
        let Some(parts) = Parts::of(&subject.pattern_at(first)?, first, span, subject) else {
            return Ok(None);
        };
        let (objects, later) = (Vec::from_iter(parts.objects(subject)), 2 * parts.generation);
        let foreseen =
            pattern_of(objects.iter().flatten().flat_map(|object| object.cells_at(later)));
        let missing = positions(&foreseen.without(&subject.pattern_at(later as u64)?), usize::MAX);
        let missing = Positions::from_iter(missing.unwrap_or_default());
        let (mut escaped, mut core) = (Vec::new(), Vec::new());
        for (object, cells) in objects.into_iter().zip(&parts.cells) {
            match object {
                Some(object)
                    if !object.cells_at(later).any(|position| missing.contains(&position)) =>
                {
                    escaped.push(object)
                }
                _ => core.extend(cells),
            }
        }
        core.sort_by_cached_key(|position| FxBuildHasher.hash_one(position));
        Ok(Some(Self {
            generation: parts.generation as u64,
            cells: parts.cells.iter().flatten().copied().collect(),
            escaped,
            core,
            largest_part: parts.cells.last().cloned().unwrap_or_default(),
            tip: None,
        }))
    }

    /// The longer side of the largest part.
    fn length(&self) -> i64 {
        bounds(self.largest_part.iter().copied()).map_or(0, |area| area.longer_side() - 1)
    }

    fn look_at_the_tip(&mut self) {
        let furthest = self.largest_part.iter().max_by_key(|(x, y)| x.abs() + y.abs());
        let (tip, radius) = (furthest.copied().unwrap_or_default(), self.length() / 3);
        self.core.retain(|&position| distance(position, tip) <= radius);
        self.tip = Some((tip, radius));
    }

    fn mechanism(&self, subject: &mut Subject, period: u64) -> Result<Option<Mechanism>, Halt> {
        for period in MULTIPLES.map(|times| times * period) {
            let Some(later) = self.cells_after(subject, period)? else { break };
            let works = |shift| Some((shift, self.emitted(subject, &later, period, shift)?));
            let Some((shift, mut emits)) = self.moves(&later, period).into_iter().find_map(works)
            else {
                continue;
            };
            drop(later);
            let (period, (dx, dy)) =
                subject.least_cycle(period, shift, |subject, period, shift| {
                    let later = self.cells_after(subject, period)?;
                    let found =
                        later.and_then(|later| self.emitted(subject, &later, period, shift));
                    Ok(found.map(|found| emits = found).is_some())
                })?;
            let kind = match (dx, dy) {
                _ if self.tip.is_some() => MechanismKind::Wickstretcher,
                (0, 0) => MechanismKind::Gun,
                _ if emits.iter().all(|entry| entry.speed.is_some()) => MechanismKind::Rake,
                _ => MechanismKind::Puffer,
            };
            return Ok(Some(Mechanism {
                kind,
                period,
                dx,
                dy,
                emits,
                changes: None,
                envelope: None,
            }));
        }
        Ok(None)
    }

    fn cells_after(&self, subject: &mut Subject, period: u64) -> Result<Option<Positions>, Halt> {
        let pattern = subject.pattern_at(self.generation + period)?;
        Ok(positions(&pattern, subject.room_for(8 * size_of::<Position>()))
            .map(Positions::from_iter))
    }

    /// The moves that lay the core on cells that live `period` later.
    fn moves(&self, later: &Positions, period: u64) -> Vec<Position> {
        let Some(&first) = self.core.first() else { return Vec::new() };
        let mut moves: Vec<Position> = (later.iter())
            .filter(|&&position| distance(position, first) <= period as i64)
            .map(|position| (position.0 - first.0, position.1 - first.1))
            .filter(|&shift| {
                self.core.iter().all(|&position| later.contains(&moved(position, shift)))
            })
            .collect();
        moves.sort_unstable_by_key(|&shift| (distance(shift, (0, 0)), shift));
        moves.truncate(MAX_MOVES);
        moves
    }

    /// The objects that `later` has and this generation, moved by `shift`, lacks. It gives `None` if
    /// they differ in more than escaped objects.
    fn emitted(
        &self,
        subject: &Subject,
        later: &Positions,
        period: u64,
        shift: Position,
    ) -> Option<Vec<CensusEntry>> {
        let before =
            Positions::from_iter(self.cells.iter().map(|&position| moved(position, shift)));
        let differing = Positions::from_iter(before.symmetric_difference(later).copied());
        // A differing cell beside an object makes it a piece of another, as a tub is of a boat.
        let differs = |position| {
            OFFSETS
                .iter()
                .any(|&(dx, dy)| differing.contains(&moved(position, (dx.into(), dy.into()))))
        };
        let (now, pace) = (self.generation as i64, velocity(shift, period as i64));
        let (mut unexplained, mut weighted) = (differing.clone(), Vec::new());
        for object in self.escaped.iter().filter(|object| object.orbit.velocity() != pace) {
            for (generation, shift, weight) in [(now + period as i64, (0, 0), 1), (now, shift, -1)]
            {
                let cells = object.cells_at(generation).map(|position| moved(position, shift));
                if cells.clone().any(differs) {
                    cells.for_each(|position| _ = unexplained.remove(&position));
                    weighted.push((object, weight));
                }
            }
        }
        let counts = |position| {
            self.tip.is_none_or(|(tip, radius)| distance(position, moved(tip, shift)) <= radius)
        };
        if unexplained.into_iter().any(counts) {
            return None;
        }
        let emits = Classifier::new(subject).balance(weighted.into_iter());
        (self.tip.is_some() || !emits.is_empty()).then_some(emits)
    }
}
