//! The rows of all generations of a ship in one sequence, front first.
//!
//! A ship that moves `shift` rows in `period` generations has row `y` of generation `t` at about
//! `period * y + shift * t`. The row below one is then `period` places on, and the same row a
//! generation later about `shift` places. Where the two share a factor, several rows would fall
//! in one place, and they follow each other in the order of time.

use super::rule::RowRule;
use super::set::Row;
use crate::solve::strip::{Mirror, Strip};

/// What the places in the sequence with one remainder by the period have in common.
#[derive(Clone, Copy, Default)]
pub struct Phase {
    /// The places to the same row a generation later.
    pub later: usize,
    /// The places back to the same row a generation earlier.
    pub earlier: usize,
    /// Whether the later row is held in reverse, as a glide's is once a period.
    pub flips: bool,
}

pub struct Sequence {
    /// Half the ship's, if it glides.
    pub period: usize,
    pub shift: usize,
    /// The places after which the phases repeat.
    pub cycle: usize,
    phases: Vec<Phase>,
    /// The shorter periods to rule out, each as generations and rows moved.
    shorter: Vec<[usize; 2]>,
}

impl Sequence {
    pub fn new(strip: &Strip) -> Self {
        let glides = strip.mirror == Mirror::Glide;
        let [period, shift] = [strip.period, strip.shift].map(|n| if glides { n / 2 } else { n });
        let factor = num_integer::gcd(period, shift);
        let place = |t: usize| shift * t + t % period / (period / factor);
        let mut phases = vec![Phase::default(); period];
        for t in 0..period {
            let distance = place(t + 1) - place(t);
            phases[place(t) % period].later = distance;
            phases[place(t) % period].flips = glides && t + 1 == period;
            phases[place(t + 1) % period].earlier = distance;
        }
        let shorter = (2..=strip.shift)
            .filter(|&d| strip.period.is_multiple_of(d) && strip.shift.is_multiple_of(d))
            .filter(|&d| (2..d).all(|lesser| !d.is_multiple_of(lesser)))
            .map(|prime| [strip.period / prime, strip.shift / prime])
            .collect();
        let cycle = if factor == 1 && !glides { 1 } else { period };
        Self { period, shift, cycle, phases, shorter }
    }

    /// The place of a ship's first row. The rows before it are empty.
    pub fn start(&self) -> usize {
        3 * self.period
    }

    /// The last rows, which decide all that can follow.
    pub fn state<'a>(&self, rows: &'a [Row]) -> &'a [Row] {
        &rows[rows.len() - 2 * self.period - 1..]
    }

    pub fn phase(&self, place: usize) -> Phase {
        self.phases[place % self.period]
    }

    /// For each shorter period, whether the rows have kept to it so far.
    pub fn repeats<const N: usize>(&self, rows: &[Row], rule: &RowRule<N>) -> Vec<bool> {
        let keeps_to = |[generations, moved]: [usize; 2], place: usize| {
            let (mut later, mut is_flipped) = (place, false);
            for _ in 0..generations {
                is_flipped ^= self.phase(later).flips;
                later += self.phase(later).later;
            }
            let twin = rows.get(later - moved * self.period);
            twin.is_none_or(|&twin| rule.flip(twin, is_flipped) == rows[place])
        };
        let places = self.period..rows.len();
        self.shorter.iter().map(|&it| places.clone().all(|place| keeps_to(it, place))).collect()
    }
}
