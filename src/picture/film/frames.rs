//! The generations that a picture shows.

use std::time::{Duration, Instant};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::options::PictureOptions;
use super::periods::PeriodMap;
use crate::analysis::Identity;
use crate::engine::{EngineKind, Limits, RunError, Simulation};
use crate::geometry::Point;
use crate::pattern::Document;
use crate::picture::render::image::ImageFormat;

/// The frames of a GIF that neither loops nor comes to an end.
const GIF_FRAMES: u64 = 100;

/// A GIF runs until its pattern has died or settled, if that takes no more frames than this.
pub(super) const MAX_FRAMES_TO_END: u64 = 300;

/// The frames in which to see what a pattern has settled into.
const FRAMES_OF_ASH: u64 = 10;

/// More cells than this are slow to take apart, so no end and no speck is looked for among them.
pub(super) const MAX_STUDIED_CELLS: u32 = 10_000;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// How far the work on a picture has come. Frames count from 0.
pub(crate) enum Stage<'a> {
    Advancing { simulation: &'a Simulation, start: &'a BigUint, end: &'a BigUint },
    Measuring { frame: u64, frames: u64 },
    Drawing { frame: u64, frames: u64 },
}

pub(crate) type OnStage<'a> = &'a dyn Fn(Stage);

/// A sequence of frames. A still picture has one.
#[derive(Clone)]
pub(super) struct Film {
    pub start: Document,
    /// Frames that are run but not shown, so that the first shown has ages and trails.
    pub lead_in: u64,
    pub frames: u64,
    /// The camera moves so far in so many generations.
    pub drift: Option<(Point, u64)>,
    /// Empty unless the colours show periods.
    pub periods: PeriodMap,
    pub options: PictureOptions,
    pub limits: Limits,
}

pub(super) struct Frame {
    pub document: Document,
    /// From 0 for the first that is shown; below 0 in the lead-in.
    pub number: i64,
    /// How far the camera has moved. Through the lead-in it stays where the first frame needs it.
    pub camera: Point,
}

pub(super) fn has_over(cells: u32, document: &Document) -> bool {
    document.cells.occupied().population() > cells.into()
}

impl Film {
    /// Runs the pattern up to the start of the lead-in.
    pub(super) fn new(
        document: Document,
        options: &PictureOptions,
        limits: &Limits,
        on_stage: OnStage,
    ) -> Result<Self, RunError> {
        let PictureOptions { generations, step, colours, format, frames, .. } = options;
        let lead_in = (generations / step).to_u64().unwrap_or(u64::MAX);
        let lead_in = lead_in.min(colours.frames_of_past());
        let start = document.generation.clone();
        let end = &start + generations - step * lead_in;
        let mut simulation = Simulation::with_limits(document, EngineKind::Auto, limits);
        loop {
            let due = Instant::now() + REPORT_INTERVAL;
            if simulation.advance_to(&end, &|| Instant::now() >= due || limits.is_cancelled())? {
                break;
            }
            // This fails if the run is cancelled.
            simulation.advance(0u8)?;
            on_stage(Stage::Advancing { simulation: &simulation, start: &start, end: &end });
        }
        Ok(Self {
            start: simulation.document(),
            lead_in,
            frames: frames.unwrap_or(if *format == ImageFormat::Gif { GIF_FRAMES } else { 1 }),
            drift: None,
            periods: PeriodMap::default(),
            options: options.clone(),
            limits: limits.clone(),
        })
    }

    pub(super) fn simulation(&self, start: &Document) -> Simulation {
        let memory = self.limits.resources.beside(&start.cells).max_memory;
        let limits = self.limits.clone().max_memory(memory);
        Simulation::with_limits(start.clone(), EngineKind::Auto, &limits)
    }

    pub(super) fn after(
        &self,
        document: &Document,
        generations: impl Into<BigUint>,
    ) -> Result<Document, RunError> {
        let mut simulation = self.simulation(document);
        simulation.advance(generations)?;
        Ok(simulation.into_document())
    }

    /// A search that is cancelled just gives what it knows by then. This fails if one was.
    pub(super) fn check_cancelled(&self) -> Result<(), RunError> {
        self.after(&self.start, 0u8).map(drop)
    }

    /// The generation that a frame shows. The lead-in of a loop is whole loops, and does not count.
    pub(super) fn generation_of(&self, frame: u64) -> BigUint {
        let lead_in = if self.drift.is_some() { 0 } else { self.lead_in };
        &self.start.generation + &self.options.step * (lead_in + frame)
    }

    /// The frames up to the end of a pattern that is `identity` at the first, if that comes soon.
    pub(super) fn frames_to_end(&self, identity: &Identity) -> Option<u64> {
        let (end, frames_after) = match identity {
            Identity::Dies { settles_at } => (settles_at, 0),
            Identity::Settles { settles_at, .. } | Identity::Cycles { settles_at, .. } => {
                (settles_at, FRAMES_OF_ASH)
            }
            _ => return None,
        };
        let frames = (end - self.generation_of(0)).div_ceil(&self.options.step).to_u64()?;
        // What has settled from the start and makes no loop has ships in flight, and so no end.
        (1..=MAX_FRAMES_TO_END).contains(&frames).then_some(frames + 1 + frames_after)
    }

    /// Each frame from the start of the lead-in, but for those too early to leave a trace.
    pub(super) fn run(&self) -> impl Iterator<Item = Result<Frame, RunError>> {
        let (mut simulation, step) = (self.simulation(&self.start), &self.options.step);
        let first = self.lead_in.saturating_sub(self.options.colours.frames_of_past());
        (first..self.lead_in + self.frames).map(move |index| {
            simulation.advance(&self.start.generation + step * index - simulation.generation())?;
            Ok(Frame {
                document: simulation.document(),
                number: index as i64 - self.lead_in as i64,
                camera: self.camera_after(step * index.max(self.lead_in)),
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
