//! Cells as dense arrays of states, row by row.

use std::convert::Infallible;
use std::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::layers::{Layers, LayersBuilder};
use crate::geometry::{Bounds, set_bits};
use crate::rule::State;

impl Layers {
    /// From rows of `width` states, the first at (0, 0).
    pub(crate) fn from_array(states: &[State], width: usize) -> Self {
        let mut builder = LayersBuilder::default();
        for (row, y) in states.chunks(width.max(1)).zip(0..) {
            for (chunk, x) in row.chunks(64).zip((0..).step_by(64)) {
                builder.add_states(x, y, chunk);
            }
        }
        builder.finish()
    }

    /// The states in `region`, or `None` if the system has no room for them.
    pub(crate) fn to_array(&self, region: &Bounds) -> Option<Vec<State>> {
        let (width, height) = (region.width.to_usize()?, region.height.to_usize()?);
        let mut states = Vec::new();
        states.try_reserve_exact(width.checked_mul(height)?).ok()?;
        states.resize(width * height, 0);
        for (bit, plane) in self.cropped(region).planes().iter().enumerate() {
            let ControlFlow::Continue(()) =
                plane.visit_leaves::<Infallible>(&region.corner(), |left, top, leaf| {
                    for cell in set_bits(leaf).map(i64::from) {
                        states[(top + cell / 8) as usize * width + (left + cell % 8) as usize] |=
                            1 << bit;
                    }
                    ControlFlow::Continue(())
                })?;
        }
        Some(states)
    }
}
