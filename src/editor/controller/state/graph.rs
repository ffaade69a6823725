//! The populations of the generations that were shown lately.

use std::collections::VecDeque;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::frame::Frame;
use crate::text::abbreviated;

const MAX_SAMPLES: usize = 500;

/// With fewer samples than this, the graph fills only the left of its width.
const FEWEST_SLOTS: usize = 100;

/// Generations with their populations, in order.
#[derive(Default)]
pub(crate) struct Populations(VecDeque<(BigUint, BigUint)>);

pub(crate) struct Graph {
    pub caption: String,
    /// From 0 for the lowest to 1 for the highest.
    levels: Vec<f32>,
}

impl Populations {
    /// A sample stands for one step, so a jump of more than `step` starts the graph anew.
    pub(crate) fn record(&mut self, frame: &Frame, step: &BigUint) {
        let generation = &frame.document.generation;
        self.0.truncate(self.0.partition_point(|sample| sample.0 < *generation));
        if self.0.back().is_some_and(|last| generation - &last.0 > step * 2u8) {
            self.0.clear();
        }
        if self.0.len() == MAX_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((generation.clone(), frame.population.clone()));
    }

    pub(crate) fn graph(&self) -> Option<Graph> {
        let populations = || self.0.iter().map(|sample| &sample.1);
        let (least, most) = (populations().min()?, populations().max()?);
        let level = |population: &BigUint| match most - least {
            range if range == BigUint::ZERO => 0.5,
            range => ((population - least) * 1000u32 / range).to_f32().unwrap_or(0.0) / 1000.0,
        };
        let caption = format!(
            "{} to {} cells since generation {}",
            abbreviated(least),
            abbreviated(most),
            abbreviated(&self.0.front()?.0)
        );
        Some(Graph { caption, levels: populations().map(level).collect() })
    }
}

impl Graph {
    /// The lowest and the highest level in each of up to `count` columns. Neighbours touch, so that
    /// they draw as a line.
    pub(crate) fn columns(&self, count: usize) -> impl Iterator<Item = (f32, f32)> {
        let last = self.levels.len() - 1;
        let pitch = last.max(FEWEST_SLOTS) as f32 / count.max(1) as f32;
        let level_at = move |place: f32| {
            let [here, next] = [0, 1].map(|ahead| self.levels[(place as usize + ahead).min(last)]);
            here + (next - here) * place.fract()
        };
        let starts = (0..count).map(move |column| column as f32 * pitch);
        starts.take_while(move |&start| start <= last as f32).map(move |start| {
            let end = start + pitch;
            let within = (start.ceil() as usize..=end as usize).map(|sample| sample as f32);
            (within.chain([start, end]).map(level_at))
                .fold((1.0, 0.0), |(low, high), level| (level.min(low), level.max(high)))
        })
    }
}
