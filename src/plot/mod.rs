//! Population against generation: a [`Series`] is sampled during a run, and a [`Chart`] draws it.

mod axis;
mod chart;
mod figure;
mod png;
mod series;
mod svg;
mod text;

pub(crate) use chart::Chart;
pub(crate) use series::Series;
