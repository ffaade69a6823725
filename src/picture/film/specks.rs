//! Pictures in which the pattern is too small to be seen.

use super::error::{PictureError, PictureWarning};
use super::frames::{Film, MAX_STUDIED_CELLS, has_over};
use super::framing::Framing;
use super::options::Fit;
use crate::geometry::{Bounds, Point};

/// A picture of fewer cells a side has room to show each of them.
const MIN_SIDE: u32 = 400;

/// A core is a speck in a picture that is so many times as long.
const SPECK_RATIO: u32 = 4;

/// Zoomed out, fewer cells than this are a few stray pixels.
const FEW_CELLS: u32 = 500;

/// Of the region that is offered around one of them.
const REGION_SIDE: i32 = 60;

impl Film {
    pub(super) fn warning_of_specks(
        &self,
        framing: &Framing,
    ) -> Result<Option<PictureWarning>, PictureError> {
        let side = framing.cells().longer_side().clone();
        if self.options.fit != Fit::All
            || side < MIN_SIDE.into()
            || has_over(MAX_STUDIED_CELLS, &self.start)
        {
            return Ok(None);
        }
        let last =
            self.after(&self.start, &self.options.step * (self.lead_in + self.frames - 1))?;
        let Some(cells) = last.bounds().filter(|_| !has_over(MAX_STUDIED_CELLS, &last)) else {
            return Ok(None);
        };
        let mut core = self.clone();
        (core.options.fit, core.options.scale) = (Fit::Core, None);
        Ok(if core.framing(&|_| {})?.cells().longer_side() * SPECK_RATIO <= side {
            Some(PictureWarning::Speck)
        } else if framing.projection.viewport.shrink > 0 && !has_over(FEW_CELLS, &last) {
            let top_row = last.cells.cropped(&Bounds { height: 1.into(), ..cells });
            top_row.bounds().map(|row| {
                let corner = &row.corner() - &Point::new(REGION_SIDE / 2, REGION_SIDE / 2);
                PictureWarning::Scattered { region: Bounds::new(corner, REGION_SIDE, REGION_SIDE) }
            })
        } else {
            None
        })
    }
}
