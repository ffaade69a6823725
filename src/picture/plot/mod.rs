//! Population against generation: a [`Series`] is sampled during a run, and a [`Chart`] draws it.
//! A chart, like a [`sheet`] of objects, is written as a [`Figure`].

mod axis;
mod chart;
mod drawing;
mod figure;
mod png;
mod series;
mod sheet;
mod svg;
mod text;

pub(crate) use chart::Chart;
pub(crate) use figure::Figure;
pub(crate) use series::Series;
pub(crate) use sheet::{Card, sheet};
