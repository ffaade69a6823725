//! Animations that end where they began.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::error::PictureError;
use super::frames::{Film, OnStage};
use super::framing::Framing;
use super::options::Fit;
use crate::analysis::{self, Identity, Mechanism};
use crate::geometry::{Bounds, Point};
use crate::pattern::Document;

/// The longest period that makes a loop.
const MAX_LOOP: u64 = 2000;

/// How long a gun or a puffer is given to show what it is, and again to fill the picture.
const MAX_SETTLING: u64 = 20_000;

/// The generations of its wake that a puffer is shown with, at least.
const WARMING: u64 = 120;

impl Film {
    /// Makes the film one seamless loop if what it shows comes back, and frames it either way.
    pub(super) fn frame_as_loop(&mut self, on_stage: OnStage) -> Result<Framing, PictureError> {
        let first = self.after(&self.start, &self.options.step * self.lead_in)?;
        let is_fixed = matches!(self.options.fit, Fit::Region(_));
        let cycle = analysis::cycle_of(&first, MAX_LOOP, self.limits.resources)?;
        if let Some((period, offset)) = cycle.clone()
            && !(is_fixed && offset != Point::default())
        {
            *self = self.looping(first, period, offset);
            return self.framing(on_stage);
        }

        // A gun or a puffer never comes back as a whole, but a part of it does.
        let mechanism = match self.options.fit {
            Fit::Core | Fit::Region(_) if cycle.is_none() => self.mechanism(&first)?,
            _ => None,
        };
        match (mechanism.filter(|(period, _)| *period <= MAX_LOOP), &self.options.fit) {
            (Some((period, offset)), Fit::Core) => {
                let warm = self.after(&first, WARMING.next_multiple_of(period))?;
                *self = self.looping(warm, period, offset);
                let framing = self.framing(on_stage)?;
                let periods = MAX_SETTLING / period;
                if let Some(start) = self.first_to_repeat(&framing.cells(), periods)? {
                    self.start = start;
                }
                return Ok(framing);
            }
            (Some((period, _)), Fit::Region(region)) => {
                let looping = self.looping(first, period, Point::default());
                if looping.first_to_repeat(region, 1)?.is_some() {
                    *self = looping;
                }
            }
            _ => {}
        }
        self.framing(on_stage)
    }

    /// The period and the shift of a gun, a rake, a puffer or a wickstretcher.
    fn mechanism(&self, document: &Document) -> Result<Option<(u64, Point)>, PictureError> {
        Ok(match analysis::identify_within(document, MAX_SETTLING, &self.limits)? {
            Identity::Grows { mechanism: Some(Mechanism { period, dx, dy, .. }), .. } => {
                Some((period, Point::new(dx, dy)))
            }
            _ => None,
        })
    }

    fn after(
        &self,
        document: &Document,
        generations: impl Into<BigUint>,
    ) -> Result<Document, PictureError> {
        let mut simulation = self.simulation(document);
        simulation.advance(generations)?;
        Ok(simulation.into_document())
    }

    /// Colours that depend on the past need frames before the first, and whole loops provide them.
    fn looping(&self, start: Document, period: u64, offset: Point) -> Self {
        let frames = period / period.gcd(&(&self.options.step % period).to_u64().unwrap_or(0));
        let lead_in = self.options.colours.frames_of_past().next_multiple_of(frames);
        Self { start, lead_in, frames, drift: Some((offset, period)), ..self.clone() }
    }

    /// The start of the first period that ends as it begins within `area`, moved back by the drift
    /// so far. It tries so many `periods`.
    fn first_to_repeat(
        &self,
        area: &Bounds,
        periods: u64,
    ) -> Result<Option<Document>, PictureError> {
        let Some((offset, period)) = &self.drift else { return Ok(None) };
        let (mut simulation, mut before) = (self.simulation(&self.start), self.start.clone());
        let mut back = Point::default();
        for _ in 0..periods {
            simulation.advance(*period)?;
            back = &back - offset;
            let mut now = simulation.document();
            now.cells = now.cells.translated(&back);
            if now.cells.cropped(area) == before.cells.cropped(area) {
                return Ok(Some(before));
            }
            before = now;
        }
        Ok(None)
    }
}
