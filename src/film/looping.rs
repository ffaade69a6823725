//! Animations that end where they began.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::error::FilmError;
use super::framing::{Framing, Sheet};
use super::shots::{Film, Fit};
use crate::analysis::{self, Identity, Mechanism};
use crate::document::Document;
use crate::geometry::{Bounds, Point};
use crate::simulation::Limits;

/// The longest period that makes a loop.
const MAX_LOOP: u64 = 2000;

/// How long a gun or a puffer is given to show what it is, and again to fill the picture.
const MAX_SETTLING: u64 = 20_000;

/// The generations of its wake that a puffer is shown with, at least.
const WARMING: u64 = 120;

impl Film {
    /// Makes the film one seamless loop if what it shows comes back, and frames it either way.
    pub(crate) fn frame_as_loop(
        &mut self,
        sheet: Sheet,
        on_frame: impl Fn(u64, u64),
    ) -> Result<Framing, FilmError> {
        let first = self.after(&self.start, &self.step * self.lead_in)?;
        let is_fixed = matches!(self.fit, Fit::Region(_));
        let cycle = analysis::cycle_of(&first, MAX_LOOP, self.resources)?;
        if let Some((period, offset)) = cycle.clone()
            && !(is_fixed && offset != Point::default())
        {
            *self = self.looping(first, period, offset);
            return self.framing(sheet, on_frame);
        }

        // A gun or a puffer never comes back as a whole, but a part of it does.
        let mechanism = match self.fit {
            Fit::Core | Fit::Region(_) if cycle.is_none() => self.mechanism(&first)?,
            _ => None,
        };
        match (mechanism.filter(|(period, _)| *period <= MAX_LOOP), &self.fit) {
            (Some((period, offset)), Fit::Core) => {
                let warm = self.after(&first, WARMING.next_multiple_of(period))?;
                *self = self.looping(warm, period, offset);
                let framing = self.framing(sheet, on_frame)?;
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
        self.framing(sheet, on_frame)
    }

    /// The period and the shift of a gun, a rake, a puffer or a wickstretcher.
    fn mechanism(&self, document: &Document) -> Result<Option<(u64, Point)>, FilmError> {
        Ok(match analysis::identify_within(document, MAX_SETTLING, &Limits::of(self.resources))? {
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
    ) -> Result<Document, FilmError> {
        let mut simulation = Self { start: document.clone(), ..self.clone() }.simulation();
        simulation.advance(generations)?;
        Ok(simulation.into_document())
    }

    /// A loop is its own past, so whole loops lead in.
    fn looping(&self, start: Document, period: u64, offset: Point) -> Self {
        let frames = period / period.gcd(&(&self.step % period).to_u64().unwrap_or(0));
        let lead_in = self.colouring.frames_of_past().next_multiple_of(frames);
        Self { start, lead_in, frames, drift: Some((offset, period)), ..self.clone() }
    }

    /// The first of some periods that ends as it begins, within `area`; moved back to the camera.
    fn first_to_repeat(&self, area: &Bounds, periods: u64) -> Result<Option<Document>, FilmError> {
        let Some((offset, period)) = &self.drift else { return Ok(None) };
        let (mut simulation, mut before) = (self.simulation(), self.start.clone());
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
