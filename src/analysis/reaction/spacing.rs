//! The spacings at which a second set of inputs does as the first did.
//!
//! Each is run, up to one that is so wide that the two reactions and the crossings of their ships'
//! paths are all apart in time. Beyond it only ships on parallel paths can meet, and whether they
//! do is periodic in the spacing. So one more period of that decides all the rest.

use num_integer::Integer;

use super::course::Course;
use super::study::Study;
use crate::analysis::encounters::{END_OF_TIME, REACH};
use crate::analysis::object::{Object, assemble, bounds};
use crate::engine::RunError;

/// Two reactions that overlap may take so many generations longer to the same end.
const GRACE: u64 = 1000;

#[derive(Default)]
pub(super) struct Spacings {
    pub repeat_time: Option<u64>,
    pub also_at: Vec<u64>,
}

impl Spacings {
    /// Finds none if it would have to try a spacing over `max_spacing`.
    pub(super) fn of(
        study: &Study,
        course: &Course,
        max_spacing: u64,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Self, RunError> {
        let periods = course.rest.iter().map(|object| object.orbit.period());
        let step = periods.fold(study.tables.rule_period as i64, saturating_lcm);
        let (wide, period) = wide_spacing_and_period(course, step);
        let widest = wide.saturating_add(period);
        if widest as u64 > max_spacing {
            return Ok(Self::default());
        }
        let (count, mut working, mut failed) = (widest / step, Vec::new(), 0);
        for (done, spacing) in (1..=count).map(|steps| steps * step).enumerate() {
            progress(done, count as usize);
            study.check_cancelled()?;
            if works(study, course, spacing)? {
                working.push(spacing as u64)
            } else {
                failed = spacing
            }
        }
        let repeat_time = (failed <= wide).then_some((failed + step) as u64);
        working.retain(|&spacing| spacing < repeat_time.unwrap_or(0));
        Ok(Self { repeat_time, also_at: working })
    }
}

fn works(study: &Study, course: &Course, spacing: i64) -> Result<bool, RunError> {
    let twice = |ships: &[Object]| {
        let second = ships.iter().map(|ship| delayed(ship, spacing));
        Vec::from_iter(course.rest.iter().chain(ships).cloned().chain(second))
    };
    let (before, after) = (twice(course.inputs), twice(course.outputs));
    let (first, due) = (course.first as u64, (course.last + spacing) as u64);
    if study.meet(&before, -END_OF_TIME..=course.first - 1)
        || study.meet(&after, due as i64..=END_OF_TIME)
        || inputs_collide(study, course, spacing)
    {
        return Ok(false);
    }
    let when_due = study.run(&assemble(&before, first), first, due)?;
    Ok(when_due == assemble(&after, due)
        || study.run(&when_due, due, due + GRACE)? == assemble(&after, due + GRACE))
}

/// Whether a ship of each set meet in flight, which at an eater would look like success. Those of
/// one velocity have met all along, if at all.
fn inputs_collide(study: &Study, course: &Course, spacing: i64) -> bool {
    let flights = || course.inputs.iter().zip(&course.flies_until);
    flights().any(|(first, &first_until)| {
        flights().filter(|(second, _)| !first.keeps_pace_with(second)).any(|(second, until)| {
            let time = course.first..=first_until.min(until + spacing);
            study.meet(&[first.clone(), delayed(second, spacing)], time)
        })
    })
}

fn delayed(ship: &Object, generations: i64) -> Object {
    Object { epoch: ship.epoch + generations, ..ship.clone() }
}

/// A spacing beyond which the outcome is periodic, and a period of it that is a multiple of `step`.
fn wide_spacing_and_period(course: &Course, step: i64) -> (i64, i64) {
    let ships = || course.inputs.iter().chain(course.outputs);
    let size = |ship: &Object| bounds(ship.orbit.trace().map(|(_, cell)| cell));
    let margin = ships().filter_map(size).map(|size| size.longer_side()).max().unwrap_or(0) + REACH;
    let side = course.area.grown(margin).longer_side();
    let mut moves = Vec::from_iter(ships().map(|ship| (ship.orbit.shift, ship.orbit.period())));
    moves.sort_unstable();
    moves.dedup();

    let (mut flight, mut period) = (0, step);
    for (index, &((ax, ay), a_period)) in moves.iter().enumerate() {
        for &((bx, by), b_period) in &moves[index..] {
            // Both moves in the same time, and their lengths along the axes.
            let time = a_period.lcm(&b_period);
            let [(ax, ay), (bx, by)] = [(ax, ay, a_period), (bx, by, b_period)]
                .map(|(dx, dy, period)| (dx * time / period, dy * time / period));
            let (a, b) = (ax.abs().max(ay.abs()), bx.abs().max(by.abs()));
            let (share, of) = match (ax * by - ay * bx).abs() {
                // Parallel: the time that both take to cross the area. A delay that moves one past
                // the other by whole periods of their relative motion makes no difference.
                0 => {
                    let relative = (ax - bx).abs().max((ay - by).abs());
                    period = saturating_lcm(period, time * relative.max(1));
                    (a + b, a * b)
                }
                // The time that both take to where their paths cross, by Cramer's rule.
                cross => (ax.abs() + ay.abs() + bx.abs() + by.abs(), cross),
            };
            flight = flight.max(side.saturating_mul(time * share) / of + 1);
        }
    }
    (flight.saturating_add(course.last - course.first), period)
}

fn saturating_lcm(a: i64, b: i64) -> i64 {
    a.saturating_mul(b / a.gcd(&b))
}
