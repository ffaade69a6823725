//! Shows cheaply that a pattern has not settled, where a separation would take long to fail.
//!
//! Cells that touch or give birth together belong to one object. If that is periodic, they come
//! again somewhere after each of its periods. The search for them is baby-step giant-step: a few
//! generations of them in a row are looked for in every so many generations of the whole.

use rustc_hash::FxHashMap;

use super::claims::Owner;
use super::object::{normalised, positions};
use super::separate::{Span, UnionFind, max_swell};
use super::subject::{Halt, Subject};
use super::sweep::{Position, Tables};
use crate::pattern::{Budget, Template};

/// Up to this period, a separation is about as quick.
const SHORT_PERIOD: u64 = 16;

/// Whether something in generation `now` is no part of any object with a period up to `max_period`.
/// `false` says nothing.
pub(super) fn is_found(subject: &mut Subject, now: u64, max_period: u64) -> Result<bool, Halt> {
    let Some(tables) = subject.tables().filter(|_| max_period > SHORT_PERIOD) else {
        return Ok(false);
    };
    let mut simulation = subject.simulation_at(now)?;
    let capacity = Span::Open { max_period }.capacity(subject);
    let Some(cells) = positions(simulation.cells().live(&subject.start().rule), capacity) else {
        return Ok(false);
    };
    let (stride, budget) = ((max_period / 4).isqrt(), Budget::of(subject.room_for(1)));
    let Some(templates) = largest_part(&cells, now, stride, &tables, &budget) else {
        return Ok(false);
    };
    for age in (1..=max_period.div_ceil(stride) + 1).map(|strides| strides * stride) {
        let generation = subject.absolute(now + age);
        if !matches!(simulation.advance_to(&generation, &|| subject.is_stopped()), Ok(true)) {
            return Ok(false);
        }
        if simulation.population() > max_swell(cells.len()).into() {
            break;
        }
        // Every period has a multiple in the second half.
        if age > max_period / 2 {
            let budget = Budget::of(subject.room_for(1));
            let matches = simulation.cells().matches(&templates, &budget);
            if budget.is_overdrawn() || matches.iter().next().is_some() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// So many generations, from `now` on, of the most cells that belong together within them.
fn largest_part(
    cells: &[Position],
    now: u64,
    generations: u64,
    tables: &Tables,
    budget: &Budget,
) -> Option<Vec<Template>> {
    let mut owners = UnionFind::of(cells.len());
    let mut live: Vec<(Position, Owner)> = cells.iter().copied().zip(0..).collect();
    let mut history = Vec::new();
    for generation in now..now + generations {
        let next = owners.propagate(&mut live, tables.at(generation as i64), |_| {});
        budget.spend(size_of_val(&live[..])).then_some(())?;
        history.push(std::mem::replace(&mut live, next));
    }
    let mut sizes: FxHashMap<Owner, usize> = FxHashMap::default();
    history.last()?.iter().for_each(|cell| *sizes.entry(owners.find(cell.1)).or_default() += 1);
    let (largest, _) = sizes.into_iter().max_by_key(|&(owner, size)| (size, owner))?;
    let template = |live: Vec<(Position, Owner)>| {
        let part = live.into_iter().filter(|cell| owners.find(cell.1) == largest);
        let (_, cells) = normalised(&Vec::from_iter(part.map(|cell| cell.0)))?;
        let anchor = *cells.iter().min_by_key(|&&(x, y)| (y, x))?;
        Template::new(&Vec::from_iter(cells.into_iter().map(|cell| (cell, 1))), anchor, budget)
    };
    history.into_iter().map(template).collect()
}
