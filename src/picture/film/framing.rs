//! Fitting a picture to all of a film's frames.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::error::PictureError;
use super::frames::{Film, Frame, OnStage, Stage};
use super::options::{Fit, PictureOptions};
use super::outline::{self, unslanted};
use crate::analysis;
use crate::geometry::{Area, Bounds, Point};
use crate::pattern::{Viewport, cells_in};
use crate::picture::render::image::{ImageFormat, MAX_SIDE};
use crate::picture::view::{AgeTracker, Colouring, Lattice, Projection};

/// Where no scale is given: the largest scale, the side to aim for and the longest, in pixels.
const LARGEST_SCALE: usize = 24;
const WANTED_SIDE: usize = 960;
const LONGEST_SIDE: usize = 2048;

/// An SVG of up to so many cells grows to show each of them, rather than zooming out.
const MAX_SVG_CELLS: u32 = 1_000_000;

/// The margin in dots on the plane. A core gets a wider one, in which ships can be seen leaving.
const MARGIN: usize = 2;
const CORE_MARGIN: usize = 6;

/// Finding the escaping ships is slow, so only so many frames are searched.
const CORE_SAMPLES: u64 = 16;

/// A picture may take this much, however low the memory limit is.
pub(super) const FREE_BYTES: usize = 8 << 20;

/// The part of the plane that a film shows, and how it lies on the pixels.
pub(super) struct Framing {
    /// In pixels.
    pub size: (usize, usize),
    pub projection: Projection,
    /// The memory that drawing a frame takes.
    pub bytes: usize,
}

impl Framing {
    pub(super) fn cells(&self) -> Bounds {
        let viewport = &self.projection.viewport;
        viewport.bounds_of(Area::new((0, 0), viewport.width, viewport.height))
    }
}

impl Film {
    /// Runs through the frames once, to fit the picture to all of them.
    pub(super) fn framing(&self, on_stage: OnStage) -> Result<Framing, PictureError> {
        let rule = &self.start.rule;
        if let Fit::Region(region) = &self.options.fit {
            let population = self.start.cells.occupied().cropped(region).population();
            return self.fitted(&outline::of_rectangle(region, rule), &population);
        }
        let (mut all, mut population) = (None::<Bounds>, BigUint::ZERO);
        let board = self.start.topology.extent(&Bounds::of_cell(Point::default()));
        let mut framing = self.fitted(&outline::of_rectangle(&board, rule), &population);
        for frame in self.run() {
            let frame = frame?;
            on_stage(Stage::Measuring { frame: frame.number.max(0) as u64, frames: self.frames });
            let Some(outline) = self.outline_of(&frame) else { continue };
            if self.options.format == ImageFormat::Svg {
                population = frame.document.cells.occupied().population();
            }
            let all = all.insert(all.as_ref().map_or(outline.clone(), |all| all.union(&outline)));
            framing = Ok(self.fitted(all, &population)?);
        }
        framing
    }

    /// What the picture has to hold of a frame.
    fn outline_of(&self, Frame { document, number, camera }: &Frame) -> Option<Bounds> {
        let is_last = *number + 1 == self.frames as i64;
        let is_sampled = number % (self.lead_in + self.frames).div_ceil(CORE_SAMPLES) as i64 == 0;
        let cells = match self.options.fit {
            _ if *number < 0 && self.options.colours != Colouring::Trails => return None,
            Fit::Core if !is_sampled && !is_last => return None,
            Fit::Core => analysis::without_escaping_ships(document, &self.limits),
            _ => document.cells.clone(),
        };
        let cells =
            self.periods.union_with(cells.occupied()).translated(&(&Point::default() - camera));
        if self.options.fit == Fit::Core || document.topology.is_plane() {
            outline::of_cells(&cells, &document.rule)
        } else {
            Some(outline::of_rectangle(&document.topology.extent(&cells.bounds()?), &document.rule))
        }
    }

    fn fitted(&self, outline: &Bounds, population: &BigUint) -> Result<Framing, PictureError> {
        let within = |longest: usize, memory: usize, framing: &Framing| {
            framing.size.0.max(framing.size.1) <= longest && framing.bytes <= memory.max(FREE_BYTES)
        };
        let memory = self.limits.resources.max_memory;
        let close = self.at_zoom(outline, 0);
        if let Some(scale) = self.options.scale {
            return match close {
                Some(framing) if within(MAX_SIDE, memory, &framing) => Ok(framing),
                Some(Framing { bytes, .. }) => Err(PictureError::OutOfMemory { bytes }),
                None => {
                    let Bounds { width, height, .. } = outline.clone();
                    Err(PictureError::TooLarge { width, height, scale })
                }
            };
        }
        let PictureOptions { format, colours, .. } = self.options;
        let keeps_cells = (format, colours) == (ImageFormat::Svg, Colouring::Plain)
            && *population <= MAX_SVG_CELLS.into();
        let close = close.filter(|framing| keeps_cells && within(MAX_SIDE, memory / 2, framing));
        let zooms = outline.longer_side().bits().saturating_sub(12) as u32..;
        let mut further = (zooms.filter_map(|shrink| self.at_zoom(outline, shrink)))
            .filter(|framing| within(LONGEST_SIDE, memory / 2, framing));
        close.or_else(|| further.next()).ok_or(PictureError::OutOfMemory { bytes: FREE_BYTES })
    }

    /// `None` if a side would be over the limit.
    fn at_zoom(&self, outline: &Bounds, shrink: u32) -> Option<Framing> {
        let dots = |cells: &BigInt| (((cells - 1u8) >> shrink) + 1u8).to_u16().map(usize::from);
        let (columns, rows) = (dots(&outline.width)?, dots(&outline.height)?);
        let (left, top) = self.margins(columns.max(rows));
        let (columns, rows) = (columns + 2 * left, rows + 2 * top);
        let fitted = (WANTED_SIDE / columns.max(rows)).clamp(1, LARGEST_SCALE);
        let scale = self.options.scale.unwrap_or(fitted);
        let lattice = Lattice { scale, is_hexagonal: self.start.rule.is_hexagonal() };
        let size = (columns * scale, rows * lattice.row_height());

        let corner = &outline.corner() - &cells_in((left as i64, top as i64), shrink);
        let (corner, is_half_off) = unslanted(corner, &self.start.rule);
        let indent = if is_half_off { scale as i64 / 2 } else { 0 };
        let projection = lattice.project(&corner, shrink, (indent, 0), size);
        let Viewport { width, height, .. } = projection.viewport;
        let bytes =
            width * height * self.bytes_a_dot(shrink) + self.options.format.bytes_to_write(size);
        (size.0.max(size.1) <= MAX_SIDE).then_some(Framing { size, projection, bytes })
    }

    /// Dots to the left and right, and above and below. A board or a region needs none.
    fn margins(&self, longer_side: usize) -> (usize, usize) {
        let (topology, for_tips) = (self.start.topology, self.start.rule.is_hexagonal().into());
        let margin = |is_endless| match self.options.fit {
            Fit::Core => CORE_MARGIN.max(longer_side / 32),
            Fit::All if is_endless => MARGIN,
            _ => for_tips,
        };
        (margin(topology.columns.is_endless()), margin(topology.rows.is_endless()))
    }

    fn bytes_a_dot(&self, shrink: u32) -> usize {
        let past =
            if self.options.colours == Colouring::Plain { 0 } else { AgeTracker::BYTES_A_DOT };
        let (shade, density) = (1, if shrink > 0 { 2 } else { 0 });
        shade + density + usize::from(self.start.rule.states() > 2) + past
    }
}
