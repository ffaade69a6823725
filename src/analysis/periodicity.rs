//! Finds a period over which the population changes by the same amount each time, which may be 0.

use num_bigint::BigUint;

/// The generations between two samples: one pass of the tile engine.
pub(super) const STRIDE: u64 = 4;

const MAX_SAMPLES: usize = 1 << 20;

/// The memory to allow for a sample, which leaves most of it to other work.
pub(super) const BYTES_PER_SAMPLE: usize = 64;

/// Fewer samples than this fit a periodicity by chance too often.
const MIN_SAMPLES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Periodicity {
    /// A multiple of [`STRIDE`].
    pub period: u64,
    /// The generation from which it has held, and for how many since.
    pub since: u64,
    pub length: u64,
    pub trend: Trend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trend {
    Level,
    Rising,
    Other,
}

pub(super) struct Populations {
    samples: Vec<i64>,
    max_samples: usize,
    dropped: usize,
    next_look: usize,
}

/// The population modulo 2^64, which is enough for its differences.
pub(super) fn low_bits(population: &BigUint) -> i64 {
    population.iter_u64_digits().next().unwrap_or(0) as i64
}

/// The changes over each `period` in `samples`.
pub(super) fn gains(samples: &[i64], period: usize) -> impl Iterator<Item = i64> {
    samples.iter().zip(&samples[period..]).map(|(before, after)| after.wrapping_sub(*before))
}

/// Whether the change over the `period` from `first` is that over the next.
pub(super) fn repeats(samples: &[i64], first: usize, period: usize) -> bool {
    let [a, b, c] = [0, 1, 2].map(|times| samples[first + times * period]);
    b.wrapping_sub(a) == c.wrapping_sub(b)
}

impl Populations {
    /// Keeps the latest samples, and no more than `room`.
    pub(super) fn within(room: usize) -> Self {
        let max_samples = room.clamp(16 * MIN_SAMPLES, MAX_SAMPLES);
        Self { samples: Vec::new(), max_samples, dropped: 0, next_look: 0 }
    }

    /// Says whether it is time to look for a periodicity. The intervals grow
    /// geometrically, so all looks together cost a constant times the last.
    pub(super) fn push(&mut self, population: &BigUint) -> bool {
        if self.samples.len() == self.max_samples {
            self.dropped += self.samples.drain(..self.max_samples / 2).len();
        }
        self.samples.push(low_bits(population));
        let count = self.dropped + self.samples.len();
        let is_due = count >= self.next_look;
        if is_due {
            self.next_look = count + MIN_SAMPLES.max(self.samples.len() / 16);
        }
        is_due
    }

    /// Of the periods that have held for the last three rounds, the one that has held longest. A
    /// tie goes to the shortest.
    pub(super) fn periodicity(&self) -> Option<Periodicity> {
        let (samples, count) = (&self.samples, self.samples.len());
        let (mut best, mut since) = (None, count);
        for period in 1..=count / 3 {
            let end = count - 2 * period;
            if since == 0 || (since <= end && !repeats(samples, since - 1, period)) {
                continue;
            }
            let first = (0..end)
                .rfind(|&first| !repeats(samples, first, period))
                .map_or(0, |broken| broken + 1);
            if first < since && end - first >= period.max(MIN_SAMPLES) {
                (best, since) = (Some(period), first);
            }
        }
        let period = best?;
        let gains = || gains(&samples[count - 2 * period..], period);
        let trend = if gains().all(|gain| gain == 0) {
            Trend::Level
        } else if gains().all(|gain| gain > 0) {
            Trend::Rising
        } else {
            Trend::Other
        };
        let [period, since, length] = [period, self.dropped + since, count - 1 - since]
            .map(|samples| samples as u64 * STRIDE);
        Some(Periodicity { period, since, length, trend })
    }
}
