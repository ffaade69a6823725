//! Running a pattern past the camera.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::error::FilmError;
use crate::document::Document;
use crate::engine::{EngineKind, Resources, Stop};
use crate::geometry::{Bounds, Point};
use crate::simulation::Simulation;
use crate::view::Colouring;

#[derive(Clone)]
pub(crate) struct Film {
    pub start: Document,
    /// Frames that are run but not shown, so that the first shown has ages and trails.
    pub lead_in: u64,
    pub frames: u64,
    pub step: BigUint,
    /// The camera moves so far in so many generations.
    pub drift: Option<(Point, u64)>,
    pub fit: Fit,
    pub colouring: Colouring,
    pub resources: Resources,
}

/// What the picture is fitted to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    All,
    /// All but the ships that fly away.
    Core,
    Region(Bounds),
}

pub(super) struct Shot {
    pub document: Document,
    /// From 0 for the first that is shown; below 0 in the lead-in.
    pub frame: i64,
    /// How far the camera has moved. It waits through the lead-in where the first frame needs it.
    pub camera: Point,
}

impl Film {
    /// The frames to run unseen, if the film is to start so many `generations` on.
    pub(crate) fn lead_in(colouring: Colouring, generations: &BigUint, step: &BigUint) -> u64 {
        let wanted = colouring.frames_of_past();
        (generations / step).to_u64().map_or(wanted, |frames| frames.min(wanted))
    }

    pub(super) fn simulation(&self) -> Simulation {
        let resources = self.resources.beside(&self.start.cells);
        Simulation::with_resources(self.start.clone(), EngineKind::Auto, resources)
    }

    /// Each frame from the start of the lead-in, but for those too early to leave a trace.
    pub(super) fn shots<'a>(
        &self,
        stop: Stop<'a>,
    ) -> impl Iterator<Item = Result<Shot, FilmError>> {
        let mut simulation = self.simulation();
        let first = self.lead_in.saturating_sub(self.colouring.frames_of_past());
        (first..self.lead_in + self.frames).map(move |index| {
            let generation = &self.start.generation + &self.step * index;
            if !simulation.advance_to(&generation, stop)? || stop() {
                return Err(FilmError::Interrupted);
            }
            Ok(Shot {
                document: simulation.document(),
                frame: index as i64 - self.lead_in as i64,
                camera: self.camera_after(&self.step * index.max(self.lead_in)),
            })
        })
    }

    fn camera_after(&self, generations: BigUint) -> Point {
        let Some((offset, period)) = &self.drift else { return Point::default() };
        let generations = BigInt::from(generations);
        let along = |distance: &BigInt| (distance * &generations).div_floor(&(*period).into());
        Point::new(along(&offset.x), along(&offset.y))
    }
}
