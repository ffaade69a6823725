//! Linear growth: measured over three periods, and then checked at ever longer intervals.

use super::answer::Identity;
use super::mechanism;
use super::periodicity::{Periodicity, gains, low_bits, repeats};
use super::subject::{Halt, Subject};

/// Gives `None` if the population departs from that growth before the last generation.
pub(super) fn observe(
    subject: &mut Subject,
    periodicity: Periodicity,
) -> Result<Option<Identity>, Halt> {
    // Every generation of three periods, at the end of the stretch that is known.
    let (first, span) = (
        periodicity.since + periodicity.length.saturating_sub(3 * periodicity.period),
        periodicity.period as usize,
    );
    let mut simulation = subject.simulation_at(first)?;
    let mut samples = Vec::new();
    for generation in first..first + 3 * periodicity.period {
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

    let (mut seen, last) = (first + 3 * periodicity.period - 1, subject.question.max_generations);
    while seen < last {
        // The odd extra generation makes the checks fall on different phases.
        let next = last.min(seen.saturating_mul(2) + 1);
        if Halt::unless_stopped(subject.advance(&mut simulation, next))?.is_none() {
            break;
        }
        let (periods, phase) =
            ((next - first) / period as u64, ((next - first) % period as u64) as usize);
        let gain = samples[phase + period].wrapping_sub(samples[phase]);
        if low_bits(&simulation.population())
            != samples[phase].wrapping_add(gain.wrapping_mul(periods as i64))
        {
            return Ok(None);
        }
        seen = next;
    }
    drop(simulation);
    let (period, growth) = (period as u64, growth as u64);
    let mechanism =
        Halt::unless_stopped(mechanism::find(subject, periodicity.since, period, growth))?;
    Ok(Some(Identity::Grows {
        period,
        growth,
        observed_until: subject.absolute(seen.min(last)),
        mechanism: mechanism.flatten(),
    }))
}
