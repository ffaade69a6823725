//! What every kind of plot shows: the words, the axes and the line.

use num_bigint::BigUint;

use super::axis::Axis;
use super::figure::Position;
use super::series::{Sample, Series, is_logarithmic};
use crate::text::{abbreviated, grouped};

/// From this generation on, ticks count from the start of the run.
const LONGEST_TICK: u64 = 1_000_000_000;

pub(crate) struct Chart<'a> {
    pub(super) title: &'a str,
    rule: &'a str,
    series: &'a Series,
    peak: &'a Sample,
    last: &'a Sample,
}

/// A chart on axes that suit the room it has. Positions run from 0 to 1, across and up.
pub(super) struct Layout {
    pub x_ticks: Vec<(f64, String)>,
    pub y_ticks: Vec<(f64, String)>,
    pub line: Vec<Position>,
    pub peak: Position,
}

fn count(number: &BigUint) -> String {
    if *number < 10u64.pow(15).into() { grouped(number) } else { abbreviated(number) }
}

impl<'a> Chart<'a> {
    /// `None` for a series with no samples.
    pub(crate) fn new(title: &'a str, rule: &'a str, series: &'a Series) -> Option<Self> {
        let peak = series.samples.iter().rev().max_by_key(|sample| &sample.population)?;
        Some(Self { title, rule, series, peak, last: series.samples.last()? })
    }

    /// The rule, the peak and the end.
    pub(super) fn facts(&self) -> Vec<String> {
        let at = |Sample { age, population }: &Sample| {
            format!("{} at generation {}", count(population), count(&(&self.series.start + age)))
        };
        let highest = if self.series.is_exact() { "peak" } else { "highest sample" };
        let peak = Some(self.peak).filter(|peak| peak.population > self.last.population);
        let mut facts = vec![self.rule.to_owned()];
        facts.extend(peak.map(|peak| format!("{highest} {}", at(peak))));
        facts.push(format!("ends with {}", at(self.last)));
        facts
    }

    /// The generation that the axis counts from.
    fn origin(&self) -> Option<&BigUint> {
        let Series { start, .. } = self.series;
        let is_relative = is_logarithmic(&self.last.age) || *start >= LONGEST_TICK.into();
        (is_relative && *start != BigUint::ZERO).then_some(start)
    }

    pub(super) fn x_label(&self) -> String {
        let after = |start| format!("generations after {}", count(start));
        self.origin().map_or_else(|| "generation".to_owned(), after)
    }

    /// `steps` is the most between the ticks across and up. The line suits so many `columns`.
    pub(super) fn layout(&self, steps: (usize, usize), columns: usize) -> Layout {
        let first = if self.origin().is_some() { &BigUint::ZERO } else { &self.series.start };
        let across = if is_logarithmic(&self.last.age) { Axis::logarithmic } else { Axis::linear };
        let (x, y) = (across(first, &(first + &self.last.age)), self.y_axis().rounded(steps.1));
        let place =
            |sample: &Sample| (x.place(&(first + &sample.age)), y.place(&sample.population));
        let places = Vec::from_iter(self.series.samples.iter().map(place));
        Layout {
            x_ticks: x.ticks(steps.0),
            // Rounding may have added a step.
            y_ticks: y.ticks(steps.1 + 1),
            line: thinned(&places, columns),
            peak: place(self.peak),
        }
    }

    /// Logarithmic for growth that a linear axis would show as a wall at the end.
    fn y_axis(&self) -> Axis {
        let highest = &self.peak.population;
        let lowest = self.series.samples.iter().map(|sample| &sample.population).min();
        let is_steep = is_logarithmic(&self.last.age) && self.last.population > 100_000u32.into();
        match lowest {
            Some(lowest) if highest.bits() > 512 || is_steep && *highest > lowest * 100u8 => {
                Axis::logarithmic(lowest, highest)
            }
            _ => Axis::linear(&BigUint::ZERO, highest),
        }
    }
}

/// M4 downsampling: the first, lowest, highest and last point of a column draw as all of them do.
fn thinned(places: &[Position], columns: usize) -> Vec<Position> {
    let column = |place: &Position| (place.0 * columns as f64) as usize;
    let mut kept = Vec::new();
    for places in places.chunk_by(|one, other| column(one) == column(other)) {
        let mut by_height = Vec::from_iter(0..places.len());
        by_height.sort_by(|&one, &other| places[one].1.total_cmp(&places[other].1));
        let mut indices = vec![0, by_height[0], by_height[places.len() - 1], places.len() - 1];
        indices.sort_unstable();
        indices.dedup();
        kept.extend(indices.into_iter().map(|index| places[index]));
    }
    kept
}
