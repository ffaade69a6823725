//! Animations that end where they began, or else with their pattern.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::error::{PictureError, PictureWarning};
use super::frames::{Film, MAX_FRAMES_TO_END, MAX_STUDIED_CELLS, OnStage, has_over};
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
    /// Makes the film one seamless loop if what it shows comes back, or else ends it with its
    /// pattern, and frames it either way.
    pub(super) fn frame_as_loop(
        &mut self,
        warnings: &mut Vec<PictureWarning>,
        on_stage: OnStage,
    ) -> Result<Framing, PictureError> {
        let first = self.after(&self.start, &self.options.step * self.lead_in)?;
        if let Some((period, offset)) = analysis::cycle_of(&first, MAX_LOOP, &self.limits)? {
            if offset == Point::default() || !matches!(self.options.fit, Fit::Region(_)) {
                *self = self.looping(first, period, offset);
            }
            return self.framing(on_stage);
        }

        let Some(horizon) = self.horizon(&first)? else { return self.framing(on_stage) };
        let identity = analysis::identify_within(&first, horizon, &self.limits)?;
        let Identity::Grows {
            mechanism: Some(Mechanism { period: period @ ..=MAX_LOOP, dx, dy, .. }),
            ..
        } = identity
        else {
            self.frames = self.frames_to_end(&identity).unwrap_or(self.frames);
            return self.framing(on_stage);
        };

        // A gun or a puffer never comes back as a whole, but a part of it does.
        let periods = MAX_SETTLING / period;
        match &self.options.fit {
            Fit::All => warnings.push(PictureWarning::NoLoop),
            Fit::Core => {
                let warm = self.after(&first, WARMING.next_multiple_of(period))?;
                *self = self.looping(warm, period, Point::new(dx, dy));
                let framing = self.framing(on_stage)?;
                if let Some(start) = self.first_to_repeat(&framing.cells(), periods)? {
                    self.start = start;
                }
                return Ok(framing);
            }
            Fit::Region(region) => {
                let looping = self.looping(first, period, Point::default());
                let is_gun = (dx, dy) == (0, 0);
                match looping.first_to_repeat(region, if is_gun { periods } else { 1 })? {
                    Some(start) if start.generation == looping.start.generation => *self = looping,
                    Some(start) => {
                        let wait = start.generation - looping.start.generation;
                        let generations = &self.options.generations + wait;
                        warnings.push(PictureWarning::EarlyStart { generations });
                    }
                    None => {}
                }
            }
        }
        self.framing(on_stage)
    }

    /// The generations in which the pattern has to show what it is. Where all of it is shown, no
    /// loop can come of that, so the search goes little further than the film could, and passes
    /// over a pattern that stays large.
    fn horizon(&self, first: &Document) -> Result<Option<u64>, PictureError> {
        if self.options.fit != Fit::All {
            return Ok(Some(MAX_SETTLING));
        }
        let is_large = has_over(MAX_STUDIED_CELLS, &self.after(first, MAX_FRAMES_TO_END)?);
        let reach = (&self.options.step * (2 * MAX_FRAMES_TO_END)).to_u64().unwrap_or(u64::MAX);
        Ok((!is_large).then_some(reach.clamp(MAX_LOOP, MAX_SETTLING)))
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
