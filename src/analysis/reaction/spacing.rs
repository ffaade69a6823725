//! The spacings at which a second set of inputs does as the first did.
//!
//! Each is tried, up to one that is so wide that the two reactions and the crossings of their ships'
//! paths are all apart in time. Beyond it only ships on parallel paths can meet, and whether they
//! do is periodic in the spacing. So one more period of that decides all the rest.

use num_integer::Integer;

use super::course::Course;
use super::study::Study;
use crate::analysis::encounters::{END_OF_TIME, Hierarchy, Interval, REACH, close_to_area};
use crate::analysis::object::{Object, assemble, bounds};
use crate::engine::RunError;

/// Two reactions that overlap may take so many generations longer to the same end.
const GRACE: u64 = 1000;

#[derive(Default)]
pub(super) struct Spacings {
    pub repeat_time: Option<u64>,
    pub also_at: Vec<u64>,
    /// The widest spacing to try, if that is past the limit.
    pub out_of_reach: Option<u64>,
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
            return Ok(Self { out_of_reach: Some(widest as u64), ..Self::default() });
        }
        let [inputs, outputs] = [course.inputs, course.outputs].map(Hierarchy::of);
        let trial = Trial { study, course, inputs, outputs, crowded: crowded_spacing(course) };
        let (count, mut working, mut widest_failure) = (widest / step, Vec::new(), 0);
        // The widest come first, since a failure among them leaves no repeat time to look for.
        for (done, spacing) in (1..=count).rev().map(|steps| steps * step).enumerate() {
            progress(done, count as usize);
            study.check_cancelled()?;
            if trial.works(spacing)? {
                working.push(spacing as u64);
            } else if spacing > wide {
                return Ok(Self::default());
            } else {
                widest_failure = widest_failure.max(spacing);
            }
        }
        let also_at =
            working.into_iter().rev().filter(|&spacing| spacing < widest_failure as u64).collect();
        Ok(Self { repeat_time: Some((widest_failure + step) as u64), also_at, out_of_reach: None })
    }
}

/// A reaction, with its first set of ships indexed by where they fly.
struct Trial<'a> {
    study: &'a Study<'a>,
    course: &'a Course<'a>,
    inputs: Hierarchy,
    outputs: Hierarchy,
    /// At any wider spacing each set has the reaction's area to itself.
    crowded: i64,
}

impl Trial<'_> {
    fn works(&self, spacing: i64) -> Result<bool, RunError> {
        let Self { study, course, .. } = *self;
        let delayed = |ship: &Object| Object { epoch: ship.epoch + spacing, ..ship.clone() };
        let [inputs, outputs] =
            [course.inputs, course.outputs].map(|ships| Vec::from_iter(ships.iter().map(delayed)));
        let before = [course.rest, course.inputs, &inputs].concat();
        let after = [course.rest, course.outputs, &outputs].concat();
        // Each set alone is known to keep clear of the rest.
        let sets_meet = |earlier: &Hierarchy, later: &[Object], all: &[Object], time: Interval| {
            later.iter().any(|ship| !earlier.close_to(ship, &time).is_empty())
                && study.meet(all, time)
        };
        let (first, due) = (course.first as u64, (course.last + spacing) as u64);
        if sets_meet(&self.inputs, &inputs, &before, -END_OF_TIME..=course.first - 1)
            || sets_meet(&self.outputs, &outputs, &after, due as i64..=END_OF_TIME)
            || self.collide_on_the_way(&inputs, spacing)
        {
            return Ok(false);
        }
        // Then each reaction is the one that is known, and between them all is periodic.
        let between = [course.rest, course.outputs, &inputs].concat();
        if spacing > self.crowded
            && !sets_meet(&self.outputs, &inputs, &between, course.last..=course.first + spacing)
        {
            return Ok(true);
        }
        let when_due = study.run(&assemble(&before, first), first, due)?;
        Ok(when_due == assemble(&after, due)
            || study.run(&when_due, due, due + GRACE)? == assemble(&after, due + GRACE))
    }

    /// Whether one of the `second` inputs meets one of the first while both are still in flight. At
    /// an eater that would look like success. Those of one velocity have met all along, if at all.
    fn collide_on_the_way(&self, second: &[Object], spacing: i64) -> bool {
        let Course { inputs, flies_until, first, .. } = self.course;
        second.iter().zip(flies_until).any(|(ship, until)| {
            let mut close = self.inputs.close_to(ship, &(*first..=until + spacing)).into_iter();
            close.any(|(other, time)| {
                let time = *time.start()..=flies_until[other].min(*time.end());
                let pair = [inputs[other].clone(), ship.clone()];
                !ship.keeps_pace_with(&inputs[other]) && self.study.meet(&pair, time)
            })
        })
    }
}

/// The widest spacing at which a ship of one set is near the area while the other set reacts in it.
fn crowded_spacing(course: &Course) -> i64 {
    let visit = |ship| close_to_area(ship, course.area);
    let inputs = course.inputs.iter().filter_map(visit).map(|time| course.last - time.start());
    let outputs = course.outputs.iter().filter_map(visit).map(|time| time.end() - course.first);
    inputs.chain(outputs).fold(course.last - course.first, i64::max)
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
            let (numerator, denominator) = match (ax * by - ay * bx).abs() {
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
            flight = flight.max(side.saturating_mul(time * numerator) / denominator + 1);
        }
    }
    (flight.saturating_add(course.last - course.first), period)
}

fn saturating_lcm(a: i64, b: i64) -> i64 {
    a.saturating_mul(b / a.gcd(&b))
}
