//! Guns, puffers and rakes: steady growth, measured closely once and then checked far ahead.

use rustc_hash::FxHashSet;

use super::Identity;
use super::rhythm::{Rhythm, gains, low_bits, repeats};
use super::subject::{Halt, Subject};
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::OFFSETS;

/// With more cells than this, a mechanism is taken to have the period of its population.
const MAX_PROFILED_CELLS: usize = 500_000;

/// Gives `None` if the population leaves the rhythm by generation `last`.
pub(super) fn observe(
    subject: &mut Subject,
    rhythm: Rhythm,
    last: u64,
) -> Result<Option<Identity>, Halt> {
    // Every generation of three periods, at the end of the stretch that is known.
    let (first, span) =
        (rhythm.since + rhythm.length.saturating_sub(3 * rhythm.period), rhythm.period as usize);
    let mut simulation = subject.simulation_at(first)?;
    let mut samples = Vec::new();
    for generation in first..first + 3 * rhythm.period {
        subject.advance(&mut simulation, generation)?;
        samples.push(low_bits(&simulation.population()));
    }
    let holds = |&period: &usize| {
        span.is_multiple_of(period)
            && (0..samples.len() - 2 * period).all(|at| repeats(&samples, at, period))
    };
    let Some(period) = (1..=span).find(holds) else { return Ok(None) };
    let Some(growth) = gains(&samples, period).min().filter(|&gain| gain > 0) else {
        return Ok(None);
    };

    let mut generation = first + 3 * rhythm.period - 1;
    while generation < last {
        // The odd extra generation makes the checks fall on different phases.
        generation = last.min(generation.saturating_mul(2) + 1);
        subject.advance(&mut simulation, generation)?;
        let (laps, phase) =
            ((generation - first) / period as u64, ((generation - first) % period as u64) as usize);
        let gain = samples[phase + period].wrapping_sub(samples[phase]);
        if low_bits(&simulation.population())
            != samples[phase].wrapping_add(gain.wrapping_mul(laps as i64))
        {
            return Ok(None);
        }
    }
    let times = periods_of_mechanism(subject, first, period as u64)?;
    Ok(Some(Identity::Grows {
        period: period as u64 * times,
        growth: growth as u64 * times,
        observed_until: subject.absolute(last),
    }))
}

/// A mechanism that turns into its mirror image takes two periods of its population to come back,
/// and one that turns round may take four. Once it is back, all that was there is there again with
/// more beside it, so no kind of neighbourhood has become rarer.
fn periods_of_mechanism(subject: &mut Subject, first: u64, period: u64) -> Result<u64, Halt> {
    let Some(before) = profile(&subject.pattern_at(first)?) else { return Ok(1) };
    for times in [1, 2, 4] {
        let after = profile(&subject.pattern_at(first + times * period)?);
        if after
            .is_some_and(|after| before.iter().zip(&after).all(|(before, after)| before <= after))
        {
            return Ok(times);
        }
    }
    Ok(1)
}

/// How many live cells have each neighbourhood.
fn profile(pattern: &Pattern) -> Option<Vec<u32>> {
    let live: FxHashSet<Cell> = pattern.cells(MAX_PROFILED_CELLS)?.into_iter().collect();
    let mut counts = vec![0; 1 << OFFSETS.len()];
    for &(x, y) in &live {
        let lives = |(dx, dy): Cell| live.contains(&(x.wrapping_add(dx), y.wrapping_add(dy)));
        counts
            [OFFSETS.into_iter().fold(0, |kind, offset| 2 * kind + usize::from(lives(offset)))] +=
            1;
    }
    Some(counts)
}
