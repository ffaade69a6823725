//! The frames of a picture or an animation: which generations, and what part of the plane.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::analysis;
use crate::document::Document;
use crate::engine::{EngineKind, Resources, Stop};
use crate::geometry::{Bounds, Point};
use crate::pattern::Pattern;
use crate::render::image::MAX_SIDE;
use crate::simulation::Simulation;
use crate::system::Failure;
use crate::view::{Scene, Viewport};

/// The longest period that is looked for, and the frames to draw if there is none.
const MAX_LOOP: u64 = 2000;
const DEFAULT_FRAMES: u64 = 100;

/// Without `--scale`: the most pixels a cell, the side to aim for, and the side never to pass.
const LARGEST_SCALE: usize = 24;
const WANTED_SIDE: usize = 960;
const LONGEST_SIDE: usize = 2048;

/// Dots around a pattern on the plane.
const MARGIN: usize = 2;

pub(crate) struct Film {
    pub start: Document,
    pub frames: u64,
    pub step: BigUint,
    /// The camera moves so far in so many generations.
    pub drift: (Point, u64),
    pub resources: Resources,
}

/// The part of the plane that a film shows, and its pixels a dot.
pub(crate) struct Framing {
    viewport: Viewport,
    scale: usize,
}

impl Film {
    pub(crate) fn new(start: Document, frames: u64, step: BigUint, resources: Resources) -> Self {
        Self { start, frames, step, drift: (Point::default(), 1), resources }
    }

    /// One seamless loop, if the pattern comes back.
    pub(crate) fn looped(
        start: Document,
        step: BigUint,
        resources: Resources,
    ) -> Result<Self, Failure> {
        let Some((period, offset)) = analysis::cycle_of(&start, MAX_LOOP, resources)? else {
            return Ok(Self::new(start, DEFAULT_FRAMES, step, resources));
        };
        let frames = period / period.gcd(&(&step % period).to_u64().unwrap_or(0));
        Ok(Self { drift: (offset, period), ..Self::new(start, frames, step, resources) })
    }

    /// Each frame's cells as the camera sees them. `stop` gives [`Failure::Interrupted`].
    fn patterns(&self, stop: Stop) -> impl Iterator<Item = Result<Pattern, Failure>> {
        let mut simulation =
            Simulation::with_resources(self.start.clone(), EngineKind::Auto, self.resources);
        (0..self.frames).map(move |frame| {
            let (age, (offset, period)) = (&self.step * frame, &self.drift);
            if !simulation.advance_to(&(&self.start.generation + &age), stop)? || stop() {
                return Err(Failure::Interrupted);
            }
            let back = |distance: &BigInt| {
                -(distance * BigInt::from(age.clone())).div_floor(&(*period).into())
            };
            Ok(simulation
                .document()
                .pattern()
                .translated(&Point::new(back(&offset.x), back(&offset.y))))
        })
    }

    /// Runs through the frames once, to fit the picture to all of them.
    pub(crate) fn framing(
        &self,
        scale: Option<usize>,
        mut on_frame: impl FnMut(),
    ) -> Result<Framing, Failure> {
        let mut all: Option<Bounds> = None;
        let mut framing = self.fitted(&Bounds::of_cell(Point::default()), scale)?;
        for pattern in self.patterns(&|| false) {
            all = all.into_iter().chain(pattern?.bounds()).reduce(|a, b| a.union(&b));
            framing = all.as_ref().map_or(Ok(framing), |all| self.fitted(all, scale))?;
            on_frame();
        }
        Ok(framing)
    }

    fn fitted(&self, cells: &Bounds, scale: Option<usize>) -> Result<Framing, Failure> {
        let topology = self.start.topology;
        let area = topology.extent(cells);
        let margins = [topology.columns, topology.rows]
            .map(|axis| if axis.is_endless() { MARGIN } else { 0 });
        let dots_at = |shrink: u32| {
            [(&area.width, margins[0]), (&area.height, margins[1])]
                .map(|(cells, margin)| ((cells - 1u8) >> shrink) + 1u8 + 2 * margin)
        };
        let fits = |&shrink: &u32| {
            scale.is_some() || dots_at(shrink).iter().all(|dots| *dots <= LONGEST_SIDE.into())
        };
        let shrink = (area.longer_side().bits().saturating_sub(12) as u32..)
            .find(fits)
            .filter(|_| scale.is_none())
            .unwrap_or(0);
        let [width, height] = dots_at(shrink).map(|dots| dots.to_usize().unwrap_or(usize::MAX));
        let scale = scale.unwrap_or((WANTED_SIDE / width.max(height)).clamp(1, LARGEST_SCALE));
        if width.max(height).saturating_mul(scale) > MAX_SIDE {
            return Err(Failure::Failed(format!(
                "{}x{} cells at --scale {scale} are over the limit of 16,384 pixels a side; give a smaller --scale, or none",
                area.width, area.height
            )));
        }
        let [left, top] = margins.map(|margin| BigInt::from(margin) << shrink);
        Ok(Framing {
            viewport: Viewport {
                corner: &area.corner() - &Point::new(left, top),
                width,
                height,
                shrink,
            },
            scale,
        })
    }

    pub(crate) fn scenes(
        &self,
        framing: &Framing,
        stop: Stop,
    ) -> impl Iterator<Item = Result<Scene, Failure>> {
        let Framing { viewport, scale } = framing;
        self.patterns(stop).map(|pattern| {
            Ok(Scene::new(pattern?.paint(viewport), self.start.topology, viewport, *scale))
        })
    }
}
